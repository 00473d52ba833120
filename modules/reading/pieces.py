"""What the encoder is given: word pieces, and beside each some hints of how its word is written and where it recurs."""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from screen.core.signals import Array
from screen.core.text import Form

MOST_PIECES = 510
HINTS, VALUES = 10, 16
"""A piece has so many hints, each a number below `VALUES`."""

_DISTANCES = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24)
_PLAIN = (1,) * 8 + (0, 0)  # the hints of a word in lower case that does not recur
_COUNTS = (*range(13), 15, 16)
_SPOKEN_FIGURES = frozenset("zero oh one two three four five six seven eight nine".split())
_ENDINGS = ("..", "…", "--", "—", "–", "-", "?", ".", "!", ",", ":", ";")
_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")


class Pieces(NamedTuple):
    ids: Array
    hints: Array
    """A row for each piece."""
    words: Array
    """Where the opening mark, each word that is no filler, and the closing mark begin."""


class Speller:
    """Cuts words into pieces, each word type once."""

    def __init__(self, encode: Callable[[str], list[int]]) -> None:
        """`encode` gives the pieces of a text, between the marks that open and close it."""
        self._open, self._close = encode("")
        self._word = lru_cache(1 << 14)(lambda text: encode(text)[1:-1] or [self._close])

    def __call__(self, forms: Sequence[Form], fillers: Sequence[bool]) -> Pieces:
        """Fillers are read, since they hint at a repair, but no edit begins or ends with one."""
        said = [form.norm for form, filler in zip(forms, fillers, strict=True) if not filler]
        recurrences, most = iter(_recurrences(said)), min(8, MOST_PIECES // len(forms))
        ids, hints, words = [self._open], [(0,) * HINTS], [0]
        for form, filler in zip(forms, fillers, strict=True):
            pieces = self._pieces(form, most)
            if not filler:
                words.append(len(ids))
            of_word = (*((VALUES - 1,) * 5 if filler else next(recurrences)), _case(form.core), _ending(form.after))
            hints += [(*of_word, 1 + bool(i), 0, 0) for i in range(len(pieces))]
            ids += pieces
        return Pieces(np.array([*ids, self._close]), np.array([*hints, hints[0]]), np.array([*words, len(ids)]))

    def exchange(self, heard: Sequence[Form], said: Sequence[Form]) -> Pieces:
        """What the other party said, then a turn. The words are the opening mark, the last word and the closing mark.

        Two further hints say whether a word echoes the other party, and how many figures have been said in a row.
        """
        echoes, most = {form.norm for form in heard}, min(8, (MOST_PIECES - 1) // (len(heard) + len(said)))
        ids, hints, last = [self._open], [_PLAIN], 0
        for forms, parties in ((heard, [1] * len(heard)), (said, [2 + (form.norm in echoes) for form in said])):
            for form, party, figures in zip(forms, parties, _figures_in_a_row(forms), strict=True):
                pieces, last = self._pieces(form, most), len(ids)
                written = (*_PLAIN[:5], _case(form.core), _ending(form.after))
                hints += [(*written, 1 + bool(i), party, bisect_left(_COUNTS, figures)) for i in range(len(pieces))]
                ids += pieces
            ids.append(self._close)
            hints.append(hints[0])
        return Pieces(np.array(ids), np.array(hints), np.array([0, last, len(ids) - 1]))

    def _pieces(self, form: Form, most: int) -> list[int]:
        pieces = self._word(form.before[-1:] + _DRAWN_OUT.sub(r"\1\1", form.core[:32]) + form.after[:3])
        return pieces if len(pieces) <= most else [*pieces[: most - 1], pieces[-1]]


def _figures_in_a_row(forms: Sequence[Form]) -> list[int]:
    counts = [0]
    for form in forms:
        figures = sum(map(str.isdigit, form.core)) or form.norm in _SPOKEN_FIGURES
        counts.append(counts[-1] + figures if figures else 0)
    return counts[1:]


def _recurrences(words: list[str]) -> list[tuple[int, ...]]:
    """For each word: how far off it is said before and again, alone and with the next, and a word that it begins."""
    pairs = list(zip_longest(words, words[1:]))
    begun = [
        next((n for n, later in enumerate(words[i + 1 : i + 6], 1) if later != word and later.startswith(word)), 0)
        for i, word in enumerate(words)
    ]
    columns = [*(_back(keys) for keys in (words, pairs)), *(_back(keys[::-1])[::-1] for keys in (words, pairs)), begun]
    return [tuple(1 + bisect_left(_DISTANCES, distance) for distance in row) for row in zip(*columns, strict=True)]


def _back(keys: Sequence[Hashable]) -> list[int]:
    """How far back each key last stood, or 0."""
    last: dict[Hashable, int] = {}
    distances = []
    for i, key in enumerate(keys):
        distances.append(i - last.get(key, i))
        last[key] = i
    return distances


def _case(core: str) -> int:
    return 3 if core[1:].isupper() else 2 if core[:1].isupper() else 1


def _ending(after: str) -> int:
    return next((i for i, mark in enumerate(_ENDINGS, 2) if mark in after), 1)
