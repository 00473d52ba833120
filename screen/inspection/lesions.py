"""How a network degrades when parts of it are destroyed."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from screen.config.graph import Graph
from screen.core.signals import Array, Weights
from screen.core.turn import Speech
from screen.inspection.probes import network_of, table_of
from screen.networks.network import Network
from screen.results.table import Table
from screen.runtime.pipeline import Pipeline

SHARES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)


def lesions(
    nlp: Pipeline,
    node: str,
    turns: Iterable[Speech],
    damage: Literal["units", "weights"] = "units",
    shares: Sequence[float] = SHARES,
    trials: int = 5,
    seed: int = 0,
) -> dict[float, list[float]]:
    """For each share that is destroyed at random: in each trial, how many labels are still the intact network's.

    The labels are the node's own, or the pipeline's if it has none. `nlp` itself is not touched.
    """
    copy, random = Pipeline(Graph(nlp.graph.spec)), np.random.default_rng(seed)
    network, table = network_of(copy, node), table_of(copy, turns)
    intact, expected = network_of(nlp, node).weights, None
    results: dict[float, list[float]] = {share: [] for share in shares}
    for share in (None, *(share for share in shares for _ in range(trials))):
        network.weights = (_without_units if damage == "units" else _without_weights)(
            network, intact, share or 0, random
        )
        labels = _labels(Table(Pipeline(copy.graph), table.turns), node)
        if share is None:
            expected = labels
        else:
            results[share].append(float((labels == expected).mean()))
    return results


def _labels(table: Table, node: str) -> Array:
    signal = table.engine.graph.nodes[node].writes[0]
    if signal in table.engine.summaries:
        return np.array(table.summary(signal))
    signals = [signal] if table.signals[signal].labels else table.engine.outputs
    table.fill(signals)
    return np.array([table.first_pass(signal)[table.ids != 0] for signal in signals])


def _without_weights(network: Network, weights: Weights, share: float, random: np.random.Generator) -> Weights:
    return {
        name: array * (random.random(array.shape) >= share * ("bias" not in name)) for name, array in weights.items()
    }


def _without_units(network: Network, weights: Weights, share: float, random: np.random.Generator) -> Weights:
    """A dead unit is always zero. Where there is no hidden layer, the units are those that the last product reads."""
    weights = {name: array.copy() for name, array in weights.items()}
    last = [*weights][-1] if "output" not in weights else "output"
    size = network.width if "hidden" in weights else len(weights[last])
    dead = random.permutation(size)[: round(share * size)]
    if "hidden" not in weights:
        weights[last][dead] = 0
        return weights
    columns = (dead + size * np.arange(weights["hidden"].shape[1] // size)[:, None]).ravel()
    weights["hidden"][:, columns] = 0
    weights["hidden.bias"][:, columns] = 0 if network.settings.network == "gated" else -50
    return weights
