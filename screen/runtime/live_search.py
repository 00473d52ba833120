"""Timed word hypotheses that arrive one at a time, kept as a word graph."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from screen.core.errors import ScreenError
from screen.core.lattice import Hypothesis, Lattice, Link, log_score
from screen.core.protocols import EMPTY
from screen.core.words import Word
from screen.runtime.engine import Engine
from screen.runtime.prefixes import PrefixTree

OVERLAP = 0.04  # seconds by which a word may start before the last has ended
HORIZON = 3.0  # seconds after which the best path is not searched again, unless a late hypothesis reaches back
PREFIXES = 2000  # beyond so many, a search goes on in a new tree, since each holds kilobytes of state

_place = attrgetter("text", "start", "end")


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


class _Root(NamedTuple):
    """Where a search starts."""

    prefixes: PrefixTree
    prefix: int

    def after(self, words: Sequence[Word]) -> "_Root":
        prefixes, prefix = self
        for word in words:
            (prefix,) = prefixes.extend([(prefix, word.text)])
        return _Root(prefixes.after(prefix), EMPTY) if len(prefixes.scores) > PREFIXES else _Root(prefixes, prefix)


class LiveSearch:
    def __init__(self, engine: Engine, before: Sequence[str | Word]) -> None:
        """`before` are the words that the turn already has."""
        self._search, prefixes = engine.searcher()
        self._before = [Word(word) if isinstance(word, str) else word for word in before]
        self._heard: list[_Rival] = []
        self._fixed = list(self._before)
        self._start = self._root = _Root(prefixes, EMPTY).after(self._before)
        self._frontier = float("-inf")
        self._open: list[_Rival] = []
        self._given: dict[tuple[str, float | None, float | None], _Rival] = {}
        self._found: list[Hypothesis] = []  # by the last search, which followed so many fixed words:
        self._known = 0

    def add(self, new: Sequence[Word]) -> tuple[int, list[Word]]:
        """The best path: how many of its words are as before, and the rest."""
        heard = list(map(_Rival.of, new))
        late = any(rival.start < self._frontier for rival in heard)
        fixed, root = (list(self._before), self._start) if late else (self._fixed, self._root)
        rivals = sorted([*(self._heard if late else self._open), *heard], key=attrgetter("start"))
        lattice = Lattice(list(_links(rivals)), ~0, len(rivals), "live")
        self._found = self._search.search(lattice, *root)
        for rival in heard:  # of hypotheses that differ only in their scores, the search takes the best
            if self._given.setdefault(_place(rival.word), rival).score <= rival.score:
                self._given[_place(rival.word)] = rival
        self._heard += heard
        self._fixed, self._root, self._open = fixed, root, rivals
        self._frontier = float("-inf") if late else self._frontier
        self._known, words = len(fixed), self._words(self._found[0])
        self._advance(words)
        return self._known, words

    def hypotheses(self) -> list[Hypothesis]:
        """Those that agree with the words that are no longer searched."""
        known, since = self._fixed[: self._known], self._fixed[self._known :]
        found = [(h, self._words(h)) for h in self._found]
        return [h._replace(words=known + words) for h, words in found if words[: len(since)] == since]

    def _words(self, hypothesis: Hypothesis) -> list[Word]:
        """Its words as the recogniser gave them."""
        return [self._given[_place(word)].word for word in hypothesis.words]

    def _advance(self, words: list[Word]) -> None:
        count = sum((word.end or 0) < self._open[-1].start - HORIZON for word in words[:-1])
        if count and len(self._open) > 24:
            self._fixed += words[:count]
            self._root = self._root.after(words[:count])
            self._frontier = min(_Rival.of(words[count - 1]).earliest, _Rival.of(words[count]).start)
            self._open = [rival for rival in self._open if rival.start >= self._frontier]


def _links(rivals: list[_Rival]) -> Iterator[Link]:
    """A node is the first of the words that start at a time. No path jumps a gap that a whole word fits in.

    A word that several nodes can follow leads to a fork, so that the search tries it only once. The fork before
    node n and its neighbours is ~n.
    """
    starts = [rival.start for rival in rivals]
    soonest = list(accumulate((rival.earliest for rival in reversed(rivals)), min))[::-1]
    nodes = [bisect_left(starts, start) for start in starts]
    forks = {0}
    for node, (word, start, earliest, score) in zip(nodes, rivals, strict=True):
        target = bisect_left(starts, earliest)
        if target < len(rivals) and starts[bisect_left(starts, soonest[target]) - 1] > starts[target]:
            forks.add(target)
            target = ~target
        yield Link(node, target, word.text, start, word.end, score)
    for first in sorted(forks):
        for node in dict.fromkeys(nodes[first : bisect_left(starts, soonest[first])]):
            yield Link(~first, node, None)
