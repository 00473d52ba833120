"""How a table is laid out: its separator, its header, and what each column holds."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from screen.core.errors import ScreenError, nearest
from screen.formats.names import CLOCK, is_name, seconds

SEPARATORS = "\t;|,"  # commas last, since text and numbers have them too
COLUMNS = 1000
_TITLE_ROWS, _SAMPLE_ROWS = 20, 100
_HEADINGS = {
    "text": "text|transcript(ion)?|transkript|utterance|sentence|content|speech|dialogu?e?|caption|subtitle|words?",
    "speaker": "speaker|sprecher|who|name|participant|person|talker|character|voice|role|spk|channel",
    "start": "start|begin|beginn|onset|from|in|time|timestamp|timecode|tmin|xmin",
    "end": "end|ende|stop|offset|to|out|tmax|xmax",
    "recording": "file|filename|recording|audio|session|meeting|conversation|call",
}
_TIME = re.compile(rf"(\d{{1,15}}([.,]\d*)?|\.\d+)([eE][-+]?\d\d?)?|{CLOCK}")


class Cell(NamedTuple):
    text: str
    start: int
    stop: int

    @property
    def is_quoted(self) -> bool:
        return len(self.text) < self.stop - self.start


def rows_of(text: str, separator: str) -> Iterator[list[Cell]]:
    """Unlike the `csv` module, it says where each cell is. A quote that encloses no whole cell is text."""
    s, inner = re.escape(separator), r'[^"\t]' if separator == "\t" else '[^"]'
    cell = re.compile(rf'(?: *+"((?:{inner}++|"")*+)" *+(?=[{s}\r\n]|\Z)|([^{s}\r\n]*+))({s}|\r\n?|\n|\Z)')
    row: list[Cell] = []
    for match in cell.finditer(text):
        row.append(Cell(match[2] if match[1] is None else match[1].replace('""', '"'), match.start(), match.start(3)))
        if match[3] != separator or len(row) > COLUMNS:
            yield row
            row = []


def time_in(text: str) -> float | None:
    return seconds(text) if _TIME.fullmatch(text) else None


class Shape(NamedTuple):
    separator: str
    first: int
    """The first row of data."""
    names: list[str]
    """The header, or nothing if there is none."""
    sample: list[list[str]]

    @property
    def columns(self) -> list[list[str]]:
        """Some of each column's cells, but none that is empty."""
        width = max(map(len, [self.names, *self.sample]))
        return [[row[i] for row in self.sample if i < len(row) and row[i]] for i in range(width)]

    @property
    def times(self) -> list[int]:
        return [i for i, cells in enumerate(self.columns) if cells and all(map(_TIME.fullmatch, cells))]

    @property
    def is_evident(self) -> bool:
        """Whether it is a table whatever the file is called. Prose has commas too, but no header and no times."""
        if not self.names:
            numbers = [cell for i in self.times for cell in self.columns[i]]
            thousands = self.separator == "," and all(re.fullmatch(r"\d{1,3}", cell) for cell in numbers)
            return len(self.columns) > len(self.times) > 1 and not thousands
        known = sum(any(re.fullmatch(words, name, re.I) for name in self.names) for words in _HEADINGS.values())
        terse = self.first == 1 and all(re.fullmatch(r"[\w-]*", name) for name in self.names)
        return len(self.names) > 1 and (known > 1 or (terse and (known > 0 or len(self.names) > 2)))

    def roles(self, chosen: Sequence[str]) -> dict[str, list[int]]:
        """The columns of each role, by their names or else by what they hold."""
        columns, times = self.columns, self.times
        filled = [i for i, cells in enumerate(columns) if cells and i not in times]
        people = [i for i in filled if all(is_name(cell) and not cell.islower() for cell in columns[i])]
        prose = [i for i in filled if i not in people and any(len(cell.split()) > 1 for cell in columns[i])]
        roles = {role: _named(role, self.names) for role in _HEADINGS}
        text = list(dict.fromkeys(map(self._column, chosen))) or roles["text"] or prose or filled
        if not chosen and len(text) != 1 and any(columns):
            labels = (repr(self.names[i]) if i < len(self.names) else str(i + 1) for i in text or range(len(columns)))
            raise ScreenError(f"which column holds the speech? Name it with --column: {', '.join(labels):.200}.")
        named = sorted(roles["speaker"], key=lambda i: "speaker" not in self.names[i].lower())
        roles |= {"text": text or [0], "speaker": [i for i in (*named, *people) if i not in text]}
        if not self.names and times[1:]:
            roles |= {"start": times[-2:-1], "end": times[-1:]}
        return roles

    def _column(self, name: str) -> int:
        names, numbers = [each.lower() for each in self.names], [str(i + 1) for i in range(len(self.columns))]
        for choices in (names, numbers):
            if name.lower() in choices:
                return choices.index(name.lower())
        raise ScreenError(f"no column is called {name!r}. {nearest(name, self.names or numbers)}")


def shape_of(text: str, chosen: Sequence[str] = ()) -> Shape:
    """The separator and header under which most columns are known, or else under which the rows are alike."""
    stated = re.match(r"sep=(.)[\r\n]", text)
    tables = {
        separator: [[cell.text.strip() for cell in row] for row in islice(rows_of(text, separator), _SAMPLE_ROWS)]
        for separator in (stated[1] if stated else SEPARATORS)
    }
    if headed := [shape for separator, rows in tables.items() for shape in _headed(separator, rows, chosen)]:
        return max(headed, key=lambda shape: (sum(bool(_named(r, shape.names)) for r in _HEADINGS), len(shape.names)))
    lines = next(iter(tables.values()))
    if re.fullmatch(_HEADINGS["text"], "\t".join(lines[0]), re.I):
        return Shape("\t", 1, lines[0], lines[1:])
    return next(filter(None, map(_even, tables, tables.values())), Shape("\t", 0, [], lines))


def _headed(separator: str, rows: list[list[str]], chosen: Sequence[str]) -> Iterator[Shape]:
    """A header names the speech, and is wider than any title above it."""
    widest = 1
    for i, row in enumerate(rows[:_TITLE_ROWS]):
        asked = {name.lower() for name in chosen if not name.isdecimal()} & {name.lower() for name in row}
        if (width := sum(map(bool, row))) > widest or (len(row) > 1 and not i):
            if _is_heading(row) and (asked or _named("text", row)):
                yield Shape(separator, i + 1, row, rows[i + 1 :])
            widest = max(width, widest)


def _even(separator: str, rows: list[list[str]]) -> Shape | None:
    """Under the title, all rows are as wide, but perhaps the last, which the sample may have cut."""
    first = next((i for i, row in enumerate(rows[:_TITLE_ROWS]) if any(row[1:])), None)
    if first is None or any(
        len(row) != len(rows[first]) for row in rows[first : max(first + 2, len(rows) - 2)] if any(row)
    ):
        return None
    headed = _is_heading(rows[first]) and not all(map(_is_heading, rows[first + 1 :]))
    return Shape(separator, first + headed, rows[first] if headed else [], rows[first + headed :])


def _named(role: str, names: Sequence[str]) -> list[int]:
    """The columns whose names say that they have this role, outright or else in one of their words."""
    plain = [" ".join(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower() for name in names]
    for pattern in (_HEADINGS[role], rf"(\w+ )?({_HEADINGS[role]})" + "( .*)?" * (role != "text")):
        if found := [i for i, name in enumerate(plain) if re.fullmatch(pattern, name)]:
            return found
    return []


def _is_heading(row: list[str]) -> bool:
    return not any(len(name) > 40 or name.endswith((".", "?", "!")) or _TIME.fullmatch(name) for name in row)
