"""Turns, as users give them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from screen.core.errors import ScreenError
from screen.core.lattice import Hypothesis, Lattice
from screen.core.words import Word


@dataclass(slots=True)
class Turn:
    """What one speaker says: text, or words that are never split again."""

    words: str | Sequence[str | Word]
    speaker: str | None = None
    after: str | None = None
    """What the other party said last."""
    origin: Any = field(default=None, repr=False, compare=False)
    """What a format needs to write the turn back."""
    lattice: Lattice | None = field(default=None, repr=False)
    """Competing hypotheses. The pipeline searches them, and the best becomes the turn's words."""
    hypotheses: Sequence[Hypothesis] = field(default=(), repr=False)
    now: datetime | None = None
    """When it was said, by which "tomorrow" gets its date."""


Speech = str | Iterable[str | Word] | Turn


def as_turn(speech: Speech, after: str | None = None, now: datetime | None = None) -> Turn:
    """Check what a user gave, and put it in the one shape that the engine takes."""
    if type(speech) is str and after is None and now is None:
        return Turn(speech)
    turn = speech if isinstance(speech, Turn) else Turn(speech)  # type: ignore[arg-type]
    words, after = turn.words, turn.after if after is None else after
    if not isinstance(after, str | None):
        raise ScreenError(f"`after` is what the other party said, as text, but found {after!r:.60}.")
    if not isinstance(now := turn.now if now is None else now, datetime | None):
        raise ScreenError(f"`now` is a datetime, but found {now!r:.60}.")
    if not isinstance(words, str):
        if not isinstance(words, Iterable) or isinstance(words, bytes | Mapping | set | Word):
            raise ScreenError(f"A turn is text, a list of words or a screen.Turn, but found {words!r:.60}.")
        words = [
            word if isinstance(word, Word) or (type(word) is str and word.strip()) else Word(word) for word in words
        ]
    return Turn(words, turn.speaker, after, turn.origin, turn.lattice, turn.hypotheses, now)
