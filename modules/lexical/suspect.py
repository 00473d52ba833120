"""What in a word's spelling or punctuation makes its neighbourhood worth a second look."""

from collections.abc import Sequence

import numpy as np

from screen import Lookup, Settings, Signal, register
from screen.core.signals import FLAG, Array
from screen.core.text import Form

DOUBTS = (None, "rule", "reading")
"""What a doubt calls for: nothing, the rules alone, or the second reader too."""
_BREAKS = ("--", "..", "…", "—", "–")


class SuspectSettings(Settings):
    cues: str = ""
    """Words that may announce a correction, between spaces."""


@register("suspect")
class Suspect(Lookup):
    """Whether a word may be a cue, the end of a false start or a stutter, and whether it ends a sentence."""

    Settings = SuspectSettings
    writes = {"suspect": Signal("label", DOUBTS), "sentence_end": FLAG}

    def __init__(self, settings: SuspectSettings) -> None:
        super().__init__(settings)
        self._cues = frozenset(settings.cues.split())

    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        doubts = np.array([[DOUBTS.index(self._doubt(form))] for form in forms], np.uint8)
        return doubts, np.array([[form.ends_sentence] for form in forms], np.uint8)

    def _doubt(self, form: Form) -> str | None:
        if form.after.startswith(_BREAKS) or form.norm in self._cues:
            return "reading"
        return "rule" if form.norm.partition("-")[2][:1] == form.norm[:1] else None
