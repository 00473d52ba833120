"""Which edits are made. The more that an edit would lose if it were wrong, the surer the reader must be."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from pydantic import Field

from screen import Settings
from screen.core.signals import Array
from screen.core.text import Form

_LEAST = 0.1  # the probability of an edit that is worth weighing


class ChoiceSettings(Settings):
    sure: float = Field(0.8, gt=0, lt=1)
    """How likely an edit must be, with both its ends."""
    sure_if_bare: float = Field(0.8, gt=0, lt=1)
    """The same for one without a cue in words without punctuation, which are speech and not writing."""
    sure_if_slight: float = Field(0.5, gt=0, lt=1)
    """How likely its words must be to go, where each is said again at once or is one of the `small` ones."""
    small: str = ""
    """Words that carry little by themselves, between spaces."""


class Reading(NamedTuple):
    """What the reader makes of the words of a stretch that are no hesitations."""

    forms: Sequence[Form]
    goes: Array
    cues: Array
    """Each word's probability of going, and whether it is then a cue."""
    edits: Array
    """The head's scores."""
    delicate: Array
    """Whether each word is a figure or a negation."""


class Candidate(NamedTuple):
    chance: float
    span: range


def sure_enough(reading: Reading, settings: ChoiceSettings) -> list[Candidate]:
    """The edits that may be made, the likeliest first. Some may overlap."""
    found, small = [], settings.small.split()
    is_bare = not any(form.after.strip("-") for form in reading.forms)
    for chance, span in _candidates(reading):
        lost, cued = _lost(reading.forms, span), reading.cues[span].any()
        if span.stop == len(reading.forms) or (not lost and reading.delicate[span].all()):
            continue  # no correction has been heard; a figure or a negation that is said twice is meant twice
        if not cued and all(word in small for word in lost):
            chance, needed = max(chance, float(reading.goes[span].min())), settings.sure_if_slight
        else:
            needed = settings.sure_if_bare if is_bare and not cued else settings.sure
        if chance >= needed:
            found.append(Candidate(chance, span))
    return sorted(found, key=lambda edit: (-round(edit.chance, 1), -len(edit.span)))


def _candidates(reading: Reading) -> Iterator[Candidate]:
    """For each word the likeliest edit that ends with it, and each run of words that probably go."""
    top = np.maximum(reading.edits.max(1, keepdims=True), 0)
    odds = np.exp(reading.edits - top)
    chances = odds / (np.exp(-top) + odds.sum(1, keepdims=True))
    spans = [range(int(chances[last].argmax()), last + 1) for last in np.flatnonzero(chances.max(1) > _LEAST).tolist()]
    runs = (list(run) for goes, run in groupby(range(len(odds)), lambda i: reading.goes[i] > 0.5) if goes)
    for span in dict.fromkeys([*spans, *(range(run[0], run[-1] + 1) for run in runs)]):
        yield Candidate(float(chances[span[-1], span[0]]), span)


def _lost(forms: Sequence[Form], span: range) -> list[str]:
    """The words of a span that neither come again just after it, nor begin a word that does."""
    again = [form.norm for form in forms[span.stop : span.stop + len(span) + 2]]
    words = (forms[i].norm for i in span)
    return [word for word in words if not any(later.startswith(word.partition("'")[0]) for later in again)]
