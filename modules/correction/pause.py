"""Silences."""

from collections.abc import Sequence

import numpy as np
from pydantic import PositiveFloat

from screen import Settings, Signal, Step, register
from screen.core.signals import Array, State
from screen_modules.lexical.word_kind import KINDS

LABELS = ("untimed", "none", "short", "medium", "long", "mark")
_MARKS = np.array([LABELS.index("mark") * (kind == "mark") for kind in KINDS])


class PauseSettings(Settings):
    seconds: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (0.1, 0.5, 1.2)
    """The least silence that is short, medium and long."""


@register("pause")
class Pause(Step):
    """How long the silence before a word was, or that the word is itself a mark for one, such as <sil>."""

    Settings = PauseSettings
    reads = {"gap": "vector", "word_kind": "label"}
    writes = {"pause": Signal("label", LABELS)}

    def __init__(self, settings: PauseSettings) -> None:
        super().__init__(settings)
        self._edges = np.array([-0.5, *sorted(settings.seconds)], np.float32)

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        gap, kind = inputs
        return state, (np.maximum(self._edges.searchsorted(gap), _MARKS.take(kind)),)
