"""A network that labels words, and relabels the last few as more are heard."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from screen.module import Weights
from screen.networks.network import Network, NetworkSettings
from screen.signals import FLAG, Array, Signal, State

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
        self._shift = np.eye(self.units * self.window, k=-self.units, dtype=np.float32) if self.adds_up else None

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
        if self._shift is None:
            scores = hidden.dot(weights["output"]) + weights["output.bias"]
        else:
            scores = hidden.dot(weights["output"]) + state[-1].dot(self._shift)
            following = (*following, scores)
        if self.units == 1:
            return following, ((scores > _ZERO).view(xp.uint8), scores)
        return following, (scores.reshape(-1, self.window, self.units).argmax(2), scores)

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
