"""Choosing a format, and reading a file in it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.formats.base import Format, Writer
from screen.formats.foreign import is_docx, refuse_foreign
from screen.formats.source import Source, suffix_of
from screen.formats.text import Text
from screen.registry import FORMATS, Registry

_FORMATS: Registry[type[Format]] = FORMATS
_SENTENCES = re.compile(r"(?i)(?!\s*WEBVTT)(?:[^\W\d]|[ '’.?!\r\n-]|\b, \b)*+")  # without what marks any other format


def read(path: str | Path, format: str | None = None, columns: Sequence[str] = ()) -> Iterator[Turn]:
    """The turns of a file in any registered format, which its name or content shows unless it is given.

    `columns` names the columns or tiers that hold the speech, where the file does not show them.
    """
    if not isinstance(path, str | Path):
        raise ScreenError(f"`read` takes the path of a file, but found {path!r:.60}.")
    source = Source.open(Path(path))
    return format_of(source, format, [columns] if isinstance(columns, str) else columns).read(source)


def format_of(source: Source, name: str | None = None, columns: Sequence[str] = ()) -> Format:
    reader = (_FORMATS.find(name) if name else _recognised(source, columns))()
    reader.source, reader.columns = source, columns
    source.forget_json()
    return reader


def _recognised(source: Source, columns: Sequence[str]) -> type[Format]:
    """The content decides. The name decides between formats that fit, and says what a damaged file was meant to be."""
    if is_docx(source):
        return _FORMATS["docx"]
    refuse_foreign(source)
    could_be_text = source.suffix in ("", *Text.suffixes) and not columns
    if could_be_text and _SENTENCES.fullmatch(source.sample) and _FORMATS.is_only_built_in():
        return Text  # a dictated sentence does not wait for the other formats to be imported
    kinds = [kind for kind in _FORMATS.values() if kind.is_readable()]
    kinds.sort(key=lambda kind: (kind.general, source.suffix not in kind.suffixes))
    named = [kind for kind in kinds if source.suffix in kind.suffixes] or [_FORMATS["text"]]
    if columns and named[-1] is _FORMATS["text"]:
        named = [_FORMATS["csv"]]
    return next((kind for kind in kinds if kind.fits(source)), named[-1])


def writer_for(
    reader: Format, name: str | None = None, output: Path | None = None, input: Path | None = None
) -> Writer:
    """The named format, or that of the output's extension, or else the reader's own.

    What cannot be written back, such as a lattice, becomes text.
    """
    if name is None and output and (suffix := suffix_of(output)):
        kept = isinstance(reader, Writer) and input and suffix == suffix_of(input)
        name = None if kept else _named_by(suffix, reader)
    if isinstance(reader, Writer) and name in (None, reader.name):
        return reader
    if not (isinstance(writer := _FORMATS.find(name or "text")(), Writer) and writer.converts):
        writers = ", ".join(name for name, kind in _FORMATS.items() if issubclass(kind, Writer) and kind.converts)
        raise ScreenError(f"This input cannot be written as {name!r}. Choose with --to: {writers}.")
    return writer


def _named_by(suffix: str, reader: Format) -> str | None:
    kinds = [kind for kind in _FORMATS.values() if suffix in kind.suffixes]
    kinds.sort(key=lambda kind: (issubclass(kind, Writer), kind is type(reader), kind.is_readable(), kind.general))
    return kinds[-1].name if kinds else None
