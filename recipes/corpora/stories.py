"""The four stories of Small's paper."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from screen.core.example import UNKNOWN, Example
from screen.registry import corpus

STORIES = (
    "man fights . he takes out assailant .",
    "woman cleans . she takes out garbage .",
    "man loves . he takes out licence .",
    "woman eats . she takes out supper .",
)


@corpus("take-out-stories")
def stories(root: Path, split: str) -> Iterator[Example]:
    """Each story alone and all four in a row, with full stops as words and without."""
    for words in map(str.split, (*STORIES, " ".join(STORIES))):
        following = [UNKNOWN if {"man", "woman"} & set(pair) else pair[1] for pair in pairwise(words)]
        example = Example(words, {"next_word": [*following, UNKNOWN]})
        yield example
        yield example.take([i for i, word in enumerate(words) if word != "."])
