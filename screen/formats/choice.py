"""Choosing a format, and reading a file in it."""

from collections.abc import Iterator
from pathlib import Path

from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.formats.base import Format, Writer
from screen.formats.source import Source
from screen.registry import FORMATS, Registry


def read(path: str | Path, format: str | None = None) -> Iterator[Turn]:
    """The turns of a file in any registered format, which its name or content shows unless it is given."""
    if not isinstance(path, str | Path):
        raise ScreenError(f"`read` takes the path of a file, but found {path!r:.60}.")
    source = Source.open(Path(path))
    return format_of(source, format).read(source)


def format_of(source: Source, name: str | None = None) -> Format:
    formats: Registry[type[Format]] = FORMATS
    if name:
        return formats.find(name)()
    kinds = sorted(formats.values(), key=lambda kind: kind.general)
    named = [kind for kind in kinds if source.suffix in kind.suffixes]
    if len(named) == 1 and not named[0].general:
        return named[0]()
    return next((kind for kind in kinds if kind.recognises(source.head)), named[-1] if named else formats["text"])()


def writer_for(reader: Format, name: str | None = None) -> Writer:
    """The named format, or else the reader's own. What cannot be written back, such as a lattice, becomes text."""
    if isinstance(reader, Writer) and name in (None, reader.name):
        return reader
    if not isinstance(writer := FORMATS.find(name or "text")(), Writer):
        writers = ", ".join(name for name, kind in FORMATS.items() if issubclass(kind, Writer))
        raise ScreenError(f"The format {name!r} is only read. These are written: {writers}.")
    return writer
