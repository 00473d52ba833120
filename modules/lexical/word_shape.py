"""What can be read off a word without knowing it."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from screen import Lookup, Signal, register
from screen.core.signals import Array
from screen.core.text import END, Form

FULL_STOP, QUESTION_MARK = 7, 8  # columns of `shape`


@register("word-shape")
class WordShape(Lookup):
    """Capitals and punctuation as hints, and keys by which words and their first letters are compared."""

    writes = {"shape": Signal("vector", width=12), "word_key": Signal("key"), "spelling_key": Signal("key", width=3)}

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        shapes = [(*_letters(form), *_punctuation(form.after)) for form in forms]
        keys = np.array([_keys(form.norm) for form in forms], np.uint32)
        return np.array(shapes, np.float32), keys[:, :1].copy(), keys


def _keys(norm: str) -> list[int]:
    """Of the word, and of its first two and three letters. 0 is what comparators hold before the first word."""
    host = norm.partition("'")[0]
    return [crc32(text.encode(errors="replace")) or 1 for text in (norm, host[:2], host[:3])]


def _letters(form: Form) -> tuple[bool, ...]:
    """A word in capitals counts as one in lower case, since some recognisers write nothing else."""
    core = form.core.lower() if form.core.isupper() else form.core
    capital, inner = core[:1].isupper() and not core.startswith(("I'", "I’")), core[1:] != core[1:].lower()
    return form is END, capital, inner, core[:1].isdigit(), len(core) == 1, "'" in form.norm


@lru_cache(maxsize=256)
def _punctuation(after: str) -> tuple[bool, ...]:
    trails = any(mark in after for mark in ("..", "…", "--", "—", "–"))
    return (
        "," in after,
        not trails and ("." in after or "!" in after),
        "?" in after,
        trails,
        after == "-",
        ":" in after or ";" in after,
    )
