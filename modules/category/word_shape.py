"""What can be read off a word without knowing it."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from screen import Lookup, Signal, register
from screen.signals import Array
from screen.text import END, Form


@register("word-shape")
class WordShape(Lookup):
    """Capitals and punctuation as hints, and keys by which words and their first letters are compared."""

    writes = {"shape": Signal("vector", width=12), "word_key": Signal("key"), "spelling_key": Signal("key", width=2)}

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        shapes = [(*_letters(form), *_punctuation(form.after)) for form in forms]
        keys = np.array([(_key(form.norm), _key(form.norm[:2])) for form in forms], np.uint32)
        return np.array(shapes, np.float32), keys[:, :1].copy(), keys


def _key(text: str) -> int:
    return crc32(text.encode(errors="replace")) or 1  # 0 is what comparators hold before the first word


def _letters(form: Form) -> tuple[bool, ...]:
    core = form.core
    capitals = core[:1].isupper() and form.norm.partition("'")[0] != "i"
    return form is END, capitals, capitals and core[1:2].isupper(), core[:1].isdigit(), len(core) == 1, "'" in form.norm


@lru_cache(maxsize=256)
def _punctuation(after: str) -> tuple[bool, ...]:
    trails = any(mark in after for mark in ("..", "…", "--", "—", "–"))
    return "," in after, not trails and ("." in after or "!" in after), "?" in after, trails, after == "-", ":" in after or ";" in after
