"""A turn's phrases with their roles: its dates and times by the grammar, and the rest by the networks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from screen_modules.case_roles.kept import Kept
from screen_modules.case_roles.language import Language
from screen_modules.dates.mentions import Point, mentions

Lists = Mapping[str, frozenset[str]]
_ENDS_PHRASE = frozenset(";?!")


class Phrase(NamedTuple):
    words: Sequence[Kept]
    group: str
    role: str
    points: Sequence[Point] = ()
    """The date or time that it is, or the range that it is an end of."""
    end: int = 0
    """Which of the points it is."""

    @property
    def first(self) -> str:
        return self.words[0].form.norm


def phrases(words: Sequence[Kept], language: Language) -> Iterator[Phrase]:
    done = 0
    for points in mentions(words, language.dates, language.words):
        start = points[0].words.start
        while start > done and not words[start].opens and words[start - 1].syn in ("R", "D"):
            start -= 1  # a preposition or article that the grammar does not know
        yield from _plain(words[done:start], language.words)
        for end, point in enumerate(points):
            done = point.words.stop
            yield Phrase(words[point.words.start if end else start : done], "PG", point.role, points, end)
    yield from _plain(words[done:], language.words)


def _plain(words: Sequence[Kept], lists: Lists) -> Iterator[Phrase]:
    start = 0
    for stop, word in enumerate(words, 1):
        if stop == len(words) or words[stop].opens or not _ENDS_PHRASE.isdisjoint(word.form.after):
            # The last word has the phrase's role, since by then all of the phrase has been heard.
            yield Phrase(words[start:stop], word.group, _role(words[start:stop], lists))
            start = stop


def _role(words: Sequence[Kept], lists: Lists) -> str:
    """The networks see a time in much that stands near one. Without a word for time in it, a phrase is none."""
    last = words[-1]
    is_time = any(
        (word.sem in ("time", "") and word.syn != "M") or word.form.norm in lists["temporal"] for word in words
    )
    if last.role.startswith("time") and not is_time and lists["temporal"]:
        return "object" if last.group == "NG" else "misc"
    return last.role


def role_in(clause: Sequence[Phrase], phrase: Phrase, lists: Lists) -> str:
    """What goes to a person goes to a recipient, as does what is given to a name that is no known place."""
    head = phrase.words[-1]
    if phrase.role.startswith("loc") and phrase.first in lists["to a person"]:
        is_name = len(phrase.words) == 2 and head.sem in ("nil", "abstract")
        gives = any(word.form.norm in lists["giving"] for other in clause for word in other.words)
        if gives and (head.sem == "animate" or is_name):
            return "recipient"
    return phrase.role
