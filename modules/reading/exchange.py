"""How much of an exchange the encoder reads, and in what form."""

from collections.abc import Sequence

from screen.core.text import Form, parse, split
from screen.runtime.floor import ENDING
from screen_modules.reading.pieces import Pieces, Speller

_HEARD, LONGEST_ANSWER = 40, 100  # words


def as_answer(speller: Speller, after: str, said: Sequence[Form]) -> Pieces:
    return speller.exchange(_last_words(after), said[-LONGEST_ANSWER:])


def as_open_turn(speller: Speller, after: str, said: Sequence[Form]) -> Pieces:
    """Without capitals and punctuation: recognisers put a full stop wherever the speaker pauses."""
    return speller.exchange(_last_words(after), [Form("", form.norm, "", form.norm) for form in said[-ENDING:]])


def _last_words(text: str) -> list[Form]:
    return [parse(piece).alone() for piece in split(text[-20 * _HEARD :])[-_HEARD:]]
