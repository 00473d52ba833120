"""Whether a listener wants the floor."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import Field

from screen import register
from screen.core.example import UNKNOWN, Example
from screen.core.module import Spans
from screen.core.signals import Array
from screen_modules.dialog_acts.dia_act import DiaAct, DiaActSettings

LONGEST = 24  # words, by when any turn has shown what it is


class FloorSettings(DiaActSettings):
    sure: float = Field(0.6, gt=0, lt=1)
    """How likely a backchannel must be. In doubt, the speaker gets the floor."""


@register("floor")
class Floor(DiaAct):
    """Whether the turn so far is a backchannel, an answer or an interruption."""

    Settings = FloorSettings
    output, labels = "floor", ("backchannel", "answer", "interruption")

    def summarise(self, utterances: Spans, *inputs: Array) -> Sequence[str]:
        table, _, stops, turns = utterances
        starts = np.array(table.starts)[turns]
        scores = self.scores(Spans(table, starts, np.minimum(stops, starts + LONGEST), turns), *inputs)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        kept = np.concatenate(([0], (~table.removed).cumsum()))
        passive = (odds[:, 0] > self.settings.sure * odds.sum(1)) | (kept[stops] == kept[starts])  # "um" claims nothing
        return [self.labels[i] for i in np.where(passive, 0, 1 + scores[:, 1:].argmax(1)).tolist()]

    def gold(self, example: Example, signal: str) -> list[Any]:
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
