"""Transcripts as people type them: names and times around the speech, and paragraphs that wrap."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from screen.formats.limits import check_turn
from screen.formats.names import CLOCK, LABEL, NAME, is_name, seconds, speaker_of
from screen.formats.parts import Part, words_of
from screen.formats.rewriting import rewritten_within

_RANGE = rf"(?P<start>{CLOCK})(?: ?(?:-->|-|–) ?(?P<end>{CLOCK}))?"
_STAMP = re.compile(rf"[ \t]*(?P<bracket>[\[(#])?{_RANGE}(?(bracket)(?:[\])]|-\d#))(?: [-–|]|:)?(?:[ \t\xa0]+|$)")
_NAMED = re.compile(rf"[ \t]*\[?(?P<name>{NAME})\]?(?: [-–|])?(?P<gap>[ \t\xa0]+)(?=[\[(]?\d+:\d)")
_INLINE = re.compile(rf"(?:\[|[(#](?=\d+:\d+:)){_RANGE}(?:[\])]|-\d#)[ \t]*")
_CLOSED = re.compile(r"[.?!…。][\"'”’)\]]*\s*$")
_WRAPPED = range(30, 200)  # characters in a line that a program may have wrapped
_MOST_LINES, _LONGEST = 100, 2_000  # in a paragraph, and of a line that is joined to another


@dataclass(slots=True)
class Line:
    body: str
    end: str
    start: int = 0
    """Where the speech begins."""
    speaker: str | None = None
    times: tuple[float | None, float | None] = None, None
    spans: list[tuple[slice, Part]] = field(default_factory=list)
    """The speech between its stamps, once `parts_of` has read it."""

    @property
    def is_plain(self) -> bool:
        return self.times[0] is None and not (":" in self.body and _INLINE.search(self.body, self.start))

    @property
    def is_heading(self) -> bool:
        return self.start == len(self.body) > 0

    def rewritten(self, cells: list[str]) -> list[str]:
        """The cells that the body lies in, with the words that its parts have left."""
        changed = [(span, part.texts) for span, part in self.spans if part.changed]
        return rewritten_within(cells, changed) if changed else cells


def paragraphs(lines: Iterable[str], wrapped: bool = True) -> Iterator[list[Line]]:
    """The lines that belong together: those under a name and time, those of a wrapped sentence, or else each alone."""
    held: list[Line] = []
    speaker, timed, stamped = None, False, False  # of the last heading; and whether the file has stamps
    for raw in lines:
        line = _line(raw, stamped)
        stamped |= line.times[0] is not None
        bare = all(each.is_heading or not each.body.strip() for each in held)
        if held and bare and not line.start and _is_speaker_line(line, held):
            line.start, line.speaker = len(line.body), line.body.strip()
        elif line.start or (not bare and not line.body.strip()) or len(held) > _MOST_LINES:
            yield from _settled(held, timed)
            held = []
        if line.start:
            timed = line.is_heading and (line.times[0] is not None or bool(held))
            speaker = line.speaker or speaker if line.is_heading else None if line.speaker else speaker
        elif not line.body.strip() and not timed and not held:
            speaker = None
        line.speaker = line.speaker or speaker
        held.append(line)
        waits = held[0].is_heading and (timed or line.is_heading or not line.body.strip())
        if not (wrapped and len(raw) < _LONGEST and (waits or (timed and line.body.strip()) or _is_open(line, held))):
            yield from _settled(held, timed)
            held = []
    yield from _settled(held, timed)


def _line(raw: str, stamped: bool) -> Line:
    body = raw.rstrip("\r\n")
    line = Line(body, raw[len(body) :])
    if ":" not in body:
        return line
    stamp = _stamp(body, 0, stamped)
    if not stamp and (named := _NAMED.match(body)) and is_name(named["name"]):
        sure = stamped or named["gap"] != " " or named["name"][-1].isdecimal()
        if (found := _stamp(body, named.end(), sure)) and (found.end() == len(body) or found[0].strip()[-1] == ":"):
            stamp, line.speaker = found, named["name"]
    line.start = stamp.end() if stamp else 0
    if not line.speaker and (label := speaker_of(body, line.start)):
        line.start, line.speaker = label.end(), label[1]
        if not stamp and (stamp := _INLINE.match(body, line.start)):
            line.start = stamp.end()
    elif stamp and not stamp["bracket"] and not line.speaker and _is_full_name(body[line.start :].strip()):
        line.start, line.speaker = len(body), body[line.start :].strip()
    line.times = _times(stamp) if stamp else (None, None)
    return line


def _stamp(body: str, start: int, expected: bool) -> re.Match[str] | None:
    """A bare "10:30" may be speech, unless the file has stamps and something sets it off."""
    if not (match := _STAMP.match(body, start)):
        return None
    if match["bracket"] or match["start"].count(":") > 1 or int(match["start"].partition(":")[0]) == 0:
        return match
    set_off = match.end() == len(body) or match[0].endswith(("\t", "  ", ": ")) or speaker_of(body, match.end())
    return match if expected and set_off else None


def _times(stamp: re.Match[str]) -> tuple[float, float | None]:
    return seconds(stamp["start"]), seconds(stamp["end"]) if stamp["end"] else None


def _is_full_name(text: str) -> bool:
    return " " in text and "," not in text and not _CLOSED.search(text) and is_name(text)


def _is_speaker_line(line: Line, held: list[Line]) -> bool:
    """A name on the line after a time, as video editors export it."""
    return len(held) == 1 and held[0].times[1] is not None and _is_full_name(line.body.strip())


def _is_open(line: Line, held: list[Line]) -> bool:
    """Whether a written sentence may go on in the next line."""
    first = held[0]
    named = first.speaker is not None
    written = named or first.start or first.body.lstrip()[:1].isupper() or ". " in first.body
    long = len(line.body) in _WRAPPED or (named and 0 < len(line.body.strip()) < _WRAPPED.start)
    return bool(written) and long and not _CLOSED.search(line.body)


def _settled(held: list[Line], timed: bool) -> Iterator[list[Line]]:
    """Lines without a time above them are joined only if the sentence ends, and where it plainly goes on."""
    if timed or len(held) < 2:
        yield from filter(None, [held])
        return
    closed, named = _CLOSED.search(held[-1].body), held[0].speaker is not None

    def goes_on(before: Line, line: Line) -> bool:
        plainly = named or line.body.lstrip()[:1].islower() or before.body.rstrip().endswith(",")
        return before.is_heading or bool(closed and plainly and not LABEL.match(line.body))

    cuts = [i for i, pair in enumerate(pairwise(held), 1) if not goes_on(*pair)]
    yield from (held[start:stop] for start, stop in pairwise([0, *cuts, len(held)]))


def parts_of(lines: list[Line]) -> list[Part]:
    """The speech of a paragraph. Each line is given its spans."""
    speaker: str | None = None
    times: tuple[float | None, float | None] = None, None
    for line in lines:
        check_turn(line.body)
        speaker, start = line.speaker or speaker, line.start
        times = line.times if line.times[0] is not None else times
        for stamp in (*_INLINE.finditer(line.body, start), None):
            span = slice(start, stamp.start() if stamp else len(line.body))
            if words := words_of(line.body[span]):
                line.spans.append((span, Part(words, *times, speaker)))
                times = None, None
            if stamp:
                start, times = stamp.end(), _times(stamp)
                if label := speaker_of(line.body, start):
                    start, speaker = label.end(), label[1]
    return [part for line in lines for _, part in line.spans]
