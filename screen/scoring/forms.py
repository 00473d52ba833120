"""Labelled speech without what many recognisers leave out."""

from dataclasses import replace
from functools import lru_cache

from screen.core.conventions import DISFLUENCY
from screen.core.example import Example
from screen.core.text import parse


@lru_cache(maxsize=1 << 17)
def _bare_word(word: str) -> str:
    form = parse(word)
    return form.norm + "-" * (form.after == "-") or word


def bare(example: Example) -> Example:
    """Lower case and no punctuation, as live recognisers give it."""
    return replace(example, words=list(map(_bare_word, example.words)))


def without_fragments(example: Example) -> Example:
    return _where(example, [not word.endswith("-") for word in example.words])


def without_fillers(example: Example) -> Example:
    return _where(example, [mark != "filler" for mark in example.column(DISFLUENCY)])


def _where(example: Example, kept: list[bool]) -> Example:
    return example if all(kept) else example.take([i for i, keep in enumerate(kept) if keep])
