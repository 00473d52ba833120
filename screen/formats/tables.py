"""CSV and TSV. Only the cells of speech change."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from statistics import median
from typing import ClassVar

from screen.core.errors import ScreenError, at
from screen.core.turn import Turn
from screen.formats.base import Writer
from screen.formats.limits import FILE_LINES, check_count
from screen.formats.parts import Part, cleaned_parts, fill, turns_of, words_of
from screen.formats.rewriting import rewritten
from screen.formats.source import Source
from screen.formats.table_shape import COLUMNS, SEPARATORS, Cell, Shape, rows_of, shape_of, time_in
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@FORMATS("csv")
class Csv(Writer):
    """Rows with times are joined into turns as cues are. Other rows are a turn each."""

    suffixes: ClassVar[tuple[str, ...]] = (".csv",)
    separator: ClassVar[str] = ","
    general = True

    def __init__(self) -> None:
        self._text: str | None = None
        self._separator = self.separator
        self._cells: list[tuple[Cell, Part]] = []

    @classmethod
    def fits(cls, source: Source) -> bool:
        if source.json is not None or not any(mark in source.sample[:2000] for mark in SEPARATORS):
            return False
        shape = shape_of(sample := _whole_lines(source.sample, 8000))
        # Words with a comma and a space between them are more often a sentence than a header.
        return shape.is_evident and (bool(shape.times) or ", ".join(shape.names) not in sample)

    def read(self, source: Source) -> Iterator[Turn]:
        self._text = text = source.text()
        shape = shape_of(_whole_lines(text, 1 << 16), self.columns)
        self._separator, self._cells = shape.separator, []
        with at(source.name):
            roles = shape.roles(self.columns)
        for number, row in enumerate(islice(rows_of(text, shape.separator), shape.first, None), shape.first + 1):
            check_count(number, FILE_LINES, "rows", source.name)
            values = {role: row[own[0]].text.strip() for role, own in roles.items() if own and own[0] < len(row)}
            start, end, speaker = (
                time_in(values.get("start", "")),
                time_in(values.get("end", "")),
                values.get("speaker"),
            )
            with at(f"{source.name}: row {number}"):
                _check(row, shape)
                said = [(i, words_of(row[i].text)) for i in sorted(roles["text"]) if i < len(row)]
            for column, words in said:
                part = Part(words, start, end, speaker or None, channel=f"{column} {values.get('recording')}")
                self._cells.append((row[column], part))
                source.hold(3 + len(words))
        parts = [part for _, part in self._cells if part.words]
        headings = {
            role: "".join(shape.names[i] for i in own[:1] if i < len(shape.names)) for role, own in roles.items()
        }
        _to_seconds(parts, headings["start"])
        for last, part in pairwise(parts):
            part.opens_turn = part.channel != last.channel or (part.end is None and headings["text"].lower() != "word")
        return turns_of(parts)

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        if self.source is None and self._text is None:
            yield self._row(["start", "end", "speaker", "text"])
            for part in (part for part in cleaned_parts(analyses) if part.text):
                yield self._row([part.start, part.end, _as_text(part.speaker or ""), _as_text(part.text)])
            return
        fill(analyses)
        text, done = self._text or "", 0
        for cell, part in self._cells:
            if part.changed:
                (new,) = rewritten([cell.text], part.texts)
                new = _as_text(new) if new.strip() else ""
                if cell.is_quoted or self._separator in new or (new.startswith('"') and self._separator != "\t"):
                    new = '"' + new.replace('"', '""') + '"'
                yield text[done : text.index('"', cell.start) if cell.is_quoted else cell.start] + new
                done = cell.stop
        yield text[done:]

    def _row(self, values: list[object]) -> str:
        csv.writer(row := io.StringIO(), delimiter=self.separator).writerow(values)
        return row.getvalue()


@FORMATS("tsv")
class Tsv(Csv):
    suffixes, separator = (".tsv", ".tab"), "\t"


def _whole_lines(text: str, size: int) -> str:
    return text if len(text) <= size else text[: max(text.rfind("\n", 0, size), text.rfind("\r", 0, size)) + 1 or size]


def _check(row: list[Cell], shape: Shape) -> None:
    if len(row) > COLUMNS:
        raise ScreenError(f"it has more than {COLUMNS:,} cells, which is the limit.")
    unquoted = (cell.text for cell in row if not cell.is_quoted and shape.separator != "\t")
    if any(text.startswith('"') and text.count('"') % 2 for text in unquoted):
        raise ScreenError("a quote opens a cell and does not close it. Is the file cut off?")
    if shape.names and any(cell.text.strip() for cell in row[len(shape.names) :]):
        raise ScreenError(
            f"it has {len(row)} cells, and the header {len(shape.names)}. Quote text that has a {shape.separator!r}."
        )


def _to_seconds(parts: list[Part], heading: str) -> None:
    """Whisper's tables count milliseconds, which shows: no word lasts 20 seconds."""
    lengths = [(p.end - p.start) / len(p.words) for p in parts if p.start is not None and p.end is not None]
    if re.search(r"(?i:(?<![a-z])ms\b|milli)|Ms$", heading) or (lengths and median(lengths) > 20):
        for part in parts:
            part.start, part.end = (time and time / 1000 for time in (part.start, part.end))


def _as_text(cell: str) -> str:
    """What a spreadsheet will not take for a formula."""
    return "'" + cell if cell.lstrip(" ").startswith(_FORMULA) else cell
