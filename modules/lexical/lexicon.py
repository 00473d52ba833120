"""The static lexicon: the basic categories that each word can have, and how often it has them."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from screen import Learned, Lookup, Settings, Signal, register
from screen.core.packing import Index, unpack
from screen.core.signals import Array, Weights
from screen.core.text import Form
from screen_modules.inventories import BASIC_SEM, BASIC_SYN

ENDINGS = (5, 4, 3, 2, 1, 0)  # an unknown word is looked up by its longest known ending
UNKNOWN_WORD = "<unknown>"


class LexiconSettings(Settings):
    basic_syn: list[str] = list(BASIC_SYN)
    basic_sem: list[str] = list(BASIC_SEM)
    words: int = Field(4000, gt=64)
    """How many of the commonest words `word_id` tells apart."""


@register("lexicon")
class Lexicon(Lookup, Learned):
    """Each word's candidate categories, and an id for networks that learn their own word vectors."""

    Settings = LexiconSettings

    def __init__(self, settings: LexiconSettings) -> None:
        super().__init__(settings)
        self.writes = {
            "syn_candidates": Signal("vector", width=len(settings.basic_syn)),
            "sem_candidates": Signal("vector", width=len(settings.basic_sem)),
            "word_id": Signal("label", (UNKNOWN_WORD,) * settings.words),
        }

    def load(self, weights: Weights) -> None:
        settings = self.settings
        if (trained := unpack(weights["labels"])) != settings.basic_syn + settings.basic_sem:
            raise ValueError(f"they were trained for the categories {' '.join(trained)}")
        self.weights = weights
        self._rows = Index(weights["entries"])
        self._ids = min(settings.words, int(weights["words"]))
        labels = (*unpack(weights["entries"], self._ids), *[UNKNOWN_WORD] * (settings.words - self._ids))
        self.writes = {**self.writes, "word_id": Signal("label", labels)}

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        rows = np.array([self._rows.get(form.norm) or self._ending(form.norm) for form in forms])
        candidates, split = self.weights["candidates"].take(rows, 0) * np.float32(1 / 255), len(self.settings.basic_syn)
        return candidates[:, :split].copy(), candidates[:, split:].copy(), (rows * (rows < self._ids))[:, None]

    def _ending(self, word: str) -> int:
        return next(filter(None, map(self._rows.get, endings_of(word))), 0)


def endings_of(word: str) -> list[str]:
    if word[:1] in ("<", "["):
        return ["-<>", "-"]
    shape = "".join("0" if letter.isdigit() else letter for letter in word[-6:])
    return [f"-{shape[len(shape) - size :]}" for size in ENDINGS if size < len(shape) or shape == "0"]
