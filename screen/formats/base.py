"""The contract of a format, and the input that formats read."""

import codecs
import io
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, ClassVar

from screen.analysis import Analysis
from screen.errors import ScreenError
from screen.files import decode, open_bytes
from screen.words import Turn

MAX_LINE = 64 << 20  # bytes


@dataclass
class Source:
    """A file or standard input, read once."""

    name: str
    file: BinaryIO

    @classmethod
    def open(cls, path: Path | None) -> "Source":
        return cls("<stdin>", sys.stdin.buffer) if path is None else cls(str(path), open_bytes(path))

    def head(self) -> bytes:
        """The first bytes, which can still be read."""
        if not hasattr(self.file, "peek"):
            self.file = io.BufferedReader(self.file)  # type: ignore[type-var]
        return self.file.peek(4096).removeprefix(codecs.BOM_UTF8)  # type: ignore[attr-defined,no-any-return]

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line with its own line end, after its place as `file:line`."""
        number = 0
        with self.file:
            while data := self.file.readline(MAX_LINE + 1):
                if len(data) > MAX_LINE:
                    raise ScreenError(f"{self.name}:{number + 1}: a line holds at most {MAX_LINE >> 20} MB. Split it.")
                for line in data.splitlines(keepends=True):
                    number += 1
                    yield f"{self.name}:{number}", decode(line, self.name, number)


class Format(ABC):
    name: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]] = ()

    @staticmethod
    def recognises(head: bytes) -> bool:
        """Whether a file that begins so is of this format."""
        return False

    @abstractmethod
    def read(self, source: Source) -> Iterator[Turn]:
        """The turns, each with what `write` needs in its `origin`."""

    @abstractmethod
    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        """The cleaned turns. They may have been read by another format."""


def in_dialogue(turns: Iterable[Turn]) -> Iterator[Turn]:
    """The turns, each told what another speaker said last."""
    last: Turn | None = None
    for turn in turns:
        if turn.speaker is not None and turn.words:
            if turn.after is None and last and last.speaker != turn.speaker:
                words = last.words
                turn.after = words if isinstance(words, str) else " ".join(getattr(w, "text", w) for w in words)  # type: ignore[arg-type]
            last = turn
        yield turn
