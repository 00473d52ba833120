"""The reader's head tuned on a user's lines. The encoder stays as it is, so this needs only JAX and a few seconds."""

from collections.abc import Iterator, Sequence
from itertools import islice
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

_MOST, _ROWS, _STEPS = 600, 24, 300  # turns of each corpus; turns of each in a step; steps
_RATE, _PULL = 5e-3, 0.1  # the second draws the weights back to where they were

Encoded = tuple[Array, Targets]


def adapted(job: TrainingJob, known: Weights) -> Weights:
    """If the job is anchored, its last corpus is general speech, on which the head keeps to its old scores."""
    encoder, random = Encoder(known), Random(job.seed)
    corpora = [list(_encoded(examples, encoder, random)) for examples, _ in job.data]
    own, general = (
        [row for rows in part for row in rows] for part in (corpora[: len(corpora) - job.anchored], corpora[-1:])
    )
    if not own:
        return known
    start = {name: known[name] for name in head.shapes(len(known["word"])) if not name.startswith("turn")}
    optimiser, anchoring = optax.adam(optax.linear_schedule(_RATE, 0, _STEPS)), job.data[-1][1] * job.anchored

    def cost(weights: Weights, own: Encoded, general: Encoded) -> jax.Array:
        moved = sum(jnp.square(weights[name] - array).sum() for name, array in start.items())
        drift = _drift(head.score(jnp, start, general[0]), head.score(jnp, weights, general[0]), general[1])
        return jnp.asarray(loss(jnp, head.score(jnp, weights, own[0]), own[1]) + anchoring * drift + _PULL * moved)

    gradient, weights, moments = jax.jit(jax.grad(cost)), start, optimiser.init(start)
    draws = zip(_batches(own, job.random), _batches(general, job.random), strict=True)
    for step, batches in enumerate(islice(draws, _STEPS)):
        changes, moments = optimiser.update(gradient(weights, *batches), moments)
        weights = optax.apply_updates(weights, changes)
        job.progress(step / _STEPS)
    return {**known, **{name: np.asarray(array) for name, array in weights.items()}}


def _drift(old: head.Scores, new: head.Scores, targets: Targets) -> jax.Array:
    """The cross-entropy of the new scores against the old, over the words that are no padding."""
    tagging = optax.sigmoid_binary_cross_entropy(new.tags, jax.nn.sigmoid(old.tags)).sum(-1)
    then, now = (jnp.pad(scores.edits, ((0, 0), (0, 0), (1, 0))) for scores in (old, new))  # "no edit" scores 0
    choosing = optax.softmax_cross_entropy(now, jax.nn.softmax(then))
    return jnp.asarray(((tagging + choosing) * (targets.tags[..., head.GOES] >= 0)).sum())


def _batches(rows: Sequence[Encoded], random: np.random.Generator) -> Iterator[Encoded]:
    vectors, targets = padded([row[0] for row in rows]), Targets.stacked([row[1] for row in rows])
    while True:
        drawn = random.integers(len(rows), size=_ROWS)
        yield vectors[drawn], Targets(*(array[drawn] for array in targets))


def _encoded(examples: Sequence[Example], encoder: Encoder, random: Random) -> Iterator[Encoded]:
    labelled = [example for example in examples if set(example.column("disfluency")) - {UNKNOWN, "filler"}]
    turns = [turn for example in random.sample(labelled, min(_MOST, len(labelled))) for turn in parts(example)]
    for turn in turns[:_MOST]:
        pieces, targets = row_of(turn, encoder.speller)
        yield encoder(pieces), targets
