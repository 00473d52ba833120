"""Where to cut a recording so that the edits go from it. No cut touches a word that stays, whoever says it."""

import logging
import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from screen.core.errors import ScreenError
from screen.core.words import Word
from screen.results.analysis import Analysis
from screen.results.edits import Edit

MARGIN = 0.2  # the most seconds of silence that go on either side of an edit
JOIN = 1.0  # cuts with no more than so many seconds of silence between them are one
CLEAR = 0.8  # the share of an edit that must be clear of other words; times of neighbours often overlap a little


@dataclass
class Cut:
    start: float
    end: float
    edits: list[Edit]
    speakers: list[str]

    @property
    def text(self) -> str:
        return " ".join(" ".join(edit.text for edit in self.edits).split())


class CutList(NamedTuple):
    cuts: list[Cut]
    end: float
    """Of the last word or cut."""


def widened(start: float, end: float, before: float, after: float) -> tuple[float, float]:
    """A span's cut: halfway into the silences that reach back to `before` and on to `after`."""
    start, end = max(start, before), min(end, after)
    return round(max(start - MARGIN, (before + start) / 2), 3), round(min(end + MARGIN, (end + after) / 2), 3)


def check_timed(words: Sequence[str | Word]) -> None:
    if words and not any(isinstance(word, Word) and None not in (word.start, word.end) for word in words):
        raise ScreenError("A cut list needs each word's start and end, and found none. Get them from the recogniser.")


def cut_list(analyses: Iterable[Analysis]) -> CutList:
    words: list[Word] = []
    edits: list[tuple[Edit, str | None]] = []
    for analysis in analyses:
        words += analysis.words
        edits += [(edit, analysis.words[edit.first].speaker) for edit in analysis.edits]
    ends = [word.end for word in words if word.end is not None]
    check_timed(words)
    silences = _silences(words)
    placed = [(*found, edit, speaker) for edit, speaker in edits if (found := _placed(edit, silences))]
    if missed := len(edits) - len(placed):
        logging.getLogger("screen").warning(
            "%d of %d edits have no cut: they lack times, or overlap a word that stays.", missed, len(edits)
        )
    cuts: list[Cut] = []
    previous = None
    for silence, (start, end), edit, speaker in sorted(placed, key=lambda row: row[:2]):
        if silence != previous or start - cuts[-1].end > JOIN:
            cuts.append(Cut(start, end, [], []))
        cuts[-1].end, previous = max(cuts[-1].end, end), silence
        cuts[-1].edits.append(edit)
        cuts[-1].speakers += [speaker] if speaker is not None else []
    return CutList(cuts, max([*ends, *(cut.end for cut in cuts)], default=0))


def _placed(edit: Edit, silences: Sequence[tuple[float, float]]) -> tuple[int, tuple[float, float]] | None:
    """The number of the silence in which the edit lies, and its cut."""
    if edit.start is None or edit.end is None or edit.end <= edit.start:
        return None
    number = max(0, bisect_right(silences, ((edit.start + edit.end) / 2, math.inf)) - 1)
    before, after = silences[number]
    if min(edit.end, after) - max(edit.start, before) < CLEAR * (edit.end - edit.start):
        return None
    return number, widened(edit.start, edit.end, before, after)


def _silences(words: Sequence[Word]) -> list[tuple[float, float]]:
    """The spans in which nobody says a word that stays."""
    found, quiet = [], 0.0
    for start, end in sorted(span for word, span in zip(words, bounds(words), strict=True) if not word.removed):
        if start > quiet:
            found.append((quiet, start))
        quiet = max(quiet, end)
    return [*found, (quiet, math.inf)]


def bounds(words: Sequence[Word]) -> list[tuple[float, float]]:
    """When each word may be heard. One without times may fill all the time between its neighbours."""
    starts, latest = [], 0.0
    for word in words:
        starts.append(latest if word.start is None else word.start)
        latest = starts[-1] if word.end is None else word.end
    ends, earliest = [], math.inf
    for word in reversed(words):
        ends.append(earliest if word.end is None else word.end)
        earliest = ends[-1] if word.start is None else word.start
    return [(min(pair), max(pair)) for pair in zip(starts, reversed(ends), strict=True)]
