"""Word's .docx, by python-docx (the `word` extra). Words are deleted within their runs, so the formatting stays."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from screen.core.errors import ScreenError, at, needs_extra
from screen.core.turn import Turn
from screen.formats import limits
from screen.formats.base import Writer
from screen.formats.limits import check_count
from screen.formats.parts import fill, turns_of
from screen.formats.prose import Line, paragraphs, parts_of
from screen.formats.source import Source
from screen.formats.text import Text
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT, _PARAGRAPH, _RUN, _BREAKS = f"{_W}t", f"{_W}p", f"{_W}r", (f"{_W}br", f"{_W}cr")
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}noBreakHyphen": "-"}
_MOVED_AWAY = f"{_W}moveFrom"  # a tracked move's old place, whose text is not marked as deleted
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_TAGS = 2_000_000


@FORMATS("docx")
class Docx(Writer):
    """The body, with its tables and text boxes, is read as text is. Headers, comments and deleted text are not."""

    suffixes, converts = (".docx",), False

    def __init__(self) -> None:
        self._data = b""
        self._lines: list[Line] = []

    def read(self, source: Source) -> Iterator[Turn]:
        if not source.start.startswith(b"PK"):
            raise ScreenError(f"{source.name}: this is no Word document. Name its format with --from.")
        self._data = source.data()
        texts = ("".join(map(_text, line)) for line, *_ in _lines(_opened(self._data, source.name)))
        parts = []
        for lines in paragraphs(texts):
            self._lines += lines
            with at(source.name):
                own = parts_of(lines)
            source.hold(sum(2 + len(part.words) for part in own))
            for part in own[:1]:
                part.opens_turn = True
            parts += own
        return turns_of(parts)

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        """For a terminal."""
        return Text().write(analyses)

    def encoded(self, analyses: Iterable[Analysis]) -> Iterator[bytes]:
        fill(analyses)
        if not any(part.changed for line in self._lines for _, part in line.spans):
            yield self._data
            return
        document = _opened(self._data, self.name)
        for line, copies in zip(self._lines, list(_lines(document)), strict=True):
            for elements in copies:
                _rewrite(elements, line)
        document.save(file := io.BytesIO())
        yield file.getvalue()


def _opened(data: bytes, name: str) -> Any:
    with needs_extra("word"):
        import docx
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_count(
                sum(each.file_size for each in archive.infolist()), limits.JSON_SIZE, "bytes", f"{name}, unpacked"
            )
            parts = (archive.read(each) for each in archive.infolist() if each.filename.endswith((".xml", ".rels")))
            check_count(sum(part.count(b"<") + part.count(b"=") for part in parts), _TAGS, "tags", name)
        document = docx.Document(io.BytesIO(data))
        if document.element.tag != f"{_W}document":
            raise ValueError("it is in Strict Open XML")
        return document
    except (ScreenError, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx each have their own
        raise ScreenError(f"{name}: cannot read it as a Word document: {error!s:.80}. Save it as one.") from None


def _lines(document: Any) -> Iterator[tuple[list[Any], ...]]:
    """The elements of each line, and of its copy: Word saves a text box a second time, for older programs."""
    body, copy_of = document.element.body, {}
    for alternatives in body.iter(_ALTERNATIVES):
        if len(alternatives) < 2 or next(alternatives.iterancestors(_ALTERNATIVES), None) is not None:
            continue
        for own, copy in zip(alternatives[0].iter(_PARAGRAPH), alternatives[-1].iter(_PARAGRAPH), strict=False):
            if _texts(own) == _texts(copy):
                copy_of[own] = copy
    copies = set(copy_of.values())
    for paragraph in body.iter(_PARAGRAPH):
        if paragraph not in copies:
            same = [paragraph, copy_of[paragraph]] if paragraph in copy_of else [paragraph]
            yield from zip(*map(_lines_of, same), strict=True)


def _lines_of(paragraph: Any) -> Iterator[list[Any]]:
    """The elements that hold each line's characters."""
    line: list[Any] = []
    runs = (run for run in paragraph.iter(_RUN) if next(run.iterancestors(_PARAGRAPH, _MOVED_AWAY)) is paragraph)
    for element in chain.from_iterable(runs):
        if element.tag in _BREAKS:
            yield line
            line = []
        elif element.tag == _TEXT or element.tag in _CHARACTERS:
            line.append(element)
    yield line


def _rewrite(elements: list[Any], line: Line) -> None:
    cells = list(map(_text, elements))
    for element, before, text in zip(elements, cells, line.rewritten(cells), strict=True):
        if text != before:
            element.tag, element.text = _TEXT, text
            element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def _texts(paragraph: Any) -> list[str]:
    return ["".join(map(_text, line)) for line in _lines_of(paragraph)]


def _text(element: Any) -> str:
    return _CHARACTERS.get(element.tag) or (element.text or "").replace("\n", " ").replace("\r", " ")
