"""The lexicon, counted from labelled words."""

from collections import Counter, defaultdict

import numpy as np

from screen.core.packing import pack
from screen.core.signals import Array, Weights
from screen.core.text import END, parse
from screen.registry import learner
from screen.training.job import TrainingJob
from screen_modules.lexical.lexicon import UNKNOWN_WORD, endings_of


@learner("lexicon")
def lexicon(job: TrainingJob) -> Weights:
    settings = job.node.module.settings
    signals = {"basic_syn": settings.basic_syn, "basic_sem": settings.basic_sem}
    columns = [(signal, label) for signal, labels in signals.items() for label in labels]
    frequency, counts = _count(job, columns)
    words = [word for word, _ in frequency.most_common() if word and (frequency[word] > 1 or len(frequency) < 5000)]

    def shares(count: Array, prior: Array, strength: float) -> Array:
        parts = np.split(count + strength * prior, [len(settings.basic_syn)])
        return np.concatenate([part / part.sum() for part in parts])

    # Endings are counted over rare words, which are the ones that unknown words resemble.
    endings: dict[str, Array] = defaultdict(lambda: np.zeros(len(columns)))
    types: Counter[str] = Counter()
    for word, count in counts.items():
        if frequency[word] < 20:
            for ending in endings_of(word):
                endings[ending] += count / frequency[word]
                types[ending] += 1
    anything = shares(endings["-"], np.ones(len(columns)), 0.01)
    table = {ending: shares(endings[ending], anything, 1) for ending, count in types.items() if count >= 8}
    guesses = (next((table[e] for e in endings_of(word) if e in table), anything) for word in words)
    known = {word: shares(counts[word], guess, 1) for word, guess in zip(words, guesses, strict=True)}
    entries = {UNKNOWN_WORD: anything, END.norm: anything * 0, **known, **table}
    return {
        "entries": pack(entries),
        "candidates": (np.sqrt(list(entries.values())) * 255).round().astype(np.uint8),  # rare readings stay visible
        "words": np.array(len(known) + 2),
        "labels": pack(label for _, label in columns),
    }


def _count(job: TrainingJob, columns: list[tuple[str, str]]) -> tuple[Counter[str], dict[str, Array]]:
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
