"""The part of the day in which an hour lies, where its own slot does not say."""

from collections.abc import Iterable, Sequence
from itertools import islice

from screen_modules.case_roles.phrases import Lists, Phrase, words_of
from screen_modules.dates.clock import is_exact, minutes_of
from screen_modules.dates.days import NAMES_A_DAY, Facts
from screen_modules.dates.wording import has_any

_PARTS = ("morning", "afternoon", "evening", "dining")
_CLAUSES = 4  # this one, and those before it that can lend a hint
_CLOSE = 2 * 60  # minutes by which a time that is offered in place of another may differ from it


def named_hint(phrases: Iterable[Phrase], lists: Lists) -> str | None:
    """The first part of the day that they speak of, as "dinner" and "tomorrow morning" do."""
    part: str | None
    for phrase in phrases:
        if phrase.points:
            part = None if "hour" in phrase.facts else phrase.facts.get("part")
        else:
            norms = (word.form.norm.removesuffix("'s") for word in phrase.words)
            part = next((part for norm in norms for part in _PARTS if norm in lists[part]), None)
        if part:
            return part
    return None


def lent_hint(facts: Facts, own: Sequence[Phrase], earlier: Iterable[Sequence[Phrase]], lists: Lists) -> str | None:
    """A time that is offered lies near the one that it replaces, or in the part of the day that was offered before.

    `own` is the rest of its clause. `earlier` is what stands before it there, and then the clauses before, going back.
    """
    if "hour" not in facts or is_exact(facts):
        return None
    if any(not NAMES_A_DAY.isdisjoint(each) for each in (facts, *(p.facts for p in own if p.points))):
        return None  # what was said of one day need not hold for another
    if not ("proposed" in facts or _offers(own, lists) or has_any(words_of(own), lists["moving"])):
        return None
    is_contrast = False
    for clause in islice(earlier, _CLAUSES):
        hint = named_hint(reversed(clause), lists)
        if times := [phrase.facts for phrase in clause if phrase.points and "hour" in phrase.facts]:
            if hint or is_exact(times[-1]):
                return _hint_near(facts, minutes_of(times[-1], hint))
            if times[-1]["hour"] in (5, 6):  # which are after noon, as the hours just above them are not
                return _hint_near(facts, minutes_of(times[-1]))
        elif hint:
            is_open = _offers(clause, lists) and not has_any(words_of(clause), lists["refusing"])
            return hint if is_open and not is_contrast else None
        is_contrast |= any(phrase.first in lists["contrasting"] for phrase in clause)
    return None


def _hint_near(facts: Facts, minutes: int) -> str | None:
    return next((hint for hint in ("morning", "evening") if abs(minutes_of(facts, hint) - minutes) <= _CLOSE), None)


def _offers(clause: Sequence[Phrase], lists: Lists) -> bool:
    """Whether it asks, suggests or agrees. So does a clause with no verb: "Friday evening"."""
    return all(phrase.group != "VG" for phrase in clause) or has_any(words_of(clause), lists["offering"])
