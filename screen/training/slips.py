"""A user's own turns with slips put in, whose labels are unknown.

A network can tell the user's speech from general speech, and so could learn that such speech has no repairs at all.
On these slips it keeps to what it did before, so it has to learn what is particular to the user's labels.
"""

from collections.abc import Sequence
from random import Random

from screen.core.conventions import DISFLUENCY
from screen.core.example import UNKNOWN, Example

_AT_START, _ELSEWHERE = 0.3, 0.12  # the chance of a slip before a word
_SIZES = (1, 1, 1, 2, 2, 3, 4)


def slipped(examples: Sequence[Example], count: int, rng: Random) -> list[Example]:
    """So many turns, drawn from those that have their disfluencies labelled."""
    labelled = [example for example in examples if DISFLUENCY in example.labels and example]
    return [_with_slips(rng.choice(labelled), labelled, rng) for _ in range(count if labelled else 0)]


def _with_slips(turn: Example, others: Sequence[Example], rng: Random) -> Example:
    words: list[str] = []
    marks: list[str | None] = []
    given = turn.labels[DISFLUENCY]
    for i, (word, mark) in enumerate(zip(turn.words, given, strict=True)):
        size = rng.choice(_SIZES)
        is_fluent = not any(given[max(0, i - 1) : i + size])
        if is_fluent and rng.random() < (_ELSEWHERE if i else _AT_START):
            repeat, other = turn.words[i : i + size], rng.choice(others).words
            slip = rng.choice((repeat, repeat, repeat, [*repeat, rng.choice(other)], other[:size]))
            words += [word.rstrip(".?!") or word for word in slip]
            marks += [UNKNOWN] * len(slip)
        words.append(word)
        marks.append(mark)
    return Example(words, {DISFLUENCY: marks}, after=turn.after)
