"""A turn's kept words, labelled anew by themselves, so that what was removed leaves no trace in a frame."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from screen import Signal, Turn, Word
from screen.core.signals import Array
from screen.core.text import Form, parse
from screen.results.table import Table

_CATEGORIES = ("basic_syn", "basic_sem", "abstract_syn", "abstract_sem", "phrase_start")
_form = lru_cache(16384)(parse)


class Kept(NamedTuple):
    position: int
    form: Form
    syn: str
    sem: str
    group: str
    role: str
    opens: bool


def kept_words(table: Table, kept: Array, inputs: Mapping[str, Signal]) -> Iterator[list[Kept]]:
    """For each turn, the words at the `kept` positions. Their times play no part."""
    signals = {port: signal for port in _CATEGORIES if (signal := wired(port, inputs, table))}
    turns = sorted({*changed_turns(table, kept), *(k for k, turn in enumerate(table.turns) if _is_timed(turn))})
    columns = dict(zip(signals, relabelled(table, kept, turns, list(signals.values()), timed=False), strict=True))
    positions = (kept & (table.ids != 0)).nonzero()[0]
    labels = [
        np.array(table.signals[signals[port]].labels, object)[columns[port][positions]].tolist()
        if port in signals
        else [""] * len(positions)
        for port in _CATEGORIES
    ]
    forms = [_form(table.cleaned[i]) for i in positions.tolist()]
    words = list(map(Kept, positions.tolist(), forms, *labels))
    for start, stop in zip(positions.searchsorted(table.starts), positions.searchsorted(table.stops), strict=True):
        yield words[start:stop]


def relabelled(table: Table, kept: Array, turns: Sequence[int], signals: Sequence[str], timed: bool) -> list[Array]:
    """The signals' columns, as they would be at the `kept` positions if these turns had no other words."""
    columns = [table.column(signal).copy() for signal in signals]
    if turns:
        positions = [table.starts[k] + kept[table.starts[k] : table.stops[k]].nonzero()[0] for k in turns]
        alone = table.of([_turn(table, k, each, timed) for k, each in zip(turns, positions, strict=True)])
        alone.fill(signals)
        for signal, column in zip(signals, columns, strict=True):
            column[np.concatenate(positions)] = alone.column(signal)[alone.ids != 0]
    return columns


def changed_turns(table: Table, kept: Array) -> list[int]:
    """The numbers of the turns that lose a word, or part of one."""
    positions = np.array([*(~kept).nonzero()[0], *table.stutters], np.intp)
    return sorted(set(np.array(table.stops).searchsorted(positions).tolist()))


def wired(port: str, inputs: Mapping[str, Signal], table: Table) -> str | None:
    """The signal that the pipeline has wired to an input. One that is no input is used where the pipeline has it."""
    if port not in inputs or table.signals.get(port) is inputs[port]:
        return port if port in table.signals else None
    return next(name for name, signal in table.signals.items() if signal is inputs[port])


def _is_timed(turn: Turn) -> bool:
    return not isinstance(turn.words, str) and Word in map(type, turn.words)


def _turn(table: Table, number: int, positions: Array, timed: bool) -> Turn:
    texts, turn = [table.cleaned[i] for i in positions.tolist()], table.turns[number]
    if not (timed and _is_timed(turn)):
        return Turn(texts)
    given = [turn.words[i] for i in (positions - table.starts[number]).tolist()]
    pairs = zip(texts, given, strict=True)
    return Turn([Word(text, word.start, word.end) if isinstance(word, Word) else text for text, word in pairs])
