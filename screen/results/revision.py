"""The second pass over a turn: doubts are gathered into stretches, and each is revised once its first labels are final.

A stretch's bounds depend on the words alone, so a stream and a batch revise the same stretches.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from screen.config.graph import Graph
from screen.core.conventions import BASIC_SYN, DISFLUENCY, DOUBT, REACH, REPAIR
from screen.core.module import Reviser
from screen.core.signals import Array
from screen.core.stretch import MEANT, Stretch, Verdict
from screen.core.text import Form
from screen.results.rereading import revised

AHEAD, DECIDED = 10, 4  # of the words after a stretch's last doubt: how many it holds, and how many it decides
LONGEST = 40  # words from a stretch's first doubt to its last
OVERLAP = 8  # the most earlier stretches that one can reach back into


class FirstPass(Protocol):
    """A turn as the steps have labelled it."""

    def forms(self, start: int, stop: int) -> list[Form]: ...

    def rows(self, signal: str, start: int, stop: int) -> Array: ...


class Revision(NamedTuple):
    """What came of one stretch."""

    heard: int
    """How many words had been heard. The end of the turn counts as one more."""
    last_doubt: int
    decided: int
    """How many of the turn's words are now decided."""
    verdicts: dict[int, Verdict]


class SecondPass:
    def __init__(self, graph: Graph) -> None:
        self.revisers = [node for node in graph.nodes.values() if isinstance(node.module, Reviser)]
        self._signals = graph.signals
        self._inputs = {signal for node in self.revisers for signal in node.reads}
        stepped = (s for s in (DISFLUENCY, DOUBT, REACH, BASIC_SYN, *sorted(self._inputs)) if s in graph.signals)
        self.reads = list(dict.fromkeys(stepped)) if self.revisers else []
        self._unjudged = list(map(Verdict, graph.signals[DISFLUENCY].labels)) if self.revisers else []
        self._hindsight = max((graph.signals[signal].window for signal in self.reads), default=1)

    def due(
        self, turn: FirstPass, doubts: Sequence[int], done: Sequence[Revision], length: int, ended: bool
    ) -> list[Revision]:
        """The revisions that follow those that are done, now that the turn has so many words."""
        new: list[Revision] = []
        recent = list(done[-OVERLAP:])
        while pending := _pending(doubts, recent):
            stop = pending[-1] + AHEAD + 1
            if stop + self._hindsight > length and not ended:
                break
            start, heard = self._start(turn, pending[0]), min(stop + self._hindsight, length + 1)
            decided = length if stop >= length else pending[-1] + DECIDED + 1
            own = range(max(start, recent[-1].decided if recent else 0), decided)
            verdicts = self._revise(turn, range(start, min(stop, length)), own, recent) if own else {}
            new.append(Revision(heard, pending[-1], decided, verdicts))
            recent = [*recent, new[-1]][-OVERLAP:]
        return new

    def settled(self, turn: FirstPass, doubts: Sequence[int], done: Sequence[Revision], length: int) -> int:
        """How many leading words no stretch can reach any more."""
        pending = _pending(doubts, done)
        return self._start(turn, pending[0] if pending else length - 1) if self.revisers and length else length

    def _start(self, turn: FirstPass, doubt: int) -> int:
        return max(0, doubt - int(turn.rows(REACH, doubt, doubt + 1).item()))

    def _revise(self, turn: FirstPass, span: range, own: range, earlier: Sequence[Revision]) -> dict[int, Verdict]:
        start, stop = span.start, span.stop
        before = [self._unjudged[i] for i in turn.rows(DISFLUENCY, start, stop).tolist()]
        for i, verdict in latest(earlier).items():
            if i >= start:
                before[i - start] = Verdict(*verdict[:2], certain=verdict.certain or verdict.disfluency in REPAIR)
        for i in turn.rows("protected", start, stop).nonzero()[0].tolist():
            before[i] = MEANT
        opens = not start or turn.forms(start - 1, start)[0].ends_sentence
        stretch = Stretch(turn.forms(start, stop), before, range(own.start - start, own.stop - start), opens)
        columns = {signal: turn.rows(signal, start, stop) for signal in self._inputs}
        after = revised(stretch, self.revisers, columns, self._labels(turn, BASIC_SYN, span))
        return {
            i: new
            for i, old, new in zip(range(start, own.stop), before, after, strict=False)
            if new is not old and new != old and (i in own or new.disfluency in REPAIR)
        }

    def _labels(self, turn: FirstPass, signal: str, span: range) -> list[str | None]:
        if signal not in self._signals:
            return [None] * len(span)
        return [self._signals[signal].labels[i] for i in turn.rows(signal, span.start, span.stop).tolist()]


def latest(revisions: Iterable[Revision]) -> dict[int, Verdict]:
    return {i: verdict for revision in revisions for i, verdict in revision.verdicts.items()}


def _pending(doubts: Sequence[int], done: Sequence[Revision]) -> list[int]:
    """The doubts of the next stretch, so far."""
    first = bisect_right(doubts, done[-1].last_doubt) if done else 0
    pending: list[int] = []
    for doubt in doubts[first : first + LONGEST]:
        if pending and doubt > min(pending[-1] + AHEAD, pending[0] + LONGEST - 1):
            break
        pending.append(doubt)
    return pending
