"""A clause's phrases as slots, with the values of its dates and times."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from screen import Clause, Slot
from screen_modules.case_roles.clauses import Part
from screen_modules.case_roles.kept import Kept
from screen_modules.case_roles.lending import with_lender
from screen_modules.case_roles.phrases import Lists, Phrase
from screen_modules.case_roles.roles import role_of
from screen_modules.dates.values import values

_PARTS = ("morning", "afternoon", "evening", "dining")
_NEAR = 12  # the phrases on either side of a date or time that bear on its value


class Frame(list[Slot]):
    """The slots of all of an utterance's clauses."""

    def __init__(self, clauses: Sequence[Clause] = ()) -> None:
        super().__init__(slot for clause in clauses for slot in clause.frame)
        self.clauses = clauses


def clause(previous: Part, part: Part, lists: Lists, unframed: Collection[str], now: datetime | None) -> Clause:
    slots, shared = [], [] if part.has_subject else [*previous.phrases[-_NEAR:], *part.link]
    for i, phrase in enumerate(part.phrases):
        if phrase.group not in unframed:
            before, after = part.phrases[max(i - _NEAR, 0) : i], part.phrases[i + 1 : i + 1 + _NEAR]
            value = _value(shared, before, phrase, after, lists, now) if phrase.points else None
            slots.append(Slot(role_of(before, phrase, after, lists), _text(phrase.words), value))
    link = " ".join(word.form.norm for word in _words(part.link))
    return Clause(_text(_words([*part.link, *part.phrases])), link or None, slots)


def _words(phrases: Iterable[Phrase]) -> list[Kept]:
    """The two ends of "3-4pm" share a word."""
    return list({word.position: word for phrase in phrases for word in phrase.words}.values())


def _text(words: Sequence[Kept]) -> str:
    text = "".join(["".join(word.form[:3]) for word in words]).strip().rstrip(",;:?!…-–— ")
    return text if words[-1].form.core.count(".") else text.removesuffix(".")


def _value(
    shared: Sequence[Phrase],
    before: Sequence[Phrase],
    phrase: Phrase,
    after: Sequence[Phrase],
    lists: Lists,
    now: datetime | None,
) -> str | None:
    """`shared` is the clause before, where this one shares its subject."""
    others, end = [*reversed(before), *after], phrase.end
    words, points = _words(others), [point.facts for point in phrase.points]
    past, hint = _is_past(words, lists), next(filter(None, (_part_of_day(other, lists) for other in others)), None)
    if any(word.form.norm in lists["moving"] for word in words) and not any("day" in facts for facts in points):
        return values([points[end]], now, past, hint)[0]  # "move it from Friday to Tuesday" is no range
    if len(points) == 1:
        points, end = with_lender([*shared, *before], points[0], after, lists)
    return values(points, now, past, hint)[end]


def _is_past(words: Sequence[Kept], lists: Lists) -> bool:
    """Whether the clause tells what has happened. "I booked it for Friday" looks ahead all the same."""
    norms, endings = {word.form.norm for word in words}, tuple(lists["past endings"])
    is_simple = any(word.syn == "V" and len(word.form.norm) > 4 and word.form.norm.endswith(endings) for word in words)
    is_perfect = bool(norms & lists["perfect"]) and any(word.syn == "P" for word in words)
    return (is_simple or is_perfect or bool(norms & lists["past"])) and norms.isdisjoint(lists["ahead"])


def _part_of_day(phrase: Phrase, lists: Lists) -> str | None:
    """The part of the day that a phrase speaks of, as "dinner" and "tomorrow morning" do."""
    if phrase.points:
        facts = phrase.points[phrase.end].facts
        return None if "hour" in facts else facts.get("part")
    norms = (word.form.norm.removesuffix("'s") for word in phrase.words)
    return next((part for norm in norms for part in _PARTS if norm in lists[part]), None)
