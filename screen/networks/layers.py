"""Hidden layers. Each maps the net input, which it may overwrite, and its last activation to its new activation."""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import numpy as np

from screen.core.signals import Array

Namespace = ModuleType
"""`numpy`, or in training `jax.numpy`, whose arrays stand in for numpy's."""

# numpy converts a Python number anew at each call, which at one row costs more than the arithmetic.
_ZERO, _HALF, _ONE = (np.array(number, np.float32) for number in (0, 0.5, 1))


def product(rows: Array, matrix: Array) -> Array:
    """Two or three rows, as a search has, take less than half the time one by one."""
    found: Array = (rows[:, None] @ matrix)[:, 0] if 1 < len(rows) < 4 else rows.dot(matrix)
    return found


def sigmoid(xp: Namespace, net: Array, _: object = None) -> Array:
    squashed: Array = xp.tanh(net * _HALF)
    return squashed * _HALF + _HALF


def rectified(xp: Namespace, net: Array, _: object) -> Array:
    active: Array = xp.maximum(net, _ZERO)
    return active


def gated(xp: Namespace, net: Array, hidden: Array) -> Array:
    """A unit with one update gate, which chooses between its old value and a candidate.

    It has the memory of an LSTM for half the array calls. x / (1 + |x|) squashes four times faster than tanh.
    """
    squashed = abs(net)
    squashed += _ONE
    net /= squashed
    size = hidden.shape[1]
    change = net[:, size:] - hidden  # towards the candidate
    change *= net[:, :size] + _ONE  # by the gate, which runs from 0 to 2
    change *= _HALF
    change += hidden
    return change


class Layer(NamedTuple):
    activate: Callable[[Namespace, Array, Array], Array]
    recurrent: bool
    nets: int
    """Net inputs for each unit."""


LAYERS = {
    "gated": Layer(gated, True, 2),
    "elman": Layer(sigmoid, True, 1),
    "feedforward": Layer(sigmoid, False, 1),
    "rectified": Layer(rectified, False, 1),
}
