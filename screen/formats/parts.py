"""What timed formats share: cues and segments that are joined into turns, and get their cleaned words back."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.core.words import Word
from screen.formats.base import in_dialogue
from screen.results.analysis import Analysis

W = TypeVar("W", bound=str | Word)
TURN_GAP = 2.0  # seconds of silence that end a turn
_CUE_WORDS = 14
_VARIANT = re.compile(r"(?<=.)\(\d+\)$")
_NOTATION = {"!null", "!enter", "!exit", "!sent_start", "!sent_end", "<s>", "</s>", "<eps>", "@", ""}


def spoken(token: str) -> str | None:
    """A recogniser's token as a word: `want(2)` is "want", and `!NULL` is none."""
    return None if token.lower() in _NOTATION else _VARIANT.sub("", token)


def by_speaker(words: Iterable[W]) -> list[tuple[str | None, list[W]]]:
    """The words in runs of one speaker. A word that names none goes with its neighbours."""
    runs: list[tuple[str | None, list[W]]] = []
    for word in words:
        speaker = word.speaker if isinstance(word, Word) else None
        if not runs or (speaker is not None and runs[-1][0] not in (None, speaker)):
            runs.append((speaker, []))
        elif speaker is not None:
            runs[-1] = speaker, runs[-1][1]
        runs[-1][1].append(word)
    return runs


@dataclass(slots=True)
class Part:
    """Words of one speaker that a file keeps together."""

    words: list[Word]
    start: float | None
    end: float | None
    speaker: str | None = None
    opens_turn: bool = False
    cleaned: list[str] | None = None
    """For each word its text after cleaning, which is empty if it was removed."""

    @property
    def changed(self) -> bool:
        return self.cleaned is not None and self.cleaned != [word.text.strip() for word in self.words]

    @property
    def kept(self) -> list[tuple[Word, str]]:
        return [pair for pair in zip(self.words, self.cleaned or (), strict=False) if pair[1]]

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.cleaned or ()).split())


class Parts(list[Part]):
    """A turn's origin."""


def turns_of(parts: Iterable[Part]) -> Iterator[Turn]:
    """A turn lasts while one speaker goes on, so a repair can span two parts, but never two speakers."""
    return in_dialogue(
        Turn([w for part in run for w in part.words], run[0].speaker, origin=run) for run in _runs(parts)
    )


def _runs(parts: Iterable[Part]) -> Iterator[Parts]:
    run = Parts()
    for part in (part for part in parts if part.words):
        if run:
            silence = part.start - run[-1].end if part.start is not None and run[-1].end is not None else 0
            if part.opens_turn or part.speaker != run[-1].speaker or silence > TURN_GAP:
                yield run
                run = Parts()
        run.append(part)
    if run:
        yield run


def cleaned_parts(analyses: Iterable[Analysis]) -> list[Part]:
    """Give each part its cleaned words. Turns that were not read in parts are cut into some, at their utterances."""
    found = []
    for analysis in analyses:
        origin, pieces = analysis.turn.origin, iter(analysis.pieces)
        for part in origin if isinstance(origin, Parts) else _cut(analysis):
            part.cleaned = [piece.strip() for piece in islice(pieces, len(part.words))]
            found.append(part)
    return found


def timed(parts: Iterable[Part], format: str) -> Iterator[tuple[Part, float, float]]:
    """The parts that have words left, with their times. Words without times join the time before them."""
    last: float | None = None
    for part in parts:
        start = last if part.start is None else part.start
        if part.text:
            if start is None:
                raise ScreenError(f"{format} needs times, and {part.text!r:.50} has none. Write text or jsonl.")
            last = max(start, part.end or start)
            yield part, start, last


def part_of(words: list[Word], speaker: str | None) -> Part:
    starts, ends = [w.start for w in words if w.start is not None], [w.end for w in words if w.end is not None]
    return Part(words, min(starts, default=None), max(ends, default=None), speaker)


def _cut(analysis: Analysis) -> Iterator[Part]:
    for utterance in analysis.utterances:
        words = utterance.words
        size = -(-len(words) // -(-len(words) // _CUE_WORDS))
        for start in range(0, len(words), size):
            yield part_of(words[start : start + size], analysis.turn.speaker)


def check_order(previous: float | None, start: float | None, where: str) -> float | None:
    """The latest start time so far."""
    if previous is not None and start is not None and start < previous:
        raise ScreenError(f"{where}: the times run backwards, from {previous} to {start}. Sort it by start time.")
    return previous if start is None else start
