"""What timed formats share: cues and segments that are joined into turns, and get their cleaned words back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TypeVar

from screen.core.errors import ScreenError
from screen.core.text import split
from screen.core.turn import Turn
from screen.core.words import Word
from screen.formats.base import in_dialogue
from screen.formats.limits import TURN_WORDS, check_turn
from screen.results.analysis import Analysis

W = TypeVar("W", bound=str | Word)
TURN_GAP = 2.0  # seconds of silence that end a turn
_LONG_TURN = 20_000  # words, after which a turn ends with its next sentence
_CUE_WORDS = 14
_WORD_SECONDS = 0.4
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
    channel: str | None = None

    @property
    def texts(self) -> list[str]:
        """Each word's cleaned text, or its own if it was not analysed."""
        return [word.text.strip() for word in self.words] if self.cleaned is None else self.cleaned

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


def words_of(text: str) -> list[Word]:
    check_turn(text)
    return [Word(piece.strip()) for piece in split(text)]


def turns_of(parts: Iterable[Part]) -> Iterator[Turn]:
    """A turn lasts while one speaker goes on, so a repair can span two parts, but never two speakers."""
    return in_dialogue(map(turn_of_parts, runs(parts)))


def turns_of_channels(parts: Iterable[Part]) -> Iterator[Turn]:
    """Each channel has its own turns, whatever is said on another meanwhile. It is a speaker, if none is named."""
    channels: dict[str | None, list[Part]] = defaultdict(list)
    for part in parts:
        channels[part.channel].append(part)
    if len(channels) < 2:
        return turns_of(next(iter(channels.values()), ()))
    for channel, own in channels.items():
        for part in own:
            part.speaker = part.speaker or (channel and f"channel {channel}")
    found = sorted((run for own in channels.values() for run in runs(own)), key=lambda run: run[0].start or 0)
    return in_dialogue(map(turn_of_parts, found))


def turn_of_parts(run: Parts) -> Turn:
    return Turn([word for part in run for word in part.words], run[0].speaker, origin=run)


def runs(parts: Iterable[Part]) -> Iterator[Parts]:
    run, size = Parts(), 0
    for part in (part for part in parts if part.words):
        long = size > _LONG_TURN and run[-1].words[-1].text.endswith((".", "?", "!"))
        if run and (long or size + len(part.words) > TURN_WORDS // 2 or _is_break(run[-1], part)):
            yield run
            run, size = Parts(), 0
        run.append(part)
        size += len(part.words)
    if run:
        yield run


def _is_break(last: Part, part: Part) -> bool:
    if part.opens_turn or (part.speaker or "").split() != (last.speaker or "").split():
        return True
    if part.start is None:
        return False
    return (last.start is not None and part.start < last.start) or (
        last.end is not None and part.start - last.end > TURN_GAP
    )


def fill(analyses: Iterable[Analysis]) -> None:
    """Give the parts that were read their cleaned words."""
    for analysis in analyses:
        if isinstance(analysis.turn.origin, Parts):
            _share(analysis, analysis.turn.origin)


def cleaned_parts(analyses: Iterable[Analysis]) -> list[Part]:
    """Cleaned parts of a size to be read: the file's own cues if it has such, or else cut at the utterances."""
    found = []
    for analysis in analyses:
        origin = analysis.turn.origin
        found += _share(analysis, origin if isinstance(origin, Parts) and _are_cues(origin) else list(_cut(analysis)))
    return found


def _are_cues(parts: Parts) -> bool:
    if any(word.start is None or word.end is None for part in parts for word in (*part.words[:1], *part.words[-1:])):
        return True
    sizes = [len(part.words) for part in parts]
    return max(sizes, default=0) <= 3 * _CUE_WORDS and sum(sizes) >= 2 * len(sizes)


def _share(analysis: Analysis, parts: list[Part]) -> list[Part]:
    pieces = iter(analysis.pieces)
    for part in parts:
        part.cleaned = [piece.strip() for piece in islice(pieces, len(part.words))]
    return parts


def timed(parts: Iterable[Part], format: str) -> Iterator[tuple[Part, float, float]]:
    """The parts that have words left, with their times.

    Words without times join the time before them. A part without an end lasts as long as its words might.
    """
    last: float | None = None
    for part, following in pairwise([*parts, Part([], None, None)]):
        start = last if part.start is None else part.start
        if part.text:
            if start is None:
                raise ScreenError(f"{format} needs times, and {part.text!r:.50} has none. Write text or jsonl.")
            if (end := part.end) is None:
                end = round(start + _WORD_SECONDS * len(part.words), 3)
                end = min(end, following.start) if following.start and following.start > start else end
            last = max(start, end)
            yield part, start, last


def part_of(words: list[Word], speaker: str | None) -> Part:
    starts, ends = [w.start for w in words if w.start is not None], [w.end for w in words if w.end is not None]
    return Part(words, min(starts, default=None), max(ends, default=None), speaker)


def _cut(analysis: Analysis) -> Iterator[Part]:
    span = getattr(analysis.turn.origin, "span", None)
    if span and analysis.words and all(word.start is None for word in analysis.words):
        yield Part(analysis.words, span[0], span[1], analysis.turn.speaker)
        return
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
