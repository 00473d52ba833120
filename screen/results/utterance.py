"""An utterance, as a view of a table."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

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
        if ACT not in self._table.signals:
            return None
        act = self._table.acts(self._turn)[self._number - self._table.spans[2][self._turn]]
        return str(act) if isinstance(act, str) else act

    @property
    def confidence(self) -> float | None:
        """The probability that `act` is right, if its module gives one. Where the answer overruled it, the answer's."""
        if ACT not in self._table.signals:
            return None
        found = self._table.summary(ACT)[self._number]
        return getattr(found if found == self.act else self._table.answer(self._turn), "confidence", None)

    @property
    def _turn(self) -> int:
        return bisect_right(self._table.starts, self._offset) - 1

    @property
    def frame(self) -> Sequence[Slot]:
        return self._table.summary(FRAME)[self._number] if FRAME in self._table.signals else []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._table.engine.summaries:
            raise AttributeError(f"An utterance of this pipeline has no {name!r}.")
        return self._table.summary(name)[self._number]

    def to_dict(self) -> dict[str, Any]:
        """The utterance with all its summaries, as plain data."""
        span, table = self.span, self._table
        summaries = {name: plain(table.summary(name)[self._number]) for name in table.engine.summaries}
        known = {"first": span[0], "last": span[-1], "text": self.text, FRAME: [], **summaries}
        return {**known, ACT: self.act, "confidence": self.confidence}

    def __repr__(self) -> str:
        return f"Utterance({self.text!r}, act={self.act!r})"


def plain(value: object) -> object:
    """A summary as JSON can hold it: records become mappings, and what JSON has no type for becomes its text."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "to_dict"):
        return plain(value.to_dict())
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=str)
    return [plain(item) for item in value] if isinstance(value, list | tuple) else str(value)
