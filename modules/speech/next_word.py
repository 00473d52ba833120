"""The network of Small, "Learning Lexical Knowledge in Context": a buffer of one-hot words predicts the next."""

from collections.abc import Mapping, Sequence

import numpy as np
from pydantic import Field

from screen import Lookup, Settings, Signal, Step, register
from screen.core.example import UNKNOWN, Example, Label
from screen.core.many_words import slide
from screen.core.signals import Array, State
from screen.core.text import Form, parse
from screen.networks.tagger import Tagger


def _name(form: Form) -> str:
    """A full stop by itself is a word too."""
    return form.norm or form.before.strip()


class WordCodeSettings(Settings):
    words: list[str] = Field(min_length=1)


@register("word-code")
class WordCode(Lookup):
    """A unit for each listed word. Any other word, like the end of the turn, is all zeros: the paper's clear signal."""

    Settings = WordCodeSettings

    def __init__(self, settings: WordCodeSettings) -> None:
        super().__init__(settings)
        self.writes = {"word_code": Signal("vector", width=len(settings.words))}

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        return (np.array([[_name(form) == word for word in self.settings.words] for form in forms], np.float32),)


class WordBufferSettings(Settings):
    words: int = Field(1, gt=0, le=16)


@register("word-buffer")
class WordBuffer(Step):
    """The codes of the last words, side by side."""

    Settings = WordBufferSettings
    reads = {"word_code": "vector"}
    writes = {"word_buffer": Signal("vector")}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        self.writes = {"word_buffer": Signal("vector", width=self.settings.words * inputs["word_code"].width)}

    def start(self) -> State:
        return (np.zeros((1, self.settings.words, self.inputs["word_code"].width), np.float32),)

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        buffer = slide(state[0], inputs[0][:, None])
        return (buffer,), (buffer.reshape(len(buffer), -1),)


@register("next-word")
class NextWord(Tagger):
    """Predicts the next word, of the few that `labels` lists."""

    output = "next_word"

    def gold(self, example: Example, signal: str) -> list[Label]:
        following = [_name(parse(word)) for word in example.words[1:]]
        return example.labels.get(signal) or [
            *(word if word in self.labels else UNKNOWN for word in following),
            UNKNOWN,
        ]
