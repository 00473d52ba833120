"""Real silences after a speaker's words, and whether each ended the turn.

A turn was over if another party took the floor before the speaker went on. Backchannels take no floor. A silence in
which another party is already talking is left out, since nobody had to decide anything there.
"""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from screen.core.example import UNKNOWN
from screen_recipes.corpora import ami, swda, switchboard
from screen_recipes.corpora.nxt import Said, Spoken

SHORTEST = 0.2  # seconds: voice detectors report no shorter silence


class Pause(NamedTuple):
    after: str
    """What the other party said last."""
    words: str
    """The turn so far, as transcribed. AMI's punctuation gives the answer away: strip it."""
    seconds: float
    """Until the speaker went on or, if the turn was over, until the other party began."""
    over: bool


def ami_pauses(root: Path, split: str) -> Iterator[Pause]:
    """Meeting by meeting, in those that have dialog acts."""
    for meeting in ami.meetings(root / "ami", split):
        if (root / f"ami/dialogueActs/{meeting}.A.dialog-act.xml").exists():
            yield from pauses(ami.speakers(root / "ami", meeting))


def switchboard_pauses(root: Path, split: str) -> Iterator[Pause]:
    """Call by call. There is no train part."""
    calls = defaultdict(list)
    for name, rows in switchboard.sides(root, split):
        calls[name[:-1]].append(list(_utterances(rows)))
    for sides in calls.values():
        yield from pauses(sides)


def _utterances(rows: list[list[str]]) -> Iterator[Spoken]:
    words = []
    for _, start, end, word, tag, marks in rows:
        words.append(Said(switchboard.restored(word, tag)[0], float(start), float(end)))
        if switchboard.ends_utterance(marks):
            act = re.search('diact type="(.*?)"', marks)
            yield Spoken(words, swda.ACTS.get(swda.main_tag(act[1]), UNKNOWN) if act else UNKNOWN)
            words = []


class _Timed(NamedTuple):
    start: float
    end: float
    text: str
    claims: bool
    """Whether its utterance claims the floor."""
    utterance: str


def pauses(speakers: list[list[Spoken]]) -> Iterator[Pause]:
    """The pauses of one conversation, given each speaker's utterances."""
    channels = [sorted(word for utterance in each for word in _timed(utterance)) for each in speakers]
    for own in channels:
        others = sorted(word for channel in channels if channel is not own for word in channel if word.claims)
        yield from _pauses(own, others)


def _timed(utterance: Spoken) -> Iterator[_Timed]:
    aside = utterance.act in (UNKNOWN, "misc") and len(utterance.words) <= 2 and not utterance.holds_floor
    claims, text = utterance.act != "backchannel" and not aside, " ".join(word.text for word in utterance.words)
    for word in utterance.words:
        if word.start is not None and word.end is not None:
            yield _Timed(word.start, word.end, word.text, claims, text)


def _pauses(own: list[_Timed], others: list[_Timed]) -> Iterator[Pause]:
    starts = [*(word.start for word in others), math.inf]
    heard_until = [-math.inf, *accumulate((word.end for word in others), max)]
    first = 0
    for last, word in enumerate(own):
        goes_on = own[last + 1].start if last + 1 < len(own) else math.inf
        if goes_on - word.end < SHORTEST:
            continue
        turn, following = own[first : last + 1], bisect_left(starts, word.end + SHORTEST)
        overlapped, over = heard_until[following] > word.end, starts[following] < goes_on
        claimed, seconds = any(word.claims for word in turn), min(goes_on, starts[following]) - word.end
        if claimed and not overlapped and seconds < math.inf:
            heard = bisect_left(starts, turn[0].start)
            after = others[heard - 1].utterance if heard else ""
            yield Pause(after, " ".join(word.text for word in turn), round(seconds, 3), over)
        if over or overlapped or not claimed:
            first = last + 1
