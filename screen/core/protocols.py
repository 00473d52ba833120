"""What the module contract needs from the layers above it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from screen.core.example import Example
from screen.core.signals import Array, Signal, Weights
from screen.core.turn import Turn

EMPTY, END = 0, ""
"""The prefix of no words; the word that ends a turn."""


class Columns(Protocol):
    """Turns laid end to end, with a column for each signal.

    A position is a word, or the step after a turn's last word: turn k has its words at `starts[k]:stops[k]`.
    """

    turns: Sequence[Turn]
    signals: Mapping[str, Signal]
    pieces: list[str]
    """For each position, its word as it was written, with its punctuation."""
    starts: list[int]
    stops: list[int]
    ids: Array
    """For each position, a number for its piece of text, which is 0 at the end of a turn."""

    @property
    def removed(self) -> Array:
        """Whether cleaning removes the word at each position."""

    @property
    def cleaned(self) -> list[str]:
        """The pieces of the cleaned text, which are empty for removed words."""

    def column(self, signal: str) -> Array:
        """A signal's final values: a row for each position, or for labels a number."""

    def of(self, turns: Sequence[Turn]) -> "Columns":
        """The same pipeline's columns for other turns."""


class Prefixes(Protocol):
    """A tree of word sequences, each scored once. A prefix is a number."""

    scores: list[list[float]]
    """For each prefix, the searching module's input at its last word."""

    def extend(self, steps: Sequence[tuple[int, str]]) -> list[int]:
        """The prefix that each (prefix, word) makes."""


class Training(Protocol):
    """What one node learns from."""

    def examples(self) -> Iterator[Example]:
        """Every example once, as it is."""

    def learn(self) -> Weights:
        """The node's weights by its module's registered learner, or for a network by its stage's learning rule."""
