"""The last word on repairs: a stretch is read whole, and an edit is made only if the reader is sure of all of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from pydantic import Field

from screen import Learned, Reviser, Settings, Stretch, Verdict, register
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
from screen_modules.reading.encoder import Encoder
from screen_modules.reading.exchange import as_answer, as_open_turn

_QUIET = 0.02  # where no word that stayed was likelier a slip, reading again finds nothing
_DELICATE = np.array([kind in ("figure", "negation") for kind in KINDS])
_FRAGMENT = interjection.LABELS.index("fragment")


class SecondReaderSettings(Settings):
    encoder: str
    """A pretrained encoder on Hugging Face. Only training needs it."""
    sure: float = Field(0.9, gt=0, lt=1)
    """How likely an edit must be, with both its ends."""
    sure_if_repeated: float = Field(0.5, gt=0, lt=1)
    """The same, where the correction says all its words again, so that none can be lost."""
    markers: bool = False
    """Whether it also has the last word on discourse markers."""
    answers: AnswerSettings | None = None
    """Set, if it has learned answers and ends of turn."""


class Candidate(NamedTuple):
    first: int
    last: int
    chance: float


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
        tags, candidates = sigmoid(np, scores.tags), list(_candidates(scores))
        verdicts = {
            i: Verdict(self._kept(stretch.verdicts[i], marker), slip)
            for i, (slip, _, marker) in zip(places, tags.tolist(), strict=True)
            if i in stretch.own and hesitations[i] != _FRAGMENT
        }
        delicate = _DELICATE.take(kinds[places])
        for first, last, chance in self._chosen(candidates, stretch, places, delicate):
            cue = next((k for k in range(first + 1, last + 1) if tags[k, head.CUE] > 0.5), last + 1)
            for k in range(first, last + 1):
                is_cue = k >= cue and tags[k, head.CUE] > 0.5
                verdicts[places[k]] = Verdict("cue" if is_cue else "reparandum", chance)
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

    def _chosen(
        self, candidates: Sequence[Candidate], stretch: Stretch, places: Sequence[int], delicate: Array
    ) -> Iterator[Candidate]:
        """The likeliest edits that may be made, of which none touches another."""
        forms, taken = [stretch.forms[i] for i in places], set[int]()
        for edit in sorted(candidates, key=lambda edit: -edit.chance):
            span = range(edit.first, edit.last + 1)
            repeated = _is_repeated(forms, span)
            if repeated and delicate[span].all():  # a figure or a negation that is said twice is meant twice
                continue
            needed = self.settings.sure_if_repeated if repeated else self.settings.sure
            is_seen_whole = span.stop < len(places) and (span.start > 0 or stretch.opens)
            is_free = taken.isdisjoint(span) and not any(stretch.verdicts[places[k]].certain for k in span)
            if edit.chance >= needed and is_seen_whole and is_free and places[edit.last] in stretch.own:
                taken.update(range(span.start - 1, span.stop + 1))
                yield edit


def _needs_reading(stretch: Stretch, doubted: bool) -> bool:
    own = stretch.verdicts[stretch.own.start : stretch.own.stop]
    slips = [v.slip for v in own if not v.certain and v.disfluency not in HESITATIONS]
    judged = [slip for slip in slips if slip is not None]
    return max(judged) > _QUIET if judged else doubted and bool(slips)


def _candidates(scores: head.Scores) -> Iterator[Candidate]:
    """For each word, the likeliest edit that ends with it, where that is likelier than a tenth."""
    best = scores.edits.max(1)
    top = np.maximum(best, 0)
    chances = np.exp(best - top) / (np.exp(-top) + np.exp(scores.edits - top[:, None]).sum(1))
    for last in np.flatnonzero(chances > 0.1).tolist():
        yield Candidate(int(scores.edits[last].argmax()), last, float(chances[last]))


def _is_repeated(forms: Sequence[Form], span: range) -> bool:
    """Whether each word comes again, or begins one that does, just after the span."""
    again = [form.norm for form in forms[span.stop : span.stop + len(span) + 2]]
    return all(any(word.startswith(forms[k].norm.partition("'")[0]) for word in again) for k in span)
