"""The second pass over a stream's turn, kept up to date as words are added and taken back."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np

from screen.core.conventions import DISFLUENCY, DOUBT
from screen.core.signals import Array
from screen.core.text import Form
from screen.core.words import Word, pieces_of
from screen.results.revision import OVERLAP, Revision, latest
from screen.runtime.engine import Engine


class LiveRevision:
    def __init__(self, engine: Engine, words: Sequence[str | Word], columns: Mapping[str, Sequence[float]]) -> None:
        """The words and the steps' columns are the stream's own, which it changes."""
        self._engine, self._words, self._columns = engine, words, columns
        self._doubts: list[int] = []
        self._gated = 0  # the words that the gate has seen
        self.done: list[Revision] = []
        self.labels: dict[int, str | None] = {}
        """The revisers' `disfluency` for the words that they have judged."""

    def follow(self, kept: int) -> set[int]:
        """Catch up with the words after the first `kept`. Returns those before them whose label has changed."""
        second, block, length = self._engine.second_pass, self._engine.deferred.block, len(self._words)
        if not second.revisers:
            return set()
        self._gated, doubted = length - length % block, self._columns[DOUBT]
        start = kept - kept % block
        self._doubts[bisect_left(self._doubts, start) :] = [i for i in range(start, self._gated) if doubted[i]]
        if not self._doubts and not self.done:
            return set()
        undone = []
        while self.done and self.done[-1].heard > kept:
            undone.append(self.done.pop())
        before = {i: self.labels.pop(i) for i in latest(undone)}
        if undone:
            self.labels.update((i, verdict.disfluency) for i, verdict in latest(self.done[-OVERLAP:]).items())
        new = second.due(self, self._doubts, self.done, length, ended=False)
        self.done += new
        for i, verdict in latest(new).items():
            before.setdefault(i, self._label(i))
            self.labels[i] = verdict.disfluency
        return {i for i, label in before.items() if i < kept and label != self._label(i)}

    def settled(self) -> int:
        second = self._engine.second_pass
        return second.settled(self, self._doubts, self.done, self._gated) if second.revisers else len(self._words)

    def forms(self, start: int, stop: int) -> list[Form]:
        types = self._engine.word_types()
        return [types.alone[i] for i in types.ids(pieces_of(self._words[start:stop]))]

    def rows(self, signal: str, start: int, stop: int) -> Array:
        kind = self._engine.graph.signals[signal]
        if signal in self._columns:
            rows = np.array(self._columns[signal][start * kind.width : stop * kind.width]).reshape(-1, kind.width)
        else:
            types = self._engine.word_types()
            ids = types.ids(pieces_of(self._words[start:stop]))
            rows = types.column(signal)[ids]
        return rows[:, 0] if kind.kind == "label" else rows

    def _label(self, index: int) -> str | None:
        if index in self.labels:
            return self.labels[index]
        label: str | None = self._engine.graph.signals[DISFLUENCY].labels[int(self._columns[DISFLUENCY][index])]
        return label
