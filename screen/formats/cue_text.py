"""The text of a subtitle cue: its words are read through the markup, and deleted without disturbing it."""

import html
import re
from dataclasses import dataclass

from screen.core.text import split
from screen.core.words import Word
from screen.formats.parts import Part
from screen.formats.text import speaker_of

TIME = r"(?:(\d{1,6}):)?(\d{1,2}):(\d\d)(?:[.,](\d{1,3}))?"
_TAG = rf"</?(?:v|c|i|b|u|lang|ruby|rt|font)(?:[. ][^<>]{{0,200}})?>|<{TIME}>|\{{\\[^{{}}]{{0,200}}\}}"
_UNIT = re.compile(rf"{_TAG}|&#?\w{{1,8}};|.", re.DOTALL | re.IGNORECASE)
_IS_TAG = re.compile(_TAG, re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]+)>")
_OPENING = re.compile(r"\s*(?:\[([^\[\]]{1,40})\]:|(-(?!\d)|>>))\s*")
_HOLLOW = re.compile(rf"(?:<{TIME}>)?<(c|i|b|u)\b[^<>]*></\5>")


def seconds(hours: str | None, minutes: str, whole: str, fraction: str | None) -> float:
    return round(int(hours or 0) * 3600 + int(minutes) * 60 + int(whole) + float(f"0.{fraction or 0}"), 3)


@dataclass
class Run:
    """A line of a cue, or the part of a line that one voice says."""

    raw: str
    escapes: bool
    part: Part

    def __post_init__(self) -> None:
        self._units = [match[0] for match in _UNIT.finditer(self.raw)]
        self._places: list[int] = []  # for each character of the plain text, its unit
        characters, times = [], {}
        for i, unit in enumerate(self._units):
            if len(unit) > 1 and (tag := _IS_TAG.fullmatch(unit)):
                if tag[2]:
                    times[len(self._places)] = seconds(*tag.groups())
            else:
                characters.append(html.unescape(unit) if self.escapes else unit)
                self._places += [i] * len(characters[-1])
        self.plain = "".join(characters)
        self._start = self._read_speaker()
        self._pieces = split(self.plain[self._start :])
        offset = self._start
        for piece in self._pieces:
            self.part.words.append(Word(piece.strip(), times.get(offset, times.get(offset - 1))))
            offset += len(piece)

    def _read_speaker(self) -> int:
        """Where the words begin."""
        if voice := _VOICE.search(self.raw):
            self.part.speaker = html.unescape(voice[1]).strip()
            return 0
        opening = _OPENING.match(self.plain)
        start = opening.end() if opening else 0
        self.part.opens_turn = bool(opening and opening[2])
        named = speaker_of(self.plain[start:]) if not opening or opening[2] else None
        self.part.speaker = named[1] if named else (opening and opening[1]) or self.part.speaker
        return start + (named.end() if named else 0)

    def rewritten(self, cleaned: Part) -> str:
        """The raw text with the words that `cleaned` has left."""
        if not cleaned.changed:
            return self.raw
        units, offset = self._units.copy(), self._start
        for piece, text in zip(self._pieces, cleaned.cleaned or (), strict=True):
            if text != piece.strip():
                lead, stop = (len(piece) - len(piece.lstrip()), len(piece.rstrip())) if text else (0, len(piece))
                for i in self._places[offset + lead : offset + stop]:
                    units[i] = ""
                units[self._places[offset + lead]] = html.escape(text, quote=False) if self.escapes else text
            offset += len(piece)
        for i in reversed(self._places):  # the space before words that are gone
            if units[i].strip():
                break
            units[i] = ""
        return _HOLLOW.sub("", "".join(units))


def is_blank(raw: str) -> bool:
    return not _IS_TAG.sub("", raw).strip()
