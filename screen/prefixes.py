"""A tree of word sequences, each run once through the nodes that a score needs. Forking is indexing rows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from screen.signals import NO_GAP, Array
from screen.words import placed

if TYPE_CHECKING:
    from screen.pipeline import Pipeline

EMPTY, END = 0, ""
"""The prefix of no words; the word that ends a turn."""


class Prefixes:
    def __init__(self, pipeline: "Pipeline", signal: str) -> None:
        self._pipeline, self._signal, self._plan = pipeline, signal, pipeline.plan([signal])
        self._states = [[array.copy() for array in state] for state in self._plan.start]
        self._children: dict[tuple[int, str], int] = {}
        self.scores: list[list[float]] = [[0.0] * pipeline.graph.signals[signal].width]
        """For each prefix, the signal at its last word."""

    def extend(self, steps: Sequence[tuple[int, str]]) -> list[int]:
        """The prefix that each (prefix, word) makes."""
        if new := [step for step in dict.fromkeys(steps) if step not in self._children]:
            self._run(new)
        return list(map(self._children.__getitem__, steps))

    def _run(self, steps: list[tuple[int, str]]) -> None:
        lexis, parents = self._pipeline.lexis(), np.array([prefix for prefix, _ in steps])
        ids = np.array(lexis.ids([word for _, word in steps]))
        values: dict[str, Array] = {signal: lexis.columns[signal].take(ids, 0) for signal in self._plan.lexical}
        values["gap"] = np.full((len(ids), 1), NO_GAP, np.float32)
        if "word" in self._plan.reads:
            values["word"] = np.full((len(ids), 1), None)
            for row, (_, word) in enumerate(steps):
                values["word"][row, 0] = placed(word, 0, None) if word else None
        states = self._plan.step([tuple(array.take(parents, 0) for array in state) for state in self._states], values)
        start, stop = len(self.scores), len(self.scores) + len(steps)
        for pool, state in zip(self._states, states, strict=True):
            for i, rows in enumerate(state):
                if stop > len(pool[i]):
                    pool[i] = np.concatenate((pool[i][:start], np.empty((stop, *rows.shape[1:]), rows.dtype)))
                pool[i][start:stop] = rows
        self.scores += values[self._signal].tolist()
        self._children.update(zip(steps, range(start, stop), strict=True))
