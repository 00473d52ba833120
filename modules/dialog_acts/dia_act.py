"""Dialog acts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np

from screen import Learned, Signal, Summary, Turn, register
from screen.core.module import Spans
from screen.core.signals import Array, Weights
from screen.networks.tagger import Tagger, TaggerSettings
from screen_modules.inventories import ACTS

_OWN = np.array([0, 1, 2, 3, 4, -2, -1])  # which of the utterance's words are read one by one
_HEARD = np.array([0, 1, 2, 3, -1])  # and which of the other party's
_HEARD_CHARACTERS = 160
_LENGTHS = np.array([1, 2, 3, 5, 8, 13], np.float32)


class Act(str):
    """A label, with its probability."""

    confidence: float


class _Classifier(Tagger):
    output = "label"


class DiaActSettings(TaggerSettings):
    inputs: list[str] = ["words", "measures"]
    network: Literal["rectified", "feedforward", "linear"] = "rectified"
    bias: dict[str, float] = {}
    """Added to a label's score, where it is commoner or rarer in use than in the training data."""


@register("dia-act")
class DiaAct(Summary, Learned):
    """Labels each utterance from its kept words, and from what the other party said last."""

    neural = True
    Settings: ClassVar[type[DiaActSettings]] = DiaActSettings
    output, labels = "act", tuple(ACTS)
    reads = {"word_id": "label", "word_vector": "vector", "shape": "vector", "disfluency": "label"}

    def __init__(self, settings: DiaActSettings) -> None:
        super().__init__(settings)
        self.network = _Classifier(settings.model_copy(update={"labels": settings.labels or list(self.labels)}))
        self._bias = np.array([settings.bias.get(str(label), 0) for label in self.network.labels], np.float32)
        self.writes = {self.output: Signal("summary", self.network.labels)}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        if unknown := self.settings.bias.keys() - self.network.labels:
            raise ValueError(f"`bias` names {min(unknown)!r}, which is not one of its labels")
        width = 2 * (inputs["word_vector"].width + inputs["shape"].width + len(_LENGTHS)) + 2
        words = replace(inputs["word_id"], window=len(_OWN) + len(_HEARD))
        self.network.bind({"words": words, "measures": Signal("vector", width=width)})

    def load(self, weights: Weights) -> None:
        self.network.load(weights)
        self.weights = self.network.weights

    def summarise(self, utterances: Spans, *inputs: Array) -> Sequence[str]:
        found, labels = self.probabilities(utterances, *inputs), self.network.labels
        acts = [Act(labels[i]) for i in found.argmax(1).tolist()]
        for act, confidence in zip(acts, found.max(1).astype(float).round(4).tolist(), strict=True):
            act.confidence = confidence
        return acts

    def probabilities(self, utterances: Spans, *inputs: Array) -> Array:
        scores = self.scores(utterances, *inputs)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)  # type: ignore[no-any-return]

    def scores(self, utterances: Spans, *inputs: Array) -> Array:
        if not len(utterances.starts):
            return np.zeros((0, self.network.units))
        return self.network.step((), *self.features(utterances, *inputs))[1][1] + self._bias

    def features(self, utterances: Spans, *inputs: Array) -> tuple[Array, Array]:
        """The network's inputs, with a row for each utterance."""
        table, starts, stops, turns = utterances
        ids, vectors, shapes, disfluency = inputs
        words, measures = _describe(_OWN, starts, stops, (disfluency == 0) & (table.ids != 0), ids, vectors, shapes)
        first, last = table.ids[starts - 1] == 0, table.ids[stops] == 0
        heard_words = np.ones((len(table.turns), len(_HEARD)), np.intp)
        heard_measures = np.zeros((len(table.turns), measures.shape[1]), np.float32)
        if answers := [k for k, turn in enumerate(table.turns) if turn.after and not turn.after.isspace()]:
            heard = table.of([Turn(_last_words(table.turns[k].after or "")) for k in answers])
            spans, columns = (np.array(heard.starts), np.array(heard.stops)), map(heard.column, list(self.reads)[:3])
            heard_words[answers], heard_measures[answers] = _describe(_HEARD, *spans, heard.ids != 0, *columns)
        place = np.array((first, last), np.float32).T
        return np.concatenate((words, heard_words[turns]), 1), np.concatenate(
            (measures, heard_measures[turns], place), 1
        )


def _last_words(text: str) -> str:
    """The end of what was said: its last sentence, if it is punctuated."""
    text = text.rstrip()[-_HEARD_CHARACTERS:]
    return text[max(text.rfind(". ", 0, -4), text.rfind("? ", 0, -4), text.rfind("! ", 0, -4)) + 1 :].lstrip()


def _describe(
    places: Array, starts: Array, stops: Array, kept: Array, ids: Array, vectors: Array, shapes: Array
) -> tuple[Array, Array]:
    """For each span: the ids of the kept words at these places; their mean vector, its last shape and its length."""
    counts = np.concatenate(([0], kept.cumsum()))
    low, size = counts[starts, None], (counts[stops] - counts[starts])[:, None]
    ranks = np.where(places < 0, size + places, places)
    positions = np.concatenate((kept.nonzero()[0], [len(ids) - 1]))  # a table's last position is the end of a turn
    words = ids[positions[np.where((ranks >= 0) & (ranks < size), low + ranks, -1)]]
    sums = np.add.reduceat(vectors * kept[:, None], np.array((starts, stops)).T.ravel())[::2]
    return words, np.concatenate((sums / np.sqrt(size + 1, dtype=np.float32), shapes[stops - 1], size > _LENGTHS), 1)
