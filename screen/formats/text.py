"""Plain text: a line is a turn, and `Name:` may open it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from screen.core.turn import Turn
from screen.formats.base import Writer, in_dialogue
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_SPEAKER = re.compile(r"[ \t]{0,40}([^\W\d][\w.'’-]{0,30}(?:[ \xa0][\w.'’-]{1,30}){0,3}):(?:[ \t\xa0]+|$)")


class Line(NamedTuple):
    opening: str
    end: str


def speaker_of(line: str) -> re.Match[str] | None:
    """The `Name:` that opens a line. A name of several words has a capital or a digit at the start of each."""
    match = _SPEAKER.match(line)
    return (
        match if match and not (match[1].split()[1:] and any(word[0].islower() for word in match[1].split())) else None
    )


@FORMATS("text")
class Text(Writer):
    suffixes = (".txt",)

    def read(self, source: Source) -> Iterator[Turn]:
        return in_dialogue(self._turn(line) for _, line in source.lines())

    def _turn(self, line: str) -> Turn:
        body = line.rstrip("\r\n")
        if match := speaker_of(body):
            return Turn(body[match.end() :], match[1], origin=Line(match[0], line[len(body) :]))
        return Turn(body, origin=Line("", line[len(body) :]))

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        for analysis in analyses:
            turn, text = analysis.turn, analysis.text
            if isinstance(turn.origin, Line):
                yield turn.origin.opening + text + turn.origin.end
            elif text := " ".join(text.split()):
                yield f"{turn.speaker}: {text}\n" if turn.speaker else f"{text}\n"
