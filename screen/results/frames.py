"""What a case frame is made of."""

from collections.abc import Sequence
from typing import NamedTuple, Self


class _Phrase(NamedTuple):
    role: str
    text: str


class Slot(_Phrase):
    """A phrase in a case frame. It unpacks and compares as the pair of its role and text."""

    value: str | None = None
    """A date or a time of day, or both, in ISO 8601."""

    def __new__(cls, role: str, text: str, value: str | None = None) -> Self:
        slot = tuple.__new__(cls, (role, text))
        if value is not None:
            slot.value = value
        return slot

    def to_dict(self) -> dict[str, str | None]:
        return {"role": self.role, "text": self.text, "value": self.value}

    def __repr__(self) -> str:
        return super().__repr__()[:-1] + (f", value={self.value!r})" if self.value else ")")


class Clause(NamedTuple):
    """A part of an utterance with a verb of its own."""

    text: str
    link: str | None
    """The words that tie it to another clause, in lower case: "if", "but", "as soon as"."""
    frame: Sequence[Slot]
