"""Networks that predict the next word's basic category."""

from typing import ClassVar

from screen import register
from screen.core.example import UNKNOWN, Example, Label
from screen.networks.tagger import Tagger
from screen_modules.inventories import BASIC_SEM, BASIC_SYN


class Predictor(Tagger):
    predicts: ClassVar[str]

    def gold(self, example: Example, signal: str) -> list[Label]:
        return [*example.column(self.predicts)[1:], UNKNOWN]


@register("bas-syn-pre")
class BasSynPre(Predictor):
    """Predicts the next word's basic syntactic category."""

    output, predicts, labels = "next_basic_syn", "basic_syn", BASIC_SYN


@register("bas-sem-pre")
class BasSemPre(Predictor):
    """Predicts the next word's basic semantic category."""

    output, predicts, labels = "next_basic_sem", "basic_sem", BASIC_SEM
