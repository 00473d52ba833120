"""The contract of a format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from screen.core.turn import Turn
from screen.formats.source import Source
from screen.results.analysis import Analysis


class Format(ABC):
    """An instance reads one source. It may keep what it needs to write that source back."""

    name: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]] = ()
    general: ClassVar[bool] = False
    """Whether it is tried last, because other formats' files look like it too."""

    @staticmethod
    def recognises(head: bytes) -> bool:
        """Whether a file that begins so is of this format."""
        return False

    @abstractmethod
    def read(self, source: Source) -> Iterator[Turn]: ...


class Writer(Format):
    @abstractmethod
    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        """The cleaned turns, which this instance or another format has read."""


def in_dialogue(turns: Iterable[Turn]) -> Iterator[Turn]:
    """The turns, each told what another speaker said last."""
    last: Turn | None = None
    for turn in turns:
        if turn.speaker is not None and turn.words:
            if turn.after is None and last and last.speaker != turn.speaker:
                words = last.words
                turn.after = (
                    words
                    if isinstance(words, str)
                    else " ".join(w if isinstance(w, str) else w.text.strip() for w in words[-60:])
                )
            last = turn
        yield turn
