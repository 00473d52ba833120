"""The verdict on each word, from the rules' marks and the networks' scores.

The window is spelled with a letter for each word, and patterns over those letters decide:

    R  plainly repaired     m  a marker or editing term    f  a filler           -  a broken-off word
    Q  probably repaired    E  an editing term, no marker  /  a pause mark       $  the end of the turn
    r  perhaps repaired     e  perhaps an editing term     !  a protected word   .  any other word
    #  a repaired figure
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from pydantic import Field

from screen import Settings, Signal, Step, register
from screen.signals import Array, State, slide
from screen_modules.correction import interjection
from screen_modules.correction.word_kind import KINDS
from screen_modules.inventories import DISFLUENCIES

# A repair is marked only once a word of its correction has been heard.
_REPAIR = re.compile(rb"(?P<reparandum>[RQr#!-](?:[f/]*+[RQr#!-])*+)(?P<cue>[Eemf/]*+)(?P<correction>[^$])?")
_HALF, _THREE, _TWELVE = np.array(0.5, np.float32), np.array(3), np.array(12)


def _table(default: str | None, **more: str) -> bytes:
    labels = {"f": "filler", "/": "pause", "-": "reparandum", **more}
    return bytes(DISFLUENCIES.index(labels.get(chr(letter), default)) for letter in range(256))


_OUTSIDE, _REFUSED, _REPARANDUM, _CUE = _table(None, m="marker"), _table(None), _table("reparandum"), _table("cue")


def spell(protected: bool, kind: str, hesitation: str | None, doubt: int, edit: int) -> str:
    """A word's letter. `doubt` and `edit` count the thresholds that it passes, as repaired and as an editing term."""
    if kind == "end":
        return "$"
    if protected:
        return "!" if doubt or edit else "."
    if kind == "mark" or hesitation:
        return "/" if kind == "mark" else "f" if hesitation == "filler" else "-"
    figure = kind in ("figure", "tail")
    if doubt > edit or doubt > 1:
        return "#" if figure and doubt > 1 else ".rQR"[doubt]
    return ".em"[edit] if not figure and kind != "negation" else ".eE"[edit]


@lru_cache(maxsize=1 << 15)
def decide(letters: bytes) -> bytes:
    """The label of each word. A repair and its cue go together, or both stay.

    Two bytes come before the window: whether the turn has punctuation, and a letter for what has left the window.
    Before the labels comes that letter for the next step.
    """
    prose, letters = letters[0], letters[1:]
    labels = bytearray(letters.translate(_OUTSIDE))
    labels[0] = ord(".")
    for repair in _REPAIR.finditer(letters):
        reparandum, cue, correction = repair.groups()
        start, stop = repair.start(), repair.end("cue")
        # "Five five five" is meant, unless the speaker says that it was not.
        cued = bool(cue.strip(b"ef/"))
        sure = b"R" in reparandum or (b"Q" in reparandum and (cued or not prose)) or (b"#" in reparandum and cued)
        if sure and correction and b"!" not in reparandum:
            labels[start:stop] = reparandum.translate(_REPARANDUM) + cue.translate(_CUE)
            carried = b"R"
        else:
            labels[start:stop] = letters[start:stop].translate(_REFUSED)
            carried = b"!" if b"!" in reparandum else b"."
        if start <= 1:
            labels[:1] = carried if stop > 1 else b"."
    return bytes(labels)


class CorrectionSettings(Settings):
    sure: float = Field(0.5, gt=0, lt=1)
    """A repair needs one word that is at least this likely to be repaired."""
    sure_in_prose: float = Field(0.75, gt=0, lt=1)
    """Without a cue, in a turn with punctuation, it needs this much: such text is often written, and fluent."""
    perhaps: float = Field(0.35, gt=0, lt=1)
    """It then takes in the neighbours that are this likely."""
    edit: float = Field(0.5, gt=0, lt=1)
    cue: float = Field(0.2, gt=0, lt=1)
    """After a reparandum, a word that is this likely to be an editing term is its cue."""


@register("correction")
class Correction(Step):
    """Labels each word as fluent, filler, pause, reparandum, cue or marker."""

    Settings = CorrectionSettings
    reads = {
        **dict.fromkeys(("word_error_scores", "phrase_error_scores", "edit_term_scores"), "vector"),
        **dict.fromkeys(("word_kind", "punctuated", "interjection", "protected"), "label"),
    }
    writes = {"disfluency": Signal("label", DISFLUENCIES)}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        windows = {signal.window for signal in inputs.values() if signal.kind == "vector"}
        if len(windows) > 1 or min(windows) < 2:
            raise ValueError(f"its three scores need the same window of 2 or more, but have {sorted(windows)}")
        (self._window,) = windows
        self.writes = {"disfluency": Signal("label", DISFLUENCIES, window=self._window)}
        self._text, settings = np.dtype(f"S{self._window + 2}"), self.settings
        # On the scales that `step` has at hand: the sum of two values of tanh, and log-odds.
        self._doubts = np.sort(np.array([settings.perhaps, settings.sure, settings.sure_in_prose], np.float32)) * 2 - 2
        self._edits = np.array(sorted(np.log(p / (1 - p)) for p in (settings.cue, settings.edit)), np.float32)
        cases = product((False, True), KINDS, interjection.LABELS, range(4), range(3))
        self._letters = np.frombuffer("".join(spell(*case) for case in cases).encode(), np.uint8)
        self._kinds = np.arange(2 * len(KINDS)).reshape(2, -1) * 36

    def start(self) -> State:
        blank = np.zeros((1, self._window), np.intp)
        return (
            blank + self._kinds[0, KINDS.index("end")],
            blank,
            np.array([[ord(".")]], np.uint8),
            np.zeros((1, 1), np.uint8),
        )

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        word_error, phrase_error, edit_term, kind, punctuated, hesitation, protected = inputs
        kinds, hesitations = slide(state[0], self._kinds[protected, kind]), slide(state[1], hesitation * _TWELVE)
        prose = state[3] | punctuated
        doubt = self._doubts.searchsorted(np.tanh(word_error * _HALF) + np.tanh(phrase_error * _HALF)) * _THREE
        letters = self._letters.take(kinds + hesitations + doubt + self._edits.searchsorted(edit_term))
        rows = np.concatenate((prose, state[2], letters), 1).view(self._text).ravel().tolist()
        decided = np.frombuffer(b"".join(map(decide, rows)), np.uint8).reshape(len(rows), -1)
        return (kinds, hesitations, decided[:, :1], prose), (decided[:, 1:],)
