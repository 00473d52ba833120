"""Which words of a stretch the reader is given. Nearly all its cost is the number of times that it reads."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pydantic import Field

from screen import Settings, Stretch
from screen.core.conventions import HESITATIONS

_AROUND = 10  # words that are read on either side of the doubtful ones, where there is no cue


class NeedSettings(Settings):
    cued: float = Field(default=0.02, ge=0, le=1)
    """How likely a slip the first pass must find some word, in a stretch with a cue word."""
    uncued: tuple[float, float] = (0.15, 0.2)
    """The same without one: in words without punctuation, and in punctuated text."""
    again: float = Field(default=0.5, ge=0, le=1)
    """How likely the reader itself must have found a word that stayed, to read again what an edit has left."""
    trusted: float = Field(default=0.97, gt=0)
    """From here on, the first pass is believed about a phrase that is said twice and ends in a small word."""


def to_read(
    stretch: Stretch, slips: Sequence[float], has_cue: bool, small: frozenset[str], settings: NeedSettings
) -> range:
    """`slips` are the first pass's probabilities. The range is empty if the first pass's verdicts stand."""
    verdicts, size = stretch.verdicts, len(stretch.forms)
    said = [i for i, verdict in enumerate(verdicts) if verdict.disfluency not in HESITATIONS]
    undecided = [i for i in said if i < stretch.own.stop and not verdicts[i].certain]
    if judged := [(i, slip) for i in undecided if i in stretch.own and (slip := verdicts[i].slip) is not None]:
        doubtful = [i for i, slip in judged if slip >= settings.again]
    elif has_cue:
        doubtful = [i for i in undecided if slips[i] >= settings.cued]
    else:
        least = settings.uncued[any(form.after.strip("-") for form in stretch.forms)]
        trusted = {i for copy in _copies(stretch, said, small) for i in copy if slips[i] >= settings.trusted}
        doubtful = [i for i in undecided if i in stretch.own and slips[i] >= least and i not in trusted]
    if not doubtful or has_cue:
        return range(size if doubtful else 0)
    return range(max(0, doubtful[0] - _AROUND), min(size, doubtful[-1] + _AROUND + 1))


def _copies(stretch: Stretch, said: Sequence[int], small: frozenset[str]) -> Iterator[list[int]]:
    """The first pass's reparanda that end in a small word and are said again, but for "on on" and its kin."""
    norms, stop = [stretch.forms[i].norm.partition("'")[0] for i in said], 0
    for goes, group in groupby(said, lambda i: stretch.verdicts[i].disfluency == "reparandum"):
        start, stop = stop, stop + len(copy := list(group))
        is_plain = norms[stop - 1] in small and (len(copy) > 1 or stretch.forms[copy[0]].after == ",")
        if goes and is_plain and norms[start:stop] == norms[stop : stop + len(copy)]:
            yield copy
