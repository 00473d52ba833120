"""Two copies of one transcript, matched word by word although their spelling and punctuation may differ."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from screen.core.text import parse, split
from screen.formats.limits import FILE_WORDS, check_count

_REACH = 20  # words within which a repeated word may stand for its repeat

_parsed = lru_cache(maxsize=20_000)(parse)

CLOSING, _OPENING = re.compile(r"[.,;:?!…%)\]”。，、？！]+"), re.compile(r"[¿¡(\[„]+")


def matched(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[range, range]]:
    """Stretches that stand for each other: one word each, or several where the copies differ ("25", "twenty five")."""
    ours, theirs = [_parsed(word).norm for word in ours], [_parsed(word).norm for word in theirs]
    blocks = [(range(len(ours)), range(len(ours)))] if ours == theirs else _blocks(ours, theirs)
    for left, right in blocks:
        if len(left) == len(right):
            yield from ((range(i, i + 1), range(j, j + 1)) for i, j in zip(left, right, strict=True))
        elif left and right:
            yield left, right


def _blocks(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[range, range]]:
    from rapidfuzz.distance import Levenshtein

    for _, group in groupby(Levenshtein.opcodes(ours, theirs, score_hint=64), lambda step: step.tag == "equal"):
        steps = list(group)
        yield range(steps[0].src_start, steps[-1].src_end), range(steps[0].dest_start, steps[-1].dest_end)


def cleaned_alike(copy: Sequence[str], said: Sequence[str], cleaned: Sequence[str]) -> list[str]:
    """The copy's words without those that `said` has lost in `cleaned`. A word that only the copy has stays."""
    if copy == said:
        return list(cleaned)
    new, places = list(copy), {}
    for left, right in matched(said, copy):
        if len(left) == len(right):
            places[left.start] = right.start
        elif not any(cleaned[i] for i in left):
            new[right.start : right.stop] = [""] * len(right)
    _prefer_kept(places, said, cleaned)
    cased = any(word != word.lower() for word in copy)
    marked = any(_parsed(word).after for word in copy)
    for i, j in places.items():
        if cleaned[i] != said[i]:
            new[j] = cleaned[i] and _mended(copy[j], said[i], cleaned[i], cased, marked)
    return new


def _prefer_kept(places: dict[int, int], said: Sequence[str], cleaned: Sequence[str]) -> None:
    """Where the copy has a repeated word only once, that is the one which stays."""
    for kept in reversed([i for i in range(len(said)) if cleaned[i] and i not in places]):
        for i in range(kept - 1, max(-1, kept - _REACH), -1):
            if i in places and cleaned[i]:
                break
            if i in places and _parsed(said[i]).norm == _parsed(said[kept]).norm:
                places[kept] = places.pop(i)
                break


def _mended(word: str, old: str, new: str, cased: bool, marked: bool) -> str:
    """The copy's word, changed as its match was, as far as the copy has capitals and punctuation at all."""
    own, was, now = _parsed(word), _parsed(old), _parsed(new)
    core = now.core if own.core == was.core or own.norm == was.norm != now.norm else own.core
    if now.core[:1].isupper() and not was.core[:1].isupper():
        core = core[:1].title() + core[1:]
    before = now.before if marked and own.before == was.before else own.before
    after = now.after if marked and own.after == was.after else own.after
    return before + (core if cased else core.lower()) + after


def spaced(texts: list[str]) -> list[str]:
    """Each text after the space that it needs. Where texts bring their own, one without continues a word."""
    own = sum(text != text.strip() for text in texts) * 4 >= len(texts) or texts[0].startswith(" ")
    found = []
    for before, text in pairwise(["(", *texts]):
        found += ["" if own or CLOSING.fullmatch(text) or _OPENING.fullmatch(before) else " ", text]
    return found


def pieces_in(text: str) -> list[str]:
    check_count(len(text), 8 * FILE_WORDS, "characters", "one copy of the transcript")
    check_count(len(pieces := split(text)), FILE_WORDS // 2, "words", "one copy of the transcript")
    return pieces
