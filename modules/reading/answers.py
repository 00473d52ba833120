"""From the scores of the four kinds of answer to one that an agent can act on."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field, PositiveFloat

from screen import Settings
from screen.core.conventions import ANSWERS
from screen.core.module import Answer
from screen.core.signals import Array
from screen.core.text import Form, parse, split
from screen_modules.reading.exchange import LONGEST_ANSWER
from screen_modules.word_lists import Words


class AnswerSettings(Settings):
    sure: float = Field(0.9, gt=0, lt=1)
    """How likely a yes must be."""
    sure_if_vetoed: float = Field(0.99, gt=0, le=1)
    """The same, where the turn also holds a reservation, a question or a value that was not asked about."""
    sure_if_plain: float = Field(0.5, gt=0, lt=1)
    """The same, where it has only `assents`, so that nothing in it can be a reservation."""
    assents: Words = frozenset()
    temperature: PositiveFloat = 1.0
    """What the scores are divided by, so that the probabilities are calibrated."""
    reservations: Words = frozenset()
    """Words of contrast, condition and negation."""
    values: Words = frozenset()
    """Words that name a day or a time. Whatever has a digit is a value too."""


def judge(scores: Array, after: str, said: Sequence[Form], settings: AnswerSettings) -> Answer:
    odds = np.exp((scores - scores.max()) / settings.temperature)
    yes, *others = (odds / odds.sum()).tolist()
    is_plain = {form.norm for form in said} <= settings.assents
    needed = settings.sure_if_plain if is_plain else settings.sure
    if is_vetoed(after, said, settings):
        needed = settings.sure_if_vetoed
    if yes >= needed and len(said) <= LONGEST_ANSWER:
        return Answer("yes", round(yes, 4))
    chance, kind = max(zip(others, ANSWERS[1:], strict=True))
    return Answer(kind, round(chance, 4)) if chance > 0.5 else Answer("unsure", round(others[-1], 4))


def is_vetoed(after: str, said: Sequence[Form], settings: AnswerSettings) -> bool:
    """A yes that is followed by a contrast, a negation, a question or a new value is no plain yes."""
    asked, words = {parse(piece).norm for piece in split(after[-2000:])}, {form.norm for form in said[1:]}
    values = {word for word in words if word in settings.values or any(map(str.isdigit, word))}
    return bool(values - asked or words & settings.reservations) or "?" in said[-1].after
