"""The steps that only the second pass needs, such as the gate. A stream runs them for a block of words at once.

A stretch is revised only when its words have left the window of `disfluency`, so a shorter block delays no revision.
"""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from screen.config.graph import Graph
from screen.core.conventions import DISFLUENCY
from screen.core.module import Step
from screen.core.signals import Array
from screen.runtime.plan import Plan, States

BLOCK = 16

Backlog = tuple[States, tuple[list[Array], ...]]
"""The steps' states after the last block, and their inputs at each word since."""


class Deferred:
    def __init__(self, graph: Graph, wanted: Collection[str], at_once: Collection[str]) -> None:
        """It takes on the wanted signals, but for those that are computed anyway for what is needed `at_once`."""
        windowed = [signal for signal in wanted if graph.signals[signal].window > 1]
        known = {signal for node in graph.needed([*at_once, *windowed]) for signal in node.writes}
        steps = [node for node in graph.needed(wanted, known) if isinstance(node.module, Step)]
        written = {signal for node in steps for signal in node.writes}
        self.writes = [signal for signal in wanted if signal in written]
        self.reads = sorted({signal for node in steps for signal in node.reads} - written)
        self.block = min(BLOCK, graph.signals[DISFLUENCY].window) if steps else 1
        self._plan = Plan(graph, self.writes, self.reads)
        self.start: Backlog = self._plan.start, ()

    def step(self, backlog: Backlog, values: Mapping[str, Array], ended: bool) -> tuple[Backlog, list[list[Any]]]:
        """Take one more word. At the end of a block or of the turn, each signal has values for the waiting words."""
        states, waiting = backlog[0], (*backlog[1], [values[signal] for signal in self.reads])
        if len(waiting) < self.block and not ended:
            return (states, waiting), [[]] * len(self.writes)
        block = dict(zip(self.reads, map(np.concatenate, zip(*waiting, strict=True)), strict=True))
        states = self._plan.step_many(states, block, len(waiting))
        return (states, ()), [block[signal].ravel().tolist() for signal in self.writes]
