"""Signals: the columns of numbers that modules read and write."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]
State: TypeAlias = tuple[Array, ...]
Weights: TypeAlias = dict[str, Array]
Kind: TypeAlias = Literal["label", "vector", "key", "word", "summary"]


@dataclass(frozen=True)
class Signal:
    """A signal's type. At each step its value is an array of shape (rows, window * width), oldest word first."""

    kind: Kind
    """A `label` indexes `labels`. A `vector` holds measures. A `key` holds integers that are only equal or not.
    A `word` holds `Word` objects. A `summary` belongs to an utterance and can be any object."""
    labels: tuple[Any, ...] = ()
    width: int = 1
    window: int = 1
    """How many words the value covers: the newest, and those before it that are being relabelled."""
    stamp: str = ""
    """Names the training run that gave a learned signal its meaning, so that stale readers are found."""

    def decode(self, value: Array) -> Any:
        """One word's value as a user sees it."""
        if self.kind == "label":
            return self.labels[value.item()]
        return value.item() if value.size == 1 else value.tolist()

    def describe(self) -> str:
        inventory = " ".join(map(str, self.labels)) if len(self.labels) <= 64 else f"{len(self.labels)} labels"
        size = inventory if self.kind == "label" else self.width
        return f"{self.kind} ({size}) over {self.window}" + (f", run {self.stamp}" if self.stamp else "")


FLAG = Signal("label", (False, True))

GIVEN = {
    "word": Signal("word"),
    "gap": Signal("vector"),
    "turn_end": FLAG,
    "protected": FLAG,
}
"""What the engine writes: the word, the seconds of silence before it (`NO_GAP` without times), whether this is the
step after the last word, and whether the user has protected the word."""

NO_GAP = -1.0
