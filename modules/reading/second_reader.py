"""The last word on repairs: a stretch is read whole, and an edit is made only if the reader is sure of all of it."""

from collections.abc import Mapping, Sequence

import numpy as np
from pydantic import Field

from screen import Learned, Reviser, Stretch, Verdict, register
from screen.core.conventions import BASIC_SYN, REPAIR, SLIP
from screen.core.module import Answer, Listener
from screen.core.signals import Array, Weights
from screen.core.text import Form
from screen.networks.layers import sigmoid
from screen.results.rereading import without
from screen_modules.correction import interjection
from screen_modules.lexical.suspect import DOUBTS
from screen_modules.lexical.word_kind import KINDS
from screen_modules.reading import head
from screen_modules.reading.answers import AnswerSettings, judge
from screen_modules.reading.choice import Chance, ChoiceSettings, Reading, sure_enough
from screen_modules.reading.encoder import Encoder
from screen_modules.reading.exchange import as_answer, as_open_turn
from screen_modules.reading.need import NeedSettings, to_read

_CUE = DOUBTS.index("reading")
_FRAGMENT = interjection.LABELS.index("fragment")


class SecondReaderSettings(ChoiceSettings):
    encoder: str
    """A pretrained encoder on Hugging Face. Only training needs it."""
    kept: float = Field(default=1, ge=0.1, le=1)
    """The share of its layers' weights that training keeps. The rest are pruned away, for speed."""
    need: NeedSettings = NeedSettings()
    word_by_word: Chance | None = None
    """If set, each word is labelled by itself from this probability on, discourse markers too. That suits the papers'
    scores for single words, but may leave half of a correction."""
    answers: AnswerSettings | None = None
    """Set, if it has learned answers and ends of turn."""


@register("second-reader")
class SecondReader(Reviser, Listener, Learned):
    """Reads doubtful stretches in both directions with a pretrained encoder, and chooses whole repairs.

    Further heads on the same encoder judge answers and ends of turn.
    """

    neural = True
    Settings = SecondReaderSettings
    reads = {
        **Reviser.reads,
        SLIP: "vector",
        **dict.fromkeys(("suspect", "interjection", "word_kind", BASIC_SYN), "label"),
    }

    def __init__(self, settings: SecondReaderSettings) -> None:
        super().__init__(settings)
        self.listens = settings.answers is not None

    def load(self, weights: Weights) -> None:
        for name, shape in head.shapes(len(weights["word"])).items():
            if weights[name].shape != shape:
                raise ValueError(f"the array {name!r} has shape {weights[name].shape}, not {shape}")
        self.weights, self.encoder = weights, Encoder(weights)

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        _, slips, suspects, hesitations, kinds, categories = inputs
        has_cue = _CUE in suspects[stretch.own.start : stretch.own.stop]
        if not (read := to_read(stretch, slips[:, 0].tolist(), has_cue, self.settings.small, self.settings.need)):
            return {}
        part = stretch.within(read)
        part, places = without(part, {i for i, verdict in enumerate(part.verdicts) if _is_decided(verdict)})
        fillers = [verdict.disfluency == "filler" for verdict in part.verdicts]
        if all(fillers):
            return {}
        scores = head.score(np, self.weights, self.encoder(self.encoder.speller(part.forms, fillers)))
        places = [read.start + i for i, filler in zip(places, fillers, strict=True) if not filler]
        goes, cues, markers = sigmoid(np, scores.tags).T
        own = [(k, i) for k, i in enumerate(places) if i in stretch.own and hesitations[i] != _FRAGMENT]
        if least := self.settings.word_by_word:
            chances = {"reparandum": goes * (1 - cues), "cue": goes * cues, "marker": (1 - goes) * markers}
            return {i: Verdict(_likeliest(chances, k, least), float(goes[k])) for k, i in own}
        verdicts = {i: Verdict(_if_marker(stretch.verdicts[i]), float(goes[k])) for k, i in own}
        forms, labels = [stretch.forms[i] for i in places], self.inputs[BASIC_SYN].labels
        named = [KINDS[kinds[i]] for i in places], [labels[categories[i]] for i in places]
        reading = Reading(forms, goes, cues > 0.5, scores.edits, *named)
        taken = {k for k, i in enumerate(places) if stretch.verdicts[i].certain}
        for chance, span in sure_enough(reading, self.settings):
            if taken.isdisjoint(span) and (span.start or part.opens) and places[span[-1]] in stretch.own:
                taken.update(range(span.start - 1, span.stop + 1))
                for k in span:
                    verdicts[places[k]] = Verdict("cue" if k > span.start and reading.cues[k] else "reparandum", chance)
        return verdicts

    def answer(self, after: str, said: Sequence[Form]) -> Answer:
        scores = head.score_turn(self.weights, self.encoder(as_answer(self.encoder.speller, after, said)))
        return judge(scores[: head.FINISHED], after, said, self.settings.answers)

    def finished(self, after: str, said: Sequence[Form]) -> float:
        scores = head.score_turn(self.weights, self.encoder(as_open_turn(self.encoder.speller, after, said)))
        return float(scores[head.FINISHED] / self.settings.answers.temperature)


def _likeliest(chances: Mapping[str, Array], word: int, least: float) -> str | None:
    label = max(chances, key=lambda label: chances[label][word])
    return label if chances[label][word] >= least else None


def _if_marker(verdict: Verdict) -> str | None:
    return "marker" if verdict.disfluency == "marker" else None


def _is_decided(verdict: Verdict) -> bool:
    return verdict.disfluency == "pause" or (verdict.certain and verdict.disfluency in REPAIR)
