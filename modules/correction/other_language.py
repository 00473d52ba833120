"""Sentences in another language, whose words only look like this one's hesitations and repeats."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from screen import Learned, Reviser, Settings, Stretch, Verdict, register
from screen.core.signals import Array, Weights
from screen.core.stretch import MEANT
from screen.core.text import Form

STEPS = 16  # of a stored frequency, for each factor of ten
_LATIN = "\u024f"


class OtherLanguageSettings(Settings):
    language: str
    """The pipeline's own, which training needs."""
    margin: float = 3.6
    """By how many factors of ten another language must explain a sentence's words better."""
    own: float = 2.0
    """How many times as much a word counts that is commoner in the pipeline's own language."""
    most: float = 3.0
    """The most that one word counts for."""


def key_of(word: str) -> int:
    return crc32(word.encode(errors="replace"))


@register("other-language")
class OtherLanguage(Reviser, Learned):
    """Leaves a sentence as it is if its words are far commoner in some other language.

    The weights are the sorted `keys` of words, and for each a row of `odds`: in each other language, the logarithm of
    its frequency there over its frequency here.
    """

    Settings = OtherLanguageSettings
    supervised = False

    def load(self, weights: Weights) -> None:
        if len(weights["keys"]) != len(weights["odds"]):
            raise ValueError("there must be a row of odds for each key")
        self.weights = weights
        most = self.settings.most * STEPS
        stored = np.arange(256).astype(np.int8).clip(-most, most)  # negative odds index it from its end
        self._weighted = np.where(stored < 0, stored * self.settings.own, stored)
        self._odds = lru_cache(1 << 14)(self._odds_of)

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        forms = stretch.forms
        cuts = [0, *(i for i, form in enumerate(forms[:-1], 1) if form.after and form.ends_sentence), len(forms)]
        sentences = (range(*pair) for pair in pairwise(cuts))
        return {i: MEANT for span in sentences if self._is_foreign(forms[span.start : span.stop]) for i in span}

    def _is_foreign(self, sentence: Sequence[Form]) -> bool:
        """Names, single letters and repeated words say nothing."""
        words = {form.norm for i, form in enumerate(sentence) if not i or not form.core.istitle()}
        if not words:
            return False
        odds, highest, other_script = zip(*map(self._odds, words), strict=True)
        margin = self.settings.margin * STEPS
        return 2 * sum(other_script) >= len(words) or (sum(highest) > margin and max(np.add.reduce(odds)) > margin)

    def _odds_of(self, word: str) -> tuple[Array, float, bool]:
        """A word's weighted odds for each language, the highest of them, and whether it is in another script."""
        known, key = self.weights["keys"].data, key_of(word)
        row = bisect_left(known, key, hi=len(known) - 1)
        odds = self._weighted.take(self.weights["odds"][row]) * (len(word) > 1 and known[row] == key)
        return odds, max(odds.tolist()), word[:1] > _LATIN and word[0].isalpha()
