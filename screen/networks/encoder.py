"""A network with no labels of its own: it learns whatever the networks that read it need."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from screen.core.many_words import many_words
from screen.core.signals import Array, Signal, State, Weights
from screen.networks.layers import Namespace
from screen.networks.network import Network, NetworkSettings


class Encoder(Network):
    output: ClassVar[str]

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.writes = {self.output: Signal("vector", width=settings.hidden)}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        if not self.layer:
            raise ValueError("an encoder needs a hidden layer, so its network cannot be linear")
        super().bind(inputs)

    @many_words
    def forward(
        self, xp: Namespace, weights: Weights, state: State, inputs: Sequence[Array]
    ) -> tuple[State, Sequence[Array]]:
        hidden = self.hidden_layer(xp, weights, state, inputs)
        return (hidden,) if self.recurrent else (), (hidden,)
