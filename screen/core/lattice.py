"""Word graphs: a recogniser's competing hypotheses, whatever form they came in."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from screen.core.errors import ScreenError
from screen.core.words import Word


class Link(NamedTuple):
    """A word between two nodes. Scores are natural logarithms."""

    source: int
    target: int
    text: str | None
    """None for silence and the recogniser's own notation."""
    start: float | None = None
    end: float | None = None
    acoustic: float = 0.0
    """The acoustic score, or the recogniser's only score."""
    language: float = 0.0
    """What the recogniser's language model adds."""
    confidence: float = 1.0
    """The probability that this word was said at this time, on whatever path."""


@dataclass
class Lattice:
    links: Sequence[Link]
    first: int
    last: int
    kind: str
    """What the scores are: `likelihoods`, `posteriors`, `list` or `live`. A pipeline weighs each kind its own way."""

    @classmethod
    def of_list(cls, hypotheses: Iterable[tuple[Sequence[str], float]]) -> "Lattice":
        """An n-best list of words with their log scores."""
        links: list[Link] = []
        for words, score in hypotheses:
            source = 0
            for word in words:
                links.append(Link(source, source := len(links) + 2, word))
            links.append(Link(source, 1, None, acoustic=score))
        return cls(links, 0, 1, "list")

    def check(self) -> None:
        reached = {self.first}
        for node, links in (pair for level in self.levels for pair in level):
            if node in reached:
                reached.update([link.target for link in links])
        if self.last not in reached:
            raise ScreenError("no path leads from the lattice's start to its end. Is a link missing?")

    @cached_property
    def levels(self) -> list[list[tuple[int, list[Link]]]]:
        """The nodes with their outgoing links, in groups that are reached only from earlier groups."""
        leaving: dict[int, list[Link]] = {self.first: []}
        waiting: dict[int, int] = {}
        for link in self.links:
            leaving.setdefault(link.source, []).append(link)
            waiting[link.target] = waiting.get(link.target, 0) + 1
        levels, ready = [], [node for node in leaving if node not in waiting]
        while ready:
            levels.append(level := [(node, leaving.get(node, [])) for node in ready])
            ready = []
            for link in (link for _, links in level for link in links):
                waiting[link.target] -= 1
                if not waiting[link.target]:
                    ready.append(link.target)
        if stuck := [node for node, count in waiting.items() if count]:
            raise ScreenError(f"the lattice has a cycle at or before node {min(stuck)}. Links must lead forward.")
        return levels


class Hypothesis(NamedTuple):
    """A sentence hypothesis. `score` is the weighted sum of the others, which are log scores."""

    words: list[Word]
    score: float
    acoustic: float
    language: float
    syntactic: float
    semantic: float
    next_word: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, **{name: round(getattr(self, name), 4) for name in self._fields[1:]}}


def log_score(score: float) -> float:
    """A recogniser's score as a logarithm: a probability is converted, and anything else already is one."""
    return math.log(max(score, 1e-300)) if 0 <= score <= 1 else score
