"""A turn's phrases with their roles: its dates and times by the grammar, and the rest by the networks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from screen_modules.case_roles.kept import Kept
from screen_modules.case_roles.language import Language
from screen_modules.dates.days import Facts
from screen_modules.dates.mentions import Point, mentions

Lists = Mapping[str, frozenset[str]]
_ENDS_PHRASE = frozenset(";?!")
NEAR = 12  # the phrases, or words, on either side of one that bear on it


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

    @property
    def facts(self) -> Facts:
        return self.points[self.end].facts


def words_of(phrases: Iterable[Phrase]) -> list[Kept]:
    """The two ends of "3-4pm" share a word."""
    return list({id(word): word for phrase in phrases for word in phrase.words}.values())


def phrases(words: Sequence[Kept], language: Language) -> Iterator[Phrase]:
    done, words = 0, _mended(words, language.words)
    for points in mentions(words, language.dates, language.words):
        start = points[0].words.start
        while start > done and not words[start].opens and words[start - 1].syn in ("R", "D"):
            start -= 1  # a preposition or article that the grammar does not know
        opening = words[start : points[0].words.stop]
        if len(opening) > 2 and all(word.form.norm in language.words["particles"] for word in opening[:2]):
            start += 1  # fit me in on Friday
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


def _mended(words: Sequence[Kept], lists: Lists) -> list[Kept]:
    """The labels, but for three kinds of word whose use shows only in the words after them."""
    mended = list(words)
    for i, word in enumerate(words[:-1]):
        if word.form.norm in lists["commands"] and word.group != "VG" and _is_command(words, i, lists):
            mended[i] = word._replace(syn="V", group="VG", role="action", opens=True)
            mended[i + 1] = words[i + 1]._replace(opens=True)
        elif word.group == "PG" and word.form.norm in lists["subordinating"]:
            for k in _subject_after(words, i, lists):
                mended[i] = word._replace(syn="C", group="CG", opens=True)
                mended[k] = words[k]._replace(group="NG", role="agent", opens=k == i + 1)
        elif (word.group, word.role, words[i + 1].group, words[i + 1].role) == ("NG", "agent", "VG", "action"):
            mended[i + 1] = words[i + 1]._replace(opens=True)  # as in "my flight lands"
    return mended


def _is_command(words: Sequence[Kept], i: int, lists: Lists) -> bool:
    """In "text John", a word that is mostly a noun opens a sentence and has an object."""
    opens = not i or words[i - 1].form.after.strip() or words[i - 1].form.norm in lists["joining"] | lists["asking"]
    following = words[i + 1]
    has_object = following.form.norm in lists["objects"] or following.sem == "animate" or following.syn == "M"
    return bool(opens) and has_object and not words[i].form.after.strip()


def _subject_after(words: Sequence[Kept], i: int, lists: Lists) -> range:
    """In "call me after the meeting ends", a preposition's noun has a verb, and the sentence has another."""
    near = range(max(i - NEAR, 0), min(i + NEAR, len(words)))
    verb = next((k for k in near if k > i + 1 and words[k].opens), None)
    if verb is None or words[verb].syn != "V" or not words[verb].form.norm.endswith(tuple(lists["finite endings"])):
        return range(0)
    has_other = any(words[k].role == "action" and words[k].opens for k in near if k != verb)
    return range(i + 1, verb) if has_other and not words[verb - 1].form.after.strip() else range(0)
