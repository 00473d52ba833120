"""An utterance, as a view of a table."""

from collections.abc import Callable, Sequence
from typing import Any

from screen.core.conventions import ACT, FRAME
from screen.core.words import Word
from screen.results.frames import Slot
from screen.results.table import Table


class Utterance:
    """A part of a turn with one dialog act. Every summary of the pipeline is an attribute."""

    __slots__ = ("_number", "_offset", "_table", "_words")

    def __init__(self, table: Table, number: int, offset: int, words: Callable[[], list[Word]]) -> None:
        """Its turn begins at the position `offset`, and has these `words`."""
        self._table, self._number, self._offset, self._words = table, number, offset, words

    @property
    def span(self) -> range:
        """The indices of its words."""
        starts, stops, _ = self._table.spans
        return range(starts[self._number] - self._offset, stops[self._number] - self._offset)

    @property
    def words(self) -> list[Word]:
        span = self.span
        return self._words()[span.start : span.stop]

    @property
    def text(self) -> str:
        starts, stops, _ = self._table.spans
        return "".join(self._table.cleaned[starts[self._number] : stops[self._number]]).strip()

    @property
    def act(self) -> str | None:
        return self._table.summary(ACT)[self._number] if ACT in self._table.signals else None

    @property
    def frame(self) -> Sequence[Slot]:
        return self._table.summary(FRAME)[self._number] if FRAME in self._table.signals else []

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
