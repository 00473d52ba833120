"""Networks made ready for a learning rule: their first weights, and their inputs and targets in rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from screen.errors import needs_extra
from screen.graph import Node
from screen.module import Weights
from screen.networks.network import MAX_ONE_HOT, Network
from screen.networks.tagger import Tagger
from screen.signals import Array
from screen.spec import Stage
from screen.training.course import Course
from screen.training.gold import gold_column, windows

WORD_DROPOUT = 0.04  # the share of words that are hidden, so that the vector for unknown words is learned too


class Lesson(NamedTuple):
    """Arrays of shape (steps, rows, width). Each row holds turns, one after another."""

    inputs: dict[str, Array]
    targets: dict[str, Array]
    """For each node with labels: the right ones in its window."""
    fresh: Array
    """Where a turn begins."""
    done: float

    @classmethod
    def of(cls, inputs: dict[str, Array], targets: dict[str, Array], fresh: Array, rows: int, done: float) -> "Lesson":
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


def fit_networks(course: Course, nodes: Sequence[Node], lessons: Iterable[Lesson] | None = None) -> dict[str, Weights]:
    """Train networks together. Gradients pass through the vectors that one writes and another reads."""
    weights = {
        node.name: course.known(node) or first_weights(network(node), course.stage, course.random) for node in nodes
    }
    lessons = _lessons(course, nodes) if lessons is None else lessons
    if course.stage.rule == "paper":
        from screen.training.backprop import learn
    else:
        with needs_extra("train"):
            from screen.training.adam import learn
    trained = learn(nodes, weights, lessons, course.stage)
    return {node: {name: np.asarray(a, np.float16) for name, a in arrays.items()} for node, arrays in trained.items()}


def network(node: Node) -> Network:
    assert isinstance(node.module, Network)
    return node.module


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


def _lessons(course: Course, nodes: Sequence[Node]) -> Iterator[Lesson]:
    outside = {s for node in nodes for s in node.reads} - {s for node in nodes for s in node.writes}
    for table, examples, done in course.rounds():
        inputs = table.trace(sorted(outside))
        for name, trace in inputs.items():
            if len(table.signals[name].labels) > MAX_ONE_HOT:
                inputs[name] = hide_words(trace, course)
        taggers = [(node, node.module) for node in nodes if isinstance(node.module, Tagger)]
        targets = {node.name: windows(table, gold_column(node, examples), tagger.window) for node, tagger in taggers}
        yield Lesson.of(inputs, targets, np.roll(table.ids == 0, 1), course.stage.rows, done)


def hide_words(ids: Array, course: Course) -> Array:
    return np.where(course.random.random(ids.shape) < WORD_DROPOUT, 0, ids)
