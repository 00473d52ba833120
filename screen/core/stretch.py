"""A part of a turn that is read whole, and the verdicts on its words."""

from collections.abc import Sequence
from typing import NamedTuple

from screen.core.text import Form


class Verdict(NamedTuple):
    disfluency: str | None
    slip: float | None = None
    """The probability that the word is part of a repair, where a reviser has judged that."""
    certain: bool = False
    """No later reviser changes a certain verdict."""
    stutter: int = 0
    """How many characters go from the front of a word that stays."""


MEANT, SLIPPED = Verdict(None, 0.0, True), Verdict("reparandum", 1.0, True)


class Stretch(NamedTuple):
    forms: Sequence[Form]
    verdicts: Sequence[Verdict]
    own: range
    """The words that this stretch decides. Of those before them more may go, and those after them are only context."""
    opens: bool
    """Whether its first word begins a sentence."""

    def within(self, span: range) -> "Stretch":
        start, stop = span.start, span.stop
        own = range(max(self.own.start - start, 0), min(self.own.stop, stop) - start)
        return Stretch(self.forms[start:stop], self.verdicts[start:stop], own, self.opens_at(start))

    def opens_at(self, place: int) -> bool:
        """Whether this word begins a sentence."""
        return self.forms[place - 1].ends_sentence if place else self.opens
