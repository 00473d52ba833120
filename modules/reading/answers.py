"""From the scores of the four kinds of answer to one that an agent can act on."""

import re
from collections.abc import Sequence

import numpy as np
from pydantic import PositiveFloat

from screen import Settings
from screen.core.conventions import ANSWERS
from screen.core.module import Answer
from screen.core.signals import Array
from screen.core.text import Form, parse, split
from screen_modules.reading.choice import Chance
from screen_modules.reading.exchange import LONGEST_ANSWER
from screen_modules.word_lists import Words


class AnswerSettings(Settings):
    sure: Chance = 0.98
    """How likely a yes must be."""
    sure_if_plain: Chance = 0.5
    """The same, where the turn has only `assents`, so that nothing in it can be a reservation."""
    sure_if_said: Chance = 0.7
    """Where it begins or ends with one of them."""
    sure_if_reserved: Chance = 0.99
    """Where it holds one of the `reservations` after its first word, or ends as a question."""
    assents: Words = frozenset()
    reservations: Words = frozenset()
    """Words of contrast, condition and negation."""
    values: Words = frozenset()
    """Words that name a day or a time. Numbers are values too."""
    language: str = "en"
    """That of the number words."""
    temperature: PositiveFloat = 1.0
    """What the scores are divided by, so that the probabilities are calibrated."""


def judge(scores: Array, after: str, said: Sequence[Form], settings: AnswerSettings) -> Answer:
    odds = np.exp((scores - scores.max()) / settings.temperature)
    yes, *others = (odds / odds.sum()).tolist()
    if yes >= _needed(said, settings) and len(said) <= LONGEST_ANSWER and not has_new_value(after, said, settings):
        return Answer("yes", round(yes, 4))
    chance, kind = max(zip(others, ANSWERS[1:], strict=True))
    return Answer(kind, round(chance, 4)) if chance > 0.5 else Answer("unsure", round(others[-1], 4))


def _needed(said: Sequence[Form], settings: AnswerSettings) -> float:
    words = [form.norm for form in said]
    if settings.reservations.intersection(words[1:]) or "?" in said[-1].after:
        return settings.sure_if_reserved
    if settings.assents.issuperset(words):
        return settings.sure_if_plain
    return settings.sure_if_said if settings.assents & {words[0], words[-1]} else settings.sure


def has_new_value(after: str, said: Sequence[Form], settings: AnswerSettings) -> bool:
    """Whether the turn names a day, a time or a number that was not asked about, in words or in digits."""
    asked = [parse(piece) for piece in split(after[-2000:])]
    if settings.values.intersection(form.norm for form in said).difference(form.norm for form in asked):
        return True
    known, numbers = _numbers(asked, settings.language), _numbers(said, settings.language)
    is_spelled = "".join(numbers) in known  # a code, figure by figure
    return not (is_spelled or set(numbers) <= set(known))


def _numbers(forms: Sequence[Form], language: str) -> list[str]:
    """A lone "one" is mostly a pronoun, and counts only after a preposition of time."""
    from text_to_num import alpha2digit

    text = " ".join(form.norm + form.after for form in forms)
    return re.findall(r"\d+", alpha2digit(re.sub(r"\b(at|by|till|until) one\b", "1", text), language, threshold=1.5))
