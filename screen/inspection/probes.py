"""What a node holds, and what it computes on some speech."""

from collections.abc import Iterable

import numpy as np

from screen.core.conventions import WORD_ID
from screen.core.errors import ScreenError, nearest
from screen.core.module import Lookup
from screen.core.signals import Array
from screen.core.text import parse
from screen.core.turn import Speech, as_turn
from screen.inspection.points import Points
from screen.networks.network import Network
from screen.networks.tagger import Tagger
from screen.results.table import Table
from screen.runtime.pipeline import Pipeline


def network_of(nlp: Pipeline, node: str) -> Network:
    """A node's network. A summary keeps one as its `network`, and gives it `features`."""
    module = nlp.graph.node(node).module
    if not isinstance(network := getattr(module, "network", module), Network):
        neural = ", ".join(name for name, each in nlp.graph.nodes.items() if each.module.neural)
        raise ScreenError(f"Node {node!r} has no network. These have: {neural}.")
    return network


def word_vectors(nlp: Pipeline, node: str, count: int | None = None) -> Points:
    """The vectors that a network has learned for the commonest words, or that a lookup gives them."""
    module, ids = nlp.graph.node(node).module, nlp.graph.signals.get(WORD_ID)
    if isinstance(module, Lookup) and ids:
        names, vectors = ids.labels, module.lookup([parse(word) for word in ids.labels])[0]
    else:
        network = network_of(nlp, node)
        if not (port := next((port for port in network.inputs if f"vectors.{port}" in network.weights), None)):
            raise ScreenError(f"Node {node!r} learns no word vectors. Give it some text, to see its hidden states.")
        names, vectors = network.inputs[port].labels, network.weights[f"vectors.{port}"]
    rows = [i for i, name in enumerate(names) if name == name.lower() and name[0] != "<"][:count]
    return Points([names[i] for i in rows], vectors[rows].astype(np.float32))


def hidden_states(nlp: Pipeline, node: str, turns: Iterable[Speech]) -> Points:
    """A network's hidden units at each word, or for each utterance."""
    network, reads, table = network_of(nlp, node), nlp.graph.nodes[node].reads, table_of(nlp, turns)
    if features := getattr(nlp.graph.nodes[node].module, "features", None):
        names = ["".join(table.pieces[start:stop]).strip() for start, stop in zip(*table.spans[:2], strict=True)]
        return Points(
            names, network.hidden_layer(np, network.weights, (), features(table.utterances, *map(table.column, reads)))
        )
    traces, states = table.trace(reads), []
    for start, stop in zip(table.starts, table.stops, strict=True):
        state = network.start()
        for position in range(start, stop):
            inputs = [traces[signal][position : position + 1] for signal in reads]
            hidden: Array | None = (
                network.hidden_layer(np, network.weights, state, inputs) if "output" in network.weights else None
            )
            state, outputs = network.step(state, *inputs)
            states.append((outputs[0] if hidden is None else hidden)[0])  # an encoder's output is its hidden layer
    return Points([piece.strip() for piece in table.pieces if piece], np.array(states))


def contributions(nlp: Pipeline, node: str, turns: Iterable[Speech], label: str) -> Points:
    """What each hidden unit adds to one label's score for the newest word: its activation times its weight."""
    network = network_of(nlp, node)
    if not isinstance(network, Tagger):
        raise ScreenError(f"Node {node!r} has no labels to contribute to. Name a node that reads it.")
    labels = list(map(str, network.labels[-network.units :]))
    if label not in labels:
        raise ScreenError(f"Node {node!r} has no unit for {label!r}. {nearest(label, labels)}")
    names, hidden = hidden_states(nlp, node, turns)
    return Points(names, hidden * network.weights["output"][:, labels.index(label) - network.units])


def table_of(nlp: Pipeline, turns: Iterable[Speech]) -> Table:
    checked = list(map(as_turn, [turns] if isinstance(turns, str) else turns))
    if not checked or np.count_nonzero((table := nlp.table(checked)).ids) < 2:
        raise ScreenError("This needs speech to run the node on. Give a file with at least two words.")
    return table
