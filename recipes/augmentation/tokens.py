"""Words that carry their labels while a sentence is rewritten."""

from typing import Any, NamedTuple

from screen.core.example import UNKNOWN
from screen_modules.inventories import CATEGORIES

_UNLABELLED = dict.fromkeys(CATEGORIES, UNKNOWN)
FILLER = {"basic_syn": "I", "abstract_syn": "IG", "basic_sem": "nil", "abstract_sem": "misc", "phrase_start": True}


class Token(NamedTuple):
    text: str
    labels: dict[str, Any] = _UNLABELLED
    mark: str | None = None
    end: bool = False

    @property
    def norm(self) -> str:
        return self.text.strip('.,?!;:"()').lower()


Tokens = list[Token]


def tokens_of(text: str, mark: str | None = None) -> Tokens:
    return [Token("I" + word[1:] if word.partition("'")[0] == "i" else word, mark=mark) for word in text.split()]


def ending(tokens: Tokens, mark: str) -> Tokens:
    """The tokens with this punctuation at their end."""
    if not tokens:
        return tokens
    return [*tokens[:-1], tokens[-1]._replace(text=(tokens[-1].text.rstrip(".,?!;:") or "so") + mark)]


def cased(tokens: Tokens, place: int) -> Tokens:
    """A capital for the first word of a sentence, and none for a small word elsewhere."""
    if not tokens or tokens[0].norm.partition("'")[0] == "i":
        return tokens
    text, noun = tokens[0].text, tokens[0].labels["basic_syn"] == "N"
    return [
        tokens[0]._replace(text=(text[0].upper() if not place else text[0] if noun else text[0].lower()) + text[1:]),
        *tokens[1:],
    ]
