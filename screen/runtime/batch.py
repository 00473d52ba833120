"""Many turns through a plan at once, each turn a row."""

from collections.abc import Collection, Mapping
from functools import partial
from math import isqrt

import numpy as np

from screen.core.signals import Array
from screen.results.table import Table
from screen.runtime.plan import Plan, States, select, stack

ROWS, WORDS = 384, 256  # the turns and the words that run at once; more no longer fit the processor's cache
RUN_UP = 352  # the words before a part of a long turn that its first state is guessed from


class BatchRun:
    """Runs over a table's positions and keeps what the wanted signals were at each."""

    def __init__(self, plan: Plan, table: Table, wanted: Collection[str], given: Mapping[str, Array]) -> None:
        self._plan, self._table, self._ids, self._given = plan, table, table.ids, given
        self._values: dict[str, list[Array]] = {signal: [] for signal in wanted}
        self._positions: list[Array] = []

    def run(self) -> dict[str, Array]:
        """Each wanted signal's value at every position."""
        starts = np.array(self._table.starts)
        lengths = np.array(self._table.stops) - starts + 1
        long = lengths > max(4 * RUN_UP, len(self._ids) // 8)
        for start, length in zip(starts[long], lengths[long], strict=True):
            # A step's fixed cost is that of about 15 rows, and this size balances it against the run-ups.
            self._run_long(start, length, max(RUN_UP, isqrt(length * RUN_UP // 15), length // ROWS + 1))
        order = np.flatnonzero(~long)[np.argsort(-lengths[~long], kind="stable")]
        for i in range(0, len(order), ROWS):
            rows = order[i : i + ROWS]
            self._run(starts[rows], lengths[rows], self._fresh(len(rows)))
        positions = np.concatenate(self._positions)
        latest = np.empty(len(self._ids) + 1, np.intp)  # the padding goes to the one beyond
        latest[positions] = np.arange(len(positions))
        return {signal: np.concatenate(values).take(latest[:-1], 0) for signal, values in self._values.items()}

    def _fresh(self, rows: int) -> States:
        return select(self._plan.start, np.zeros(rows, np.intp)) if rows > 1 else self._plan.start

    def _run(self, starts: Array, lengths: Array, states: States, keep: bool = True) -> States:
        """Step rows that are sorted longest first. Returns the last states of the longest."""
        table, rows, done = self._table, len(starts), 0
        while active := int(np.count_nonzero(lengths > done)):
            if active < rows:
                states, rows = select(states, slice(active)), active
            # A call goes on until a quarter of its rows have ended. Those repeat their last position until then.
            words = min(max(1, WORDS // rows), int(lengths[rows * 3 // 4]) - done)
            offsets, last = np.arange(done, done + words), lengths[:rows, None] - 1
            positions = (starts[:rows, None] + np.minimum(offsets, last)).ravel()
            ids, gaps = self._ids.take(positions), table.gaps.take(positions, 0)
            values = self._plan.inputs(table.word_types, ids, gaps, partial(table.words_at, positions))
            values.update({signal: column.take(positions, 0) for signal, column in self._given.items()})
            states = self._plan.step_many(states, values, words)
            if keep:
                self._positions.append(np.where((offsets <= last).ravel(), positions, len(self._ids)))
                for signal, kept in self._values.items():
                    kept.append(values[signal])
            done += words
        return states

    def _run_long(self, start: int, length: int, part: int) -> None:
        """Run the parts of one turn side by side.

        States forget, so a part's first state can be guessed from the words just before it. Every guess is checked
        against the state in which the part before really ends, and a part with a wrong guess is run again.
        """
        starts = np.arange(start, start + length, part)
        lengths = np.minimum(part, start + length - starts)
        guesses = self._run(starts[1:] - RUN_UP, np.full(len(starts) - 1, RUN_UP), self._fresh(len(starts) - 1), False)
        ends = self._run(starts, lengths, stack([self._plan.start, guesses]))
        state = select(ends, slice(1))
        for i in range(1, len(starts)):
            here = slice(i, i + 1)
            if _alike(state, select(guesses, slice(i - 1, i))):
                state = select(ends, here)
            else:
                state = self._run(starts[here], lengths[here], state)


def _alike(one: States, other: States) -> bool:
    pairs = (pair for states in zip(one, other, strict=True) for pair in zip(*states, strict=True))
    return all((np.abs(a - b) < 1e-3).all() if a.dtype.kind == "f" else (a == b).all() for a, b in pairs)
