"""Right labels, laid out as a table lays out its signals."""

from collections.abc import Sequence

import numpy as np

from screen.config.graph import Node
from screen.core.errors import ScreenError, nearest
from screen.core.example import UNKNOWN, Example
from screen.core.module import Spans
from screen.core.signals import Array
from screen.results.table import Table

MISSING = -1


def is_labelled(node: Node, examples: Sequence[Example]) -> bool:
    """Whether a node's first output has labels, and the examples give some word one."""
    labels = next(iter(node.module.writes.values())).labels
    return bool(labels) and any(set(node.module.gold(example, node.writes[0])) != {UNKNOWN} for example in examples)


def by_position(examples: Sequence[Example], signal: str) -> list[object]:
    return [value for example in examples for value in (*example.column(signal), UNKNOWN)]


def gold_utterances(table: Table, examples: Sequence[Example]) -> Spans:
    return table.cut(np.array([end is True for end in by_position(examples, "utterance_end")]))


def gold_column(node: Node, examples: Sequence[Example]) -> Array:
    """The index of each position's right label for a node's first output, or `MISSING`."""
    name, labels = node.writes[0], next(iter(node.module.writes.values())).labels
    codes = {**{str(label): i for i, label in enumerate(labels)}, **{label: i for i, label in enumerate(labels)}}
    codes[UNKNOWN] = MISSING
    values = [value for example in examples for value in (*node.module.gold(example, name), UNKNOWN)]
    try:
        return np.array(list(map(codes.__getitem__, values)))
    except KeyError as error:
        raise ScreenError(
            f"The data labels a word's {name} as {error.args[0]!r}, which node {node.name!r} does not have. "
            f"{nearest(error.args[0], map(str, labels))} Or set the node's `labels`."
        ) from None


def windows(table: Table, column: Array, window: int) -> Array:
    """A column as a trace: at each position its value for the last words, and `MISSING` before the turn."""
    starts = np.array(table.starts)
    starts = starts.repeat(np.array(table.stops) - starts + 1)
    positions = np.arange(len(column))[:, None] + np.arange(1 - window, 1)
    return np.where(positions >= starts[:, None], column.take(positions, mode="clip"), MISSING)
