"""Timed word hypotheses that arrive one at a time, kept as a word graph."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from screen.core.errors import ScreenError
from screen.core.lattice import Hypothesis, Lattice, Link, log_score
from screen.core.protocols import EMPTY
from screen.core.words import Word
from screen.runtime.engine import Engine

OVERLAP = 0.04  # seconds by which a word may start before the last has ended
HORIZON = 3.0  # seconds after which the best path is not searched again, unless a late hypothesis reaches back


class _Rival(NamedTuple):
    word: Word
    start: float
    earliest: float
    """When the next word can start."""
    score: float

    @classmethod
    def of(cls, word: Word) -> "_Rival":
        if not isinstance(word, Word) or word.start is None or word.end is None:
            raise ScreenError(
                f"A hypothesis needs times, but found {word!r:.60}. Give Word(text, start=, end=, score=)."
            )
        earliest = max(word.end - OVERLAP, (word.start + word.end) / 2 + 1e-9)
        return cls(word, word.start, earliest, 0.0 if word.score is None else log_score(word.score))


class LiveSearch:
    def __init__(self, engine: Engine, before: Sequence[str | Word]) -> None:
        """`before` are the words that the turn already has."""
        self._search, self._prefixes = engine.searcher()
        self._before = [Word(word) if isinstance(word, str) else word for word in before]
        self._heard: list[_Rival] = []
        self._fixed = self._extend([], self._before)  # words with their prefixes
        self._frontier = float("-inf")
        self._open: list[_Rival] = []
        self.best: list[Hypothesis] = []
        """The best continuations of the words that are no longer searched."""

    def add(self, new: Sequence[Word]) -> tuple[int, list[Word]]:
        """The best path: how many of its words are as before, and the rest."""
        heard = list(map(_Rival.of, new))
        late = any(rival.start < self._frontier for rival in heard)
        fixed = self._fixed[: len(self._before)] if late else self._fixed
        rivals = sorted([*(self._heard if late else self._open), *heard], key=attrgetter("start"))
        links = list(_links(rivals))
        found = self._search.search(
            Lattice(links, -1, len(rivals), "live"), self._prefixes, fixed[-1][1] if fixed else EMPTY
        )
        # Of hypotheses that differ only in their scores, the search has taken the best.
        given = {(w.text, w.start, w.end): w for w, *_ in sorted(rivals, key=attrgetter("score"))}
        self.best = [h._replace(words=[given[w.text, w.start, w.end] for w in h.words]) for h in found]
        self._heard += heard
        self._fixed, self._open, self._frontier = fixed, rivals, float("-inf") if late else self._frontier
        known, words = len(fixed), self.best[0].words
        self._advance()
        return known, words

    def hypotheses(self) -> list[Hypothesis]:
        fixed = [word for word, _ in self._fixed]
        return [h._replace(words=fixed + h.words) for h in self.best]

    def _advance(self) -> None:
        words = self.best[0].words
        count = sum((word.end or 0) < self._open[-1].start - HORIZON for word in words[:-1])
        if count and len(self._open) > 24:
            self._extend(self._fixed, words[:count])
            self._frontier = min(_Rival.of(words[count - 1]).earliest, _Rival.of(words[count]).start)
            self._open = [rival for rival in self._open if rival.start >= self._frontier]
            self.best = [h._replace(words=h.words[count:]) for h in self.best if h.words[:count] == words[:count]]

    def _extend(self, fixed: list[tuple[Word, int]], words: Sequence[Word]) -> list[tuple[Word, int]]:
        for word in words:
            fixed.append((word, self._prefixes.extend([(fixed[-1][1] if fixed else EMPTY, word.text)])[0]))
        return fixed


def _links(rivals: list[_Rival]) -> Iterator[Link]:
    """A node is the first of the words that start at a time. No path jumps a gap that a whole word fits in."""
    starts = [rival.start for rival in rivals]
    soonest = list(accumulate((rival.earliest for rival in reversed(rivals)), min))[::-1]

    @cache
    def following(first: int) -> list[int]:
        stop = bisect_left(starts, soonest[first]) if first < len(rivals) else first
        return [i for i in range(first, stop) if i == first or starts[i] != starts[i - 1]] or [first]

    for node in following(0):
        yield Link(-1, node, None)
    for word, start, earliest, score in rivals:
        for node in following(bisect_left(starts, earliest)):
            yield Link(bisect_left(starts, start), node, word.text, start, word.end, score)
