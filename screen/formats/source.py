"""A file or standard input, read once, in blocks of whole lines."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from screen.core.errors import ScreenError
from screen.core.files import open_bytes
from screen.formats import limits
from screen.formats.json_values import Record, first_record, loads
from screen.formats.limits import check_count

_BLOCK, _SAMPLE = 1 << 20, 1 << 16
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_PREAMBLE = re.compile(r"(?:[ \t]*+(?:#[^\r\n]*+|;;[^\r\n]*+|\d*+)[ \t]*+(?:[\r\n]++|\Z))*+")  # comments, cue numbers
_JSON = re.compile(r'[\[\s]*+\{\s*(?:["}]|\Z)|\s*\[[\[\s]*+(?:"[^"]*"\s*[,\]]|\]?\s*\Z)')


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def lines_of(text: str) -> Iterator[str]:
    """Each line with its own line end."""
    return (match[0] for match in _LINE.finditer(text))


class Source:
    """What is looked at to find the format can still be read."""

    def __init__(self, name: str, file: BinaryIO, path: Path | None = None) -> None:
        self.name, self.file, self.path, self.suffix = name, file, path, suffix_of(Path(name))
        self.typed = file.isatty()
        """Whether someone is waiting for each line's answer."""
        self.encoding, self.mark = "utf-8", ""
        """The encoding, which the first block that is not ASCII settles, and the byte-order mark."""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._ahead: deque[str] = deque()
        self._line = self._words = 0

    @classmethod
    def open(cls, path: Path | None) -> "Source":
        if path is None and sys.stdin is None:
            raise ScreenError("Standard input is closed. Name a file.")
        return cls("<stdin>", sys.stdin.buffer) if path is None else cls(str(path), open_bytes(path), path)

    def close(self) -> None:
        self.file.close()

    @cached_property
    def start(self) -> bytes:
        """The first bytes, unpacked but not decoded."""
        if not (block := self._block()).startswith(b"\x1f\x8b"):
            return block
        try:
            with self.file, gzip.open(io.BytesIO(block + self.file.read(limits.JSON_SIZE))) as packed:
                data = packed.read(limits.JSON_SIZE + 1)
        except (OSError, EOFError, zlib.error):
            raise ScreenError(f"{self.name}: the gzip data is damaged or cut off. Copy the file again.") from None
        check_count(len(data), limits.JSON_SIZE, "bytes", f"{self.name}, unpacked")
        self.file = io.BytesIO(data)
        return self._block()

    @cached_property
    def sample(self) -> str:
        """The first text: of a pipe, what has come."""
        text = ""
        while len(text) < _SAMPLE and _PREAMBLE.fullmatch(text) and (block := next(self._blocks, None)) is not None:
            self._ahead.append(block)
            text += block[:_SAMPLE]
        return text

    @cached_property
    def head(self) -> bytes:
        """The first line that tells anything, in UTF-8."""
        return next(lines_of(_PREAMBLE.sub("", self.sample, count=1)), "").encode()

    @cached_property
    def json_line(self) -> Record | None:
        """The first line's value, if that is a whole JSON object."""
        if self.sample.lstrip().startswith("{"):
            line = next(filter(str.strip, (line for block in self._ahead for line in lines_of(block))))
            try:
                return dict(loads(line, self.name))
            except ScreenError:
                pass
        return None

    @cached_property
    def json(self) -> Record | None:
        """The first object of a file of JSON."""
        if not _JSON.match(self.sample):
            return None
        if self.json_line is not None:
            return dict(self.json_line)
        self._ahead.append(text := self.text(limits.JSON_SIZE))
        return first_record(text, self.name)

    def forget_json(self) -> None:
        """Free what was parsed only to find the format."""
        for name in ("json", "json_line"):
            vars(self).pop(name, None)

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line with its own line end, after its place as `file:line`."""
        number, rest = 0, ""
        for block in self._unread():
            lines, rest = lines_of(rest + block), ""
            for line in lines:
                if line[-1] in "\r\n":
                    number += 1
                    yield f"{self.name}:{number}", line.removeprefix("\ufeff")
                else:
                    check_count(len(rest := line), limits.JSON_SIZE, "bytes", f"{self.name}:{number + 1}")
        if rest:
            yield f"{self.name}:{number + 1}", rest

    def text(self, limit: int = limits.FILE_SIZE) -> str:
        blocks, size = [], 0
        for block in self._unread():
            check_count(size := size + len(block), limit, "bytes", self.name)
            blocks.append(block)
        return "".join(blocks)

    def held_lines(self) -> list[str]:
        """All the lines, for a format that keeps them."""
        text = self.text()
        check_count(max(text.count("\n"), text.count("\r")), limits.FILE_LINES, "lines", self.name)
        return [line.removeprefix("\ufeff") for line in lines_of(text)]

    def hold(self, words: int) -> None:
        """Count words that a format keeps."""
        self._words += words
        check_count(self._words, limits.FILE_WORDS, "words and their times", self.name)

    def data(self) -> bytes:
        data = self.start + self.file.read(limits.JSON_SIZE)
        self.close()
        check_count(len(data), limits.JSON_SIZE, "bytes", self.name)
        return data

    def _unread(self) -> Iterator[str]:
        while self._ahead:
            yield self._ahead.popleft()
        yield from self._blocks

    @cached_property
    def _blocks(self) -> Iterator[str]:
        block = self.start
        with self.file:
            while block:
                yield self._decoded(block)
                block = self._block()
        self._decoded(b"")

    def _block(self) -> bytes:
        block: bytes = getattr(self.file, "read1", self.file.read)(_BLOCK)
        if block and not block.endswith(b"\n"):
            block += (rest := self.file.readline(limits.JSON_SIZE + 1))
            check_count(len(rest), limits.JSON_SIZE, "bytes", f"{self.name}, in one line")
        return block + self.file.read(1) if len(block) % 2 and b"\0" in block else block  # half a unit of UTF-16

    def _decoded(self, block: bytes) -> str:
        try:
            if not self._decoder and not block.isascii():
                self.encoding = _encoding_of(block)
                self._decoder = codecs.getincrementaldecoder(self.encoding)()
            text = self._decoder.decode(block, final=not block) if self._decoder else block.decode()
        except UnicodeDecodeError as error:
            line = self._line + block.count(b"\n", 0, error.start) + 1
            raise ScreenError(f"{self.name}:{line}: this is not {self.encoding} text. Save it as UTF-8.") from None
        if "\0" in text:
            line = self._line + text.count("\n", 0, text.index("\0")) + 1
            cause = "found a NUL byte, as in binary files, or UTF-16 without a byte-order mark"
            raise ScreenError(f"{self.name}:{line}: {cause}. Save it as UTF-8 text.")
        if block is self.start and text.startswith("\ufeff"):
            self.mark, text = text[0], text[1:]
        self._line += text.count("\n")
        return text


def _encoding_of(data: bytes) -> str:
    """Whatever is valid in Unicode is taken so: Windows-1252 accepts almost any bytes."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, preemptive_behaviour=False)
    found = min((match.encoding for match in matches), key=lambda name: name == "cp1252", default="utf_8")
    utf_16 = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    return {"utf_8": "utf-8", "utf_16": utf_16, "cp1252": "windows-1252"}[found]
