"""A turn as it was spoken, cut where its edits and suggestions begin and end."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from screen.core.words import pieces_of
from screen.results.analysis import Analysis
from screen.results.edits import STUTTER, Edit


class Mark(NamedTuple):
    edit: Edit
    made: bool
    """Whether cleaning makes it, or only suggests it."""


class Stretch(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    """The outermost first: a suggestion can hold a filler that is removed anyway."""
    word: int | None
    """The index of the word whose piece it opens, if any."""


def marks_of(analysis: Analysis) -> list[Mark]:
    """In the order of the text, and the outer before the inner."""
    marks = [*(Mark(edit, False) for edit in analysis.suggestions), *(Mark(edit, True) for edit in analysis.edits)]
    return sorted(marks, key=lambda mark: (mark.edit.first, -mark.edit.last))


def stretches(analysis: Analysis, marks: list[Mark], breaks: Collection[int] = ()) -> Iterator[Stretch]:
    """Their texts together are the turn's. They are also cut before the words with the indices in `breaks`."""
    pieces, words = pieces_of(analysis.turn.words), analysis.words
    text, offsets = "".join(pieces), [0, *accumulate(map(len, pieces))]

    def place(index: int, part: str) -> tuple[int, int]:
        start = offsets[index] + max(0, pieces[index].find(part := part.strip()))
        return start, start + len(part)

    opening, stops = defaultdict(list), {}
    for mark in marks:
        edit = mark.edit
        first, last = (
            place(i, edit.text if edit.reason == STUTTER else words[i].text) for i in (edit.first, edit.last)
        )
        opening[first[0]].append(mark)
        stops[mark] = last[1]
    opened = {offsets[index]: index for index in breaks}
    inside: tuple[Mark, ...] = ()
    for start, stop in pairwise(sorted({0, len(text), *opening, *stops.values(), *opened})):
        inside = (*(mark for mark in inside if stops[mark] > start), *opening.get(start, ()))
        yield Stretch(text[start:stop], inside, opened.get(start))
