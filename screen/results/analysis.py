"""Results, as views of a table. Objects are built when they are asked for."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from screen.config.graph import Graph
from screen.core.conventions import DISFLUENCY
from screen.core.errors import ScreenError, nearest
from screen.core.example import Label
from screen.core.lattice import Hypothesis
from screen.core.module import Answer
from screen.core.turn import Turn
from screen.core.words import Word, placed
from screen.registry import VIEWS
from screen.results.edits import Edit, edited, edits, suggestions
from screen.results.table import Table
from screen.results.utterance import Utterance

FORMAT = 1


class Analysis:
    """One speaker's turn, understood."""

    __slots__ = ("_number", "_table", "_words")

    def __init__(self, table: Table, number: int) -> None:
        self._table, self._number = table, number
        self._words: list[Word] | None = None

    @property
    def turn(self) -> Turn:
        """What was analysed."""
        return self._table.turns[self._number]

    @property
    def graph(self) -> Graph:
        """The nodes and signals of the pipeline that analysed it."""
        return self._table.engine.graph

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        """The best sentence hypotheses, the analysed one first, if the turn came as competing ones."""
        return self.turn.hypotheses

    @property
    def pieces(self) -> list[str]:
        """For each word, its part of the cleaned text: mended, with the space after it, and empty if it is removed."""
        table = self._table
        return table.cleaned[table.starts[self._number] : table.stops[self._number]]

    @property
    def text(self) -> str:
        """The turn without its removed words."""
        if pieces := self.pieces:
            return "".join(pieces)
        return self.turn.words if isinstance(self.turn.words, str) else ""

    @property
    def words(self) -> list[Word]:
        """Every word of the input, in order."""
        if self._words is None:
            table, speaker = self._table, self.turn.speaker
            lookup = Analysis(table, self._number).signal  # not our own, as a cycle would wait for the collector
            start, outputs = table.starts[self._number], table.outputs.items()
            words = [placed(word, i, speaker) for i, word in enumerate(table.given(self._number))]
            for position, word in enumerate(words, start):
                fields = word.__dict__
                for signal, column in outputs:
                    fields[signal] = column[position]
                fields["_lookup"] = lookup
            self._words = words
        return self._words

    @property
    def utterances(self) -> list[Utterance]:
        table, turn = self._table, self._number
        numbers = range(*table.spans[2][turn : turn + 2])
        return [Utterance(table, number, table.starts[turn], lambda: self.words) for number in numbers]

    @property
    def answer(self) -> Answer | None:
        """What the whole turn says to the other party's question. None if the pipeline has not learned that."""
        return self._table.answer(self._number)

    @property
    def edits(self) -> list[Edit]:
        """What was removed, in order. A reparandum and its cue are one edit."""
        return edits(self._table, self._table.starts[self._number], self.words)

    @property
    def suggestions(self) -> list[Edit]:
        """What may have been a slip, and was kept in doubt."""
        return suggestions(self._table, self._table.starts[self._number], self.words)

    def with_edits(self, chosen: Iterable[Edit]) -> "Analysis":
        """The same turn, in which exactly these of its edits and suggestions are made."""
        return Analysis(edited(self._table, self._number, chosen), 0)

    def signal(self, name: str, index: int) -> Any:
        """Any signal's value for the word at this index."""
        table = self._table
        choices = [signal for signal, kind in table.signals.items() if kind.kind != "summary"]
        if name not in choices:
            raise ScreenError(f"The pipeline has no signal {name!r} for words. {nearest(name, choices)}")
        position = table.starts[self._number] + index
        if name in table.word_types.signals:
            return table.signals[name].decode(table.word_types.column(name)[table.ids[position]])
        return table.signals[name].decode(table.column(name)[position : position + 1].ravel())

    def history(self) -> list[tuple[int, int, str, Label]]:
        """Each label as it was given or revised: (words heard by then, index, signal, label).

        The end of the turn counts as one more word heard.
        """
        table, found = self._table, []
        start, stop = table.starts[self._number], table.stops[self._number]
        for signal, trace in table.traces.items():
            steps, labels = trace[start : stop + 1], table.signals[signal].labels
            changed = np.ones(steps.shape, bool)
            changed[1:, :-1] = steps[1:, :-1] != steps[:-1, 1:]
            for (step, place), label in zip(np.argwhere(changed).tolist(), steps[changed].tolist(), strict=True):
                if 0 <= (index := step + 1 + place - steps.shape[1]) < stop - start:
                    found.append((step + 1, index, signal, labels[label]))
        for revision in table.revisions.get(self._number, ()):
            found += [(revision.heard, i, DISFLUENCY, verdict.disfluency) for i, verdict in revision.verdicts.items()]
        shown: dict[tuple[int, str], Label] = {}
        changes = []
        for (heard, index, signal), label in sorted(
            {row[:3]: row[3] for row in found}.items(), key=lambda row: row[0][:2]
        ):
            if shown.get((index, signal), ...) != label:
                shown[index, signal] = label
                changes.append((heard, index, signal, label))
        return changes

    def to_dict(self) -> dict[str, Any]:
        """The analysis as plain data, ready for JSON. `said` is the text as given, if its words lack some of it."""
        said = self.turn.words
        has_more = isinstance(said, str) and said.split() != [word.text for word in self.words]
        return {
            "format": FORMAT,
            "speaker": self.turn.speaker,
            "after": self.turn.after or None,
            "text": self.text,
            **({"said": said} if has_more else {}),
            "answer": self.answer._asdict() if self.turn.after and self.answer else None,
            "words": [word.to_dict() for word in self.words],
            "edits": [edit._asdict() for edit in self.edits],
            "suggestions": [edit._asdict() for edit in self.suggestions],
            "utterances": [utterance.to_dict() for utterance in self.utterances],
            **({"hypotheses": [hypothesis.to_dict() for hypothesis in self.hypotheses]} if self.hypotheses else {}),
        }

    def __repr__(self) -> str:
        return f"Analysis({self.text!r})"

    def _repr_html_(self) -> str:
        return VIEWS["analysis"](self)
