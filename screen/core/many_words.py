"""Steps that take many words at once.

The inputs then have a row for each of several words of each turn, while the state has one for each turn. A step
that reaches its state only through these functions does the rest of its work for all the words in one call. The state
that it returns then has a row for each word.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import ModuleType
from typing import TypeVar

import numpy as np

from screen.core.signals import Array, State

F = TypeVar("F", bound=Callable[..., object])
StepFunction = Callable[..., tuple[State, Sequence[Array]]]
_ONE = np.array(1, np.int8)


def many_words(method: F) -> F:
    """Declare that a step uses its state only through the functions below. Overrides do not inherit it."""
    method.many_words = True  # type: ignore[attr-defined]
    return method


def is_many_words(method: object) -> bool:
    return hasattr(method, "many_words")


def recur(cell: Callable[[Array, Array], Array], state: Array, values: Array) -> Array:
    """The state after each word, where `cell(state, value)` takes it one word on."""
    if len(state) == len(values):
        return cell(state, values)
    return _joined([state := cell(state, value) for value in _by_word(values, len(state))])


def slide(history: Array, window: Array, xp: ModuleType = np) -> Array:
    """A history one word on: its oldest word drops out, and its newest words are replaced by the window."""
    turns, length = history.shape[:2]
    if turns == len(window):
        slid: Array = xp.concatenate((history[:, 1 : length + 1 - window.shape[1]], window), 1)
        return slid
    words, rest = len(window) // turns, history.shape[2:]
    sources = _sources(length, window.shape[1], 1 << words.bit_length())[:words]
    return np.concatenate((history, window.reshape(turns, -1, *rest)), 1).take(sources, 1).reshape(-1, length, *rest)


def before(state: Array, values: Array) -> Array:
    """The value that the word before had. The state is that of the last word so far."""
    if len(state) == len(values):
        return state
    return np.concatenate((state, values.reshape(len(state), -1)), 1)[:, : -state.shape[1]].reshape(values.shape)


def streak(counts: Array, flags: Array) -> Array:
    """For how many words in a row each flag has been true."""
    if len(counts) == len(flags):
        return (counts + _ONE) * flags
    flags = flags.reshape(len(counts), -1, counts.shape[1])
    words = np.arange(1, flags.shape[1] + 1, dtype=counts.dtype)[:, None]
    broken = np.maximum.accumulate(np.where(flags, -counts[:, None], words), 1)
    counted: Array = (words - broken).reshape(-1, counts.shape[1])
    return counted


def word_by_word(step: StepFunction, words: int, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
    """Any other step over many words. Its state is that after the last word."""
    columns, outputs = [_by_word(values, len(values) // words) for values in inputs], []
    for values in zip(*columns, strict=True) if columns else [()] * words:
        state, output = step(state, *values)
        outputs.append(output)
    return state, list(map(_joined, zip(*outputs, strict=True)))


def _by_word(values: Array, turns: int) -> Iterator[Array]:
    return iter(values.reshape(turns, -1, *values.shape[1:]).swapaxes(0, 1))


def _joined(by_word: Sequence[Array]) -> Array:
    return np.concatenate(by_word, 1).reshape(-1, *by_word[0].shape[1:])


@cache
def _sources(length: int, window: int, words: int) -> Array:
    """Where each word's history comes from, in the first history followed by all the windows."""
    return recur(slide, np.arange(length)[None], np.arange(length, length + words * window).reshape(words, window))
