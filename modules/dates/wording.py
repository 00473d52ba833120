"""Set phrases among a turn's words. A list spells one with underscores: `how_about`."""

from collections.abc import Collection, Sequence
from typing import Protocol

from screen.core.text import Form

_LONGEST = 4


class Labelled(Protocol):
    @property
    def form(self) -> Form: ...
    @property
    def syn(self) -> str: ...
    @property
    def role(self) -> str: ...
    @property
    def opens(self) -> bool: ...


def starts_at(words: Sequence[Labelled], start: int, listed: Collection[str]) -> bool:
    return any(_spelt(words[start : start + size]) in listed for size in range(1, _LONGEST + 1))


def stops_at(words: Sequence[Labelled], stop: int, listed: Collection[str]) -> bool:
    return any(_spelt(words[max(stop - size, 0) : stop]) in listed for size in range(1, _LONGEST + 1))


def has_any(words: Sequence[Labelled], listed: Collection[str]) -> bool:
    return any(starts_at(words, i, listed) for i in range(len(words)))


def _spelt(words: Sequence[Labelled]) -> str:
    return "_".join([word.form.norm for word in words])
