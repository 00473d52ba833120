"""The last word on repairs: a stretch is read whole, and an edit is made only if the reader is sure of all of it."""

from collections.abc import Mapping, Sequence

import numpy as np

from screen import Learned, Reviser, Stretch, Verdict, register
from screen.core.conventions import HESITATIONS, REPAIR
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
from screen_modules.reading.choice import ChoiceSettings, Reading, sure_enough
from screen_modules.reading.encoder import Encoder
from screen_modules.reading.exchange import as_answer, as_open_turn

_QUIET = 0.02  # where no word that stayed was likelier a slip, reading again finds nothing
_DELICATE = np.array([kind in ("figure", "negation") for kind in KINDS])
_FRAGMENT = interjection.LABELS.index("fragment")


class SecondReaderSettings(ChoiceSettings):
    encoder: str
    """A pretrained encoder on Hugging Face. Only training needs it."""
    markers: bool = False
    """Whether it also has the last word on discourse markers."""
    answers: AnswerSettings | None = None
    """Set, if it has learned answers and ends of turn."""


@register("second-reader")
class SecondReader(Reviser, Listener, Learned):
    """Reads doubtful stretches in both directions with a pretrained encoder, and chooses whole repairs.

    Further heads on the same encoder judge answers and ends of turn.
    """

    neural = True
    Settings = SecondReaderSettings
    reads = {**Reviser.reads, "interjection": "label", "word_kind": "label"}

    def __init__(self, settings: SecondReaderSettings) -> None:
        super().__init__(settings)
        self.listens = settings.answers is not None

    def load(self, weights: Weights) -> None:
        for name, shape in head.shapes(len(weights["word"])).items():
            if weights[name].shape != shape:
                raise ValueError(f"the array {name!r} has shape {weights[name].shape}, not {shape}")
        self.weights, self.encoder = weights, Encoder(weights)

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        doubts, hesitations, kinds = inputs
        if not _needs_reading(stretch, DOUBTS.index("reading") in doubts):
            return {}
        decided = {i for i, v in enumerate(stretch.verdicts) if v.certain and v.disfluency in REPAIR}
        part, places = without(
            stretch, decided | {i for i, v in enumerate(stretch.verdicts) if v.disfluency == "pause"}
        )
        fillers = [verdict.disfluency == "filler" for verdict in part.verdicts]
        if all(fillers):
            return {}
        scores = head.score(np, self.weights, self.encoder(self.encoder.speller(part.forms, fillers)))
        places = [i for i, filler in zip(places, fillers, strict=True) if not filler]
        goes, cues, markers = sigmoid(np, scores.tags).T
        verdicts = {
            i: Verdict(self._kept(stretch.verdicts[i], marker), slip)
            for i, slip, marker in zip(places, goes.tolist(), markers.tolist(), strict=True)
            if i in stretch.own and hesitations[i] != _FRAGMENT
        }
        reading = Reading([stretch.forms[i] for i in places], goes, cues > 0.5, scores.edits, _DELICATE[kinds[places]])
        taken = {k for k, i in enumerate(places) if stretch.verdicts[i].certain}
        for chance, span in sure_enough(reading, self.settings):
            if taken.isdisjoint(span) and (span.start or stretch.opens) and places[span[-1]] in stretch.own:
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

    def _kept(self, verdict: Verdict, marker: float) -> str | None:
        is_marker = marker > 0.5 if self.settings.markers else verdict.disfluency == "marker"
        return "marker" if is_marker else None


def _needs_reading(stretch: Stretch, doubted: bool) -> bool:
    own = stretch.verdicts[stretch.own.start : stretch.own.stop]
    slips = [v.slip for v in own if not v.certain and v.disfluency not in HESITATIONS]
    judged = [slip for slip in slips if slip is not None]
    return max(judged) > _QUIET if judged else doubted and bool(slips)
