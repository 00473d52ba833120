"""Analyses as HTML. A page loads nothing from outside, and users' text stays text."""

from collections.abc import Iterable, Iterator
from html import escape

from screen.config.graph import Graph
from screen.registry import VIEWS
from screen.results.analysis import Analysis
from screen.views.markup import asset, table
from screen.views.passages import Passages


def page(analyses: Iterable[Analysis], title: str = "") -> Iterator[str]:
    """A whole page, with a slider that replays each passage."""
    policy, title = (
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'",
        escape(title or "SCREEN"),
    )
    yield (
        '<!doctype html>\n<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}"><title>{title}</title>'
        f'<style>{asset("page.css")}</style></head><body class="screen">\n<h1>{title}</h1>\n{asset("key.html")}'
    )
    for analysis in analyses:
        yield from Passages(analysis, replay=True)
    yield f"<script>{asset('page.js')}</script></body></html>\n"


@VIEWS("analysis")
def fragment(analysis: Analysis) -> str:
    """One turn for a notebook, which needs no script."""
    return f'<style>{asset("page.css")}</style><div class="screen">{"".join(Passages(analysis, replay=False))}</div>'


@VIEWS("pipeline")
def node_table(graph: Graph) -> str:
    rows = (
        (
            name,
            node.module.name,
            "neural" if node.module.neural else "symbolic",
            ", ".join(node.reads),
            ", ".join(node.writes),
        )
        for name, node in graph.nodes.items()
    )
    return table(("node", "module", "kind", "reads", "writes"), rows)
