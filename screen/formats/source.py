"""A file or standard input, read once."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from screen.core.errors import ScreenError
from screen.core.files import decode, open_bytes

MAX_BYTES = 128 << 20  # of a line, of a JSON document, and of what a gzip file unpacks to
_PREAMBLE = re.compile(rb"\s*(#.*|;;.*|\d*)\s*")  # comments and cue numbers say nothing of the format
_DOCUMENT = re.compile(rb'\s*(\[\s*)?(\{\s*(".*)?)?(?<![}\]])\s*')  # JSON that goes on past its first line


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@dataclass
class Source:
    name: str
    file: BinaryIO
    path: Path | None = None
    _ahead: list[bytes] = field(default_factory=list)

    @classmethod
    def open(cls, path: Path | None) -> "Source":
        if path is None and sys.stdin is None:
            raise ScreenError("Standard input is closed. Name a file.")
        source = cls("<stdin>", sys.stdin.buffer) if path is None else cls(str(path), open_bytes(path), path)
        first = source._line()
        if not first.startswith(b"\x1f\x8b"):
            source._ahead.append(first.removeprefix(codecs.BOM_UTF8))
            return source
        try:
            with source.file, gzip.open(io.BytesIO(first + source.file.read(MAX_BYTES))) as packed:
                return cls(
                    source.name, io.BytesIO(source._within_limit(packed.read(MAX_BYTES + 1), "unpacks to")), path
                )
        except (OSError, EOFError, zlib.error):
            raise ScreenError(f"{source.name}: the gzip data is damaged or cut off. Copy the file again.") from None

    @property
    def suffix(self) -> str:
        return suffix_of(Path(self.name))

    @property
    def typed(self) -> bool:
        return not self.file.closed and self.file.isatty()

    def close(self) -> None:
        self.file.close()

    @cached_property
    def head(self) -> bytes:
        """The first line that tells anything, or all of a JSON document. It can still be read."""
        while (not self._ahead or _PREAMBLE.fullmatch(self._ahead[-1])) and len(self._ahead) < 200:
            if not (line := self._line()):
                break
            self._ahead.append(line)
        head = b"".join(self._ahead[-1:]).removeprefix(codecs.BOM_UTF8)
        if head.strip() and not head.rstrip().endswith((b"}", b"]")) and _DOCUMENT.fullmatch(head[:200]):
            self._ahead.append(self._within_limit(self.file.read(MAX_BYTES + 1), "holds"))
            return head + self._ahead[-1]
        return head

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line with its own line end, after its place as `file:line`."""
        number = 0
        with self.file:
            for data in chain(self._ahead, iter(self._line, b"")):
                for line in data.splitlines(keepends=True):
                    number += 1
                    yield f"{self.name}:{number}", decode(line, self.name, number)

    def text(self) -> str:
        with self.file:
            return decode(self._within_limit(b"".join(self._ahead) + self.file.read(MAX_BYTES + 1), "holds"), self.name)

    def _line(self) -> bytes:
        return self._within_limit(self.file.readline(MAX_BYTES + 1), "has a line of")

    def _within_limit(self, data: bytes, verb: str) -> bytes:
        if len(data) > MAX_BYTES:
            raise ScreenError(f"{self.name}: it {verb} more than {MAX_BYTES >> 20} MB, which is the limit. Split it.")
        return data
