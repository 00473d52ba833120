"""A small grammar that gathers facts from the tokens that it matches. No rule may refer to itself.

a b | c         "a b", or "c"           (a | b)?        perhaps "a" or "b"
<clock>         another rule            half=pm         a fact
{hour:1-12}     a number, as a fact     {day:1-31th}    an ordinal, as a fact
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

_SYMBOL = re.compile(r"[()|?]|<[^>]+>|[^\s()|?]+")
_NUMBER = re.compile(r"\{(\w+):(\d+)-(\d+)(th)?\}")
_DIGITS = re.compile(r"(0|[1-9][0-9]{0,3})(st|nd|rd|th|te[nr]?|\.)?")
_LONGEST_NUMBER = 7  # one thousand nine hundred and ninety nine
_A_NUMBER = "#"


class Fact(NamedTuple):
    name: str
    value: Any
    place: int = 0
    """How many tokens stand before it."""


class Match(NamedTuple):
    stop: int
    facts: tuple[Fact, ...]


class Number(NamedTuple):
    name: str
    values: range
    ordinal: bool


@dataclass(eq=False)
class Choice:
    options: list[list["Item"]]
    _by_token: dict[str, list[list["Item"]]] = field(default_factory=dict)

    def starting(self, token: str) -> list[list["Item"]]:
        """The options that could match from this token on."""
        if token not in self._by_token:
            self._by_token[token] = [option for option in self.options if _could_start(option, token) is not False]
        return self._by_token[token]


Item = str | Fact | Number | Choice


def _could_start(items: list[Item], token: str) -> bool | None:
    """Whether the items could begin with the token. None if they could not, but could match nothing."""
    for item in items:
        if isinstance(item, Choice):
            verdicts = {_could_start(option, token) for option in item.starting(token)}
            if True in verdicts or not verdicts:
                return bool(verdicts)
        elif not isinstance(item, Fact):
            return token.startswith(_A_NUMBER) if isinstance(item, Number) else item == token.removeprefix(_A_NUMBER)
    return None


class Grammar:
    def __init__(self, rules: Mapping[str, str], language: str) -> None:
        """The last rule is the one that is matched, and a rule follows those that it uses."""
        self._language = language
        self.words: set[str] = set()
        self._rules: dict[str, Choice] = {}
        for name, text in rules.items():
            self._top = self._rules[name] = self._choice(iter(_SYMBOL.findall(text)))
        self.matches = lru_cache(4096)(self._matches)

    def knows(self, token: str) -> bool:
        return token in self.words or number(token, self._language) is not None

    def _choice(self, symbols: Iterator[str]) -> Choice:
        options: list[list[Item]] = [[]]
        for symbol in symbols:
            if symbol == ")":
                break
            if symbol == "|":
                options.append([])
            elif symbol == "?":
                options[-1][-1] = Choice([[options[-1][-1]], []])
            else:
                options[-1].append(self._choice(symbols) if symbol == "(" else self._item(symbol))
        return Choice(options)

    def _item(self, symbol: str) -> Item:
        if symbol.startswith("<"):
            return self._rules[symbol[1:-1]]
        if found := _NUMBER.fullmatch(symbol):
            return Number(found[1], range(int(found[2]), int(found[3]) + 1), bool(found[4]))
        if "=" in symbol:
            name, value = symbol.split("=")
            return Fact(name, value if value[0].isalpha() else float(value) if "." in value else int(value))
        self.words.add(symbol)
        return symbol

    def _matches(self, tokens: tuple[str, ...]) -> list[list[Match]]:
        """The matches that start at each token: the longest first, then the definite, then in the rules' order."""
        matcher = _Matcher(tokens, self._language, self.words)
        return [sorted(matcher.match(self._top, i), key=_rank) for i in range(len(tokens))]


def _rank(match: Match) -> tuple[int, int]:
    return -match.stop, sum(fact.name == "vague" for fact in match.facts)


class _Matcher:
    def __init__(self, tokens: Sequence[str], language: str, words: set[str]) -> None:
        self._tokens, self._language = [*tokens, ""], language
        self._kinds = [
            _A_NUMBER * (number(token, language) is not None) + token * (token in words) for token in self._tokens
        ]
        self._found: dict[tuple[Choice, int], list[Match]] = {}

    def match(self, item: Item, i: int) -> list[Match]:
        if isinstance(item, str):
            return [Match(i + 1, ())] if self._tokens[i] == item else []
        if isinstance(item, Choice):
            if (item, i) not in self._found:
                options = item.starting(self._kinds[i])
                self._found[item, i] = [match for option in options for match in self._sequence(option, i)]
            return self._found[item, i]
        if isinstance(item, Fact):
            return [Match(i, (Fact(item.name, item.value, i),))]
        return list(self._numbers(item, i))

    def _sequence(self, items: list[Item], i: int) -> list[Match]:
        matches = [Match(i, ())]
        for item in items:
            matches = [Match(stop, facts + more) for at, facts in matches for stop, more in self.match(item, at)]
            if not matches:
                break
        return matches

    def _numbers(self, item: Number, i: int) -> Iterator[Match]:
        for stop in range(i + 1, min(i + _LONGEST_NUMBER + 1, len(self._tokens))):
            found = number(" ".join(self._tokens[i:stop]), self._language)
            if found and found[0] in item.values and found[1] == item.ordinal:
                yield Match(stop, (Fact(item.name, found[0], stop),))
            if not found and self._tokens[stop - 1] != "and":
                break


@lru_cache(8192)
def number(words: str, language: str) -> tuple[int, bool] | None:
    """The number below 10,000 that some words or digits are, and whether it is an ordinal."""
    from text_to_num import alpha2digit  # only frames pay for loading it

    found = _DIGITS.fullmatch(alpha2digit(words, language, 0) if words[:1].isalpha() else words)
    return (int(found[1]), bool(found[2])) if found else None
