"""The roles that a phrase's neighbours decide, which lie outside the networks' window."""

from collections.abc import Sequence

from screen_modules.case_roles.phrases import Lists, Phrase

_NAMELESS = ("nil", "abstract")  # the categories of a name that is not known


def role_of(before: Sequence[Phrase], phrase: Phrase, after: Sequence[Phrase], lists: Lists) -> str:
    if phrase.points:
        return phrase.role
    if _is_conjunct(before, phrase, lists):
        return role_of(before[:-2], before[-2], after, lists)
    if _is_addressed(phrase, lists) and any(_has(other, lists["giving"]) for other in (*before, *after)):
        return "recipient"
    return "recipient" if _is_first_object(before, phrase, after, lists) else phrase.role


def _is_conjunct(before: Sequence[Phrase], phrase: Phrase, lists: Lists) -> bool:
    """In "to Tom and Maria", one preposition serves both."""
    if len(before) < 2 or before[-1].first not in lists["joining"] or before[-2].points:
        return False
    return (before[-2].group, phrase.group) == ("PG", "NG") and before[-2].words[-1].sem == phrase.words[-1].sem


def _is_addressed(phrase: Phrase, lists: Lists) -> bool:
    """A person, or a name that is no known place, after "to" or in the dative."""
    if phrase.group == "VG" or phrase.role == "agent":
        return False
    if phrase.first in lists["dative"]:
        return len(phrase.words) == 1 or _is_animate(phrase)
    is_name = len(phrase.words) == 2 and phrase.words[-1].sem in _NAMELESS
    return phrase.first in lists["to a person"] and len(phrase.words) > 1 and (_is_animate(phrase) or is_name)


def _is_first_object(before: Sequence[Phrase], phrase: Phrase, after: Sequence[Phrase], lists: Lists) -> bool:
    """As Maria is in "send Maria the report"."""
    if not (before and after and _has(before[-1], lists["handing"])):
        return False
    return phrase.role == after[0].role == "object" and _is_animate(phrase)


def _is_animate(phrase: Phrase) -> bool:
    return phrase.words[-1].sem == "animate"


def _has(phrase: Phrase, words: frozenset[str]) -> bool:
    return any(word.form.norm in words for word in phrase.words)
