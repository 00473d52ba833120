"""Words that are said twice in a row."""

from collections.abc import Mapping, Sequence

import numpy as np

from screen import Settings, Signal, Step, register
from screen.core.many_words import before, many_words, recur, streak
from screen.core.signals import Array, State

_KEYS = 3  # `lex-word-eq` compares the word, its first two letters and its first three


class RepeatSettings(Settings):
    word: float = 1.0
    """The log-odds that a repeat of one word adds."""
    phrase: float = 2.5


@register("repeat")
class Repeat(Step):
    """Adds to the networks' scores for words that are at once said again; the last of several may be broken off.

    Counting is what networks do badly. Their doubt still counts, so what is meant twice stays.
    """

    Settings = RepeatSettings
    reads = {"word_error_scores": "vector", "phrase_error_scores": "vector", "lex_word_eq": "vector"}
    writes = dict.fromkeys(("word_scores", "phrase_scores"), Signal("vector"))

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        window, reach = inputs["phrase_error_scores"].window, inputs["lex_word_eq"].width // _KEYS
        self.writes = dict.fromkeys(self.writes, Signal("vector", window=window))
        distances, ages = np.arange(reach, 0, -1)[:, None], np.arange(window)[::-1]
        repeated = (2 * distances <= window) & (distances <= ages) & (ages < 2 * distances)
        self._needed = (distances.T - 1).astype(np.float32)
        self._last = np.arange(reach) * _KEYS + (_KEYS - 1) * (distances[:, 0] > 1)
        self._evidence = (repeated * np.where(distances > 1, self.settings.phrase, self.settings.word)).astype(
            np.float32
        )
        self._shift = np.eye(window, k=-1, dtype=np.float32)

    def start(self) -> State:
        """At each distance, how many words in a row have matched; and the evidence so far."""
        return np.zeros_like(self._needed), self._shift[:1] * 0

    @many_words
    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        word, phrase, alike = inputs
        matched = streak(state[0], alike[:, ::_KEYS])
        complete = (before(state[0], matched) == self._needed) * alike.take(self._last, 1)
        evidence = recur(lambda old, new: old.dot(self._shift) + new, state[1], complete.dot(self._evidence))
        return (matched, evidence), (word + evidence, phrase + evidence)
