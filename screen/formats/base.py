"""The contract of a format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.formats.source import Source
from screen.results.analysis import Analysis


class Format:
    """An instance reads one source. It may keep what it needs to write that source back."""

    name: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]] = ()
    general: ClassVar[bool] = False
    """Whether it is tried last, because other formats' files look like it too."""
    columns: Sequence[str] = ()
    """The columns or tiers that hold the speech, if the user has named them."""
    source: Source | None = None
    """What it reads, if `format_of` made it. A file is written back in its source's encoding."""

    @staticmethod
    def recognises(head: bytes) -> bool:
        """Whether a file that begins so is of this format. The head is in UTF-8, whatever the file is in."""
        return False

    @classmethod
    def fits(cls, source: Source) -> bool:
        """The same, for a format that must see more than the head."""
        return cls.recognises(source.head)

    @classmethod
    def is_readable(cls) -> bool:
        return cls.read is not Format.read

    def read(self, source: Source) -> Iterator[Turn]:
        """A format that is only written leaves this out."""
        raise ScreenError(f"{source.name}: the format {self.name!r} is only written. Name another with --from.")


class Writer(Format, ABC):
    converts: ClassVar[bool] = True
    """Whether it writes what other formats have read, and not only its own file again."""

    @abstractmethod
    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        """The cleaned turns, which this instance or another format has read. It may be called again.

        Each word's cleaned text is its entry in `analysis.pieces`.
        """

    def encoded(self, analyses: Iterable[Analysis]) -> Iterator[bytes]:
        """The bytes of the file to save."""
        source, begun = self.source, False
        for text in self.write(analyses):
            encoding = source.encoding if source else "utf-8"  # which is known only as the source is read
            if source and not begun:
                yield source.mark.encode(encoding)
            yield text.encode(encoding, "backslashreplace")
            begun = True

    def name_for(self, input: Path) -> str:
        """The name of the file that a file of another format becomes."""
        return input.stem + self.suffixes[0]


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
