"""A number that is put forward by itself, as in "would three work", is a time only where the talk is of times."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from screen_modules.case_roles.clauses import Part
from screen_modules.case_roles.phrases import NEAR, Lists, Phrase, words_of
from screen_modules.dates.wording import has_any


def with_proposals(phrases: Sequence[Phrase], heard: Callable[[], Sequence[Part]], lists: Lists) -> Iterator[Phrase]:
    """The phrases, without those times that are only numbers. `heard` gives what the other party has said."""
    said: list[Phrase] = []
    for i, phrase in enumerate(phrases):
        if phrase.points and ("proposed" in phrase.facts or _is_rough_number(phrase, lists)):
            own = said[-NEAR:]
            other = [each for part in heard() for each in (*part.link, *part.phrases)] if len(own) < NEAR else []
            if not _is_time(phrase, other[-NEAR:], own, phrases[i + 1 : i + 4], lists):
                last = phrase.words[-1]
                phrase = Phrase(phrase.words, last.group, "object" if last.role.startswith("time") else last.role)
        said.append(phrase)
        yield phrase


def _is_rough_number(phrase: Phrase, lists: Lists) -> bool:
    """As "about four" is, which is a time unless a count has been asked for."""
    return len(phrase.words) == 2 and phrase.first in lists["roughly"] and phrase.words[-1].syn == "M"


def _is_time(
    phrase: Phrase, other: Sequence[Phrase], own: Sequence[Phrase], after: Sequence[Phrase], lists: Lists
) -> bool:
    before = [*other, *own]
    if "proposed" not in phrase.facts:
        is_answer = all(each.group != "VG" for each in (*own, *after))
        return not (is_answer and has_any(words_of(other), lists["asking a count"]))
    if has_any(words_of(before), lists["asking a count"] | lists["measuring"]):
        return False
    if _asks_the_time(before, lists) and not _could_be_counted(own, lists):
        return True
    is_one = phrase.facts["hour"] == 1 and "minute" not in phrase.facts  # "one is fine" is said of anything
    if is_one or _could_be_counted(before, lists):
        return False
    if _is_listed(own, phrase, after, lists):
        return True
    if "alone" in phrase.facts:  # it needs to stand in for a time that it turns down
        return bool(own) and own[-1].role == "negation" and any(map(_is_hour, before))
    return any(each.points for each in before) or has_any(words_of([*before, *after]), lists["untimely"])


def _is_hour(phrase: Phrase) -> bool:
    return bool(phrase.points) and "hour" in phrase.facts


def _is_listed(before: Sequence[Phrase], phrase: Phrase, after: Sequence[Phrase], lists: Lists) -> bool:
    """Whether it stands in a row with a time: "ten, eleven thirty or two"."""
    if len(before) > 1 and before[-1].first in lists["joining"] and _is_hour(before[-2]):
        return True
    return "," in phrase.words[-1].form.after and any(_is_hour(p) and "proposed" not in p.facts for p in after[:1])


def _asks_the_time(phrases: Sequence[Phrase], lists: Lists) -> bool:
    """Unlike "when you are ready", a question has its verb first."""
    words = words_of(phrases)
    asks_when = any(word.form.norm in lists["when"] and verb.syn == "V" for word, verb in pairwise(words))
    return asks_when or has_any(words, lists["asking the time"])


def _could_be_counted(phrases: Iterable[Phrase], lists: Lists) -> bool:
    """Whether a number could stand for anything else that has been named: things, minutes, or a day of the month."""
    for phrase in phrases:
        if phrase.points:
            if "hour" not in phrase.facts and not phrase.facts.keys().isdisjoint(("shift", "day")):
                return True
            continue
        for word in phrase.words:
            is_thing = word.syn == "N" and word.sem not in ("time", "animate")
            if word.syn == "M" or (is_thing and word.form.norm not in lists["appointments"]):
                return True
    return False
