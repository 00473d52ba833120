"""A pipeline's graph, drawn by Graphviz."""

import graphviz

from screen.config.graph import Graph
from screen.core.module import Summary


def draw(graph: Graph) -> graphviz.Digraph:
    """Neural nodes are blue ellipses and symbolic ones are grey boxes. A double border marks a summary."""
    font = {"fontname": "Helvetica", "fontsize": "12"}
    picture = graphviz.Digraph(
        graph.spec.path.stem, node_attr={**font, "style": "filled"}, edge_attr={**font, "fontsize": "9"}
    )
    picture.attr(label="blue ellipse: neural      grey box: symbolic      double border: works on utterances", **font)
    ids = {name: f"n{i}" for i, name in enumerate(graph.nodes)}
    for name, node in graph.nodes.items():
        module = node.module
        picture.node(
            ids[name],
            graphviz.escape(name if name == module.name else f"{name}\n({module.name})"),
            shape="ellipse" if module.neural else "box",
            fillcolor="#cfe2ff" if module.neural else "#eeeeee",
            peripheries="2" if isinstance(module, Summary) else "1",
        )
        sources: dict[str, list[str]] = {}
        for signal in node.reads:
            if signal in graph.writers:
                sources.setdefault(graph.writers[signal].name, []).append(signal)
        for source, signals in sources.items():
            picture.edge(ids[source], ids[name], tooltip=graphviz.escape(", ".join(signals)), color="#666666")
    return picture
