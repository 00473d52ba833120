"""Where dates and times stand among a turn's words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from screen.core.text import Form
from screen_modules.dates.days import Facts
from screen_modules.dates.grammar import Fact, Grammar, Match
from screen_modules.dates.wording import Labelled, starts_at, stops_at

# A leading zero is a token of its own, so that "05" and "oh five" are alike. A hyphen between letters is a space.
_TOKEN = re.compile(r"0|\d+(?:st|nd|rd|th|te[nr]?)\b|\d+|[^\W\d_]+|(?<![^\W\d_])-|-(?![^\W\d_])|[^\w\s'\"-]|_")
_SHORT_YEAR = re.compile(r"['’][2-9]\d")
_SIGNS = frozenset("$€£#%°+")
_CONTEXT = 6  # the words before a number that can show what it measures


class Point(NamedTuple):
    """A date or time, or one end of a range."""

    words: range
    role: str
    facts: Facts


def mentions(words: Sequence[Labelled], grammar: Grammar, lists: Mapping[str, frozenset[str]]) -> Iterator[list[Point]]:
    """From left to right, the longest matches whose conditions hold."""
    tokens = [_tokens(word.form, grammar, lists["abbreviations"], lists["compounds"]) for word in words]
    for known, group in groupby(range(len(words)), lambda i: bool(tokens[i][0])):
        if not known:
            continue
        # A match starts where a word does, and stops after a word or its mark.
        run: list[str] = []
        starts: dict[int, int] = {}
        stops: dict[int, int] = {}
        for i in group:
            core, marks = tokens[i]
            starts[len(run)] = i
            stops |= dict.fromkeys(range(len(run) + len(core), len(run) + len(core + marks) + 1), i + 1)
            run += core + marks
        done, matches = 0, grammar.matches(tuple(run))
        for start, first in starts.items():
            for match in matches[start] if first >= done else ():
                if match.stop in stops and _holds(match, words, first, stops, lists):
                    if points := _points(match, first, stops):
                        yield points
                    done = stops[match.stop]
                    break


@lru_cache(16384)
def _tokens(
    form: Form, grammar: Grammar, abbreviations: frozenset[str], compounds: frozenset[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The tokens of a word that the grammar knows, and those of its punctuation."""
    head = next((head for head in compounds if form.norm.startswith(head) and form.norm != head + "s"), "")
    core = tuple(_TOKEN.findall(f"{head} {form.norm[len(head) :]}"))
    if _SHORT_YEAR.fullmatch(form.before + form.norm) and "'" in grammar.words:
        core = ("'", *core)
    if not all(map(grammar.knows, core)) or not _SIGNS.isdisjoint(form.before + form.after):
        return (), ()
    marks = form.after.removeprefix("." if core and core[-1] in abbreviations else "")
    return core, tuple("-" if mark in "–—" else mark for mark in marks if mark in ".,;:?!-–—")


def _holds(
    match: Match, words: Sequence[Labelled], first: int, stops: dict[int, int], lists: Mapping[str, frozenset[str]]
) -> bool:
    """Whether the conditions hold that the grammar has set with `if=` and `unless=`."""
    stop = stops[match.stop]

    def is_true(condition: str, at: int) -> bool:
        """`at` is the word after the condition's place."""
        if condition == "heard":
            return words[at - 1].role.startswith("time")
        if condition == "first":
            return at == 0
        if condition == "last":
            return at == len(words) or bool(words[at - 1].form.after.strip())
        if condition == "lasting":
            return at > 0 and words[at - 1].form.norm in lists["lasting"]
        if condition == "counting":
            return at == stop and _counts(words, at, lists)
        if condition == "numbered":
            return first > 0 and words[first - 1].syn in ("N", "M") and not words[first - 1].form.after.strip()
        if condition in ("proposed", "alone"):
            return _standing(words, first, stop, lists) == condition
        return any(word.form.norm in lists[condition] for word in words[max(first - _CONTEXT, 0) : first])

    return all(
        is_true(value, stops.get(place, first)) == (name == "if")
        for name, value, place in match.facts
        if name in ("if", "unless")
    )


def _counts(words: Sequence[Labelled], at: int, lists: Mapping[str, frozenset[str]]) -> bool:
    """Whether a number goes with the word after it, as in "at five percent" or "on the fifth floor"."""
    number = words[at - 1]
    if at == len(words) or number.form.after.strip() not in ("", "." if number.form.norm.isdigit() else ""):
        return False
    if starts_at(words, at, lists["suiting"]):
        return False
    word = words[at]
    is_apart = word.opens and (number.role.startswith("time") or bool(number.form.after.strip()))
    is_noun = word.syn in ("N", "J", "M") and word.role != "action" and word.form.norm not in lists["days"]
    if word.syn == "J" and (at == len(words) - 1 or word.form.after.strip()):  # keep the twelfth free
        return False
    roles = {other.role for other in words}
    is_awaited_verb = at == len(words) - 1 and "aux-action" in roles and "action" not in roles
    return word.form.norm in lists["counted"] or (is_noun and not is_apart and not is_awaited_verb)


def _standing(words: Sequence[Labelled], first: int, stop: int, lists: Mapping[str, frozenset[str]]) -> str | None:
    """A number is `proposed` in "make it five" and "would five suit you", and `alone` in "no, five then"."""
    is_first = not first or bool(words[first - 1].form.after.strip()) or stops_at(words, first, lists["opening"])
    is_led = stops_at(words, first, lists["proposing"])
    if stop == len(words) or words[stop - 1].form.after.strip() or starts_at(words, stop, lists["closing"]):
        return "proposed" if is_led else "alone" if is_first else None
    is_free = is_first or is_led or words[first - 1].syn not in ("N", "M", "D", "R")
    return "proposed" if is_free and starts_at(words, stop, lists["suiting"]) else None


def _points(match: Match, first: int, stops: dict[int, int]) -> list[Point]:
    """Each `role=` opens a point. A match without one is a look-alike, whose words are passed over."""
    opening = [k for k, fact in enumerate(match.facts) if fact.name == "role"]
    points = []
    for k, following in zip(opening, [*opening[1:], None], strict=False):
        end = match.stop if following is None else match.facts[following].place
        # Both ends can share a word, as in "3-4pm".
        stop = min(word for place, word in stops.items() if place >= end) if end not in stops else stops[end]
        points.append(Point(range(first, stop), match.facts[k].value, _gathered(match.facts[k + 1 : following])))
        first = stop if end in stops else stop - 1
    return points


def _gathered(facts: Sequence[Fact]) -> Facts:
    """The last fact of each name. Counts add up until their unit comes, and make a `shift`."""
    found: dict[str, Any] = {}
    shift: dict[str, float] = {}
    count, unit = 0, ""
    for name, value, _ in facts:
        if name == "count":
            count += value
        elif name == "times":
            count *= value
        elif name == "beside":
            found[name] = found.pop("weekday"), value
        elif name == "unit":
            shift[unit := value], count = shift.get(value, 0) + count, 0
        elif name == "clock":
            found["hour"], found["minute"] = divmod(value, 100)
        else:
            found[name] = value
    if shift:
        shift[unit] += count  # an hour and a half
        found["shift"] = {unit: count * found.get("sign", 1) for unit, count in shift.items()}
    if "year" in found and found["year"] < 100:
        found["year"] += 100 * found.get("century", 20 if found["year"] < 69 else 19)
    if found.get("minute", 0) > 59:
        found["vague"] = True
    return found
