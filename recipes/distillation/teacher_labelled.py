"""Corpora whose missing labels a teacher has filled in. Its beliefs are kept in `teacher-labels/` beside them."""

import logging
import random
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from screen.config.spec import built_in
from screen.core.conventions import DISFLUENCIES, DISFLUENCY
from screen.core.errors import MissingExtra, ScreenError, needs_extra
from screen.core.example import UNKNOWN, Example
from screen.core.files import writing
from screen.core.signals import Array
from screen.core.text import parse
from screen.registry import CORPORA, corpus
from screen.results.table import Table
from screen.runtime.pipeline import load
from screen_modules.inventories import ABSTRACT_SEM, BASIC_SEM, BASIC_SYN, CATEGORIES
from screen_recipes.augmentation.tokens import FILLER
from screen_recipes.distillation.repairs import MARKS, repairs, without_doubtful_labels
from screen_recipes.languages.language import codes, language

log = logging.getLogger("screen")


@cache
def teacher_labelled(code: str, name: str, root: Path, split: str) -> list[Example]:
    if split != "train":
        return list(CORPORA[name](root, split))  # a model's labels are no measure
    if not (examples := _turns(root, name, language(code).lists["pupils"][name])):
        return []
    beliefs = _beliefs(root, code, name, examples)
    if name in language(code).lists["lessons"] and "slot" in examples[0].labels:
        _trust_slots(examples, beliefs, code)
    guesses = {s: [labels[i] for i in beliefs[s].argmax(1).tolist()] for s, labels in CATEGORIES.items()}
    start = 0
    for example in examples:
        words = slice(start, start := start + len(example))
        if "broken" in example.labels:
            repairs(example, beliefs["disfluency"][words].tolist())
        marks = example.column("disfluency")
        for signal, column in guesses.items():
            # ATIS was converted from another scheme, and disagrees with the other treebanks.
            known = example.column(signal) if name != "atis" else [UNKNOWN] * len(example)
            example.labels[signal] = [
                FILLER[signal] if mark == "filler" else guess if label == UNKNOWN else label
                for mark, label, guess in zip(marks, known, column[words], strict=True)
            ]
    return examples


def _beliefs(root: Path, code: str, name: str, examples: list[Example]) -> dict[str, Array]:
    """For each signal, every word's probability of each label."""
    if not (path := root / f"teacher-labels/{name}.npz").exists():
        try:
            _teach(root, code)
        except MissingExtra:
            if code not in built_in():
                raise
            log.warning("Without the 'teacher' extra, the pipeline %r labels %s in the teacher's place.", code, name)
            return _pipeline_beliefs(code, examples)
    with np.load(path) as file:
        beliefs = dict(file)
    if len(beliefs[DISFLUENCY]) != sum(map(len, examples)):
        raise ScreenError(f"{path} was made from another version of the corpus. Remove it, and it is made again.")
    return beliefs


def _pipeline_beliefs(code: str, examples: list[Example]) -> dict[str, Array]:
    table = Table(load(code), [example.turn() for example in examples])
    scores, is_word = {signal: f"{signal}_scores" for signal in CATEGORIES}, table.ids != 0
    table.fill([*scores.values(), DISFLUENCY])
    beliefs = {}
    for signal, name in scores.items():
        logits = table.column(name)[is_word]
        odds = np.exp(np.pad(logits, ((0, 0), (len(CATEGORIES[signal]) - logits.shape[1], 0))).clip(-30, 30))
        beliefs[signal] = odds / odds.sum(1, keepdims=True)  # a flag has one logit, against 0 for false
    marks = np.array(DISFLUENCIES)[table.first_pass(DISFLUENCY)[is_word, None]]  # the first pass is enough, and quick
    return beliefs | {DISFLUENCY: (marks == np.array(MARKS)).astype(np.float32)}


def _trust_slots(examples: list[Example], beliefs: dict[str, Array], code: str) -> None:
    """Slots label only times, places and people, so a teacher that learned from them sees those everywhere."""
    listed, start = language(code).senses["words"], 0
    times = [i for i, role in enumerate(ABSTRACT_SEM) if role.startswith("time")]
    for example in examples:
        opens_time = False
        for i in reversed(range(len(example))):
            small = BASIC_SYN[beliefs["basic_syn"][start + i].argmax()] in ("R", "D")
            opens_time = example.labels["abstract_sem"][i] != UNKNOWN or (opens_time and small)
            beliefs["abstract_sem"][start + i, times] -= not opens_time
            possible = listed.get(parse(example.words[i]).norm), "time" * opens_time
            denied = [BASIC_SEM.index(sense) for sense in ("time", "location", "animate") if sense not in possible]
            beliefs["basic_sem"][start + i, denied] = -1
        start += len(example)


for _code in codes():
    for _name in language(_code).lists["pupils"]:
        for _prefix in ("teacher-labelled", "taught"):  # the second is in recipes that users have stored
            corpus(f"{_prefix}-{_name}")(partial(teacher_labelled, _code, _name))


def _turns(root: Path, name: str, stride: int) -> list[Example]:
    # Turns are taken in pairs, so that both parties of a dialogue are heard.
    return [e for i, e in enumerate(CORPORA[name](root, "train")) if i // 2 % stride == 0]


def _teach(root: Path, code: str) -> None:
    with needs_extra("teacher"):
        from screen_recipes.distillation.teacher import Teacher
    rng = random.Random(0)
    lessons: list[Example] = []
    for name, times in language(code).lists["lessons"].items():
        examples = [without_doubtful_labels(example) for example in CORPORA[name](root, "train")]
        lessons += examples * int(times) + rng.sample(examples, int(len(examples) * (times % 1)))
    teacher = Teacher(language(code).lists["encoder"], language(code).lists["layers"])
    for done in islice(teacher.fit([_perhaps_bare(example, rng) for example in lessons]), 0, None, 100):
        log.info("teacher: %.0f%% of its lessons", 100 * done)
    (root / "teacher-labels").mkdir(exist_ok=True)
    for name, stride in language(code).lists["pupils"].items():
        log.info("teacher: labelling %s", name)
        with writing(root / f"teacher-labels/{name}.npz") as file:
            np.savez(file, allow_pickle=False, **teacher.beliefs(_turns(root, name, stride)))


def _perhaps_bare(example: Example, rng: random.Random) -> Example:
    """Some of the corpora to be labelled have no punctuation."""
    if "broken" in example.labels or rng.random() > 0.3:
        return example
    return Example([parse(word).norm for word in example.words], example.labels)
