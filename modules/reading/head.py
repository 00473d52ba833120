"""From the encoder's vectors to whole edits, answers and ends of turn.

It is written once: numpy runs it, and PyTorch differentiates it.

Each word chooses among "no edit ends here" and every start of an edit that ends with it. A candidate is scored by the
words inside it and by its two seams, so the word before it meets the word after it, as in the cleaned sentence, and
its first word meets the first word of the correction.
"""

from collections.abc import Mapping
from typing import NamedTuple

from screen.core.conventions import ANSWERS
from screen.core.signals import Array
from screen.networks.layers import Namespace

TAGS = GOES, CUE, MARKER = range(3)
"""A word's own log-odds: that it is in a repair, that it is then the cue, and that it is a discourse marker."""
FINISHED = len(ANSWERS)
"""Where the log-odds that a turn is over stand, after the scores of its kinds of answer."""
SEAM = 64
_IMPOSSIBLE = -1e4


class Scores(NamedTuple):
    tags: Array
    """(..., words, tags)"""
    edits: Array
    """(..., last word, first word): the log-odds of that edit against none that ends there."""


def shapes(width: int) -> dict[str, tuple[int, ...]]:
    sizes = {"word": (width, len(TAGS) + 1), "first": (2 * width, SEAM + 1), "last": (2 * width, SEAM + 1)}
    sizes["turn"] = 3 * width, FINISHED + 1
    return sizes | {f"{name}.bias": size[1:] for name, size in sizes.items()}


def score(xp: Namespace, weights: Mapping[str, Array], vectors: Array) -> Scores:
    """`vectors` is (..., words + 2, width): the words between the opening and the closing mark."""
    seams = xp.concatenate((vectors[..., :-1, :], vectors[..., 1:, :]), axis=-1)
    word = vectors[..., 1:-1, :] @ weights["word"] + weights["word.bias"]
    first = seams[..., :-1, :] @ weights["first"] + weights["first.bias"]
    last = seams[..., 1:, :] @ weights["last"] + weights["last.bias"]
    inside = word[..., -1]
    total = inside.cumsum(-1)
    edits = last[..., 1:] @ first[..., 1:].swapaxes(-1, -2) / SEAM**0.5
    edits = edits + (last[..., 0] + total)[..., None] + (first[..., 0] - total + inside)[..., None, :]
    places = xp.arange(edits.shape[-1])
    return Scores(word[..., :-1], xp.where(places[:, None] >= places, edits, _IMPOSSIBLE))


def score_turn(weights: Mapping[str, Array], vectors: Array) -> Array:
    """`vectors` is (..., 3, width), for an exchange."""
    scores: Array = vectors.reshape(*vectors.shape[:-2], -1) @ weights["turn"] + weights["turn.bias"]
    return scores
