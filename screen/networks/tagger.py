"""A network that labels words, and relabels the last few as more are heard."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import ClassVar

import numpy as np
from pydantic import Field

from screen.core.example import Label
from screen.core.many_words import many_words, recur
from screen.core.module import Step
from screen.core.signals import FLAG, Array, Signal, State, Weights
from screen.networks.layers import Namespace
from screen.networks.network import Network, NetworkSettings

_ZERO = np.array(0, np.float32)


class TaggerSettings(NetworkSettings):
    window: int = Field(1, gt=0, le=64)
    labels: list[str] | None = Field(None, min_length=2, max_length=64)
    """An inventory in place of the module's own."""


class Tagger(Network):
    """Writes `<output>` and `<output>_scores`: a logit for each label, or for a flag the log-odds that it is true.

    In gated and linear networks evidence adds up: each step adds to the scores of the words in the window.
    The papers' networks label the window afresh.
    """

    Settings: ClassVar[type[TaggerSettings]] = TaggerSettings
    settings: TaggerSettings
    output: ClassVar[str]
    labels: tuple[Label, ...] = FLAG.labels

    def __init__(self, settings: TaggerSettings) -> None:
        super().__init__(settings)
        self.labels, self.window = tuple(settings.labels or self.labels), settings.window
        self.units = 1 if self.labels == FLAG.labels else len(self.labels)
        """Output units for each word."""
        self.writes = {
            self.output: Signal("label", self.labels, window=self.window),
            f"{self.output}_scores": Signal("vector", width=self.units, window=self.window),
        }
        self.adds_up = settings.network in ("gated", "linear") and self.window > 1
        # A product with this moves the scores one word on, in one call.
        self._shift = np.eye(self.units * self.window * self.adds_up, k=-self.units, dtype=np.float32)

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        self.shapes["output"] = self.width, self.units * self.window
        if not self.adds_up:  # otherwise the network can keep a unit constant, and the call is saved
            self.shapes["output.bias"] = 1, self.units * self.window

    def start(self) -> State:
        scores = np.zeros((1, self.shapes["output"][1]), np.float32)
        return (*super().start(), scores) if self.adds_up else super().start()

    @many_words
    def forward(
        self, xp: Namespace, weights: Weights, state: State, inputs: Sequence[Array]
    ) -> tuple[State, Sequence[Array]]:
        hidden = self.hidden_layer(xp, weights, state, inputs)
        following = (hidden,) if self.recurrent else ()
        scores = hidden.dot(weights["output"])
        scores = recur(self._added, state[-1], scores) if self.adds_up else scores + weights["output.bias"]
        return (*following, scores) if self.adds_up else following, self.outputs(scores)

    def _added(self, scores: Array, evidence: Array) -> Array:
        evidence += self.moved_on(scores)
        return evidence

    def moved_on(self, scores: Array) -> Array:
        """The last step's scores, a word later."""
        moved: Array = scores.dot(self._shift)
        return moved

    def outputs(self, scores: Array) -> Sequence[Array]:
        return self.choose(scores), scores

    def choose(self, scores: Array) -> Array:
        if self.units == 1:
            return (scores > _ZERO).view(np.uint8)
        return scores.reshape(-1, self.window, self.units).argmax(2)  # type: ignore[no-any-return]

    def merged(self, other: Step) -> Step | None:
        return Readers([self]).merged(other) if _is_reader(self) else None

    def loss(self, xp: Namespace, outputs: Sequence[Array], targets: Array | None) -> Array:
        """The cross-entropy of every label in every window. A negative target is unknown."""
        assert targets is not None
        wanted = targets[..., None] == (xp.arange(self.units) if self.units > 1 else 1)
        loss: Array = (self._cross_entropy(xp, outputs[1].reshape(wanted.shape), wanted) * (targets >= 0)).mean()
        return loss

    def probabilities(self, xp: Namespace, scores: Array) -> Array:
        """From scores with a word's units on the last axis."""
        probabilities: Array = xp.exp(scores - self._normaliser(xp, scores)[..., None])
        return probabilities

    def _cross_entropy(self, xp: Namespace, scores: Array, wanted: Array) -> Array:
        expected: Array = (scores * wanted).sum(-1)
        return self._normaliser(xp, scores) - expected

    def _normaliser(self, xp: Namespace, scores: Array) -> Array:
        if self.units == 1:
            total: Array = xp.logaddexp(0, scores[..., 0])
        else:
            total = scores.max(-1) + xp.log(xp.exp(scores - scores.max(-1, keepdims=True)).sum(-1))
        return total


def _is_reader(module: Step) -> bool:
    """Whether it is a linear tagger of vectors that adds up evidence, and has our own forward pass."""
    is_ours = all(getattr(type(module), name, None) is getattr(Tagger, name) for name in ("step", "forward", "outputs"))
    if not isinstance(module, Tagger) or not is_ours:
        return False
    return module.adds_up and not module.layer and not any(signal.labels for signal in module.inputs.values())


class Readers(Tagger):
    """Linear taggers of the same inputs as one, with their weights side by side."""

    output = "readers"

    def __init__(self, taggers: Sequence[Tagger]) -> None:
        super().__init__(taggers[0].settings)
        self.bind(taggers[0].inputs)
        self._taggers = taggers
        self.weights = {"output": np.concatenate([tagger.weights["output"] for tagger in taggers], 1)}
        self.shapes = {"output": self.weights["output"].shape}
        spans = list(pairwise(accumulate((tagger.units * tagger.window for tagger in taggers), initial=0)))
        self._parts = [(tagger, slice(*span)) for tagger, span in zip(taggers, spans, strict=True)]
        # For so many scores, picking each one's source is faster than a product. The newest word's have none.
        sources = np.concatenate(
            [tagger.moved_on(np.arange(part.start, part.stop) + 1) for tagger, part in self._parts]
        )
        self._sources, self._kept = sources.astype(np.intp) - 1, (sources[None] > 0).astype(np.float32)

    def merged(self, other: Step) -> Step | None:
        return Readers([*self._taggers, other]) if isinstance(other, Tagger) and _is_reader(other) else None

    def moved_on(self, scores: Array) -> Array:
        moved = scores.take(self._sources, 1)
        moved *= self._kept
        return moved

    def outputs(self, scores: Array) -> Sequence[Array]:
        return _OnDemand(self._parts, scores)


class _OnDemand(Sequence[Array]):
    """Each tagger's labels and then its scores. Labels that no one reads are never chosen."""

    def __init__(self, parts: Sequence[tuple[Tagger, slice]], scores: Array) -> None:
        self._parts, self._scores = parts, scores

    def __len__(self) -> int:
        return 2 * len(self._parts)

    def __getitem__(self, index: int) -> Array:  # type: ignore[override]
        tagger, part = self._parts[index // 2]
        return self._scores[:, part] if index % 2 else tagger.choose(self._scores[:, part])
