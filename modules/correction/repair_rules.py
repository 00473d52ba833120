"""The rules that always hold of a repair, whatever the networks' scores."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple


class Heard(NamedTuple):
    """What the rules know of a word."""

    role: Literal["plain", "end", "filler", "pause", "fragment", "repaired", "editing"]
    """`repaired` and `editing` are the networks' suspicions."""
    clear: bool = False
    """The suspicion is strong enough for this word to go with the others."""
    sure: bool = False
    """It is strong enough to make a repair, after a cue."""
    sure_alone: bool = False
    """The same, without a cue."""
    marker: bool = False
    protected: bool = False

    @property
    def is_taken_back(self) -> bool:
        return self.role in ("fragment", "repaired")

    @property
    def is_hesitation(self) -> bool:
        return self.role in ("filler", "pause")


class Repair(NamedTuple):
    start: int
    reparandum: Sequence[Heard]
    cue: Sequence[Heard]
    """Both may hold hesitations."""
    correction: Sequence[Heard]


def repairs(words: Sequence[Heard]) -> Iterator[Repair]:
    """Each run of suspect words, with the editing terms after it."""
    start = 0
    while start < len(words):
        stop = cue = start
        while stop < len(words) and (words[stop].is_taken_back or (cue > start and words[stop].is_hesitation)):
            stop += 1
            cue = stop if words[stop - 1].is_taken_back else cue
        if cue > start:
            while stop < len(words) and (words[stop].role == "editing" or words[stop].is_hesitation):
                stop += 1
            yield Repair(start, words[start:cue], words[cue:stop], words[stop:])
        start = max(stop, start + 1)


def is_protected(repair: Repair) -> bool:
    return any(word.protected for word in repair.reparandum)


def is_complete(repair: Repair) -> bool:
    """A repair goes only once a word of its correction has been heard."""
    return bool(repair.correction) and repair.correction[0].role != "end"


def is_sure(repair: Repair) -> bool:
    """Repeated figures and negations are meant, and so is much in punctuated text, unless a cue says otherwise."""
    cued = any(word.sure for word in repair.cue)
    return any(word.sure if cued else word.sure_alone for word in repair.reparandum)


def is_whole(repair: Repair) -> bool:
    """Where its extent is in doubt, all of it stays."""
    return all(word.clear or word.is_hesitation for word in repair.reparandum)


def goes(repair: Repair) -> bool:
    """A reparandum and its cue go together, or both stay."""
    return is_complete(repair) and is_sure(repair) and is_whole(repair) and not is_protected(repair)
