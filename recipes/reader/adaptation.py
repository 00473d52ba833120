"""The reader's head tuned on a user's lines. The encoder stays as it is, so this needs only JAX and a few seconds."""

from collections.abc import Iterator, Sequence
from random import Random

import jax
import jax.numpy as jnp
import numpy as np
import optax

from screen.core.example import UNKNOWN, Example
from screen.core.signals import Array, Weights
from screen.training.job import TrainingJob
from screen_modules.reading import head
from screen_modules.reading.encoder import Encoder
from screen_recipes.augmentation.hearing import parts
from screen_recipes.reader.targets import Targets, loss, padded, row_of

_MOST, _ROWS, _STEPS = 600, 16, 300  # turns of each corpus; turns of each in a step; steps
_RATE, _PULL = 1e-3, 2.0  # the second draws the weights back to where they were

Encoded = tuple[Array, Targets]


def adapted(job: TrainingJob, known: Weights) -> Weights:
    encoder, random = Encoder(known), Random(job.seed)
    corpora = [rows for examples, _ in job.data if (rows := list(_encoded(examples, encoder, random)))]
    start = {name: known[name] for name in head.shapes(len(known["word"])) if not name.startswith("turn")}
    optimiser = optax.adam(optax.linear_schedule(_RATE, 0, _STEPS))

    def cost(weights: Weights, vectors: Array, targets: Targets) -> jax.Array:
        moved = sum(jnp.square(weights[name] - array).sum() for name, array in start.items())
        return jnp.asarray(loss(jnp, head.score(jnp, weights, vectors), targets) + _PULL * moved)

    gradient, weights, moments = jax.jit(jax.grad(cost)), start, optimiser.init(start)
    vectors, targets = zip(*(row for rows in corpora for row in rows), strict=True)
    stacked, starts = (padded(vectors), Targets.stacked(targets)), np.cumsum([0, *map(len, corpora)])
    for step in range(_STEPS):
        drawn = job.random.integers(starts[:-1], starts[1:], (_ROWS, len(corpora))).ravel()
        batch = jax.tree.map(lambda array, drawn=drawn: array[drawn], stacked)
        changes, moments = optimiser.update(gradient(weights, *batch), moments)
        weights = optax.apply_updates(weights, changes)
        job.progress(step / _STEPS)
    return {**known, **{name: np.asarray(array) for name, array in weights.items()}}


def _encoded(examples: Sequence[Example], encoder: Encoder, random: Random) -> Iterator[Encoded]:
    labelled = [example for example in examples if set(example.column("disfluency")) - {UNKNOWN, "filler"}]
    turns = [turn for example in random.sample(labelled, min(_MOST, len(labelled))) for turn in parts(example)]
    for turn in turns[:_MOST]:
        pieces, targets = row_of(turn, encoder.speller)
        yield encoder(pieces), targets
