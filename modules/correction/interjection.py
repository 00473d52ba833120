"""Hesitations and broken-off words."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from screen import Signal, Step, register
from screen.core.many_words import many_words, slide
from screen.core.signals import Array, State
from screen_modules.lexical.word_kind import KINDS

LABELS = (None, "filler", "fragment")
_PLACES = len(KINDS) ** np.array([2, 1, 0])


def judge(previous: str, word: str, following: str | None) -> str | None:
    """What a word is, from its kind and its neighbours'. `following` is None until that word is heard."""
    if word == "hesitation":
        return None if following == "tail" else "filler"  # "uh huh"
    if word == "doubtful":  # "6 mm", "the er", "mm hmm", or an answer by itself
        meant = (
            previous in ("figure", "determiner") or "doubtful" in (previous, following) or following in ("tail", "end")
        )
        return None if meant or following is None else "filler"
    if word == "fragment":
        return None if following in ("conjunction", "end", None) else "fragment"  # "pre- and post-war"
    return None


@register("interjection")
class Interjection(Step):
    """Marks hesitations and broken-off words, unless their neighbours show that they are meant."""

    reads = {"word_kind": "label"}
    writes = {"interjection": Signal("label", LABELS, window=2)}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        if inputs["word_kind"].labels != KINDS:
            raise ValueError("it reads the labels that `word-kind` writes")
        super().bind(inputs)
        # `judge` is asked once for any three kinds, so a step is a look-up.
        triples = product(KINDS, repeat=3)
        self._labels = np.array(
            [[LABELS.index(judge(a, b, c)), LABELS.index(judge(b, c, None))] for a, b, c in triples]
        )

    def start(self) -> State:
        return (np.zeros((1, 3), np.intp),)

    @many_words
    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        kinds = slide(state[0], inputs[0])
        return (kinds,), (self._labels.take(kinds.dot(_PLACES), 0),)
