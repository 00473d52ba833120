"""Which edits are made. The more that an edit would lose if it were wrong, the surer the reader must be."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from screen import Settings
from screen.core.signals import Array
from screen.core.text import Form
from screen_modules.word_lists import Words

_NEVER = 2.0
_UNMARKED = 6  # the most words of a false start in punctuated text that ends with no mark, or only trails off
_NEGATED, _FULL = ("N", "J", "P"), ("N", "J", "I")  # basic categories that "no" negates; that people mean twice
_LEAST = 0.1  # the probability of an edit that is worth weighing


Chance = Annotated[float, Field(gt=0, lt=1)]
Needed = tuple[Chance, Chance]
"""In words without punctuation, and in punctuated text, which is often written and fluent."""


class ChoiceSettings(Settings):
    sure: Chance = 0.8
    """How likely an edit with a cue must be, with both its ends."""
    negating: Chance = 0.995
    """The same, where the cue may be a negation of the next word."""
    repeated: Needed = (0.35, 0.8)
    """For one whose words are all said again at once."""
    full: Chance = 0.8
    """The same, for one noun, adjective or exclamation, which people also double on purpose."""
    retraced: Needed = (0.5, 0.95)
    """For one whose first word is said again, or that loses only `small` words."""
    abandoned: Needed = (0.93, 0.995)
    """For any other, and for a repeat of a name or of `doubled` words."""
    negations: Words = frozenset()
    """Cues that can also negate."""
    small: Words = frozenset()
    """Words that carry little by themselves."""
    doubled: Words = frozenset()
    """Words that are often meant twice."""


class Reading(NamedTuple):
    """What the reader makes of the words of a stretch that are no hesitations."""

    forms: Sequence[Form]
    goes: Array
    cues: Array
    """Each word's probability of going, and whether it is then a cue."""
    edits: Array
    """The head's scores."""
    kinds: Sequence[str]
    categories: Sequence[str]


class Candidate(NamedTuple):
    chance: float
    span: range


def sure_enough(reading: Reading, settings: ChoiceSettings) -> list[Candidate]:
    """The edits that may be made, the likeliest first. Some may overlap."""
    found = [_weighed(reading, candidate, settings) for candidate in _candidates(reading)]
    sure = (candidate for candidate, needed in found if candidate.chance >= needed)
    return sorted(sure, key=lambda edit: (-round(edit.chance, 1), -len(edit.span)))


def _weighed(reading: Reading, edit: Candidate, settings: ChoiceSettings) -> tuple[Candidate, float]:
    """An edit, and how likely it must be."""
    span, last = edit.span, reading.forms[edit.span[-1]]
    words, following = ([form.norm for form in reading.forms[i : i + len(span)]] for i in (span.start, span.stop))
    is_prose, is_copy = any(form.after.strip("-") for form in reading.forms), words == following
    if not following or (is_copy and {reading.kinds[i] for i in span} <= {"figure", "negation"}):
        return edit, _NEVER  # no correction has been heard; a figure or a negation that is said twice is meant twice
    if reading.cues[span.start + 1 : span.stop].any():
        return edit, _needed_with_cue(reading, span, settings)
    closes_a_clause = (last.ends_sentence or ":" in last.after) and len(span) < 3
    if closes_a_clause or (is_copy and _is_often_meant(reading.forms[span.stop :][: len(span)], settings)):
        return edit, settings.abandoned[is_prose]
    if is_copy and len(span) == 1 and reading.categories[span.stop] in _FULL and words[0] not in settings.small:
        return edit, settings.full
    if settings.small.issuperset(_lost(reading.forms, span)) and (is_copy or _stands_alone(reading, span)):
        edit = edit._replace(chance=max(edit.chance, float(reading.goes[span].min())))  # its ends hardly matter
        return edit, (settings.repeated if _is_said_again(words, following) else settings.retraced)[is_prose]
    if words[0] == following[0]:
        return edit, settings.retraced[is_prose]
    is_unmarked = is_prose and last.after in ("", "...", "…") and len(span) > _UNMARKED
    return edit, _NEVER if is_unmarked else settings.abandoned[is_prose]


def _needed_with_cue(reading: Reading, span: range, settings: ChoiceSettings) -> float:
    """A lone "no" that leans on the next word may negate it: "fever, no chills"; "signs of damp no signs of rot"."""
    previous, cue, following = reading.forms[span.stop - 2 : span.stop + 1]
    if cue.norm not in settings.negations or cue.after or reading.cues[span.stop - 2]:
        return settings.sure
    if (before := next((i for i in span if reading.forms[i].norm == following.norm), None)) is None:
        may_be_noun = bool(previous.after) and reading.categories[span.stop] in _NEGATED
    elif reading.categories[before] in _NEGATED:
        return _NEVER
    else:  # what seems a verb may be a noun, if a preposition follows it
        may_be_noun = reading.categories[before] == "V" and reading.categories[before + 1] == "R"
    return settings.negating if may_be_noun else settings.sure


def _is_often_meant(copy: Sequence[Form], settings: ChoiceSettings) -> bool:
    """Whether words that are said again are listed, or a name."""
    words = {form.norm for form in copy}
    return words <= settings.doubled or (words.isdisjoint(settings.small) and all(f.core.istitle() for f in copy))


def _candidates(reading: Reading) -> Iterator[Candidate]:
    """For each word the likeliest edit that ends with it, and each run of words that probably go."""
    top = np.maximum(reading.edits.max(1, keepdims=True), 0)
    odds = np.exp(reading.edits - top)
    chances = odds / (np.exp(-top) + odds.sum(1, keepdims=True))
    spans = [range(int(chances[last].argmax()), last + 1) for last in np.flatnonzero(chances.max(1) > _LEAST).tolist()]
    runs = (list(run) for goes, run in groupby(range(len(odds)), lambda i: reading.goes[i] > 0.5) if goes)
    for span in dict.fromkeys([*spans, *(range(run[0], run[-1] + 1) for run in runs)]):
        yield Candidate(float(chances[span[-1], span[0]]), span)


def _stands_alone(reading: Reading, span: range) -> bool:
    """Whether a span is no part of a longer repair that is in doubt."""
    return bool(reading.goes[[span.stop, *([span.start - 1] if span.start else [])]].max() < 0.5)


def _is_said_again(words: Sequence[str], following: Sequence[str]) -> bool:
    """Word for word, though the last of several may be broken off."""
    return words == following or (len(words) > 1 and " ".join(following).startswith(" ".join(words)))


def _lost(forms: Sequence[Form], span: range) -> list[str]:
    """The words of a span that do not come again just after it. The last may begin a longer one."""
    again = [form.norm.partition("'")[0] for form in forms[span.stop : span.stop + len(span) + 2]]
    *words, last = (forms[i].norm for i in span)
    finished = len(again) >= len(span) and again[len(span) - 1].startswith(last)
    return [word for word in (words if finished else [*words, last]) if word.partition("'")[0] not in again]
