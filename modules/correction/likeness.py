"""How alike words and phrases are: one comparator, under the six names that SCREEN gives its uses."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from screen import Settings, Signal, Step, register
from screen.core.many_words import before, many_words, recur, slide
from screen.core.signals import Array, State


class LikenessSettings(Settings):
    reach: int = Field(1, gt=0, le=64)
    """How many earlier words or phrases the newest is compared with."""
    dimensions: int | None = Field(None, gt=1)
    """How many of a vector's leading numbers are compared, if not all."""
    unit: Literal["word", "pair", "phrase"] | None = None
    """A `pair` is alike if the words before it are too. A `phrase` is compared by its first word."""


class Likeness(Step):
    """Keys and labels are equal or not. Vectors are as alike as their dot product."""

    Settings = LikenessSettings
    compares: ClassVar[str]
    unit = "word"

    def __init__(self, settings: LikenessSettings) -> None:
        super().__init__(settings)
        self.unit = settings.unit or self.unit
        self.reads = {self.compares: ("key", "label", "vector")}
        if self.unit == "phrase":
            self.reads = {**self.reads, "phrase_start": "label"}
        self.writes = {self.name.replace("-", "_"): Signal("vector", width=settings.reach)}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        signal = inputs[self.compares]
        if signal.window > self.settings.reach + 1 or (self.unit == "phrase" and signal.width * signal.window > 1):
            raise ValueError("`reach` must cover the window of what is compared, and phrases take no window")
        self._graded, self._whole = signal.kind == "vector", signal.width
        self._width = min(signal.width, self.settings.dimensions or signal.width)
        self._blank = {"vector": np.float32(0), "key": np.uint32(0), "label": np.intp(-1)}[signal.kind]
        self._size = self.settings.reach * (1 if self._graded else self._width)
        self.writes = dict.fromkeys(self.writes, Signal("vector", width=self._size))

    def start(self) -> State:
        history = np.full((1, self.settings.reach + 1, self._width)[: 2 + (self._width > 1)], self._blank)
        return (history, np.zeros((1, self._size), bool)) if self.unit == "pair" else (history,)

    @many_words
    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        if self._width == 1:
            if self.unit == "phrase":
                history = recur(_slide_if_new, state[0], np.concatenate((inputs[0], inputs[1][:, -1:] != 0), 1))
            else:
                history = slide(state[0], inputs[0])
            alike = history[:, :-1] == history[:, -1:]
        else:
            rows = len(inputs[0])
            history = slide(state[0], inputs[0].reshape(rows, -1, self._whole)[..., : self._width])
            alike = (
                history[:, :-1] @ history[:, -1, :, None] * _SCALE
                if self._graded
                else history[:, :-1] == history[:, -1:]
            )
            alike = alike.reshape(rows, -1)
        if self.unit == "pair":
            return (history, alike), (alike * before(state[1], alike),)
        return (history,), (alike,)


def _slide_if_new(history: Array, value_and_start: Array) -> Array:
    return np.where(value_and_start[:, 1:], slide(history, value_and_start[:, :1]), history)


_SCALE = np.array(1 / 9, np.float32)  # word vectors have a length of 3


@register("lex-word-eq")
class LexWordEq(Likeness):
    """Whether a word is one of those before it, and whether it begins like one."""

    compares = "spelling_key"


@register("bas-syn-eq")
class BasSynEq(Likeness):
    """Whether a word has the basic syntactic category of those before it."""

    compares = "basic_syn"


@register("bas-sem-eq")
class BasSemEq(Likeness):
    """Whether a word has the basic semantic category of those before it."""

    compares = "basic_sem"


@register("lex-start-eq")
class LexStartEq(Likeness):
    """Whether a phrase starts with the same words as those before it."""

    compares, unit = "word_key", "phrase"


@register("abs-syn-eq")
class AbsSynEq(Likeness):
    """Whether a phrase has the syntactic category of those before it."""

    compares, unit = "abstract_syn", "phrase"


@register("abs-sem-eq")
class AbsSemEq(Likeness):
    """Whether a phrase has the case role of those before it."""

    compares, unit = "abstract_sem", "phrase"
