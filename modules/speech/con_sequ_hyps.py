"""Sentence hypotheses, built by a beam search over a word graph."""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import Literal, NamedTuple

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


class Path(NamedTuple):
    score: float
    heard: float
    """The part of the score that is the recogniser's."""
    prefix: int
    link: Link | None
    previous: "Path | None"


@register("con-sequ-hyps")
class ConSequHyps(Search):
    """Joins word hypotheses into competing sentence hypotheses, and keeps the best n."""

    Settings = ConSequHypsSettings
    reads = {"speech_scores": "vector"}
    writes = {"hypotheses": Signal("summary")}

    def search(self, lattice: Lattice, prefixes: Prefixes, prefix: int = EMPTY) -> list[Hypothesis]:
        weights = self.settings.weights.get(lattice.kind, Weighing())
        levels = [
            [(node, [(_heard(link, weights), link) for link in links]) for node, links in level]
            for level in lattice.levels
        ]
        ahead = {lattice.last: 0.0}  # the best that the recogniser's scores can add from each node on
        for node, links in (pair for level in reversed(levels) for pair in level):
            if scores := [score + ahead[link.target] for score, link in links if link.target in ahead]:
                ahead.setdefault(node, max(scores))
        if lattice.first not in ahead:
            lattice.check()
        floor = ahead[lattice.first] - self.settings.margin

        arrived: dict[int, list[Path]] = defaultdict(list, {lattice.first: [Path(0.0, 0.0, prefix, None, None)]})
        for level in levels:
            steps = [
                (path, score, link)
                for node, links in level
                if node in arrived and node != lattice.last
                for path in self._best(arrived.pop(node))
                for score, link in links
                if link.target in ahead and path.heard + score + ahead[link.target] >= floor - 1e-6
            ]
            for path in _extended(steps, prefixes, weights):
                arrived[path.link.target].append(path)  # type: ignore[union-attr]
        closing = Link(lattice.last, lattice.last, END)
        ended = _extended([(path, 0.0, closing) for path in self._best(arrived[lattice.last])], prefixes, weights)
        return [_hypothesis(path, prefixes) for path in sorted(ended, key=itemgetter(0), reverse=True)]

    def _best(self, paths: list[Path]) -> list[Path]:
        """The best path for each of the best word sequences."""
        best: dict[int, Path] = {}
        for path in sorted(paths, key=itemgetter(0), reverse=True):
            if best.setdefault(path.prefix, path) is path and len(best) == self.settings.best:
                break
        return list(best.values())


def _heard(link: Link, weights: Weighing) -> float:
    score = weights.acoustic * link.acoustic + weights.language * link.language
    return score + weights.word + weights.confidence * link.confidence if link.text else score


def _extended(steps: Sequence[tuple[Path, float, Link]], prefixes: Prefixes, weights: Weighing) -> list[Path]:
    children = iter(prefixes.extend([(path.prefix, link.text) for path, _, link in steps if link.text is not None]))
    syntactic, semantic, next_word = weights.syntactic, weights.semantic, weights.next_word
    paths = []
    for path, heard, link in steps:
        prefix, ours = path.prefix, 0.0
        if link.text is not None:
            syn, sem, word = prefixes.scores[prefix := next(children)]
            ours = syntactic * syn + semantic * sem + next_word * word
        paths.append(Path(path.score + heard + ours, path.heard + heard, prefix, link, path))
    return paths


def _hypothesis(last: Path, prefixes: Prefixes) -> Hypothesis:
    words, parts, path = [], [], last
    while (link := path.link) and path.previous:
        parts.append(
            (link.acoustic, link.language, *(prefixes.scores[path.prefix] if link.text is not None else (0, 0, 0)))
        )
        if link.text:
            end = link.end and max(link.end, link.start or link.end)
            words.append(Word(link.text, link.start, end, link.confidence if link.confidence < 1 else None))
        path = path.previous
    return Hypothesis(words[::-1], last.score, *map(sum, zip(*parts, strict=True)))
