"""The static lexicon: the basic categories that each word can have, and how often it has them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from pydantic import Field

from screen import Learned, Lookup, Settings, Signal, register
from screen.core.packing import pack, unpack
from screen.core.protocols import Training
from screen.core.signals import Array, Weights
from screen.core.text import END, Form, parse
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
        entries = unpack(weights["entries"])
        self._rows = dict(zip(entries, range(len(entries)), strict=True))
        self._ids = min(settings.words, int(weights["words"]))
        labels = (*entries[: self._ids], *[UNKNOWN_WORD] * (settings.words - self._ids))
        self.writes = {**self.writes, "word_id": Signal("label", labels)}

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        rows = np.array([self._rows.get(form.norm) or self._ending(form.norm) for form in forms])
        candidates, split = self.weights["candidates"].take(rows, 0) * np.float32(1 / 255), len(self.settings.basic_syn)
        return candidates[:, :split].copy(), candidates[:, split:].copy(), (rows * (rows < self._ids))[:, None]

    def _ending(self, word: str) -> int:
        return next(filter(None, map(self._rows.get, _endings(word))), 0)

    def fit(self, job: Training) -> Weights:
        signals = {"basic_syn": self.settings.basic_syn, "basic_sem": self.settings.basic_sem}
        columns = [(signal, label) for signal, labels in signals.items() for label in labels]
        frequency, counts = _count(job, columns)
        words = [word for word, _ in frequency.most_common() if word and (frequency[word] > 1 or len(frequency) < 5000)]

        def shares(count: Array, prior: Array, strength: float) -> Array:
            parts = np.split(count + strength * prior, [len(self.settings.basic_syn)])
            return np.concatenate([part / part.sum() for part in parts])

        # Endings are counted over rare words, which are the ones that unknown words resemble.
        endings: dict[str, Array] = defaultdict(lambda: np.zeros(len(columns)))
        types: Counter[str] = Counter()
        for word, count in counts.items():
            if frequency[word] < 20:
                for ending in _endings(word):
                    endings[ending] += count / frequency[word]
                    types[ending] += 1
        anything = shares(endings["-"], np.ones(len(columns)), 0.01)
        table = {ending: shares(endings[ending], anything, 1) for ending, count in types.items() if count >= 8}
        guesses = (next((table[e] for e in _endings(word) if e in table), anything) for word in words)
        known = {word: shares(counts[word], guess, 1) for word, guess in zip(words, guesses, strict=True)}
        entries = {UNKNOWN_WORD: anything, END.norm: anything * 0, **known, **table}
        return {
            "entries": pack(entries),
            "candidates": (np.sqrt(list(entries.values())) * 255)
            .round()
            .astype(np.uint8),  # rare readings stay visible
            "words": np.array(len(known) + 2),
            "labels": pack(label for _, label in columns),
        }


def _endings(word: str) -> list[str]:
    if word[:1] in ("<", "["):
        return ["-<>", "-"]
    shape = "".join("0" if letter.isdigit() else letter for letter in word[-6:])
    return [f"-{shape[len(shape) - size :]}" for size in ENDINGS if size < len(shape) or shape == "0"]


def _count(job: Training, columns: list[tuple[str, str]]) -> tuple[Counter[str], dict[str, Array]]:
    """How often each word occurs, and with each category."""
    places = {column: i for i, column in enumerate(columns)}
    seen: Counter[tuple[str, str, str]] = Counter()
    for example in job.examples():
        seen.update(zip(example.words, example.column("basic_syn"), example.column("basic_sem"), strict=True))
    frequency: Counter[str] = Counter()
    counts: dict[str, Array] = defaultdict(lambda: np.zeros(len(columns)))
    for (written, syn, sem), count in seen.items():
        if not written.endswith("-"):
            frequency[word := parse(written).norm] += count
            counts[word][[places[key] for key in (("basic_syn", syn), ("basic_sem", sem)) if key in places]] += count
    return frequency, counts
