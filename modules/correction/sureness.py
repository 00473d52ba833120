"""How sure the verdict on a word is. Nothing reads it, so it costs nothing until it is looked up."""

from collections.abc import Mapping, Sequence

import numpy as np

from screen import Signal, Step, register
from screen.core.conventions import DISFLUENCIES
from screen.core.many_words import many_words, slide
from screen.core.signals import Array, State
from screen.networks.layers import sigmoid


@register("sureness")
class Sureness(Step):
    """The networks' probability for a word's `disfluency`, or 1 where a rule decided."""

    reads = {
        "disfluency": "label",
        "interjection": "label",
        "word_scores": "vector",
        "phrase_scores": "vector",
        "edit_term_scores": "vector",
    }
    writes = {"sureness": Signal("vector")}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        self.writes = {"sureness": Signal("vector", window=inputs["disfluency"].window)}

    def start(self) -> State:
        return (np.zeros((1, self.writes["sureness"].window), np.intp),)

    @many_words
    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        verdict, hesitation, *scores = inputs
        ruled = slide(state[0], hesitation)
        word, phrase, edit = (sigmoid(np, score) for score in scores)
        repaired, certain = np.minimum(word + phrase, np.float32(0.999)), np.ones_like(edit)
        chances = {None: (1 - repaired) * (1 - edit), "reparandum": repaired, "cue": edit, "marker": edit}
        sureness = np.choose(verdict, [chances.get(label, certain) for label in DISFLUENCIES])
        return (ruled,), (np.where(ruled, certain, sureness),)
