"""A turn as the editor's page gets it: paragraphs of running text, as plain data."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TypedDict

from screen.core.turn import Turn
from screen.core.words import Word, pieces_of
from screen.formats.cuts import bounds, widened
from screen.formats.parts import Parts
from screen.results.analysis import Analysis
from screen.views.plain import clock, speaker_name, sure
from screen.views.running_text import Mark, stretches

SHORTEST, LONGEST = 80, 160  # words, after which a paragraph ends with its sentence, or at once
_SENTENCE_END = re.compile(r"[.?!]\W{0,3}$")

Times = tuple[float | None, float | None]


class Paragraph(TypedDict):
    turn: int
    first: int
    speaker: str
    clock: str
    place: Times
    text: list[tuple[str, Sequence[str]]]
    """Its stretches, each with the names of the marks that it lies in."""
    marks: list[dict[str, object]]


def unmarked(number: int, turn: Turn) -> list[Paragraph]:
    """Where paragraphs begin depends on the words alone, so they can be read before they are analysed."""
    pieces, times = pieces_of(turn.words), _times(turn)
    found: list[Paragraph] = []
    starts = [0] if pieces else []
    for index in range(SHORTEST, len(pieces)):
        if (size := index - starts[-1]) >= LONGEST or (
            size >= SHORTEST and _SENTENCE_END.search(pieces[index - 1][-9:])
        ):
            starts.append(index)
    for first, stop in pairwise([*starts, len(pieces)]):
        start, end = _extent(times[first:stop])
        found.append(
            {
                "turn": number,
                "first": first,
                "speaker": speaker_name(turn.speaker),
                "clock": "" if start is None else clock(start),
                "place": (start, end),
                "text": [("".join(pieces[first:stop]), ())],
                "marks": [],
            }
        )
    return found


def marked(number: int, analysis: Analysis, names: Mapping[Mark, str]) -> list[Paragraph]:
    """Each stretch of text names the marks that it lies in. A mark is described in the paragraph where it begins."""
    paragraphs = {paragraph["first"]: paragraph | {"text": []} for paragraph in unmarked(number, analysis.turn)}
    described = dict(zip(names, _described(analysis, names), strict=True))
    first = 0
    for text, marks, word in stretches(analysis, list(names), paragraphs):
        paragraph = paragraphs[first := first if word is None else word]
        paragraph["text"].append((text, [names[mark] for mark in marks]))
        paragraph["marks"] += [described.pop(mark) for mark in marks if mark in described]
    return list(paragraphs.values())


def _described(analysis: Analysis, names: Mapping[Mark, str]) -> Iterator[dict[str, object]]:
    times, heard = _times(analysis.turn), [(0.0, 0.0), *bounds(analysis.words), (math.inf, math.inf)]
    for (edit, made), name in names.items():
        cut = None
        if edit.start is not None and edit.end is not None and edit.start < edit.end:
            cut = widened(edit.start, edit.end, heard[edit.first][1], heard[edit.last + 2][0])
        yield {
            "name": name,
            "made": made,
            "text": edit.text,
            "kind": edit.kind,
            "reason": edit.reason,
            "confidence": edit.confidence,
            "sure": sure(edit.confidence),
            "place": _extent(times[edit.first : edit.last + 1]),
            "cut": cut,
        }


def _times(turn: Turn) -> list[Times]:
    """A word without times of its own has those of its cue or segment."""
    if isinstance(turn.origin, Parts):
        return [
            (part.start if word.start is None else word.start, part.end if word.end is None else word.end)
            for part in turn.origin
            for word in part.words
        ]
    words = () if isinstance(turn.words, str) else turn.words
    return [(word.start, word.end) if isinstance(word, Word) else (None, None) for word in words]


def _extent(times: Sequence[Times]) -> Times:
    known = [time for pair in times for time in pair if time is not None]
    return min(known, default=None), max(known, default=None)
