"""Labelled speech, as training and scoring take it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Any, Self

from screen.core.conventions import UTTERANCE_END
from screen.core.turn import Turn
from screen.core.words import Word

UNKNOWN = "_"
"""The label of a word that nobody has labelled. It is neither learned from nor scored."""

Label = Hashable
"""Mostly a string, a boolean or None."""
Span = tuple[float, float] | tuple[None, None]
UNTIMED = (None, None)


@dataclass
class Example:
    """A turn with its right labels: for each labelled signal, one value a word."""

    words: list[str]
    labels: dict[str, list[Any]] = field(default_factory=dict)
    times: list[Span] | None = None
    after: str = ""

    def __len__(self) -> int:
        return len(self.words)

    def column(self, signal: str) -> list[Any]:
        return self.labels.get(signal) or [UNKNOWN] * len(self)

    def turn(self) -> Turn:
        """What a pipeline hears of it."""
        if not self.times:
            return Turn(self.words, after=self.after)
        spans = zip(self.words, self.times, strict=True)
        return Turn([Word(word, start, end and max(start or 0, end)) for word, (start, end) in spans], after=self.after)

    def take(self, indices: Sequence[int]) -> Self:
        """The example made of these words. An utterance that loses its last word ends a word earlier."""
        labels = {signal: [column[i] for i in indices] for signal, column in self.labels.items()}
        if indices and (ends := self.labels.get(UTTERANCE_END)) and len(indices) != len(self):
            for k, (here, following) in enumerate(pairwise([*indices, indices[-1] + 1])):
                if following > here + 1 and True in ends[here:following]:
                    labels[UTTERANCE_END][k] = True
            labels[UTTERANCE_END][-1] = True
        times = self.times and [self.times[i] for i in indices]
        return replace(self, words=[self.words[i] for i in indices], labels=labels, times=times)

    def utterances(self) -> list[Self]:
        """The utterances one by one. Only the first answers the other party."""
        stops = [i + 1 for i, end in enumerate(self.column(UTTERANCE_END)[:-1]) if end is True]
        parts = [self.take(range(start, stop)) for start, stop in pairwise([0, *stops, len(self)])]
        for part in parts[1:]:
            part.after = ""
        return parts

    @classmethod
    def join(cls, parts: Sequence["Example"]) -> "Example":
        """One turn made of several."""
        signals = dict.fromkeys([*(signal for part in parts for signal in part.labels), UTTERANCE_END])
        labels = {signal: [value for part in parts for value in part.column(signal)] for signal in signals}
        for stop in accumulate(map(len, parts)):
            labels[UTTERANCE_END][stop - 1] = True
        times: list[Span] | None = None
        if any(part.times for part in parts):
            times = [span for part in parts for span in part.times or [UNTIMED] * len(part)]
        return cls([word for part in parts for word in part.words], labels, times, parts[0].after)
