"""Where the speaker may have gone back to."""

from collections.abc import Mapping, Sequence

import numpy as np
from pydantic import PositiveInt

from screen import Signal, register
from screen.core.many_words import many_words, slide
from screen.core.signals import Array, State, Weights
from screen.networks.encoder import Encoder
from screen.networks.layers import Namespace, rectified
from screen.networks.network import NetworkSettings


class AlignmentSettings(NetworkSettings):
    hidden: PositiveInt = 16
    reach: PositiveInt = 16
    measures: PositiveInt = 3
    """How many numbers it writes for each earlier word."""


@register("alignment")
class Alignment(Encoder):
    """Scores each earlier word as the place that the speaker is starting again from.

    One small network judges every pair of an earlier word and the newest, from the first input at both and from
    the likenesses that follow it. So what it learns from short repairs holds for long ones, which are rare.
    """

    Settings = AlignmentSettings
    settings: AlignmentSettings
    output = "alignment"

    def __init__(self, settings: AlignmentSettings) -> None:
        super().__init__(settings)
        self.reads = dict.fromkeys(settings.inputs, "vector")
        self.writes = {self.output: Signal("vector", width=settings.reach * settings.measures)}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        self.inputs, (hidden, reach) = inputs, (self.settings.hidden, self.settings.reach)
        context, *likenesses = (signal.width for signal in inputs.values())
        if not likenesses or any(width % reach for width in likenesses):
            raise ValueError(f"the inputs after the first are likenesses, with a reach of {reach}")
        columns = np.split(np.arange(sum(likenesses)), np.cumsum(likenesses)[:-1])
        self._by_word = np.concatenate([part.reshape(reach, -1) for part in columns], 1)
        self.shapes = {
            "ends": (context, 2 * hidden),
            "likeness": (self._by_word.shape[1], hidden),
            "distance.bias": (reach, hidden),
            "measures": (hidden, self.settings.measures),
        }

    def start(self) -> State:
        return (np.zeros((1, self.settings.reach + 1, self.settings.hidden), np.float32),)

    @many_words
    def forward(
        self, xp: Namespace, weights: Weights, state: State, inputs: Sequence[Array]
    ) -> tuple[State, Sequence[Array]]:
        size, ends = self.settings.hidden, inputs[0].dot(weights["ends"])[:, None]
        history = slide(state[0], ends[..., size:], xp)
        earlier = history[:, :-1]
        alike = xp.concatenate(inputs[1:], 1).take(self._by_word, 1).reshape(-1, self._by_word.shape[1])
        net = alike.dot(weights["likeness"]).reshape(earlier.shape)
        net += earlier
        net += ends[..., :size] + weights["distance.bias"]
        measures = rectified(xp, net, None).reshape(-1, size).dot(weights["measures"])
        return (history,), (measures.reshape(len(earlier), -1),)
