"""Corpora whose missing labels a teacher has filled in. Its beliefs are kept in `taught/`, beside the corpora."""

import logging
import random
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from screen.errors import needs_extra
from screen.files import writing
from screen.registry import CORPORA, corpus
from screen.text import parse
from screen.training.example import UNKNOWN, Example
from screen_modules.corpora.language import language
from screen_modules.corpora.repairs import repairs, without_doubtful_labels
from screen_modules.inventories import CATEGORIES

log = logging.getLogger("screen")

LESSONS = {"en": {"ewt": 2.0, "eslspok": 2.0, "childes": 0.4, "massive": 0.7, "ami-repairs": 3.0}}
"""For each language: what the teacher learns from, and how many times."""

PUPILS = {"en": {"ami": 1, "icsi": 1, "sgd": 4, "massive": 1, "disfl-qa": 1, "ewt": 1, "atis": 1, "childes": 2, "star": 1}}
"""For each language: what the teacher labels, and at what stride of turns."""


_FILLER = {"basic_syn": "I", "abstract_syn": "IG", "basic_sem": "nil", "abstract_sem": "misc", "phrase_start": True}


@cache
def taught(code: str, name: str, root: Path, split: str) -> list[Example]:
    if split != "train":
        return []
    if not (path := root / f"taught/{name}.npz").exists():
        _teach(root, code)
    examples = _turns(root, name, PUPILS[code][name])
    with np.load(path) as file:
        beliefs = dict(file)
    guesses = {s: [labels[i] for i in beliefs[s].argmax(1).tolist()] for s, labels in CATEGORIES.items()}
    start = 0
    for example in examples:
        words = slice(start, start := start + len(example))
        if "broken" in example.labels:
            example.labels["disfluency"] = repairs(example, beliefs["disfluency"][words].tolist())
        marks = example.column("disfluency")
        for signal, column in guesses.items():
            # ATIS was converted from another scheme, and disagrees with the other treebanks.
            known = example.column(signal) if name != "atis" else [UNKNOWN] * len(example)
            example.labels[signal] = [
                _FILLER[signal] if mark == "filler" else guess if label == UNKNOWN else label
                for mark, label, guess in zip(marks, known, column[words], strict=True)
            ]
    return examples


for _code, _pupils in PUPILS.items():
    for _name in _pupils:
        corpus(f"taught-{_name}")(partial(taught, _code, _name))


def _turns(root: Path, name: str, stride: int) -> list[Example]:
    # Turns are taken in pairs, so that both parties of a dialogue are heard.
    return [e for i, e in enumerate(CORPORA[name](root, "train")) if i // 2 % stride == 0]


def _teach(root: Path, code: str) -> None:
    with needs_extra("teacher"):
        from screen_modules.corpora.teacher import Teacher
    rng = random.Random(0)
    lessons: list[Example] = []
    for name, times in LESSONS[code].items():
        examples = [without_doubtful_labels(example) for example in CORPORA[name](root, "train")]
        lessons += examples * int(times) + rng.sample(examples, int(len(examples) * (times % 1)))
    teacher = Teacher(language(code).lists["encoder"])
    for done in islice(teacher.fit([_perhaps_bare(example, rng) for example in lessons]), 0, None, 100):
        log.info("teacher: %.0f%% of its lessons", 100 * done)
    (root / "taught").mkdir(exist_ok=True)
    for name, stride in PUPILS[code].items():
        log.info("teacher: labelling %s", name)
        with writing(root / f"taught/{name}.npz") as file:
            np.savez(file, allow_pickle=False, **teacher.beliefs(_turns(root, name, stride)))


def _perhaps_bare(example: Example, rng: random.Random) -> Example:
    """Some of the corpora to be labelled have no punctuation."""
    if "broken" in example.labels or rng.random() > 0.3:
        return example
    return Example([parse(word).norm for word in example.words], example.labels)
