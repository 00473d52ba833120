"""Networks made ready for a learning rule: their first weights, and their inputs and targets in rows."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from screen.config.spec import Stage
from screen.config.wiring import Node
from screen.core.errors import needs_extra
from screen.core.signals import Array, Weights
from screen.networks.network import MAX_ONE_HOT, Network
from screen.networks.tagger import Tagger
from screen.scoring.gold import gold_column, windows
from screen.training.job import TrainingJob
from screen.training.minibatches import Minibatches, anchor, network

WORD_DROPOUT = 0.04  # the share of words that are hidden, so that the vector for unknown words is learned too


def fit_networks(
    job: TrainingJob, nodes: Sequence[Node], rounds: Iterable[Minibatches] | None = None
) -> dict[str, Weights]:
    """Train networks together. Gradients pass through the vectors that one writes and another reads."""
    weights = {node.name: job.known(node) or first_weights(network(node), job.stage, job.random) for node in nodes}
    rounds = _rounds(job, nodes) if rounds is None else rounds
    if job.stage.rule == "paper":
        from screen.training.backprop import learn
    else:
        with needs_extra("train"):
            from screen.training.adam import learn
    with threadpool_limits(1, "blas"):  # the products are too small to share, and waiting threads starve JAX
        trained = learn(nodes, weights, rounds, job.stage)
    return {node: {name: np.asarray(a, np.float16) for name, a in arrays.items()} for node, arrays in trained.items()}


def first_weights(module: Network, stage: Stage, random: np.random.Generator) -> Weights:
    weights = {}
    for name, shape in module.shapes.items():
        if stage.rule == "paper":
            array = random.uniform(0, 1, shape) if name.startswith("vectors") else random.uniform(-0.3, 0.3, shape)
        else:
            scale = {"hidden": 1.5 * shape[0] ** -0.5, "output": 0.02}.get(name, 0.0 if "bias" in name else 0.15)
            array = random.normal(0, scale, shape)
        weights[name] = array.astype(np.float32)
    return weights


def _rounds(job: TrainingJob, nodes: Sequence[Node]) -> Iterator[Minibatches]:
    outside = {s for node in nodes for s in node.reads} - {s for node in nodes for s in node.writes}
    taggers = [(node, node.module) for node in nodes if isinstance(node.module, Tagger)]
    anchors = {anchor(node): node.writes[1] for node, _ in taggers if job.anchored}
    for table, examples, done in job.rounds():
        traces = table.trace(sorted({*outside, *anchors.values()}))
        inputs = {signal: traces[signal] for signal in sorted(outside)}
        for name, trace in inputs.items():
            if len(table.signals[name].labels) > MAX_ONE_HOT:
                inputs[name] = hide_words(trace, job)
        inputs |= {name: traces[scores] for name, scores in anchors.items()}
        targets = {node.name: windows(table, gold_column(node, examples), tagger.window) for node, tagger in taggers}
        yield Minibatches.of(inputs, targets, np.roll(table.ids == 0, 1), job.stage.rows, done)


def hide_words(ids: Array, job: TrainingJob) -> Array:
    return np.where(job.random.random(ids.shape) < WORD_DROPOUT, 0, ids)
