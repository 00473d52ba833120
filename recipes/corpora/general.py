"""Unlabelled speech of many kinds, on which fine-tuning keeps a pipeline as it was. It ships with the package."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from screen.core.example import Example
from screen.registry import CORPORA, corpus
from screen_recipes.languages.language import codes, language

_COMMON = 150  # how many of the commonest words make up most of a conversation


def general(code: str, root: Path, split: str) -> Iterator[Example]:
    """The model-written lines, which are mostly dictation, and as many turns of mock conversation made from them."""
    said = [example.words for example in CORPORA[f"written-{code}"](root, split)]
    talk = _Talk(code, said)
    for i, words in enumerate(said):
        yield Example(words, after=" ".join(said[i - 1]) if i % 3 == 0 else "")
        yield Example(talk.turn())


class _Talk:
    """Clauses of everyday words, run together, with the markers, repeats and restarts of unplanned speech."""

    def __init__(self, code: str, said: list[list[str]]) -> None:
        self.random, written = Random(0), language(code)
        self.asides = [*written.lists.get("markers", []), *written.words("fillers")[:2] * 3]
        plain = [[word.strip(",.?!:;—…").lower() or word for word in words] for words in said]
        self.common = {word for word, _ in Counter(word for words in plain for word in words).most_common(_COMMON)}
        openings = (words[:size] for words in plain for size in range(3, min(len(words), 12) + 1))
        self.clauses = [words for words in openings if sum(word not in self.common for word in words) <= len(words) / 4]

    def turn(self) -> list[str]:
        random, spoken = self.random, []
        for words in random.choices(self.clauses, k=random.choice((1, 2, 3, 4))):
            for i, word in enumerate(words):
                if random.random() < (0.3 if not i else 0.08 if word in self.common else 0.02):
                    repeat, other = words[i : i + random.choice((1, 1, 1, 2, 2, 3, 4))], random.choice(self.clauses)
                    spoken += random.choice((repeat, repeat, repeat, [*repeat, other[-1]], other[: len(repeat)]))
                if random.random() < (0.35 if not i else 0.06):
                    spoken += random.choice(self.asides).split()
                spoken.append(word)
        return spoken


for _code in codes():
    corpus(f"general-{_code}")(partial(general, _code))
