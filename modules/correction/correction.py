"""The first verdict on each word, from the rules' marks and the networks' scores.

What the rules know of a word is one of a few values, so a window is a row of bytes. The rules themselves run only on
the short runs that hold a suspicion, and each such run is judged once.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from pydantic import Field

from screen import Settings, Signal, Step, register
from screen.core.conventions import DISFLUENCIES, DISFLUENCY, SLIP
from screen.core.many_words import before, many_words, recur, slide
from screen.core.signals import Array, State
from screen_modules.correction import interjection
from screen_modules.correction.repair_rules import Heard, goes, is_protected, repairs
from screen_modules.lexical.word_kind import KINDS

_HALF, _ONE = np.array(0.5, np.float32), np.array(1, np.float32)
_PLAIN, _END = Heard("plain"), Heard("end")
_GONE, _GUARDED = Heard("repaired", True, True, True), Heard("repaired", protected=True)


class CorrectionSettings(Settings):
    sure: float = Field(0.5, gt=0, lt=1)
    """A repair needs one word that is at least this likely to be repaired."""
    sure_in_prose: float = Field(0.9, gt=0, lt=1)
    """Without a cue, in a turn with punctuation, it needs this much: such text is often written, and fluent."""
    sure_if_cued: float = Field(1, gt=0, le=1)
    """With a cue, in a turn without punctuation, this much is enough too."""
    perhaps: float = Field(0.35, gt=0, lt=1)
    """It then takes in the neighbours that are this likely."""
    clear: float = Field(0, ge=0, lt=1)
    """If one of those is less likely than this, the repair's extent is in doubt and it stays."""
    edit: float = Field(0.5, gt=0, lt=1)
    cue: float = Field(0.2, gt=0, lt=1)
    """After a reparandum, a word that is this likely to be an editing term is its cue."""


def hear(
    settings: CorrectionSettings,
    kind: str,
    protected: bool,
    hesitation: str | None,
    prose: bool,
    repaired: float,
    editing: float,
) -> Heard:
    if kind == "end":
        return _END
    if protected:
        return _GUARDED if repaired >= settings.perhaps or editing >= settings.cue else _PLAIN
    if kind == "mark":
        return Heard("pause")
    if hesitation:
        return Heard("filler") if hesitation == "filler" else Heard("fragment", clear=True)
    delicate, sure = kind in ("figure", "tail", "negation"), repaired >= settings.sure
    if sure or (repaired >= settings.perhaps and editing < settings.cue):
        alone = sure and not delicate and (repaired >= settings.sure_in_prose or not prose)
        sure |= repaired >= settings.sure_if_cued and not prose
        return Heard("repaired", repaired >= settings.clear, sure, alone)
    if editing >= settings.cue:
        return Heard("editing", sure=editing >= settings.edit, marker=editing >= settings.edit and not delicate)
    return _PLAIN


def judge(words: Sequence[Heard]) -> list[tuple[str | None, Heard]]:
    """Each word's disfluency, and what stands in for the words up to it once they have left the window."""
    verdicts = [(_by_itself(word), _PLAIN) for word in words]
    for repair in repairs(words):
        parts = ["reparandum"] * len(repair.reparandum) + ["cue"] * len(repair.cue)
        made, guarded = goes(repair), is_protected(repair)
        for i, part in enumerate(parts, repair.start):
            label = verdicts[i][0] if words[i].role != "editing" else None
            if made:
                verdicts[i] = label or part, _GONE
            else:
                verdicts[i] = label, _GUARDED if guarded else _PLAIN
    return verdicts


def _by_itself(word: Heard) -> str | None:
    alone = {"filler": "filler", "pause": "pause", "fragment": "reparandum"}
    return "marker" if word.marker else alone.get(word.role)


@register("correction")
class Correction(Step):
    """Labels each word as fluent, filler, pause, reparandum, cue or marker, and says how likely a slip it is."""

    Settings = CorrectionSettings
    reads = {
        **dict.fromkeys(("word_scores", "phrase_scores", "edit_term_scores"), "vector"),
        **dict.fromkeys(("word_kind", "punctuated", "interjection", "protected"), "label"),
    }
    writes = {DISFLUENCY: Signal("label", DISFLUENCIES), SLIP: Signal("vector")}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        windows = {signal.window for signal in inputs.values() if signal.kind == "vector"}
        if len(windows) > 1 or min(windows) < 2:
            raise ValueError(f"its three scores need the same window of 2 or more, but have {sorted(windows)}")
        if inputs["word_kind"].labels != KINDS or inputs["interjection"].labels != interjection.LABELS:
            raise ValueError("it reads the labels that `word-kind` and `interjection` write")
        (window,), settings = windows, self.settings
        self.writes = {DISFLUENCY: Signal("label", DISFLUENCIES, window=window), SLIP: Signal("vector", window=window)}
        sures = settings.sure, settings.sure_if_cued, settings.sure_in_prose
        repaired = sorted({settings.perhaps, settings.clear, *sures} - {0, 1})
        editing = sorted({settings.cue, settings.edit})
        self._repaired = np.array(repaired, np.float32)
        self._editing = np.array([np.log(p / (1 - p)) for p in editing], np.float32)
        # A word's code is looked up at the sum of an offset for each of the arguments of `hear`.
        cases = KINDS, (False, True), interjection.LABELS, (False, True), (0, *repaired), (0, *editing)
        heard = [hear(settings, *case) for case in product(*cases)]
        self._rules = _Rules(heard)
        codes = np.array(list(map(self._rules.codes.__getitem__, heard)), np.uint8).reshape(*map(len, cases))
        self._codes = codes.ravel()
        self._offsets = [np.arange(len(case)) * stride for case, stride in zip(cases, codes.strides, strict=True)]
        self._judged = np.array([word.role in ("plain", "repaired", "editing") for word in heard], np.float32)

    def start(self) -> State:
        words = np.full((1, self.writes[SLIP].window), self._offsets[0][KINDS.index("end")])
        return words, words[:, :1], np.zeros((1, 1), np.intp), np.zeros(words.shape, np.uint8)

    @many_words
    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        word_error, phrase_error, edit_term, kind, punctuated, hesitation, protected = inputs
        (words, previous, prose, verdicts), (kinds, guards, hesitations, proses, levels, _) = state, self._offsets
        word = kinds.take(kind) + guards.take(protected)
        words = slide(words, np.concatenate((before(previous, word), word), 1) + hesitations.take(hesitation))
        prose = recur(np.bitwise_or, prose, proses.take(punctuated))
        slip = np.minimum((np.tanh(word_error * _HALF) + np.tanh(phrase_error * _HALF)) * _HALF + _ONE, _ONE)
        level = levels.take(self._repaired.searchsorted(slip))
        codes = self._codes.take(words + prose + level + self._editing.searchsorted(edit_term))
        verdicts = recur(self._rules, verdicts, codes)
        return (words, word, prose, verdicts), (self._rules.labels.take(verdicts), slip * self._judged.take(words))


class _Rules:
    """`judge` for rows of codes, which gives a code for each verdict."""

    def __init__(self, heard: Sequence[Heard]) -> None:
        self._words = list(dict.fromkeys([_PLAIN, _END, _GONE, _GUARDED, *heard]))
        self.codes = {word: code for code, word in enumerate(self._words)}
        # The first codes stand for words that no repair touches, so those need no judging.
        self._verdicts = [(_by_itself(word), _PLAIN) for word in self._words]
        self._verdicts += product(DISFLUENCIES, (_PLAIN, _GONE, _GUARDED))
        self.labels = np.array([DISFLUENCIES.index(label) for label, _ in self._verdicts], np.uint8)
        self._stand_ins = np.array([(self.codes[_END], self.codes[word]) for _, word in self._verdicts], np.uint8)
        suspect, part = self._any(lambda w: w.is_taken_back), self._any(lambda w: w.role not in ("plain", "end"))
        self._runs = re.compile(b"(%b%b*+%b?)" % (suspect, part, self._any(lambda word: word.role == "plain")))
        self._judge = lru_cache(1 << 14)(self._judge_run)

    def __call__(self, earlier: Array, codes: Array) -> Array:
        """`earlier` are the verdicts a word ago, whose first has now left the window."""
        rows = np.concatenate((self._stand_ins.take(earlier[:, 0], 0), codes), 1)
        parts = self._runs.split(rows.tobytes())
        parts[1::2] = map(self._judge, parts[1::2])
        return np.frombuffer(b"".join(parts), np.uint8).reshape(rows.shape)[:, 2:]

    def _any(self, holds: Callable[[Heard], bool]) -> bytes:
        return b"[%b]" % re.escape(bytes(code for word, code in self.codes.items() if holds(word)))

    def _judge_run(self, codes: bytes) -> bytes:
        return bytes(map(self._verdicts.index, judge([self._words[code] for code in codes])))
