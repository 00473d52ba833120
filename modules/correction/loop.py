"""A recogniser's loops: the same words, more often than anyone says them."""

from collections.abc import Iterator, Mapping

import numpy as np

from screen import Reviser, Stretch, Verdict, register
from screen.core.conventions import HESITATIONS, REPAIR
from screen.core.signals import Array
from screen.core.stretch import SLIPPED
from screen_modules.lexical.word_kind import KINDS

PERIODS = np.arange(1, 25)
"""How many words a loop may have."""
COPIES = np.select([PERIODS == 1, PERIODS == 2, PERIODS < 8], [7, 5, 4], 3)
"""How often they must stand in a row."""
_FIGURES = 24  # in a row, before they are a loop and no number


@register("loop")
class Loop(Reviser):
    """Cuts a loop down to its last copy."""

    reads = {**Reviser.reads, "word_key": "key", "word_kind": "label"}

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        keys, figures, gone = inputs[1][:, 0], inputs[2] == KINDS.index("figure"), list[int]()
        for period, start, stop in _loops(keys):
            if stop + period - start >= _FIGURES or not figures[start:stop].all():
                # Whole copies go, so that the next stretch of a long loop finds where a copy begins.
                start = next((i for i in range(start, stop) if not _is_gone(stretch.verdicts[i])), stop)
                stop = max(start, min(stop, stretch.own.stop))
                gone += range(start, stop - (stop - start) % period)
        return {i: SLIPPED for i in gone if stretch.verdicts[i].disfluency not in HESITATIONS}


def _loops(keys: Array) -> Iterator[tuple[int, int, int]]:
    """Each loop's period, and the range of its words that are said again that much later."""
    if len(keys) - len(set(keys.tolist())) >= COPIES[0] - 1:
        for period, copies in zip(PERIODS.tolist(), COPIES.tolist(), strict=True):
            again, enough = (keys[:-period] == keys[period:]).tobytes() + b"\0", b"\1" * period * (copies - 1)
            stop = 0
            while (start := again.find(enough, stop)) >= 0:
                yield period, start, (stop := again.find(b"\0", start))


def _is_gone(verdict: Verdict) -> bool:
    return verdict.certain and verdict.disfluency in REPAIR
