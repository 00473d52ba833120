"""More words than the lexicon tells apart, for a network that must know them one by one."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from pydantic import Field

from screen import Learned, Lookup, Settings, Signal, register
from screen.core.packing import unpack
from screen.core.signals import Array, Weights
from screen.core.text import Form


class VocabularySettings(Settings):
    words: int = Field(24_000, gt=64)


@register("vocabulary")
class Vocabulary(Lookup, Learned):
    """Each word's place in a list of the commonest. 0 is any other word, and 1 the end of the turn."""

    Settings = VocabularySettings
    supervised = False

    def __init__(self, settings: VocabularySettings) -> None:
        super().__init__(settings)
        self.writes = {"word_rank": Signal("label", tuple(range(settings.words)))}

    def load(self, weights: Weights) -> None:
        if (count := weights["words"].tobytes().count(b"\n") + 1) != self.settings.words:
            raise ValueError(f"they list {count} words, but the settings say {self.settings.words}")
        self.weights = weights

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {word: rank for rank, word in enumerate(unpack(self.weights["words"]))}

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        return (np.array([[self.ranks.get(form.norm, 0)] for form in forms]),)
