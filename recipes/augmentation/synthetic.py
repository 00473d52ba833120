"""Training corpora that are made, not recorded. No reported figure is measured on them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from screen.core.example import Example
from screen.core.text import parse
from screen.registry import CORPORA, corpus
from screen_recipes.augmentation.hearing import Hearing
from screen_recipes.augmentation.synthesis import Synthesiser
from screen_recipes.languages.language import codes, fill, language


def fluent(code: str, root: Path, split: str) -> Iterator[Example]:
    """The sentences of the language's written corpora, labelled as free of repairs."""
    fillers = language(code).fillers
    for name, most in language(code).lists["fluent"].items():
        turns = list(CORPORA[name](root, split))
        sentences = [sentence for turn in turns for sentence in turn.utterances()]
        for sentence in Random(0).sample(sentences, min(most, len(sentences))):
            sentence = sentence.take([i for i, mark in enumerate(sentence.column("disfluency")) if mark in (None, "_")])
            if len(sentence) > 1 and fillers.isdisjoint(parse(word).norm for word in sentence.words):
                ends = [False] * (len(sentence) - 1) + [True]
                marks = language(code).with_markers(sentence.words, [None] * len(ends))
                yield replace(sentence, labels=sentence.labels | {"disfluency": marks, "utterance_end": ends})


def synthetic(code: str, root: Path, split: str) -> Iterator[Example]:
    """Those sentences with repairs and their look-alikes put in. They serve training only."""
    if split != "train":
        return
    if sentences := [sentence for sentence in CORPORA[f"fluent-{code}"](root, split) if len(sentence) < 22]:
        synthesiser = Synthesiser(sentences, language(code))
        yield from (synthesiser.example() for _ in range(220_000))


def varied(code: str, root: Path, split: str) -> Iterator[Example]:
    """Each written line several times, said in other ways."""
    lines = list(CORPORA[f"written-{code}"](root, split))
    return islice(Hearing(language(code), Random(0), bare=0).turns(lines, transcribed=False), 8 * len(lines))


def exchanges(code: str, root: Path, split: str) -> Iterator[Example]:
    """Model-written patterns of task talk: what an agent says, the answer, and the answer's act."""
    random, written = Random(0), language(code)
    for _ in range(60_000 * (split == "train")):
        (pattern,) = random.choices(written.lists["exchanges"], [each["share"] for each in written.lists["exchanges"]])
        after, said = (fill(random.choice(pattern[part]), written, random) for part in ("after", "say"))
        words = (said[0].upper() + said[1:] + "." * said[-1].isalnum()).split()
        ends = [False] * (len(words) - 1) + [True]
        if words[0].endswith(",") and pattern["act"] in ("accept", "reject") and random.random() < 0.3:
            words[:2], ends[0] = [words[0][:-1] + ".", words[1].title()], True  # "No. That is too early."
        labels = {"act": [pattern["act"]] * len(words), "utterance_end": ends}
        yield Example(words, labels, after=after)


for _code in codes():
    for _maker in (fluent, synthetic, varied, exchanges):
        corpus(f"{_maker.__name__}-{_code}")(partial(_maker, _code))
