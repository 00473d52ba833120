"""What in a word's spelling or punctuation makes its neighbourhood worth a second look."""

from collections.abc import Sequence

import numpy as np

from screen import Lookup, Settings, Signal, register
from screen.core.signals import FLAG, Array
from screen.core.text import Form
from screen_modules.word_lists import Words

DOUBTS = (None, "rule", "reading")
"""What a doubt calls for: nothing, the rules alone, or the second reader too."""
_BREAKS = ("--", "..", "…", "—", "–")


class SuspectSettings(Settings):
    cues: Words = frozenset()
    """Words that may announce a correction."""


@register("suspect")
class Suspect(Lookup):
    """Whether a word may be a cue, the end of a false start or a stutter, and whether it ends a sentence."""

    Settings = SuspectSettings
    writes = {"suspect": Signal("label", DOUBTS), "sentence_end": FLAG}

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        doubts = np.array([[DOUBTS.index(self._doubt(form))] for form in forms], np.uint8)
        return doubts, np.array([[form.ends_sentence] for form in forms], np.uint8)

    def _doubt(self, form: Form) -> str | None:
        stutters = form.norm.partition("-")[2][:1] == form.norm[:1]
        word = form.norm.rpartition("-")[2] if stutters else form.norm
        if form.after.startswith(_BREAKS) or word in self.settings.cues:
            return "reading"
        return "rule" if stutters else None
