"""The papers' learning rule, in plain numpy. Equation numbers are those of Wermter and Meurer.

The context units are copies, so no error flows back in time. With `rows: 1` weights change after every word.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from screen.config.spec import Stage
from screen.config.wiring import Node
from screen.core.errors import ScreenError
from screen.core.signals import Array, State, Weights
from screen.networks.layers import sigmoid
from screen.networks.tagger import Tagger
from screen.scoring.gold import MISSING
from screen.training.minibatches import Minibatches, anchor


def desired(tagger: Tagger, targets: Array) -> tuple[Array, Array]:
    """The output units' desired values, and which of them are known."""
    values = targets if tagger.units == 1 else targets[..., None] == np.arange(tagger.units)
    return values.reshape(len(targets), -1).astype(np.float32), (targets != MISSING).repeat(tagger.units, 1)


class Changes(NamedTuple):
    state: State
    weights: Weights
    """Each weight's change (2) for a learning rate of 1."""
    inputs: Array
    """The errors of the input units (5)."""
    misses: Array
    """Desired minus computed outputs, whose squares make the error (1)."""


def changes(
    tagger: Tagger, weights: Weights, state: State, inputs: Sequence[Array], targets: Array, before: Array | None = None
) -> Changes:
    """`before` are earlier scores, which the network keeps to where the targets are unknown."""
    units = tagger.input_layer(np, weights, state, inputs)
    hidden = tagger.hidden_layer(np, weights, state, inputs)
    output = sigmoid(np, hidden @ weights["output"] + weights["output.bias"])
    wanted, known = desired(tagger, targets)
    misses = np.where(known, wanted, output if before is None else sigmoid(np, before)) - output
    output_error = misses * output * (1 - output)  # (3)
    hidden_error = hidden * (1 - hidden) * (output_error @ weights["output"].T)  # (4)
    deltas = {
        "output": hidden.T.dot(output_error),
        "output.bias": output_error.sum(0, keepdims=True),
        "hidden": units.T.dot(hidden_error),
        "hidden.bias": hidden_error.sum(0, keepdims=True),
    }
    return Changes((hidden,) if tagger.recurrent else (), deltas, hidden_error @ weights["hidden"].T, misses)


class Learner:
    """One network while it learns. Weights change by the mean over the rows, and a word's vector by its own error."""

    def __init__(self, node: Node, weights: Weights, stage: Stage) -> None:
        tagger = node.module
        if not isinstance(tagger, Tagger) or tagger.settings.network not in ("elman", "feedforward"):
            raise ScreenError(
                f"The papers' rule trains elman and feedforward networks, not node {node.name!r}. Use adam."
            )
        self.node, self.tagger, self.stage = node, tagger, stage
        self.weights = {name: array.copy() for name, array in weights.items()}
        self._last = {name: np.zeros_like(array) for name, array in weights.items()}
        self._state = tuple(array.repeat(stage.rows, 0) for array in tagger.start())

    def study(self, batches: Minibatches) -> Array:
        """Learn word by word, and return how far each output unit missed."""
        tagger, weights, stage, last, misses = self.tagger, self.weights, self.stage, self._last, []
        words = [(i, weights[name]) for i, port in enumerate(tagger.reads) if (name := f"vectors.{port}") in weights]
        before = batches.inputs.get(anchor(self.node))
        for t, targets in enumerate(batches.targets[self.node.name]):
            inputs = [batches.inputs[signal][t] for signal in self.node.reads]
            state = tuple(array * ~batches.fresh[t] for array in self._state)
            found = changes(tagger, weights, state, inputs, targets, None if before is None else before[t])
            for name, delta in found.weights.items():
                last[name] = stage.rate / stage.rows * delta + stage.momentum * last[name]
                weights[name] += last[name]
            for i, vectors in words:
                ids = inputs[i].ravel()
                np.add.at(vectors, ids, stage.rate * found.inputs[:, tagger.columns[i]].reshape(len(ids), -1))
                vectors[ids] = vectors[ids].clip(0, 1)  # (6)
            self._state = found.state
            misses.append(found.misses)
        return np.array(misses)


def learn(
    nodes: Sequence[Node], weights: dict[str, Weights], rounds: Iterable[Minibatches], stage: Stage
) -> dict[str, Weights]:
    learner = Learner(nodes[0], weights[nodes[0].name], stage)
    for batches in rounds:
        learner.study(batches)
    return {nodes[0].name: learner.weights}
