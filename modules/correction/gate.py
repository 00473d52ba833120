"""Where the revisers look, and how far back."""

from collections.abc import Mapping, Sequence

import numpy as np
from pydantic import Field

from screen import Settings, Signal, Step, register
from screen.core.conventions import DOUBT, REACH, SLIP
from screen.core.many_words import before, many_words, slide, streak
from screen.core.signals import Array, State
from screen_modules.correction.loop import COPIES, PERIODS
from screen_modules.lexical.suspect import DOUBTS
from screen_modules.lexical.word_kind import KINDS

_FARTHEST = 48  # words back to the start of the sentence before
_RULE, _READING = (np.uint8(DOUBTS.index(doubt)) for doubt in ("rule", "reading"))
_BY_KIND = np.array([kind in ("hesitation", "doubtful", "mark") for kind in KINDS], np.uint8) * _RULE
_LOOPING = (PERIODS * (COPIES - 1)).astype(np.int16)  # the words that must have matched
_ALARMING = np.where(PERIODS == 1, 1, _LOOPING).astype(np.int16)
_SPANS = (PERIODS - 1).astype(np.int16)


class GateSettings(Settings):
    slip: float = Field(0.15, ge=0, lt=1)
    """The first pass's probability of a slip from which a stretch is read again."""


@register("gate")
class Gate(Step):
    """Raises a doubt at a suspect word, a hesitation, a doubled word or a loop, and when the first pass gets one.

    It reaches back to the start of the sentence before, or of a loop, and at least as far as a loop may begin.
    """

    Settings = GateSettings
    reads = {SLIP: "vector", "word_key": "key", "word_kind": "label", "suspect": "label", "sentence_end": "label"}
    writes = {DOUBT: Signal("label", DOUBTS), REACH: Signal("vector")}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        if inputs["word_kind"].labels != KINDS or inputs["suspect"].labels != DOUBTS:
            raise ValueError("it reads the labels that `word-kind` and `suspect` write")
        self._slip, self._spans = (
            np.float32(self.settings.slip),
            np.maximum(_SPANS, inputs[SLIP].window - 1).astype(np.int16),
        )

    def start(self) -> State:
        """The last words; at each distance, how many in a row have matched; the sentences' ends; and the doubts."""
        keys, counts = np.zeros((1, len(PERIODS) + 1), np.uint32), np.zeros((1, len(PERIODS)), np.int16)
        return keys, counts, np.ones((1, _FARTHEST + 1), np.uint8), np.zeros((1, self.inputs[SLIP].window), bool)

    @many_words
    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        slip, key, kind, suspect, sentence_end = inputs
        keys, slipping = slide(state[0], key), slip >= self._slip
        matched = np.minimum(streak(state[1], keys[:, -2::-1] == key), _LOOPING)
        ends = slide(state[2], sentence_end)
        new = _any(slipping[:, :-1] > before(state[3], slipping)[:, 1:]) | slipping[:, -1:]
        doubt = np.maximum(np.maximum(suspect, new * _READING), _BY_KIND.take(kind) | _any(matched >= _ALARMING))
        two_sentences = np.add.reduce(ends[:, -2::-1].cumsum(1, np.uint8) < 2, 1, np.int16)
        reach = np.maximum(np.maximum.reduce(matched + self._spans, 1), two_sentences)
        return (keys, matched, ends, slipping), (doubt, reach[:, None])


def _any(flags: Array) -> Array:
    """For each row. At one row, a product takes a third of the time of `any`."""
    found: Array = np.vecdot(flags, flags)[:, None]
    return found
