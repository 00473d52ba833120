"""A clause's phrases as slots, with the values of its dates and times."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from screen import Clause, Slot
from screen_modules.case_roles.clauses import Part
from screen_modules.case_roles.hints import lent_hint, named_hint
from screen_modules.case_roles.kept import Kept
from screen_modules.case_roles.lending import start_of, with_lender
from screen_modules.case_roles.phrases import NEAR, Lists, Phrase, words_of
from screen_modules.case_roles.roles import role_of
from screen_modules.dates.values import values
from screen_modules.dates.wording import has_any


class Frame(list[Slot]):
    """The slots of all of an utterance's clauses."""

    def __init__(self, clauses: Sequence[Clause] = ()) -> None:
        super().__init__(slot for clause in clauses for slot in clause.frame)
        self.clauses = clauses


@dataclass
class Framer:
    """Takes one turn's clauses in order, since a value can depend on what was said before."""

    lists: Lists
    unframed: Collection[str]
    now: datetime | None
    heard: Callable[[], Sequence[Part]]
    """The other party's last clauses."""
    said: list[Part] = field(default_factory=list)

    def clause(self, part: Part) -> Clause:
        slots = []
        for i, phrase in enumerate(part.phrases):
            if phrase.group not in self.unframed:
                before, after = part.phrases[max(i - NEAR, 0) : i], part.phrases[i + 1 : i + 1 + NEAR]
                value = self._value(part, before, phrase, after) if phrase.points else None
                slots.append(Slot(role_of(before, phrase, after, self.lists), _text(phrase.words), value))
        self.said.append(part)
        link = " ".join(word.form.norm for word in words_of(part.link))
        return Clause(_text(words_of([*part.link, *part.phrases])), link or None, slots)

    def _value(self, part: Part, before: Sequence[Phrase], phrase: Phrase, after: Sequence[Phrase]) -> str | None:
        lists, now, others = self.lists, self.now, [*reversed(before), *after]
        words, points, end = words_of([*before, *after]), [point.facts for point in phrase.points], phrase.end
        is_moved = _moves(others, lists) and not any("day" in facts for facts in points)
        past, earlier = _is_past(words, lists), self._earlier([*part.link, *before])
        hint = named_hint(others, lists) or lent_hint(points[end if is_moved else 0], [*before, *after], earlier, lists)
        if is_moved:
            return values([points[end]], now, past, hint)[0]  # "move it from Friday to Tuesday" is no range
        if len(points) > 1:
            return values(points, now, past, hint)[end]
        previous = self.said[-1].phrases[-NEAR:] if self.said else []
        so_far = [*previous, *part.link, *before]
        if (start := start_of(so_far, phrase, after, lists)) and _is_past(words_of(so_far), lists) == past:
            return values([start.facts, points[0]], now, past, hint or named_hint(previous, lists))[1]
        points, end = with_lender(before if part.has_subject else so_far, points[0], after, lists)
        return values(points, now, past, hint)[end]

    def _earlier(self, begun: Sequence[Phrase]) -> Iterator[Sequence[Phrase]]:
        """The clause so far, and those before it. The other party's are read only if they are reached."""
        yield begun
        yield from ([*part.link, *part.phrases[-NEAR:]] for part in reversed(self.said))
        yield from ([*part.link, *part.phrases[-NEAR:]] for part in reversed(self.heard()))


def _text(words: Sequence[Kept]) -> str:
    text = "".join(["".join(word.form[:3]) for word in words]).strip().rstrip(",;:?!…-–— ")
    return text if words[-1].form.core.count(".") else text.removesuffix(".")


def _moves(phrases: Sequence[Phrase], lists: Lists) -> bool:
    """Whether something gets a new time. "The night shift" moves nothing."""
    verbs = [word for phrase in phrases for word in phrase.words if word.syn != "N" or word is phrase.words[0]]
    return has_any(verbs, lists["moving"])


def _is_past(words: Sequence[Kept], lists: Lists) -> bool:
    """Whether the clause tells what has happened. "I booked it for Friday" looks ahead all the same."""
    norms, endings = {word.form.norm for word in words}, tuple(lists["past endings"])
    is_simple = any(word.syn == "V" and len(word.form.norm) > 4 and word.form.norm.endswith(endings) for word in words)
    is_perfect = bool(norms & lists["perfect"]) and any(word.syn == "P" for word in words)
    return (is_simple or is_perfect or bool(norms & lists["past"])) and not has_any(words, lists["ahead"])
