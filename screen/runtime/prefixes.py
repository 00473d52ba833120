"""A tree of word sequences, each run once through the nodes that a score needs. Forking is indexing rows."""

from collections.abc import Callable, Sequence

import numpy as np

from screen.core.signals import NO_GAP
from screen.core.words import placed
from screen.results.word_types import WordTypes
from screen.runtime.plan import Plan


class PrefixTree:
    def __init__(self, plan: Plan, word_types: Callable[[], WordTypes], signal: str, width: int) -> None:
        self._plan, self._word_types, self._signal = plan, word_types, signal
        self._states = [[array.copy() for array in state] for state in self._plan.start]
        self._children: dict[tuple[int, str], int] = {}
        self.scores: list[list[float]] = [[0.0] * width]
        """For each prefix, the signal at its last word."""

    def extend(self, steps: Sequence[tuple[int, str]]) -> list[int]:
        """The prefix that each (prefix, word) makes."""
        try:
            return list(map(self._children.__getitem__, steps))
        except KeyError:
            new = [step for step in dict.fromkeys(steps) if step not in self._children]
        self._run(new)
        return self.extend(steps)

    def after(self, prefix: int) -> "PrefixTree":
        """A new tree whose empty prefix stands for this one."""
        tree = PrefixTree(self._plan, self._word_types, self._signal, len(self.scores[0]))
        tree._states = [[array[[prefix]] for array in state] for state in self._states]
        return tree

    def _run(self, steps: list[tuple[int, str]]) -> None:
        types, parents = self._word_types(), np.array([prefix for prefix, _ in steps])
        words = [word for _, word in steps]
        ids, gaps = np.array(types.ids(words)), np.full((len(words), 1), NO_GAP, np.float32)
        values = self._plan.inputs(types, ids, gaps, lambda: [placed(w, 0, None) if w else None for w in words])
        states = self._plan.step([tuple(array.take(parents, 0) for array in state) for state in self._states], values)
        start, stop = len(self.scores), len(self.scores) + len(steps)
        for pool, state in zip(self._states, states, strict=True):
            for i, rows in enumerate(state):
                if stop > len(pool[i]):
                    pool[i] = np.concatenate((pool[i][:start], np.empty((stop, *rows.shape[1:]), rows.dtype)))
                pool[i][start:stop] = rows
        self.scores += values[self._signal].tolist()
        self._children.update(zip(steps, range(start, stop), strict=True))
