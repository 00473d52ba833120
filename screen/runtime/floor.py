"""Who should be talking: what an open turn claims, and whether it is over."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from numbers import Real

from screen.core.errors import ScreenError

CLAIMING, ENDING = 24, 28  # the first words of a turn show its claim, and the last whether it is over

_NOTICED, _MEAN_REST = 0.2, 0.42
"""Seconds: the shortest pause that counts, and how much longer one inside a turn lasts, in Switchboard's dev calls."""


class Floor:
    """What a listener's words so far mean for the party who is talking. It unpacks as `claim, finished`."""

    def __init__(self, claim: str, log_odds: Callable[[], float]) -> None:
        self.claim, self._log_odds = claim, log_odds
        """`backchannel`, `answer` or `interruption`."""

    @property
    def stop(self) -> bool:
        """Whether the other party should stop talking."""
        return self.claim != "backchannel"

    @cached_property
    def finished(self) -> float:
        """The probability that the turn is over. It is computed when it is first read, from any thread."""
        return 0.5 + 0.5 * math.tanh(self._log_odds() / 2)

    def __iter__(self) -> Iterator[str | float]:
        yield from (self.claim, self.finished)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Floor | tuple) and tuple(self) == tuple(other)

    def __repr__(self) -> str:
        return f"Floor(claim={self.claim!r}, finished={self.finished:.3f})"


def evidence_of(silence: float | None) -> float:
    """The log-odds that a silence adds. After a turn it goes on for ever, and inside one it seldom lasts."""
    if silence is None:
        return 0.0
    if not isinstance(silence, Real) or not silence >= 0:
        raise ScreenError(f"`silence` is a number of seconds, but found {silence!r:.40}.")
    return max(0.0, float(silence) - _NOTICED) / _MEAN_REST
