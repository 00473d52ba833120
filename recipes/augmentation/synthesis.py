"""Repairs put into fluent sentences, and look-alikes that are meant: lists, contrasts, codes and emphasis."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

from screen.core.example import Example, Label
from screen.core.text import parse
from screen_modules.inventories import CATEGORIES
from screen_recipes.augmentation.tokens import FILLER, Token, Tokens, cased, ending, tokens_of
from screen_recipes.languages.language import Language


class Synthesiser:
    """Each public method rewrites a sentence in one way. A language's file says how often each is used."""

    def __init__(self, sentences: Sequence[Example], language: Language, seed: int = 0) -> None:
        self.language, self.random = language, Random(seed)
        self.sentences = [
            [Token(word, {signal: column[i] for signal, column in e.labels.items()}) for i, word in enumerate(e.words)]
            for e in sentences
        ]
        self._sets = {word: words.split() for words in language.lists["alternatives"] for word in words.split()}
        self._like: dict[tuple[Label, ...], list[Tokens]] = defaultdict(list)
        for sentence in self.sentences:
            for start, stop in _spans(sentence):
                for key in _keys(sentence, start):
                    self._like[key].append(sentence[start:stop])

    def example(self) -> Example:
        ways = self.language.lists["synthesis"]
        tokens = self._sentence()
        rewrite: Callable[[Tokens], Tokens] = getattr(self, self.random.choices(list(ways), list(ways.values()))[0])
        tokens = rewrite(tokens)
        for extra in (self.repeat, self.hesitate, self.hesitate):
            tokens = extra(tokens) if self.random.random() < self.language.lists["again"] else tokens
        labels = {signal: [token.labels[signal] for token in tokens] for signal in CATEGORIES}
        labels["disfluency"] = [token.mark for token in tokens]
        labels["utterance_end"] = [token.end for token in tokens[:-1]] + [True]
        return Example([token.text for token in tokens], labels)

    # Repairs

    def substitute(self, tokens: Tokens) -> Tokens:
        """A date, number or name is corrected, after a cue."""
        start, stop, slip = self._slip(tokens)
        retrace = self._retrace(tokens, start)
        overrun = self.random.choice((0, 0, 0, 0, 1, 1, 2, 3)) * (start - retrace + stop - start < 5)
        wrong = [*tokens[retrace:start], *slip, *tokens[stop : stop + overrun]]
        return self._repair(tokens, retrace, wrong, self._cue()) if slip else tokens

    def repeat(self, tokens: Tokens) -> Tokens:
        """Words are said again."""
        start = self._place(tokens)
        stop = min(start + self.random.choice((1, 1, 1, 2, 2, 2, 3, 3, 4, 5)), len(tokens))
        wrong = tokens[start:stop]
        if any(token.mark or token.end for token in tokens[max(start - 1, 0) : stop]):
            return tokens
        if all(t.norm in self.language.meant_repeats or t.labels["basic_syn"] == "M" for t in wrong):
            return tokens
        hesitant = [*tokens[:stop], *self._fillers(0.25 * (stop < len(tokens))), *tokens[stop:]]  # "we we uh meet"
        return self._repair(hesitant, start, wrong, self._fillers(0.25))

    def stumble(self, tokens: Tokens) -> Tokens:
        """A word is broken off, with nothing to mark it, and its phrase begun again."""
        long = [i for i, token in enumerate(tokens) if i and len(token.norm) > 5 and token.norm.isalpha()]
        if not long:
            return tokens
        at = self.random.choice(long)
        retrace = min(self._retrace(tokens, at), at - (self.random.random() < 0.85))
        cut = tokens[at]._replace(text=tokens[at].text[: self.random.randint(3, min(6, len(tokens[at].norm) - 3))])
        return self._repair(tokens, retrace, [*tokens[retrace:at], cut], self._fillers(0.15))

    def swap(self, tokens: Tokens) -> Tokens:
        """A small word is exchanged with no cue: "in the in a"."""
        start = self._place(tokens)
        if tokens[start].labels["basic_syn"] not in ("D", "U", "R"):
            return tokens
        other = self.random.choice(self._like[_keys(tokens, start)[-1]] or [[]])[:1]
        retrace = self._retrace(tokens, start)
        if retrace == start and tokens[start].labels["basic_syn"] != "D":  # "in on", "you I" are often meant
            return tokens
        return self._repair(tokens, retrace, [*tokens[retrace:start], *other], self._fillers(0.4)) if other else tokens

    def hesitate(self, tokens: Tokens) -> Tokens:
        at = self._place(tokens)
        if self.random.random() < 0.8:
            return [*tokens[:at], *self._fillers(1), *tokens[at:]]
        marker = tokens_of(self.random.choice(self.language.lists["markers"]) + ",", "marker")
        return [*ending(tokens[:at], ","), *marker, *tokens[at:]] if not any(t.mark for t in tokens) else tokens

    # Look-alikes that are meant

    def coordinate(self, tokens: Tokens) -> Tokens:
        """A list or a contrast of such words."""
        start, stop, _ = self._slip(tokens)
        retrace = self._retrace(tokens, start)
        stop = min(stop + self.random.choice((0, 0, 0, 1)), len(tokens))
        others = [self._other(tokens, start) for _ in range(self.random.choice((1, 1, 2, 2, 3)))]
        items = [[*tokens[retrace:start], *other] for other in others if other]
        link = self.random.choice(self.language.lists["links" if len(items) > 1 else "contrasts"])
        listed = [token for item in items[:-1] for token in (*ending(item, ","), *self._fillers(0.1))]
        listed += ending(items[-1], "," * link.startswith(",")) + tokens_of(link.strip(",")) if items else []
        return [*tokens[:retrace], *cased(listed, retrace), *cased(tokens[retrace:], len(listed) + retrace)]

    def spell(self, tokens: Tokens) -> Tokens:
        """A code or number, said figure by figure."""
        figures = self.random.choice(
            (self.language.words("digits"), self.language.words("digits"), "0123456789", "abcdefgkx")
        )
        group = self.random.choices(figures, k=self.random.randint(1, 3))
        code = [*self.random.choices(figures, k=self.random.randint(0, 3)), *group * self.random.randint(2, 3)]
        code += self.random.choices(figures, k=self.random.randint(0, 4))
        numbers = [i for i, token in enumerate(tokens) if token.labels["basic_syn"] == "M"]
        if not numbers:
            return tokens
        at = self.random.choice(numbers)
        return [*tokens[:at], *(Token(figure, tokens[at].labels) for figure in code), *tokens[at:]]

    def emphasise(self, tokens: Tokens) -> Tokens:
        """A word is doubled for emphasis."""
        for i, token in self.random.sample(list(enumerate(tokens[:-1])), len(tokens) - 1):
            if token.norm in self.language.words("emphatic") and token.text.isalpha():
                return [*tokens[: i + 1], *cased([token], 1), *tokens[i + 1 :]]
        return tokens

    # Parts

    def _sentence(self) -> Tokens:
        tokens = self.random.choice(self.sentences)
        if tokens[0].text.islower() and tokens[-1].text[-1].isalnum() and self.random.random() < 0.7:
            return cased(ending(tokens, "?" if tokens[0].labels["basic_sem"] in ("question", "aux") else "."), 0)
        return tokens

    def _place(self, tokens: Tokens) -> int:
        """Speakers stumble most at the start of a phrase."""
        weights = [(4 if token.labels["phrase_start"] is True else 1) + 2 * (i == 0) for i, token in enumerate(tokens)]
        return self.random.choices(range(len(tokens)), weights)[0]

    def _slip(self, tokens: Tokens) -> tuple[int, int, Tokens]:
        """A slot or a listed word, and others that could stand there. Any other swap makes nonsense."""
        spans = [(a, b) for a, b in _spans(tokens) if tokens[a].labels.get("slot") or tokens[a].norm in self._sets]
        if not spans:
            return 0, 1, []
        start, stop = self.random.choice(spans)
        return start, stop, self._other(tokens, start)

    def _other(self, tokens: Tokens, at: int) -> Tokens:
        token = tokens[at]
        if token.norm in self._sets and not token.labels.get("slot"):
            word = self.random.choice(self._sets[token.norm])
            other = [token._replace(text=word.title() if token.text.istitle() else word)]
        else:
            pools = [pool for key in _keys(tokens, at) if len(pool := self._like[key]) > 8]
            other = self.random.choice(pools[0]) if pools else []
        other = [word._replace(text=parse(word.text).core or word.text) for word in other]
        return other if other and other[0].norm != token.norm else []

    def _retrace(self, tokens: Tokens, at: int) -> int:
        """How far back the speaker goes: not at all, to the start of the phrase, or a phrase or two further."""
        starts = [i for i in range(at, max(-1, at - 6), -1) if tokens[i].labels["phrase_start"] is True]
        choices = [at, *starts[:3]]
        return self.random.choices(choices, (3, 6, 1.5, 0.7)[: len(choices)])[0]

    def _fillers(self, chance: float) -> Tokens:
        if self.random.random() >= chance:
            return []
        return [
            Token(
                self.random.choice(self.language.words("said fillers")) + self.random.choice(("", ",")),
                FILLER,
                "filler",
            )
        ]

    def _cue(self) -> Tokens:
        cue = tokens_of(self.random.choice(self.language.lists["cues"]), "cue")
        cue = [
            word._replace(text=word.text + ",")
            if word.norm in self.language.words("cue commas") and self.random.random() < 0.7
            else word
            for word in cue
        ]
        return [*self._fillers(0.25), *ending(cue, self.random.choice((",", ",", ""))), *self._fillers(0.08)]

    def _repair(self, tokens: Tokens, at: int, wrong: Tokens, cue: Tokens) -> Tokens:
        mark = self.random.choice(
            (",", ",", ",", ",", "...", "—", "", ".")
            if len(cue) > 1 or (cue and cue[0].mark == "cue")
            else ("", "", ",")
        )
        wrong = [
            token._replace(mark="reparandum")
            for token in (wrong if wrong[-1].text.endswith("-") else ending(wrong, mark))
        ]
        cue = cased(cue, mark != ".")
        return [*tokens[:at], *cased(wrong, at), *cue, *(cased(tokens[at:], 1) if at == 0 else tokens[at:])]


def _spans(tokens: Tokens) -> list[tuple[int, int]]:
    """Each slot, and each other word."""
    starts = [i for i, token in enumerate(tokens) if not token.labels.get("slot") or token.labels["slot_start"]]
    return [span for span in zip(starts, [*starts[1:], len(tokens)], strict=False) if span[1] - span[0] < 5]


def _keys(tokens: Tokens, at: int) -> list[tuple[Label, ...]]:
    """What makes other words fit in this place, the most telling first."""
    labels = tokens[at].labels
    if slot := labels.get("slot"):
        return [(slot,)]
    categories = labels["basic_syn"], labels["basic_sem"]
    return [(*categories, tokens[at - 1].norm if at else ""), categories]
