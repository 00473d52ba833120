"""The four stories of Small's paper."""

from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from screen.registry import corpus
from screen.training.example import UNKNOWN, Example

STORIES = (
    "man fights . he takes out assailant .",
    "woman cleans . she takes out garbage .",
    "man loves . he takes out licence .",
    "woman eats . she takes out supper .",
)


@corpus("take-out-stories")
def stories(root: Path, split: str) -> Iterator[Example]:
    """Two stories at a time, with full stops as words and without, so that any story can follow any other."""
    for pair in permutations(STORIES, 2):
        words = " ".join(pair).split()
        following = [UNKNOWN if word in ("man", "woman") else word for word in words[1:]] + [UNKNOWN]
        example = Example(
            words,
            {"next_word": [UNKNOWN if w in ("man", "woman") else f for w, f in zip(words, following, strict=True)]},
        )
        yield example
        yield example.take([i for i, word in enumerate(words) if word != "."])
