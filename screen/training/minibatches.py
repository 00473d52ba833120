"""What a learning rule takes: networks, and their inputs and targets in rows."""

from typing import NamedTuple

import numpy as np

from screen.config.wiring import Node
from screen.core.signals import Array
from screen.networks.network import Network


class Minibatches(NamedTuple):
    """Arrays of shape (steps, rows, width). Each row holds turns, one after another."""

    inputs: dict[str, Array]
    targets: dict[str, Array]
    """For each node with labels: the right ones in its window."""
    fresh: Array
    """Where a turn begins."""
    done: float

    @classmethod
    def of(
        cls, inputs: dict[str, Array], targets: dict[str, Array], fresh: Array, rows: int, done: float
    ) -> "Minibatches":
        """Fold flat arrays into rows, going round again to fill the last."""
        order = np.arange(-(-len(fresh) // rows) * rows).reshape(rows, -1).T % len(fresh)
        folded = fresh.take(order)[..., None]
        folded[0] = True
        return cls(
            {name: array.take(order, 0) for name, array in inputs.items()},
            {name: array.take(order, 0) for name, array in targets.items()},
            folded,
            done,
        )


def network(node: Node) -> Network:
    assert isinstance(node.module, Network)
    return node.module


def anchor(node: Node) -> str:
    """The name, among the inputs, of the scores that a tagger gave before this training."""
    return f"{node.name} before"
