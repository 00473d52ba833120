"""A day that is said without its month or week can take it from another that is said near it.

In the same way, an end follows its start.
"""

from collections.abc import Sequence

from screen_modules.case_roles.phrases import Lists, Phrase, words_of
from screen_modules.dates.days import CALENDAR, NAMES_A_DAY, Facts
from screen_modules.dates.values import anchors
from screen_modules.dates.wording import has_any


def with_lender(before: Sequence[Phrase], own: Facts, after: Sequence[Phrase], lists: Lists) -> tuple[list[Facts], int]:
    """The points to be read together, as the ends of a range are, and which of them is this one."""
    unit = "day" if "day" in own else "weekday"
    if unit not in own or anchors(own) or "beside" in own:
        return [own], 0
    wanted = {"month", "months"} if unit == "day" else {"weeks"}

    def lends(phrase: Phrase, unit: str) -> bool:
        return bool(phrase.points) and unit in phrase.facts and not wanted.isdisjoint(phrase.facts)

    if after[1:] and after[0].first in lists["joining"] and lends(after[1], unit):  # the fifth or sixth of May
        return ([own, after[1].facts], 0) if unit == "day" else _merged(own, after[1])
    is_joined = False
    for i, phrase in reversed(list(enumerate(before))):
        if phrase.first in lists["contrasting"]:
            break
        is_joined |= phrase.first in lists["joining"]
        if is_joined and lends(phrase, "day") and phrase.role == "time-to":  # until May 14, and from the 10th
            return [own, phrase.facts], 0
        if is_joined and lends(phrase, unit):  # we go on May 3 and return on the 7th
            return ([phrase.facts, own], 1) if unit == "day" else _merged(own, phrase)
        if not i and lends(phrase, "vague") and _sets_the_scene(phrase, lists):  # next week I am free on Thursday
            return _merged(own, phrase)
    return [own], 0


def start_of(before: Sequence[Phrase], own: Phrase, after: Sequence[Phrase], lists: Lists) -> Phrase | None:
    """When something starts, if this is when it ends: "we leave on Friday and are back on Tuesday"."""
    wanted = {"hour"} if NAMES_A_DAY.isdisjoint(own.facts) else NAMES_A_DAY
    i = next((i for i in reversed(range(len(before))) if before[i].points and wanted & before[i].facts.keys()), None)
    if i is None or anchors(own.facts) or not wanted & own.facts.keys() or "vague" in before[i].facts:
        return None
    since = words_of([*before[i + 1 :], own])
    if has_any(since, lists["apart"]) or not has_any([*since, *words_of(after[:1])], lists["ending"]):
        return None
    return before[i] if has_any(words_of(before[: i + 2]), lists["starting"]) else None


def _merged(own: Facts, lender: Phrase) -> tuple[list[Facts], int]:
    return [{**{name: value for name, value in lender.facts.items() if name in (*CALENDAR, "weeks")}, **own}], 0


def _sets_the_scene(period: Phrase, lists: Lists) -> bool:
    """Unlike "for next week" and "next week's", which only say what something is for."""
    return period.role == "time-at" and period.first not in lists["lasting"] and "'" not in period.words[-1].form.norm
