"""Words, as users give them and get them back."""

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from screen.core.errors import ScreenError
from screen.core.signals import NO_GAP
from screen.core.text import parse, split


class Word:
    """A word with its times in seconds. A word of an analysis also has every signal as an attribute or `word[name]`."""

    index: int
    basic_syn: str
    abstract_syn: str
    basic_sem: str
    abstract_sem: str
    phrase_start: bool
    disfluency: str | None
    removed: bool
    _lookup: Callable[[str, int], Any]

    def __init__(
        self,
        text: str,
        start: float | None = None,
        end: float | None = None,
        score: float | None = None,
        speaker: str | None = None,
    ) -> None:
        if not isinstance(text, str) or not text.strip():
            raise ScreenError(f"A word is text that is not blank, but found {text!r:.60}. Leave it out.")
        for name, value in (("start", start), ("end", end), ("score", score)):
            if value is not None and not _is_finite(value):
                raise ScreenError(f"The {name} of the word {text!r} is {value!r:.60}. Give a finite number, or none.")
        if start is not None and end is not None and end < start:
            raise ScreenError(f"The word {text!r} ends at {end}, before it starts at {start}. Mend its times.")
        self.text, self.start, self.end, self.score, self.speaker = text, start, end, score, speaker

    @property
    def norm(self) -> str:
        """The word in lower case, without the punctuation around it."""
        return parse(self.text).norm

    def __getitem__(self, signal: str) -> Any:
        if signal in self.__dict__:
            return self.__dict__[signal]
        if "_lookup" not in self.__dict__:
            raise ScreenError(f"The word {self.text!r} has no {signal!r}. Take it from an analysis or an update.")
        return self._lookup(signal, self.index)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except ScreenError as error:
            raise AttributeError(str(error)) from None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_lookup"}

    __getstate__ = to_dict

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Word) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.text, self.start, self.end))

    def __repr__(self) -> str:
        fields = (
            f", {name}={value!r}" for name, value in self.to_dict().items() if name != "text" and value is not None
        )
        return f"Word({self.text!r}{''.join(fields)})"


def _is_finite(value: object) -> bool:
    if type(value) is float:
        return math.isfinite(value)
    return isinstance(value, Real) and not isinstance(value, bool) and abs(value) < 1e300  # type: ignore[operator]


def pieces_of(words: str | Sequence[str | Word]) -> list[str]:
    """A piece of text for each word, which together are the turn's text."""
    if isinstance(words, str):
        return split(words)
    pieces = [(word if isinstance(word, str) else word.text).strip() + " " for word in words]
    if pieces:
        pieces[-1] = pieces[-1][:-1]
    return pieces


def gap(previous: object, word: object) -> float:
    """The seconds of silence between two words."""
    if isinstance(previous, Word) and isinstance(word, Word) and previous.end is not None and word.start is not None:
        return min(max(word.start - previous.end, 0.0), 3600.0)
    return NO_GAP


def placed(given: str | Word, index: int, speaker: str | None) -> Word:
    """A new word at its place in a turn, ready to be labelled."""
    word = Word.__new__(Word)
    if isinstance(given, str):
        word.__dict__ = {"index": index, "text": given, "start": None, "end": None, "score": None, "speaker": speaker}
    else:
        word.__dict__ = {
            "index": index,
            "text": given.text,
            "start": given.start,
            "end": given.end,
            "score": given.score,
        }
        word.speaker = speaker if given.speaker is None else given.speaker
    return word


def written(piece: str) -> str:
    """A piece's word with the punctuation that touches it."""
    chunks = piece.split()
    return chunks[0] if len(chunks) == 1 else next(chunk for chunk in chunks if split(chunk))
