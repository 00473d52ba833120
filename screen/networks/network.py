"""What all networks share: their inputs side by side, a hidden layer, and weights of known shapes."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field, PositiveInt

from screen.core.many_words import is_many_words, recur
from screen.core.module import Learned, Settings, Step
from screen.core.signals import Array, Signal, State, Weights
from screen.networks.layers import LAYERS, Namespace, product

MAX_ONE_HOT = 64  # a label with more values than this is a word, and gets a learned vector


class NetworkSettings(Settings):
    inputs: list[str] = Field(min_length=1)
    network: Literal["gated", "elman", "feedforward", "rectified", "linear"] = "gated"
    hidden: int = Field(32, gt=0, le=4096)
    embedding: PositiveInt = 32
    """The width of the vectors that are learned for words."""


class Network(Step, Learned):
    neural = True
    Settings: ClassVar[type[NetworkSettings]] = NetworkSettings
    settings: NetworkSettings

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.reads = dict.fromkeys(settings.inputs, ("label", "vector"))
        self.layer = LAYERS.get(settings.network)
        self.recurrent = bool(self.layer and self.layer.recurrent)

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        self.shapes: dict[str, tuple[int, ...]] = {}
        self.columns: list[slice] = []
        """Where each input lies in the input layer."""
        self._codes: list[tuple[int, Array | str]] = []
        width = 0
        for i, (name, signal) in enumerate(inputs.items()):
            size = len(signal.labels) or signal.width
            if len(signal.labels) > MAX_ONE_HOT:
                size = self.settings.embedding
                self.shapes[f"vectors.{name}"] = len(signal.labels), size
                self._codes.append((i, f"vectors.{name}"))
            elif signal.labels:
                self._codes.append((i, np.eye(size, dtype=np.float32)))
            self.columns.append(slice(width, width := width + size * signal.window))
        self.width = width
        """The width of what the hidden layer passes on."""
        if self.layer:
            self.width = self.settings.hidden
            nets = self.width * self.layer.nets
            self.shapes |= {"hidden": (width + self.width * self.recurrent, nets), "hidden.bias": (1, nets)}

    def load(self, weights: Weights) -> None:
        for name in sorted(self.shapes.keys() | weights.keys()):
            if (found := getattr(weights.get(name), "shape", None)) != self.shapes.get(name):
                raise ValueError(f"the array {name!r} has shape {found}, but the settings need {self.shapes.get(name)}")
        self._stored = weights
        vars(self).pop("weights", None)

    @cached_property
    def weights(self) -> Weights:  # type: ignore[override]
        """Widened on first use, so that a network which never runs takes little memory."""
        self._stored = {name: array.astype(np.float32) for name, array in self._stored.items()}
        return self._stored

    def start(self) -> State:
        return (np.zeros((1, self.width), np.float32),) if self.recurrent else ()

    @property
    def takes_many_words(self) -> bool:
        return super().takes_many_words or (type(self).step is Network.step and is_many_words(self.forward))

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        return self.forward(np, self.weights, state, inputs)

    def forward(
        self, xp: Namespace, weights: Weights, state: State, inputs: Sequence[Array]
    ) -> tuple[State, Sequence[Array]]:
        """`step`, for any weights and any array namespace."""
        raise NotImplementedError

    def input_layer(self, xp: Namespace, weights: Weights, state: State, inputs: Sequence[Array]) -> Array:
        """The inputs as numbers, followed by the context units if a state is given."""
        parts = list(inputs)
        for i, code in self._codes:
            table = weights[code] if isinstance(code, str) else xp.asarray(code)
            parts[i] = table.take(parts[i], 0).reshape(len(parts[i]), -1)
        if self.recurrent and state:
            parts.append(state[0])
        return xp.concatenate(parts, 1) if len(parts) > 1 else parts[0]

    def hidden_layer(self, xp: Namespace, weights: Weights, state: State, inputs: Sequence[Array]) -> Array:
        if not self.layer:
            return self.input_layer(xp, weights, (), inputs)
        activate, matrix = self.layer.activate, weights["hidden"]
        if not self.recurrent or len(state[0]) == len(inputs[0]):  # no word waits for another, so one product does
            net = product(self.input_layer(xp, weights, state, inputs), matrix)
            net += weights["hidden.bias"]
            return activate(xp, net, state[0] if self.recurrent else net)
        net, back = self.input_layer(xp, weights, (), inputs).dot(matrix[: -self.width]), matrix[-self.width :]
        net += weights["hidden.bias"]

        def cell(context: Array, net: Array) -> Array:
            net += product(context, back)
            return activate(xp, net, context)

        return recur(cell, state[0], net)

    def loss(self, xp: Namespace, outputs: Sequence[Array], targets: Array | None) -> Array:
        """What `adam` minimises, from outputs and right labels of shape (steps, rows, width)."""
        return np.zeros((), np.float32)
