"""CSV and TSV. Only the cells of speech change, so rows are kept as text: the `csv` module would quote them anew."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import median
from typing import ClassVar, NamedTuple

from screen.core.errors import ScreenError, at, nearest
from screen.core.turn import Turn
from screen.formats.base import Writer
from screen.formats.limits import FILE_LINES, check_count
from screen.formats.names import CLOCK, is_name, seconds
from screen.formats.parts import Part, cleaned_parts, fill, turns_of, words_of
from screen.formats.rewriting import rewritten
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_SEPARATORS = ",\t;|"
_TITLE_ROWS = 20
_COLUMNS = 1000
_HEADINGS = {
    "text": "text|transcript(ion)?|transkript|utterance|sentence|content|speech|dialogu?e?|caption|subtitle|words?",
    "speaker": "speaker|sprecher|who|name|participant|talker|role|spk|channel",
    "start": "start|begin|beginn|onset|from|in|time|timestamp|timecode|tmin|xmin",
    "end": "end|ende|stop|offset|to|out|tmax|xmax",
    "recording": "file|filename|recording|audio|session|meeting|conversation|call",
}
_NUMBER = re.compile(r"\d{1,15}([.,]\d*)?|\.\d+")
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Cell(NamedTuple):
    text: str
    start: int
    stop: int


class Shape(NamedTuple):
    separator: str
    first: int
    """The first row of data."""
    names: list[str]
    """The header, or nothing if there is none."""


def _rows(text: str, separator: str) -> Iterator[list[Cell]]:
    """A quote that does not enclose a whole cell is text, as in Whisper's TSV."""
    s, inner = re.escape(separator), r'[^"\t]' if separator == "\t" else '[^"]'
    cell = re.compile(rf'(?: *+"((?:{inner}++|"")*+)" *+(?=[{s}\r\n]|\Z)|([^{s}\r\n]*+))({s}|\r\n?|\n|\Z)')
    row: list[Cell] = []
    for match in cell.finditer(text):
        content = match[2] if match[1] is None else match[1].replace('""', '"')
        row.append(Cell(content, match.start(), match.start(3)))
        if match[3] != separator or len(row) > _COLUMNS:
            yield row
            row = []


def _find(role: str, names: Sequence[str]) -> list[int]:
    """The columns whose names say that they have this role, outright or else in one of their words."""
    plain = [" ".join(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower() for name in names]
    wide = "" if role == "text" else "( .*)?"
    for pattern in (f"({_HEADINGS[role]})", rf"(\w+ )?({_HEADINGS[role]}){wide}"):
        if found := [i for i, name in enumerate(plain) if re.fullmatch(pattern, name)]:
            return found
    return []


def _is_heading(row: list[str]) -> bool:
    return all(len(name) < 40 and not re.search(r"[.?!]\s*$|^\s*\d[\d:.,]*$", name) for name in row)


def _shape(sample: str, columns: Sequence[str], separators: str) -> Shape | None:
    """The separator and header under which the most columns are known, or else under which the rows are alike."""
    best: tuple[int, Shape] | None = None
    for separator in separators:
        rows = [[cell.text.strip() for cell in row] for row in islice(_rows(sample, separator), 60)]
        for i, row in enumerate(rows[:_TITLE_ROWS]):
            named = set(map(str.lower, columns)) & set(map(str.lower, row))
            if _is_heading(row) and (named or _find("text", row)):
                known = sum(bool(_find(role, row)) for role in _HEADINGS) + 9 * len(named)
                score = 100 * known + min(len(row), 99) if row[1:] or not i else 0
                best = max(
                    best or (0, Shape(separator, i + 1, row)), (score, Shape(separator, i + 1, row)), key=lambda b: b[0]
                )
        widths = [len(row) for row in rows[: -1 if len(rows) == 60 else None] if any(row)]
        if not best and widths and len(set(widths[-5:])) == 1 and widths[-1] > 1:
            first = next(i for i, row in enumerate(rows) if len(row) == widths[-1] and any(row))
            headed = _is_heading(rows[first]) and not all(_is_heading(row) for row in rows[first + 1 :] if any(row))
            fallback = Shape(separator, first + headed, rows[first] if headed else [])
            best = -1, fallback
    return best[1] if best else None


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
        """Prose has commas too, so a file of another name needs a header, or times in front."""
        if source.json is not None or not any(mark in source.sample[:2000] for mark in _SEPARATORS):
            return False
        if re.match(rf"\s*([\d.]+|{CLOCK})([,;\t])([\d.]+|{CLOCK})\2[^\d\s]", source.sample):
            return True
        shape = _shape(source.sample[:8000], (), _SEPARATORS)
        if not shape or len(shape.names) < 2:
            return False
        known = sum(any(re.fullmatch(words, name, re.I) for name in shape.names) for words in _HEADINGS.values())
        spaced = shape.separator != "\t" and f"{shape.separator} " in source.sample.splitlines()[shape.first - 1]
        terse = shape.first == 1 and not spaced and all(re.fullmatch(r"[\w-]*", name) for name in shape.names)
        return known > 1 + (spaced and shape.separator == ",") or (terse and (known > 0 or len(shape.names) > 2))

    def read(self, source: Source) -> Iterator[Turn]:
        self._text = text = source.text()
        stated = re.match(r"sep=(.)[\r\n]", text)
        separators = stated[1] if stated else self.separator + _SEPARATORS
        shape = _shape(text[: 1 << 16], self.columns, separators) or Shape("\t", 0, [])
        self._separator, rows = shape.separator, []
        with at(source.name):
            sample = [
                [cell.text.strip() for cell in row] for row in islice(_rows(text, shape.separator), shape.first, 200)
            ]
            roles = _roles(shape.names, sample, self.columns) if text.strip() else {"text": [0]}
        for number, row in enumerate(islice(_rows(text, shape.separator), shape.first, None), shape.first + 1):
            check_count(number, FILE_LINES, "rows", source.name)
            with at(f"{source.name}: row {number}"):
                _check(row, shape, text)
                values = {role: row[own[0]].text.strip() for role, own in roles.items() if own and own[0] < len(row)}
                for column in (column for column in roles["text"] if column < len(row)):
                    start, end = (_time(values.get(role, "")) for role in ("start", "end"))
                    part = Part(words_of(row[column].text), start, end, values.get("speaker") or None)
                    part.channel = f"{column} {values.get('recording')}"
                    rows.append((row[column], part))
                    source.hold(3 + len(part.words))
        self._cells = sorted(rows, key=lambda each: each[0].start)
        parts = [part for _, part in rows if part.words]
        _to_seconds(parts)
        by_word = bool(shape.names) and shape.names[roles["text"][0]].lower() == "word"
        for last, part in zip([None, *parts], parts, strict=False):
            part.opens_turn = not last or part.channel != last.channel or (part.end is None and not by_word)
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
                new, raw = _as_text(new) if new.strip() else "", text[cell.start : cell.stop]
                if raw != cell.text or self._separator in new or (new.startswith('"') and self._separator != "\t"):
                    new = raw[: raw.index('"') if raw != cell.text else 0] + '"' + new.replace('"', '""') + '"'
                yield text[done : cell.start] + new
                done = cell.stop
        yield text[done:]

    def _row(self, values: list[object]) -> str:
        csv.writer(row := io.StringIO(), delimiter=self.separator).writerow(values)
        return row.getvalue()


@FORMATS("tsv")
class Tsv(Csv):
    suffixes, separator = (".tsv", ".tab"), "\t"


def _roles(names: list[str], sample: list[list[str]], chosen: Sequence[str]) -> dict[str, list[int]]:
    """The columns of each role, by their names or, without names, by what they hold."""
    width = max(map(len, [names, *sample]))
    columns = [[row[i] for row in sample if i < len(row) and row[i]] for i in range(width)]
    times = [i for i, cells in enumerate(columns) if cells and all(_time(cell) is not None for cell in cells)]
    people = [i for i, cells in enumerate(columns) if cells and all(is_name(c) and not c.islower() for c in cells)]
    prose = [
        i for i, cells in enumerate(columns) if i not in people and any(re.search(r"[^\W\d]\S* +\S", c) for c in cells)
    ]
    roles = {role: _find(role, names) for role in _HEADINGS}
    if not names:
        roles |= {"start": times[-2:][:1] if times[1:] else [], "end": times[1:][-1:], "speaker": people[:1]}
    rest = [i for i, cells in enumerate(columns) if cells and i not in times]
    roles["text"] = [_column(name, names, width) for name in chosen] or roles["text"] or prose or rest
    if not chosen and len(roles["text"]) != 1 and any(columns):
        choices = ", ".join(repr(names[i]) if i < len(names) else str(i + 1) for i in roles["text"] or range(width))
        raise ScreenError(f"which column holds the speech? Name it with --column: {choices:.200}.")
    roles["text"] = list(dict.fromkeys(roles["text"])) or [0]
    roles["speaker"] = sorted(
        set(roles["speaker"]) - set(roles["text"]), key=lambda i: not names or "speaker" not in names[i].lower()
    )
    return roles


def _column(name: str, names: list[str], width: int) -> int:
    if name.lower() in (lowered := [each.lower() for each in names]):
        return lowered.index(name.lower())
    if name.isdecimal() and 0 < int(name[:9]) <= width:
        return int(name) - 1
    raise ScreenError(f"no column is called {name!r}. {nearest(name, names or map(str, range(1, width + 1)))}")


def _check(row: list[Cell], shape: Shape, text: str) -> None:
    if len(row) > _COLUMNS:
        raise ScreenError(f"it has more than {_COLUMNS:,} cells, which is the limit.")
    if shape.separator != "\t" and any(
        text.startswith('"', cell.start)
        and cell.text.count('"') % 2
        and cell.text[0] == '"'
        and len(cell.text) == cell.stop - cell.start
        for cell in row
    ):
        raise ScreenError("a quote opens a cell and does not close it. Is the file cut off?")
    if shape.names and any(cell.text.strip() for cell in row[len(shape.names) :]):
        raise ScreenError(
            f"it has {len(row)} cells, and the header {len(shape.names)}. Quote text that has a {shape.separator!r}."
        )


def _time(text: str) -> float | None:
    return seconds(text) if _NUMBER.fullmatch(text) or re.fullmatch(CLOCK, text) else None


def _to_seconds(parts: list[Part]) -> None:
    """Whisper's tables count milliseconds, which shows: no word lasts 20 seconds."""
    lengths = [(p.end - p.start) / len(p.words) for p in parts if p.start is not None and p.end is not None]
    if lengths and median(lengths) > 20:
        for part in parts:
            part.start, part.end = (time and time / 1000 for time in (part.start, part.end))


def _as_text(cell: str) -> str:
    """What a spreadsheet will not take for a formula."""
    return "'" + cell if cell.lstrip(" ").startswith(_FORMULA) else cell
