"""The reader's head tuned on a user's lines. The encoder stays as it is, so this needs only JAX."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import jax
import jax.numpy as jnp
import numpy as np
import optax

from screen.core.example import UNKNOWN, Example
from screen.core.signals import Array, Weights
from screen.training.drift import drift
from screen.training.job import TrainingJob
from screen_modules.reading import head
from screen_modules.reading.encoder import Encoder
from screen_recipes.augmentation.hearing import parts
from screen_recipes.reader.targets import Targets, loss, padded, row_of

_MOST, _ROWS, _STEPS = 600, 24, 300  # turns of each corpus; turns of each in a step; steps
_RATE, _PULL = 5e-3, 0.1  # the second draws the weights back to where they were

Encoded = tuple[Array, Targets]


def adapted(job: TrainingJob, known: Weights) -> Weights:
    """If the job is anchored, the head keeps to its old scores on unlabelled words, and on all of the last corpus."""
    encoder, random = Encoder(known), Random(job.seed)
    corpora = [list(_encoded(examples, encoder, random)) for examples, _ in job.data]
    if not all(corpora):
        return known
    if job.anchored:
        corpora[-1] = [(vectors, _unlabelled(targets)) for vectors, targets in corpora[-1]]
    start = {name: known[name] for name in head.shapes(len(known["word"])) if not name.startswith("turn")}
    optimiser = optax.adam(optax.linear_schedule(_RATE, 0, _STEPS))

    def cost(weights: Weights, batches: Sequence[Encoded]) -> jax.Array:
        total = _PULL * sum(jnp.square(weights[name] - array).sum() for name, array in start.items())
        for (vectors, targets), (_, share) in zip(batches, job.data, strict=True):
            scores = head.score(jnp, weights, vectors)
            total += share * loss(jnp, scores, targets)
            if job.anchored:
                is_free = (targets.tags[..., head.GOES] < 0) & vectors[:, 2:].any(-1)  # a word, and no padding
                total += share * (_drift(head.score(jnp, start, vectors), scores) * is_free).sum()
        return jnp.asarray(total)

    gradient, weights, moments = jax.jit(jax.grad(cost)), start, optimiser.init(start)
    draws = zip(*(_batches(rows, job.random) for rows in corpora), strict=True)
    for step, batches in enumerate(islice(draws, _STEPS)):
        changes, moments = optimiser.update(gradient(weights, batches), moments)
        weights = optax.apply_updates(weights, changes)
        job.progress(step / _STEPS)
    return {**known, **{name: np.asarray(array) for name, array in weights.items()}}


def _unlabelled(targets: Targets) -> Targets:
    return Targets.of(Example(["-"] * len(targets.firsts)))


def _drift(old: head.Scores, new: head.Scores) -> jax.Array:
    """For each word, the drift of its tags and of the edits that end with it."""
    then, now = (jnp.pad(scores.edits, ((0, 0), (0, 0), (1, 0))) for scores in (old, new))  # "no edit" scores 0
    choosing = drift(jax.nn.softmax(then)[..., 1:], jax.nn.softmax(now)[..., 1:])
    return drift(jax.nn.sigmoid(old.tags), jax.nn.sigmoid(new.tags)).sum(-1) + choosing.sum(-1)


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
