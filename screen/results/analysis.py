"""Results, as views of a table. Objects are built when they are asked for."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from screen.core.errors import ScreenError, nearest
from screen.core.lattice import Hypothesis
from screen.core.turn import Turn
from screen.core.words import Word, placed
from screen.registry import VIEWS
from screen.results.table import Table

FORMAT = 1


class Slot(NamedTuple):
    """A phrase in a case frame."""

    role: str
    text: str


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
            table, speaker, lookup = self._table, self.turn.speaker, self.signal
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
    def utterances(self) -> list["Utterance"]:
        firsts = self._table.spans[2]
        return [Utterance(self, number) for number in range(firsts[self._number], firsts[self._number + 1])]

    def signal(self, name: str, index: int) -> Any:
        """Any signal's value for the word at this index."""
        table = self._table
        choices = [signal for signal, kind in table.signals.items() if kind.kind != "summary"]
        if name not in choices:
            raise ScreenError(f"The pipeline has no signal {name!r} for words. {nearest(name, choices)}")
        position = table.starts[self._number] + index
        if name in table.word_types.columns:
            return table.signals[name].decode(table.word_types.columns[name][table.ids[position]])
        return table.signals[name].decode(table.column(name)[position : position + 1].ravel())

    def history(self) -> list[tuple[int, int, str, Any]]:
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
        return sorted(found, key=itemgetter(0, 1))

    def to_dict(self) -> dict[str, Any]:
        """The analysis as plain data, ready for JSON."""
        return {
            "format": FORMAT,
            "speaker": self.turn.speaker,
            "after": self.turn.after or None,
            "text": self.text,
            "words": [word.to_dict() for word in self.words],
            "utterances": [utterance.to_dict() for utterance in self.utterances],
            **({"hypotheses": [hypothesis.to_dict() for hypothesis in self.hypotheses]} if self.hypotheses else {}),
        }

    def __repr__(self) -> str:
        return f"Analysis({self.text!r})"

    def _repr_html_(self) -> str:
        return VIEWS["analysis"](self)


class Utterance:
    """A part of a turn with one dialog act. Every summary of the pipeline is an attribute."""

    __slots__ = ("_analysis", "_number", "_table")

    def __init__(self, analysis: Analysis, number: int) -> None:
        self._analysis, self._table, self._number = analysis, analysis._table, number

    @property
    def span(self) -> range:
        """The indices of its words."""
        starts, stops, _ = self._table.spans
        offset = self._table.starts[self._analysis._number]
        return range(starts[self._number] - offset, stops[self._number] - offset)

    @property
    def words(self) -> list[Word]:
        span = self.span
        return self._analysis.words[span.start : span.stop]

    @property
    def text(self) -> str:
        starts, stops, _ = self._table.spans
        return "".join(self._table.cleaned[starts[self._number] : stops[self._number]]).strip()

    @property
    def act(self) -> str | None:
        return self._table.summary("act")[self._number] if "act" in self._table.signals else None

    @property
    def frame(self) -> Sequence[Slot]:
        return self._table.summary("frame")[self._number] if "frame" in self._table.signals else []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._table.engine.summaries:
            raise AttributeError(f"An utterance of this pipeline has no {name!r}.")
        return self._table.summary(name)[self._number]

    def to_dict(self) -> dict[str, Any]:
        summaries = {name: getattr(self, name) for name in self._table.engine.summaries}
        frame, span = [slot._asdict() for slot in self.frame], self.span
        return {"first": span[0], "last": span[-1], "text": self.text, "act": self.act, **summaries, "frame": frame}

    def __repr__(self) -> str:
        return f"Utterance({self.text!r}, act={self.act!r})"
