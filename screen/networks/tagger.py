"""A network that labels words, and relabels the last few as more are heard."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from screen.core.module import Step
from screen.core.signals import FLAG, Array, Signal, State, Weights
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
    labels: tuple[Any, ...] = FLAG.labels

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
        self.shift = np.eye(self.units * self.window, k=-self.units, dtype=np.float32) if self.adds_up else None

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        self.shapes["output"] = self.width, self.units * self.window
        if not self.adds_up:  # otherwise the network can keep a unit constant, and the call is saved
            self.shapes["output.bias"] = 1, self.units * self.window

    def start(self) -> State:
        scores = np.zeros((1, self.units * self.window), np.float32)
        return (*super().start(), scores) if self.adds_up else super().start()

    def forward(
        self, xp: Any, weights: Weights, state: State, inputs: Sequence[Array]
    ) -> tuple[State, Sequence[Array]]:
        hidden = self.hidden_layer(xp, weights, state, inputs)
        following = (hidden,) if self.recurrent else ()
        scores = hidden.dot(weights["output"])
        scores += weights["output.bias"] if self.shift is None else state[-1].dot(self.shift)
        return (*following, scores) if self.adds_up else following, (self.choose(scores), scores)

    def choose(self, scores: Array) -> Array:
        if self.units == 1:
            return (scores > _ZERO).view(np.uint8)
        return scores.reshape(-1, self.window, self.units).argmax(2)  # type: ignore[no-any-return]

    def merged(self, other: Step) -> Step | None:
        return Readers([self]).merged(other) if _is_reader(self) else None

    def loss(self, xp: Any, outputs: Sequence[Array], targets: Array | None) -> Any:
        """The cross-entropy of every label in every window. A negative target is unknown."""
        assert targets is not None
        scores = outputs[1].reshape(*targets.shape, self.units)
        if self.units == 1:
            errors = xp.logaddexp(0, scores[..., 0]) - scores[..., 0] * targets
        else:
            scores = scores - scores.max(-1, keepdims=True)
            errors = xp.log(xp.exp(scores).sum(-1)) - (scores * (targets[..., None] == xp.arange(self.units))).sum(-1)
        return (errors * (targets >= 0)).mean()


def _is_reader(module: Step) -> bool:
    """Whether it is a linear tagger of vectors that adds up evidence, and has our own forward pass."""
    if (
        not isinstance(module, Tagger)
        or type(module).forward is not Tagger.forward
        or type(module).step is not Network.step
    ):
        return False
    return module.adds_up and not module.layer and not any(signal.labels for signal in module.inputs.values())


class Readers(Step):
    """Linear taggers of the same inputs, with their weights side by side."""

    def __init__(self, taggers: Sequence[Tagger]) -> None:
        self._taggers = taggers
        self._weights = np.concatenate([tagger.weights["output"] for tagger in taggers], 1)
        ends = np.cumsum([tagger.units * tagger.window for tagger in taggers]).tolist()
        self._parts = [
            (tagger.choose, slice(*span)) for tagger, span in zip(taggers, pairwise([0, *ends]), strict=True)
        ]
        shifts = [np.asarray(tagger.shift) for tagger in taggers]
        self._sources = np.concatenate(
            [shift.argmax(0) + end - len(shift) for shift, end in zip(shifts, ends, strict=True)]
        )
        self._kept = np.concatenate([shift.max(0) for shift in shifts])

    def merged(self, other: Step) -> Step | None:
        return Readers([*self._taggers, other]) if isinstance(other, Tagger) and _is_reader(other) else None

    def start(self) -> State:
        return (np.zeros((1, len(self._kept)), np.float32),)

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        scores = (np.concatenate(inputs, 1) if inputs[1:] else inputs[0]).dot(self._weights)
        scores += state[0].take(self._sources, 1) * self._kept
        outputs: list[Array] = []
        for choose, columns in self._parts:
            outputs += choose(part := scores[:, columns]), part
        return (scores,), outputs
