"""Plain text: a line is a turn, unless it is part of a paragraph."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from screen.core.errors import at
from screen.core.turn import Turn
from screen.formats.base import Writer, in_dialogue
from screen.formats.limits import TURN_WORDS, check_turn
from screen.formats.parts import Parts, fill, runs, turn_of_parts
from screen.formats.prose import Line, paragraphs, parts_of
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis


class Around(NamedTuple):
    """The origin of a turn that is one stretch of text."""

    opening: str
    end: str


class Paragraph(Parts):
    """The origin of a turn in a paragraph. The last one has the lines, which can then be written."""

    lines: list[Line]


@FORMATS("text")
class Text(Writer):
    suffixes = (".txt",)

    def read(self, source: Source) -> Iterator[Turn]:
        lines = paragraphs(_checked(source), wrapped=not source.typed)
        return in_dialogue(turn for paragraph in lines for turn in _turns(paragraph))

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        for analysis in analyses:
            turn = analysis.turn
            if isinstance(turn.origin, Around):
                yield turn.origin.opening + analysis.text + turn.origin.end
            elif isinstance(turn.origin, Paragraph):
                fill([analysis])
                yield from map(_cleaned, turn.origin.lines)
            elif text := " ".join(analysis.text.split()):
                yield f"{turn.speaker}: {text}\n" if turn.speaker else f"{text}\n"


def _checked(source: Source) -> Iterator[str]:
    for where, line in source.lines():
        if len(line) > TURN_WORDS:
            with at(where):
                check_turn(line)
        yield line


def _turns(lines: list[Line]) -> Iterator[Turn]:
    if len(lines) == 1 and (line := lines[0]).is_plain:
        yield Turn(line.body[line.start :], line.speaker, origin=Around(line.body[: line.start], line.end))
    elif found := list(map(Paragraph, runs(parts_of(lines)))):
        for run in found:
            run.lines = lines if run is found[-1] else []
            yield turn_of_parts(run)
    else:
        yield Turn("", origin=Around("".join(line.body + line.end for line in lines), ""))


def _cleaned(line: Line) -> str:
    """A line of a paragraph goes with its last word."""
    (body,) = line.rewritten([line.body])
    return body + line.end if body.strip() or body == line.body else ""
