"""The engine's one loop: the steps that some wanted signals need, over a batch of rows."""

from collections.abc import Collection, Sequence
from operator import itemgetter

import numpy as np

from screen.errors import ScreenError
from screen.graph import Graph
from screen.module import Lookup, Step
from screen.signals import Array, State

States = Sequence[State]


class Plan:
    def __init__(self, graph: Graph, wanted: Collection[str], given: Collection[str] = ()) -> None:
        """`given` signals come from the caller, so their writers need not run."""
        self.nodes = graph.needed(wanted, given)
        if faults := [node.untrained for node in self.nodes if node.untrained]:
            raise ScreenError("\n".join(faults))
        steps = [(node, node.module) for node in self.nodes if isinstance(node.module, Step)]
        self._steps = [
            # itemgetter gives a tuple only for two keys or more, so a lone input is fetched by name.
            (
                module.step,
                itemgetter(*node.reads) if len(node.reads) > 1 else None,
                node.reads,
                [(i, signal) for i, signal in enumerate(node.writes) if signal not in given],
            )
            for node, module in steps
        ]
        self.start: States = [module.start() for _, module in steps]
        self.reads = {signal for node, _ in steps for signal in node.reads} | set(wanted)
        looked_up = [s for node in self.nodes if isinstance(node.module, Lookup) for s in node.writes]
        self.lexical = [s for s in ("turn_end", "protected", *looked_up) if s in self.reads and s not in given]

    def step(self, states: States, values: dict[str, Array]) -> States:
        """Take each row one word on. `values` holds the given and looked-up signals, and gains the rest."""
        following = []
        for (step, fetch, reads, writes), state in zip(self._steps, states, strict=True):
            state, outputs = step(state, *fetch(values)) if fetch else step(state, *map(values.__getitem__, reads))
            following.append(state)
            for i, signal in writes:
                values[signal] = outputs[i]
        return following


def select(states: States, rows: Array | slice) -> States:
    """Some of the rows. Naming a row twice forks it."""
    return [tuple([array[rows] for array in state]) for state in states]


def stack(batches: Sequence[States]) -> States:
    """The rows of several batches as one."""
    return [tuple(map(np.concatenate, zip(*states, strict=True))) for states in zip(*batches, strict=True)]
