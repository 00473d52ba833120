"""The few kinds of word that correction's rules tell apart. A pipeline lists its language's words for each."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

from screen import Lookup, Settings, Signal, register
from screen.core.signals import FLAG, Array
from screen.core.text import END, Form

Listed = Literal["hesitation", "doubtful", "tail", "figure", "determiner", "conjunction", "negation"]
KINDS = ("word", "end", "mark", "fragment", *get_args(Listed))
_SOUNDS = ("hesitation", "doubtful")
_MARKS = frozenset(",.?!;:")
_DRAWN_OUT, _DOUBLED, _HUMMED = re.compile(r"(.)\1{2,}"), re.compile(r"(.)\1+"), re.compile("hh|mm")
_LONGEST_FRAGMENT = 4  # after a longer word, a hyphen may be a dash, and the networks decide
SILENCES = {"sil", "silence", "pause", "sp", "noise", "breath", "cough", "laugh", "laughter", "blank_audio"}


class WordKindSettings(Settings):
    words: dict[Listed, str] = {}
    """For each kind, its words between spaces."""


@register("word-kind")
class WordKind(Lookup):
    """Whether a word is a hesitation, may be one, is a pause mark, is broken off, is a figure, and so on."""

    Settings = WordKindSettings
    writes = {"word_kind": Signal("label", KINDS), "punctuated": FLAG}

    def __init__(self, settings: WordKindSettings) -> None:
        super().__init__(settings)
        self._listed = {word: kind for kind, words in settings.words.items() for word in words.split()}
        self._letters = frozenset("".join(word for word, kind in self._listed.items() if kind in _SOUNDS))

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        kinds = np.array([[KINDS.index(self._kind(form))] for form in forms])
        return kinds, np.array([[not _MARKS.isdisjoint(form.after)] for form in forms], np.uint8)

    def _kind(self, form: Form) -> str:
        if form is END:
            return "end"
        if form.core.startswith(("<", "[")):
            inside = form.norm[1:-1]
            return "mark" if inside in SILENCES else "hesitation" if self._sound(inside, True) else "word"
        if form.before == "%" and form.norm == "hesitation":  # NIST's notation
            return "hesitation"
        set_off = form.after.startswith((",", "..", "…"))
        if sound := self._sound(form.norm, set_off):
            quoted = form.before[-1:] in ('"', "“", "'", "‘", "„") and any(quote in form.after for quote in "\"”“'’")
            attached = form.before[-1:].strip("\"“'‘„([") or form.after[:1].strip(".,;:?!…—–-\"”“'’)]")
            named = form.core != form.norm and (form.core.isupper() or not set_off)
            return "word" if quoted or attached or (sound == "doubtful" and named) else sound
        kind: str = self._listed.get(form.norm, "word")
        if form.core[:1].isdigit():
            return "figure"
        if (
            form.after == "-"
            and form.core.isalpha()
            and len(form.core) <= _LONGEST_FRAGMENT
            and not form.core[1:].isupper()
        ):
            return "fragment"
        return (
            "figure" if len(form.core) == 1 and (kind == "word" or form.core.isupper()) and form.norm != "i" else kind
        )

    def _sound(self, word: str, set_off: bool) -> str | None:
        """The kind of a hesitation in any spelling. Unless it is set off, a doubled letter may make a word: "err"."""
        if word not in self._listed and "-" in word:
            return "hesitation" if all(self._sound(part, True) == "hesitation" for part in word.split("-")) else None
        if not self._letters.issuperset(word):
            return None
        spellings = [word, _DRAWN_OUT.sub(r"\1\1", word)]
        if set_off or spellings[1] != word or _HUMMED.search(word):
            spellings.append(_DOUBLED.sub(r"\1", word))
        kind = next(filter(None, map(self._listed.get, spellings)), None)
        return kind if kind in _SOUNDS else None
