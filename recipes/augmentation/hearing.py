"""A labelled turn as it might also have been said, and as one of many recognisers might have written it."""

from collections.abc import Iterator, Sequence
from random import Random

from screen.core.example import UNKNOWN, Example
from screen.core.text import parse
from screen_recipes.augmentation.tokens import Token, Tokens, cased, ending
from screen_recipes.languages.language import Language

_REPAIR = ("reparandum", "cue")
_LONGEST = 56  # words that are read at once in training


class Hearing:
    def __init__(self, language: Language, random: Random, bare: float) -> None:
        self.language, self.random, self.bare = language, random, bare

    def source(self, examples: Sequence[Example]) -> Iterator[Example]:
        """Endless variants of a corpus. One that has utterances and many fillers counts as transcribed speech."""
        if "disfluency" not in examples[0].labels:
            return self.exchanges(examples)
        fillers = sum(example.column("disfluency").count("filler") for example in examples) / sum(map(len, examples))
        return self.turns(examples, transcribed="utterance_end" in examples[0].labels and fillers > 0.015)

    def turns(self, examples: Sequence[Example], transcribed: bool) -> Iterator[Example]:
        """Endless variants, in a shuffled order. Speech that was `transcribed` has its own slips, and gets no more."""
        split = (example.utterances() if transcribed and self._chance(0.4) else [example] for example in examples)
        pieces = (part for turns in split for turn in turns for part in parts(turn))
        said = [
            list(map(_token, part.words, self.language.with_markers(part.words, part.labels["disfluency"])))
            for part in pieces
        ]
        while True:
            for tokens in self.random.sample(said, len(said)):
                tokens = self._untidied(tokens) if transcribed else self._said_otherwise(tokens, said)
                if tokens := self._written_otherwise(self._cut(tokens)):
                    yield Example([token.text for token in tokens], {"disfluency": [token.mark for token in tokens]})

    def exchanges(self, examples: Sequence[Example]) -> Iterator[Example]:
        """Endless variants of turns that are labelled as a whole."""
        while True:
            for example in self.random.sample(examples, len(examples)):
                tokens, heard = ([Token(word) for word in words] for words in (example.words, example.after.split()))
                tokens = self._written_otherwise(self._hesitant(tokens) if self._chance(0.08) else tokens)
                labels = {signal: column[-1:] * len(tokens) for signal, column in example.labels.items()}
                after = " ".join(token.text for token in self._written_otherwise(heard))
                yield Example([token.text for token in tokens], labels, after=after)

    def _chance(self, share: float) -> bool:
        return self.random.random() < share

    def _said_otherwise(self, tokens: Tokens, others: Sequence[Tokens]) -> Tokens:
        if self._chance(0.2):
            tokens = self._postponed(tokens)
        other = self.random.choice(others)
        if self._chance(0.15) and other[-1].text[-1] in ".?!" and len(other) + len(tokens) < _LONGEST:
            tokens = [*other, *tokens]
        if self._chance(0.1):
            tokens = self._repeated(tokens)
        while self._chance(0.16):
            tokens = self._hesitant(tokens)
        return tokens

    def _postponed(self, tokens: Tokens) -> Tokens:
        """The correction comes only at the end of the sentence, so deletion cannot mend it and everything stays."""
        wrong, cue = ([i for i, token in enumerate(tokens) if token.mark == mark] for mark in _REPAIR)
        if not cue or len(wrong) > 2 or wrong[0] + len(wrong) + len(cue) != cue[-1] + 1 or cue[0] < wrong[-1]:
            return tokens
        right, rest = tokens[cue[-1] + 1 :][: len(wrong)], tokens[cue[-1] + 1 + len(wrong) :]
        if len(rest) < 3 or any(token.text[-1] in ".?!," for token in (*right, *rest[:-1])):
            return tokens
        said = [*tokens[: wrong[0]], *ending(tokens[wrong[0] : cue[0]], ""), *ending(rest, self.random.choice(",,."))]
        said += [*cased(tokens[cue[0] : cue[-1] + 1], said[-1].text.endswith(",")), *ending(right, ".")]
        return [token._replace(mark=None) if token.mark in _REPAIR else token for token in said]

    def _repeated(self, tokens: Tokens) -> Tokens:
        start = self.random.randrange(len(tokens)) * self._chance(0.75)
        again = tokens[start : start + self.random.choice((1, 1, 1, 2, 2, 3, 4))]
        if any(token.mark for token in tokens[max(0, start - 1) : start + len(again) + 1]) or not all(
            token.text.replace("'", "").isalpha() and token.norm not in self.language.meant_repeats for token in again
        ):
            return tokens
        first = [token._replace(mark="reparandum") for token in ending(again, self.random.choice(("", "", ",", ",")))]
        return [*tokens[:start], *first, *(cased(tokens, 1) if not start else tokens[start:])]

    def _hesitant(self, tokens: Tokens) -> Tokens:
        """A filler anywhere, so that one is no proof of a repair."""
        commas = [i + 1 for i, token in enumerate(tokens[:-1]) if token.text.endswith(",")]
        at = self.random.choice(commas) if commas and self._chance(0.4) else self.random.randrange(len(tokens))
        comma = "," * self._chance(0.65)
        before = ending(tokens[:at], comma) if at and tokens[at - 1].text[-1].isalnum() else tokens[:at]
        filler = Token(self.random.choice(self.language.words("said fillers")) + comma, mark="filler")
        return [*before, filler, *tokens[at:]]

    def _untidied(self, tokens: Tokens) -> Tokens:
        """Transcribers mark where speech breaks off, and recognisers seldom do."""
        if self._chance(0.35):
            return tokens
        if self._chance(0.3):
            tokens = [token for token in tokens if token.mark != "filler"]
        heard = []
        for i, token in enumerate(tokens):
            if token.text.endswith(("-", "…")):
                whole = token.norm.strip("-…") in (later.norm.strip("-…") for later in tokens[i + 1 : i + 6])
                if not whole and token.text.endswith("-") and len(token.norm) < 5 and self._chance(0.7):
                    continue
                token = token._replace(text=token.text.rstrip("-…") + self.random.choice(("", ",")))
            heard.append(token)
        return heard

    def _cut(self, tokens: Tokens) -> Tokens:
        """A stretch may begin and end inside a sentence. What an edit needs may then be missing."""
        if len(tokens) > 14 and self._chance(0.08):
            start = self.random.randrange(1, len(tokens) - 10)
            tokens = tokens[start:] if not tokens[start - 1].mark and not tokens[start].mark else tokens
        if len(tokens) > 14 and self._chance(0.08):
            tokens = tokens[: self.random.randrange(10, len(tokens))]
            known = len(tokens) - 4
            while known and tokens[known - 1].mark in _REPAIR:
                known -= 1
            tokens = tokens[:known] + [t._replace(mark=UNKNOWN) if t.mark in _REPAIR else t for t in tokens[known:]]
        return tokens

    def _written_otherwise(self, tokens: Tokens) -> Tokens:
        if self._chance(self.bare):
            lower = self._chance(0.7)
            forms = (parse(token.text) for token in tokens)
            texts = [form.norm if lower else form.core for form in forms]
        elif self._chance(0.12):
            texts = [token.text.removesuffix(",") if self._chance(0.6) else token.text for token in tokens]
        else:
            return tokens
        return [token._replace(text=text or token.text) for token, text in zip(tokens, texts, strict=True)]


def _token(word: str, mark: str | None) -> Token:
    return Token(word, mark=mark)


def parts(example: Example) -> Iterator[Example]:
    """A long turn is cut after an utterance, or else after a fluent word."""
    marks, ends, start = example.column("disfluency"), example.column("utterance_end"), 0
    while start < len(example):
        stop = min(start + _LONGEST, len(example))
        if stop < len(example):
            fluent = [i for i in range(stop - 1, start, -1) if marks[i] is None]
            stop = 1 + next((i for i in fluent if ends[i] is True and i < start + 36), (fluent or [stop - 1])[0])
        yield Example(example.words[start:stop], {"disfluency": marks[start:stop]})
        start = stop
