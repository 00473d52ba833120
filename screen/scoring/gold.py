"""Right labels, laid out as a table lays out its signals."""

from collections.abc import Sequence

import numpy as np

from screen.config.wiring import Node
from screen.core.conventions import DISFLUENCIES, DISFLUENCY, UTTERANCE_END
from screen.core.errors import ScreenError, nearest
from screen.core.example import UNKNOWN, Example, Label
from screen.core.module import Spans
from screen.core.signals import Array
from screen.results.table import Table

MISSING = -1


def signal_of(node: Node) -> str:
    """What a node is trained and scored on: its first output. A node without one revises the disfluencies."""
    return node.writes[0] if node.writes else DISFLUENCY


def labels_of(node: Node) -> tuple[Label, ...]:
    if node.writes:
        return next(iter(node.module.writes.values())).labels
    return DISFLUENCIES if getattr(node.module, "supervised", True) else ()


def is_labelled(node: Node, examples: Sequence[Example]) -> bool:
    """Whether a node's signal has labels, and the examples give some word one."""
    columns = (node.module.gold(example, signal_of(node)) for example in examples)
    return bool(labels_of(node)) and any(set(column) - {UNKNOWN} for column in columns)


def by_position(examples: Sequence[Example], signal: str) -> list[Label]:
    return [value for example in examples for value in (*example.column(signal), UNKNOWN)]


def gold_utterances(table: Table, examples: Sequence[Example]) -> Spans:
    return table.cut(np.array([end is True for end in by_position(examples, UTTERANCE_END)]))


def gold_column(node: Node, examples: Sequence[Example]) -> Array:
    """The index of each position's right label for a node's first output, or `MISSING`."""
    name, labels = signal_of(node), labels_of(node)
    codes: dict[Label, int] = {key: i for i, label in enumerate(labels) for key in (str(label), label)}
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
