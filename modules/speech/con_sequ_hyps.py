"""Sentence hypotheses, built by a beam search over a word graph."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Literal

from pydantic import PositiveFloat, PositiveInt

from screen import Settings, Signal, Word, register
from screen.core.lattice import Hypothesis, Lattice, Link
from screen.core.module import Search
from screen.core.protocols import EMPTY, END, Prefixes


class Weighing(Settings):
    """What each log score counts for. The defaults follow the recogniser."""

    acoustic: float = 1.0
    language: float = 1.0
    confidence: float = 0.0
    """For each word's own probability, summed over all paths through it. It is not a logarithm."""
    word: float = 0.0
    """For each word."""
    syntactic: float = 0.0
    semantic: float = 0.0
    next_word: float = 0.0


class ConSequHypsSettings(Settings):
    best: PositiveInt = 5
    """How many hypotheses are kept at each node, and given in the end."""
    margin: PositiveFloat = 20.0
    """A hypothesis is dropped if, at best, it ends this far below the best by the recogniser's own scores."""
    weights: dict[Literal["likelihoods", "posteriors", "list", "live"], Weighing] = {}


Path = tuple[float, float, int, Link | None, "Path | None"]
"""Its score, the recogniser's part of it, its prefix, its last link, and the path before. A class is slower to make."""
Way = tuple[Link, float, float]
"""A link, the recogniser's score for it, and the best that those scores can add from there to the end."""
_SCORE = itemgetter(0)


@register("con-sequ-hyps")
class ConSequHyps(Search):
    """Joins word hypotheses into competing sentence hypotheses, and keeps the best n."""

    Settings = ConSequHypsSettings
    reads = {"speech_scores": "vector"}
    writes = {"hypotheses": Signal("summary")}

    def search(self, lattice: Lattice, prefixes: Prefixes, prefix: int = EMPTY) -> list[Hypothesis]:
        weights = self.settings.weights.get(lattice.kind, Weighing())
        ways, best = _ways(lattice, weights)
        floor = best - self.settings.margin - 1e-6
        arrived: dict[int, list[Path]] = defaultdict(list, {lattice.first: [(0.0, 0.0, prefix, None, None)]})
        for level in lattice.levels:
            steps = [
                (path, link, heard)
                for node, _ in level
                if node in arrived and node in ways
                for path in self._best(arrived.pop(node))
                for link, heard, at_best in ways[node]
                if path[1] + at_best >= floor
            ]
            _take(steps, prefixes, weights, arrived)
        closing = Link(lattice.last, lattice.last, END)
        _take([(path, closing, 0.0) for path in self._best(arrived.pop(lattice.last))], prefixes, weights, arrived)
        word = cache(_word)  # the hypotheses share most of their words
        return [_hypothesis(path, prefixes, word) for path in self._best(arrived[lattice.last])]

    def _best(self, paths: list[Path]) -> list[Path]:
        """The best path for each of the best word sequences."""
        best: dict[int, Path] = {}
        size = self.settings.best
        for path in sorted(paths, key=_SCORE, reverse=True):
            if best.setdefault(path[2], path) is path and len(best) == size:
                break
        return list(best.values())


def _ways(lattice: Lattice, weights: Weighing) -> tuple[dict[int, list[Way]], float]:
    """For each node, the links that lead on to the end; and the best path's score by the recogniser."""
    acoustic, language, confidence, word = weights.acoustic, weights.language, weights.confidence, weights.word
    ways: dict[int, list[Way]] = {}
    ahead = {lattice.last: 0.0}
    for node, links in (pair for level in reversed(lattice.levels) for pair in level):
        for link in links:
            if link.target in ahead:
                heard = acoustic * link.acoustic + language * link.language
                if link.text:
                    heard += word + confidence * link.confidence
                ways.setdefault(node, []).append((link, heard, heard + ahead[link.target]))
        if node in ways:
            ahead[node] = max(map(itemgetter(2), ways[node]))
    if lattice.first not in ahead:
        lattice.check()
    return ways, ahead[lattice.first]


def _take(
    steps: Sequence[tuple[Path, Link, float]], prefixes: Prefixes, weights: Weighing, arrived: dict[int, list[Path]]
) -> None:
    """Lead each path along its link, to the paths that have arrived at the link's target."""
    children = iter(prefixes.extend([(path[2], link.text) for path, link, _ in steps if link.text is not None]))
    syntactic, semantic, next_word, scores = weights.syntactic, weights.semantic, weights.next_word, prefixes.scores
    for path, link, heard in steps:
        score, prefix = path[0] + heard, path[2]
        if link.text is not None:
            syn, sem, word = scores[prefix := next(children)]
            score += syntactic * syn + semantic * sem + next_word * word
        arrived[link.target].append((score, path[1] + heard, prefix, link, path))


def _hypothesis(last: Path, prefixes: Prefixes, word: Callable[[Link], Word]) -> Hypothesis:
    words, parts = [], []
    score, _, prefix, link, previous = last
    while link and previous:
        parts.append((link.acoustic, link.language, *(prefixes.scores[prefix] if link.text is not None else (0, 0, 0))))
        if link.text:
            words.append(word(link))
        _, _, prefix, link, previous = previous
    return Hypothesis(words[::-1], score, *map(sum, zip(*parts, strict=True)))


def _word(link: Link) -> Word:
    end = link.end and max(link.end, link.start or link.end)
    return Word(link.text or "", link.start, end, link.confidence if link.confidence < 1 else None)
