"""How well each prediction met the next word."""

from collections.abc import Mapping, Sequence

import numpy as np

from screen import Signal, Step, register
from screen.core.signals import Array, State


@register("speech-error")
class SpeechError(Step):
    """Three log scores for a word: how likely its syntactic category, its semantic category and it itself were."""

    reads = {
        **dict.fromkeys(("next_basic_syn_scores", "next_basic_sem_scores"), "vector"),
        **dict.fromkeys(("syn_candidates", "sem_candidates", "word_fit"), "vector"),
        "word_id": "label",
    }
    writes = {"speech_scores": Signal("vector", width=3)}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        # Ids are ranks, so Zipf's law gives each word's own probability. 0 is a rare word and 1 the end of the turn.
        words = len(inputs["word_id"].labels)
        self._priors = np.log(0.1 / np.array([words * 6, 1, *range(3, words + 1)], np.float32))

    def start(self) -> State:
        widths = (self.inputs[signal].width for signal in ("syn_candidates", "sem_candidates"))
        return tuple(np.full((1, width), 1 / width, np.float32) for width in widths)

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        next_syn, next_sem, syn, sem, fit, word = inputs
        # The lexicon holds the square roots of shares, and none for the end of the turn.
        met = [
            np.log(np.vecdot(expected, found**2)[:, None] + (word == 1) + np.float32(1e-4))
            for expected, found in zip(state, (syn, sem), strict=True)
        ]
        return (_softmax(next_syn), _softmax(next_sem)), (np.concatenate((*met, fit + self._priors.take(word)), 1),)


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)  # type: ignore[no-any-return]
