"""Meanings of words from a pretrained encoder, so that what is learned of one word carries over to its like."""

from collections.abc import Sequence

import numpy as np
from pydantic import PositiveInt

from screen import Learned, Lookup, Settings, Signal, register
from screen.core.packing import Index
from screen.core.signals import Array, Weights
from screen.core.text import Form


class WordVectorsSettings(Settings):
    encoder: str
    """A sentence encoder on Hugging Face. Only training needs it."""
    width: PositiveInt = 48
    words: PositiveInt = 40_000
    from_encoder: bool = True
    """Whether the encoder's own vocabulary is added to that of the data."""


@register("word-vectors")
class WordVectors(Lookup, Learned):
    """A fixed vector for each known word. An unknown word borrows from its end, as a compound does, or is zero."""

    Settings = WordVectorsSettings
    supervised = False

    def __init__(self, settings: WordVectorsSettings) -> None:
        super().__init__(settings)
        self.writes = {"word_vector": Signal("vector", width=settings.width)}

    def load(self, weights: Weights) -> None:
        if (width := weights["vectors"].shape[1]) != self.settings.width:
            raise ValueError(f"the vectors are {width} wide, but the settings say {self.settings.width}")
        self.weights = weights
        self._rows = Index(weights["words"], first=1)

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        rows = [self._rows.get(form.norm) or self._nearest(form.norm) for form in forms]
        return (self.weights["vectors"].take(rows, 0) * np.float32(1 / 64),)

    def _nearest(self, word: str) -> int:
        if word[:1].isdigit():
            return self._rows.get("25" if len(word) < 4 or not word.isdigit() else "1995")
        parts = (word.partition("'")[0], *(word[i:] for i in range(max(2, len(word) - 20), len(word) - 3)))
        return next(filter(None, map(self._rows.get, parts)), 0)
