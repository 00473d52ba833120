"""Cross-entropy, backpropagation through time and Adam, by JAX and optax (the `train` extra)."""

from collections.abc import Iterable, Sequence

import jax
import jax.numpy as jnp
import numpy as np
import optax

from screen.config.spec import Stage
from screen.config.wiring import Node
from screen.core.signals import Array, State, Weights
from screen.networks.tagger import Tagger
from screen.training.drift import drift
from screen.training.minibatches import Minibatches, anchor, network

STEPS = 32  # how far back in time an error flows
DECAY = 0.03

AllWeights = dict[str, Weights]
States = dict[str, State]
Columns = dict[str, Array]


def loss(
    nodes: Sequence[Node], weights: AllWeights, states: States, inputs: Columns, targets: Columns, fresh: Array
) -> tuple[jax.Array, States]:
    """The sum of the networks' losses, and their last states."""
    values, total, following = dict(inputs), jnp.zeros(()), {}
    for node in nodes:
        following[node.name], outputs = _over_time(node, weights[node.name], states[node.name], values, fresh)
        values.update(zip(node.writes, outputs, strict=False))
        total += network(node).loss(jnp, outputs, targets.get(node.name))
        if anchor(node) in inputs and isinstance(node.module, Tagger):
            total += _drift(node.module, outputs[1], inputs[anchor(node)], targets[node.name])
    return total, following


def _drift(tagger: Tagger, scores: Array, before: Array, targets: Array) -> jax.Array:
    """The mean drift from the scores that the tagger gave before, where the targets are unknown."""
    old, new = (tagger.probabilities(jnp, each.reshape(*targets.shape, tagger.units)) for each in (before, scores))
    return (drift(old, new).sum(-1) * (targets < 0)).mean()


def _over_time(
    node: Node, weights: Weights, state: State, values: Columns, fresh: Array
) -> tuple[State, Sequence[Array]]:
    def step(state: State, now: tuple[list[Array], Array]) -> tuple[State, Sequence[Array]]:
        inputs, fresh = now
        return network(node).forward(jnp, weights, tuple((array.T * ~fresh[:, 0]).T for array in state), inputs)

    return jax.lax.scan(step, state, ([values[signal] for signal in node.reads], fresh))


def learn(
    nodes: Sequence[Node], weights: dict[str, Weights], rounds: Iterable[Minibatches], stage: Stage
) -> dict[str, Weights]:
    optimiser = optax.chain(
        optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99), optax.add_decayed_weights(DECAY)
    )

    @jax.jit
    def update(
        weights: AllWeights,
        moments: optax.OptState,
        states: States,
        batch: tuple[Columns, Columns, Array],
        rate: np.float32,
    ) -> tuple[AllWeights, optax.OptState, States]:
        gradient, states = jax.grad(lambda weights: loss(nodes, weights, states, *batch), has_aux=True)(weights)
        changes, moments = optimiser.update(gradient, moments, weights)
        return jax.tree.map(lambda array, change: array - rate * change, weights, changes), moments, states

    moments, count = optimiser.init(weights), 0
    states = {node.name: tuple(array.repeat(stage.rows, 0) for array in network(node).start()) for node in nodes}
    steps = 0
    for batches in rounds:
        steps = steps or min(STEPS if any(states.values()) else 4, len(batches.fresh))
        for start in range(0, max(1, len(batches.fresh) - steps // 2), steps):
            part = np.arange(start, start + steps) % len(batches.fresh)
            batch = jax.tree.map(lambda array, part=part: array[part], batches[:3])
            count += 1
            rate = stage.rate * min(count / 20, 1.0, 1.5 * (1 - batches.done))
            weights, moments, states = update(weights, moments, states, batch, np.float32(rate))
    return weights
