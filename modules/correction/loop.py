"""A recogniser's loops: the same words, more often than anyone says them."""

from collections.abc import Mapping

import numpy as np

from screen import Reviser, Stretch, Verdict, register
from screen.core.conventions import HESITATIONS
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
        if len(keys) - len(set(keys.tolist())) < COPIES[0] - 1:
            return {}
        for period, copies in zip(PERIODS.tolist(), COPIES.tolist(), strict=True):
            again = (keys[:-period] == keys[period:]).tobytes()
            start = again.find(b"\1" * period * (copies - 1))
            while start >= 0:
                stop = (again + b"\0").find(b"\0", start)
                if stop + period - start >= _FIGURES or not figures[start:stop].all():
                    gone += range(start, stop - (stop - start) % period)
                start = again.find(b"\1" * period * (copies - 1), stop)
        return {i: SLIPPED for i in gone if stretch.verdicts[i].disfluency not in HESITATIONS}
