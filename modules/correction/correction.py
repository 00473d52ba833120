"""The verdict on each word, from the rules' marks and the networks' scores.

The window is spelled with a letter for each word, and patterns over those letters decide:

    R  surely repaired      m  a marker or editing term    f  a filler           -  a broken-off word
    Q  probably, in prose   E  an editing term, no marker  /  a pause mark       $  the end of the turn
    r  perhaps repaired     e  perhaps an editing term     !  a protected word   .  any other word
    #  a repaired figure or negation
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from pydantic import Field

from screen import Settings, Signal, Step, register
from screen.core.conventions import DISFLUENCIES
from screen.core.signals import Array, State, slide
from screen_modules.correction import interjection
from screen_modules.lexical.word_kind import KINDS

_DOUBTED = re.compile(rb"([RQr#!-][RQr#!\-Eemf/]*+[^$]?)")
_REPAIR = re.compile(rb"([RQr#!-](?:[f/]*+[RQr#!-])*+)([Eemf/]*+)(?=([^$])|)")

# Verdicts are letters too. F and P are the fillers and pauses inside a repair, and K is a word kept by protection.
_REPARANDUM, _CUE = bytes.maketrans(b"RQr#-f/", b"XXXXXFP"), bytes.maketrans(b"Eemf/", b"CCCFP")
_REFUSED, _PROTECTED = bytes.maketrans(b"m", b"."), bytes.maketrans(b"RQr#!Eem", b"KKKKKKKK")
_VERDICTS = {"fF": "filler", "/P": "pause", "X-": "reparandum", "C": "cue", "m": "marker"}
_LABELS = np.zeros(256, np.uint8)
_CARRIED = np.full((256, 2), list(b"$."), np.uint8)  # what stands before the next window, by the word that leaves
for _letters, _label in _VERDICTS.items():
    _LABELS[list(_letters.encode())] = DISFLUENCIES.index(_label)
_CARRIED[list(b"XCFP"), 1], _CARRIED[ord("K"), 1] = ord("R"), ord("!")
_HALF = np.array(0.5, np.float32)


def spell(kind: str, protected: bool, hesitation: str | None, prose: bool, doubt: int, edit: int) -> str:
    """A word's letter. `doubt` and `edit` count the thresholds that it passes, as repaired and as an editing term."""
    if kind == "end":
        return "$"
    if protected:
        return "!" if doubt or edit else "."
    if kind == "mark" or hesitation:
        return "/" if kind == "mark" else "f" if hesitation == "filler" else "-"
    delicate = kind in ("figure", "tail", "negation")
    if doubt > edit or doubt > 1:
        return "#" if delicate and doubt > 1 else (".rQR" if prose else ".rRR")[doubt]
    return (".eE" if delicate else ".em")[edit]


def decide(letters: bytes) -> bytes:
    """The verdict on each word. Few stretches are in doubt and they recur, so each is judged once."""
    parts = _DOUBTED.split(letters)
    parts[1::2] = map(_judge_stretch, parts[1::2])
    return b"".join(parts)


@lru_cache(maxsize=1 << 14)
def _judge_stretch(letters: bytes) -> bytes:
    return _REPAIR.sub(_judge_repair, letters)


def _judge_repair(repair: re.Match[bytes]) -> bytes:
    """A repair and its cue go together or both stay, and only once a word of the correction has been heard."""
    reparandum, cue, correction = repair.groups()
    if b"!" in reparandum:
        return repair[0].translate(_PROTECTED)
    # "Five five" and "not not" are meant, unless the speaker says otherwise.
    sure = b"R" in reparandum or (cue.strip(b"ef/") and reparandum.strip(b"r-f/"))
    if sure and correction:
        return reparandum.translate(_REPARANDUM) + cue.translate(_CUE)
    return repair[0].translate(_REFUSED)


class CorrectionSettings(Settings):
    sure: float = Field(0.5, gt=0, lt=1)
    """A repair needs one word that is at least this likely to be repaired."""
    sure_in_prose: float = Field(0.9, gt=0, lt=1)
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
        **dict.fromkeys(("word_scores", "phrase_scores", "edit_term_scores"), "vector"),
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
        settings = self.settings
        # On the scales that `step` has at hand: the sum of two values of tanh, and log-odds.
        self._doubts = np.sort(np.array([settings.perhaps, settings.sure, settings.sure_in_prose], np.float32)) * 2 - 2
        self._edits = np.array(sorted(np.log(p / (1 - p)) for p in (settings.cue, settings.edit)), np.float32)
        # A word's letter is looked up at the sum of an offset for each of the arguments of `spell`.
        cases = KINDS, (False, True), interjection.LABELS, (False, True), range(4), range(3)
        letters = np.array([ord(spell(*case)) for case in product(*cases)], np.uint8).reshape(*map(len, cases))
        self._letters, self._offsets = (
            letters.ravel(),
            [np.arange(len(c)) * n for c, n in zip(cases, letters.strides, strict=True)],
        )

    def start(self) -> State:
        before = np.full((1, self._window), self._offsets[0][KINDS.index("end")])
        return before, before[:, :1], np.zeros((1, 1), np.intp), _CARRIED[:1]

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        word_error, phrase_error, edit_term, kind, punctuated, hesitation, protected = inputs
        (words, previous, prose, carried), (kinds, guards, hesitations, proses, doubts, _) = state, self._offsets
        word = kinds.take(kind) + guards.take(protected)
        words = slide(words, np.concatenate((previous, word), 1) + hesitations.take(hesitation))
        prose = prose | proses.take(punctuated)
        doubt = doubts.take(self._doubts.searchsorted(np.tanh(word_error * _HALF) + np.tanh(phrase_error * _HALF)))
        letters = self._letters.take(words + prose + doubt + self._edits.searchsorted(edit_term))
        rows = np.concatenate((carried, letters), 1)
        verdicts = np.frombuffer(decide(rows.tobytes()), np.uint8).reshape(rows.shape)[:, 2:]
        return (words, word, prose, _CARRIED.take(verdicts[:, 0], 0)), (_LABELS.take(verdicts),)
