"""How long an agent waits in silence before it answers."""

import math

from screen.runtime.floor import evidence_of

SURE, LONGEST = 0.97, 3.0  # the first cuts off one in twenty pauses inside a turn, in Switchboard's dev calls
_STEP = 0.02  # seconds


def wait_for(finished: float, sure: float = SURE, longest: float = LONGEST) -> float:
    """The seconds of silence after which a turn is surely over, if its words alone give this probability."""
    silences = (step * _STEP for step in range(math.ceil(longest / _STEP)))
    enough = (s for s in silences if finished * (1 - sure) >= sure * (1 - finished) * math.exp(-evidence_of(s)))
    return next(enough, longest)
