"""The text of a subtitle cue: its words are read through the markup, and deleted without disturbing it."""

import html
import re
from dataclasses import dataclass

from screen.core.text import split
from screen.core.words import Word
from screen.formats.names import LABEL, seconds, speaker_of
from screen.formats.parts import Part
from screen.formats.rewriting import rewritten_within

TIME = r"(?:\d{1,6}:)?\d{1,2}:\d\d(?:[.,]\d{1,3})?"
_TAG = rf"</?(?:v|c|i|b|u|lang|ruby|rt|font|span)(?:[. ][^<>]{{0,200}})?>|<{TIME}>|\{{\\[^{{}}]{{0,200}}\}}"
_IS_TAG = re.compile(_TAG, re.IGNORECASE)
_UNITS = re.compile(rf"({_TAG}|&#?\w{{1,8}};)", re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]+)>")
_OPENING = re.compile(r"\s*(?:\[([^\[\]]{1,40})\]:|([-–—](?!\d)|>>))\s*")
_HOLLOW = re.compile(rf"(?:<{TIME}>)?<(c|i|b|u|font)\b[^<>]*></\1>")
HIGHLIGHT = re.compile(r"<(u|b|font)\b[^<>]*>(.+?)</\1>", re.IGNORECASE)


@dataclass(slots=True)
class Run:
    """A line of a cue, or the part of a line that one voice says."""

    raw: str
    escapes: bool
    part: Part
    plain: str = ""
    start: int = 0
    """Where in the plain text the words begin, after a name or a dash."""

    def __post_init__(self) -> None:
        units, cells = self._cells()
        self.plain, offset, times = "".join(cells), 0, {}
        for unit, cell in zip(units, cells, strict=True):
            if not cell and unit[1:2].isdecimal():
                times[offset] = seconds(unit[1:-1])
            offset += len(cell)
        self.start = offset = self._read_speaker()
        for piece in split(self.plain[offset:]):
            self.part.words.append(Word(piece.strip(), times.get(offset, times.get(offset - 1))))
            offset += len(piece)

    @property
    def label(self) -> str:
        """The name or dash that opens it, as it is written."""
        return html.escape(self.plain[: self.start], quote=False) if self.escapes else self.plain[: self.start]

    def _cells(self) -> tuple[list[str], list[str]]:
        """The raw text as tags, escapes and what lies between, and the plain text of each."""
        units = _UNITS.split(self.raw)
        cells = units.copy()
        cells[1::2] = ["" if unit[0] != "&" else html.unescape(unit) if self.escapes else unit for unit in units[1::2]]
        return units, cells

    def _read_speaker(self) -> int:
        """Where the words begin."""
        if voice := _VOICE.search(self.raw):
            self.part.speaker = html.unescape(voice[1]).strip()
            return 0
        opening = _OPENING.match(self.plain)
        start = opening.end() if opening else 0
        self.part.opens_turn = bool(opening and opening[2])
        named = speaker_of(self.plain, start) if not opening or opening[2] else None
        if named or opening:
            self.part.speaker = named[1] if named else opening and opening[1]
        elif LABEL.match(self.plain):  # perhaps a name in lower case
            self.part.opens_turn = True
        return named.end() if named else start

    def rewritten(self, cleaned: Part, label: str = "") -> str:
        """The raw text with the words that `cleaned` has left, after a label that it was handed."""
        if not cleaned.changed:
            return label + self.raw
        units, cells = self._cells()
        texts = (
            rewritten_within(cells, [(slice(self.start, None), cleaned.texts)]) if cleaned.text else [""] * len(cells)
        )
        for i, (cell, text) in enumerate(zip(cells, texts, strict=True)):
            if text != cell:
                gained = self.escapes and (i % 2 or any(text.count(mark) > cell.count(mark) for mark in "&<"))
                units[i] = html.escape(text, quote=False) if gained else text
        return label + _HOLLOW.sub("", "".join(units))


def is_blank(raw: str) -> bool:
    return not _IS_TAG.sub("", raw).strip()
