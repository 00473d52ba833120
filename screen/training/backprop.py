"""The papers' learning rule, in plain numpy. Equation numbers are those of Wermter and Meurer.

The context units are copies, so no error flows back in time. With `rows: 1` weights change after every word.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from screen.errors import ScreenError
from screen.graph import Node
from screen.module import Weights
from screen.networks.layers import sigmoid
from screen.networks.tagger import Tagger
from screen.signals import Array, State
from screen.spec import Stage
from screen.training.gold import MISSING
from screen.training.networks import Lesson


def desired(tagger: Tagger, targets: Array) -> tuple[Array, Array]:
    """The output units' desired values, and which of them are known."""
    values = targets if tagger.units == 1 else targets[..., None] == np.arange(tagger.units)
    return values.reshape(len(targets), -1).astype(np.float32), (targets != MISSING).repeat(tagger.units, 1)


def changes(
    tagger: Tagger, weights: Weights, state: State, inputs: Sequence[Array], targets: Array
) -> tuple[State, Weights, Array]:
    """The new state, each weight's change (2) for a learning rate of 1, and the errors of the input units (5)."""
    units = tagger.input_layer(np, weights, state, inputs)
    hidden = tagger.hidden_layer(np, weights, state, inputs)
    output = sigmoid(np, hidden @ weights["output"] + weights["output.bias"])
    wanted, known = desired(tagger, targets)
    output_error = known * (wanted - output) * output * (1 - output)  # (3)
    hidden_error = hidden * (1 - hidden) * (output_error @ weights["output"].T)  # (4)
    deltas = {
        "output": hidden.T @ output_error,
        "output.bias": output_error.sum(0, keepdims=True),
        "hidden": units.T @ hidden_error,
        "hidden.bias": hidden_error.sum(0, keepdims=True),
    }
    return (hidden,) if tagger.recurrent else (), deltas, hidden_error @ weights["hidden"].T


def learn(nodes: Sequence[Node], weights: dict[str, Weights], lessons: Iterable[Lesson], stage: Stage) -> dict[str, Weights]:
    node, tagger = nodes[0], nodes[0].module
    if not isinstance(tagger, Tagger) or tagger.settings.network not in ("elman", "feedforward"):
        raise ScreenError(f"The papers' rule trains elman and feedforward networks, not node {node.name!r}. Use adam.")
    arrays = {name: array.copy() for name, array in weights[node.name].items()}
    last = {name: np.zeros_like(array) for name, array in arrays.items()}
    words = [(i, arrays[f"vectors.{port}"]) for i, port in enumerate(tagger.reads) if f"vectors.{port}" in arrays]
    state = tuple(array.repeat(stage.rows, 0) for array in tagger.start())
    for lesson in lessons:
        for t, targets in enumerate(lesson.targets[node.name]):
            inputs = [lesson.inputs[signal][t] for signal in node.reads]
            state = tuple(array * ~lesson.fresh[t] for array in state)
            state, deltas, input_error = changes(tagger, arrays, state, inputs, targets)
            for name, delta in deltas.items():
                last[name] = stage.rate / stage.rows * delta + stage.momentum * last[name]
                arrays[name] += last[name]
            for i, vectors in words:
                ids = inputs[i].ravel()
                np.add.at(vectors, ids, stage.rate * input_error[:, tagger.columns[i]].reshape(len(ids), -1))
                vectors[ids] = vectors[ids].clip(0, 1)  # (6)
    return {node.name: arrays}
