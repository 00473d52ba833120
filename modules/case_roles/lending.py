"""A day that is said without its month or week can take it from another that is said near it."""

from collections.abc import Sequence

from screen_modules.case_roles.phrases import Lists, Phrase
from screen_modules.dates.days import CALENDAR, Facts
from screen_modules.dates.values import anchors


def with_lender(before: Sequence[Phrase], own: Facts, after: Sequence[Phrase], lists: Lists) -> tuple[list[Facts], int]:
    """The points to be read together, as the ends of a range are, and which of them is this one."""
    unit = "day" if "day" in own else "weekday"
    if unit not in own or anchors(own) or "beside" in own:
        return [own], 0
    wanted = {"month", "months"} if unit == "day" else {"weeks"}

    def lends(phrase: Phrase, unit: str) -> bool:
        return bool(phrase.points) and unit in _facts(phrase) and not wanted.isdisjoint(_facts(phrase))

    if after[1:] and after[0].first in lists["joining"] and lends(after[1], unit):  # the fifth or sixth of May
        return ([own, _facts(after[1])], 0) if unit == "day" else _merged(own, after[1])
    is_joined = False
    for i, phrase in reversed(list(enumerate(before))):
        if phrase.first in lists["contrasting"]:
            break
        is_joined |= phrase.first in lists["joining"]
        if is_joined and lends(phrase, "day") and phrase.role == "time-to":  # until May 14, and from the 10th
            return [own, _facts(phrase)], 0
        if is_joined and lends(phrase, unit):  # we go on May 3 and return on the 7th
            return ([_facts(phrase), own], 1) if unit == "day" else _merged(own, phrase)
        if not i and lends(phrase, "vague") and _sets_the_scene(phrase, lists):  # next week I am free on Thursday
            return _merged(own, phrase)
    return [own], 0


def _facts(phrase: Phrase) -> Facts:
    return phrase.points[phrase.end].facts


def _merged(own: Facts, lender: Phrase) -> tuple[list[Facts], int]:
    return [{**{name: value for name, value in _facts(lender).items() if name in (*CALENDAR, "weeks")}, **own}], 0


def _sets_the_scene(period: Phrase, lists: Lists) -> bool:
    """Unlike "for next week" and "next week's", which only say what something is for."""
    return period.role == "time-at" and period.first not in lists["lasting"] and "'" not in period.words[-1].form.norm
