"""Whether a listener wants the floor.

What a listener says without wanting it is a closed class, so a list decides that, and anything else takes the floor.
The network tells whether a listed response answers a question, and whether other words answer or interrupt.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from pydantic import Field

from screen import register
from screen.core.conventions import HESITATIONS
from screen.core.example import UNKNOWN, Example, Label
from screen.core.module import Spans
from screen.core.signals import Array
from screen.core.text import parse, split
from screen_modules.dialog_acts.dia_act import DiaAct, DiaActSettings

LONGEST = 24  # words, by when any turn has shown what it is
_PENDING = 200  # characters that the other party may talk past a question, which is about ten seconds


class FloorSettings(DiaActSettings):
    sure: float = Field(0.6, gt=0, lt=1)
    """How likely a backchannel must be. In doubt, the speaker gets the floor."""
    responses: list[str] = []
    """The phrases that claim nothing. `oh| good|fine` stands for four. With none, the network decides alone."""
    assents: str = ""
    """The words of those that say yes, between spaces. They answer a question that the other party has talked past."""
    prompts: list[str] = []
    """Phrases that ask for an answer without a question mark."""


@register("floor")
class Floor(DiaAct):
    """Whether the turn so far is a backchannel, an answer or an interruption."""

    Settings = FloorSettings
    output, labels = "floor", ("backchannel", "answer", "interruption")

    def __init__(self, settings: FloorSettings) -> None:
        super().__init__(settings)
        self._responses, self._prompts = set(_phrases(settings.responses)), set(_phrases(settings.prompts))
        self._beginnings = {phrase[: i + 1] for phrase in self._responses for i in range(len(phrase))}
        self._assents = set(map(_key, settings.assents.split()))

    def summarise(self, utterances: Spans, *inputs: Array) -> Sequence[str]:
        table, _, stops, turns = utterances
        starts = np.array(table.starts)[turns]
        stops = np.minimum(stops, starts + LONGEST)
        likelihoods = self.probabilities(Spans(table, starts, stops, turns), *inputs).tolist()
        hesitates = np.array([label in HESITATIONS for label in self.inputs["disfluency"].labels])[inputs[-1]].tolist()
        said = (
            [_key(table.pieces[i]) for i in range(start, stop) if not hesitates[i]]
            for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)
        )
        return list(map(self._claim, said, (table.turns[k].after or "" for k in turns.tolist()), likelihoods))

    def _claim(self, words: list[str], after: str, likelihoods: list[float]) -> str:
        backchannel, answer, interruption = likelihoods
        if not words:  # "um" claims nothing
            return "backchannel"
        if self._only_responds(words):
            assents = not self._assents.isdisjoint(words) and self._has_asked(after)
            return "answer" if assents or backchannel <= self.settings.sure * (backchannel + answer) else "backchannel"
        if not self._responses and backchannel > self.settings.sure:
            return "backchannel"
        return "answer" if answer >= interruption else "interruption"

    def _only_responds(self, words: list[str]) -> bool:
        """Whether the words are responses in a row. The last may be only begun, as in a partial result."""
        begun: set[tuple[str, ...]] = {()}
        for word in words:
            if not (begun := {(*phrase, word) for phrase in begun} & self._beginnings):
                return False
            if not begun.isdisjoint(self._responses):
                begun.add(())
        return True

    def _has_asked(self, after: str) -> bool:
        recent = after.rstrip()[-_PENDING:]
        words = tuple(map(_key, split(recent)))
        spans = (words[i : i + size] for size in set(map(len, self._prompts)) for i in range(len(words)))
        return "?" in recent or not self._prompts.isdisjoint(spans)

    def gold(self, example: Example, signal: str) -> Sequence[Label]:
        """For each word, what the turn is up to there. Agreeing with a statement lets the other party go on."""
        if signal in example.labels:
            return example.labels[signal]
        asked = example.after.rstrip().endswith("?")
        claims = {"backchannel": "answer" if asked else "backchannel", "accept": "answer" if asked else "backchannel"}
        claims |= {"reject": "answer" if asked else "interruption", UNKNOWN: UNKNOWN}
        found, claim = [], "backchannel"
        for act in example.column("act"):
            claim = claim if claim in ("interruption", UNKNOWN) else claims.get(act, "interruption")
            found.append(claim)
        return found


@lru_cache(maxsize=4096)
def _key(piece: str) -> str:
    """A word however long it is drawn out. Its question mark stays, since "hm?" asks for something."""
    form = parse(piece)
    return re.sub(r"(.)\1+", r"\1", form.norm) + "?" * ("?" in form.after)


def _phrases(patterns: Iterable[str]) -> Iterator[tuple[str, ...]]:
    for pattern in patterns:
        for words in product(*(choice.split("|") for choice in pattern.split())):
            yield tuple(_key(word) for word in words if word)
