"""What Praat's and ELAN's files share: choosing the tiers of speech, and the tiers that the analysis adds."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, islice

from screen.core.conventions import ACT, DISFLUENCY
from screen.core.errors import ScreenError, at, nearest
from screen.core.turn import Turn
from screen.formats.base import Writer
from screen.formats.parts import Part, Parts, fill, turns_of_channels, words_of
from screen.formats.source import Source
from screen.results.analysis import Analysis

ADDED = ("cleaned", DISFLUENCY, ACT)
_OURS = re.compile(rf".* \((?:{'|'.join(ADDED)})(?: \d+)?\)")
_NOT_SPEECH = re.compile(
    r"(?i)phon|syll|\btones?\b|tobi|pitch|comment|\bnotes?\b|gloss|transl|gesture|gaze|\b(pos|mau|kan)\b"
)
_WORDS = re.compile(r"(?i)[\W_]*(?<![a-z])(words?|ort(-mau)?|wort)(?![a-z])[\W_]*")
_SILENCE = {"sil", "sp", "<sil>", "<p:>", "<eps>", "#", "_"}

Labels = list[tuple[str, ...]]
"""For each annotation of a tier, its label in each added tier."""


class Tiers(Writer):
    """The user's tiers are written back byte for byte, and ours after them."""

    converts = False

    def __init__(self) -> None:
        self._parts: dict[str, list[Part]] = {}
        self._names: set[str] = set()

    def choose(self, names: Sequence[str], likely: Collection[str], source: Source) -> list[str]:
        """The tiers that the user named; or else tiers of words; or else those that the file suggests."""
        for name in self.columns:
            if name not in names:
                raise ScreenError(f"{source.name}: no tier of speech is called {name!r}. {nearest(name, names)}")
        own = [name for name in names if name in likely and not _OURS.fullmatch(name) and not _NOT_SPEECH.search(name)]
        if not (chosen := list(self.columns) or list(filter(_WORDS.search, own)) or own):
            raise ScreenError(f"{source.name}: found no tier of speech. Name one with --tier: {', '.join(names):.200}.")
        return list(dict.fromkeys(chosen))

    def add(
        self, source: Source, tier: str, speaker: str | None, spans: Iterable[tuple[float | None, float | None, str]]
    ) -> None:
        parts = self._parts[tier] = []
        for start, end, text in spans:
            with at(f"{source.name}: tier {tier!r}, at {start} s"):
                if start is not None and end is not None and end < start:
                    raise ScreenError("the times run backwards: this ends before it starts. Mend them.")
                words = [] if text.strip().lower() in _SILENCE else words_of(text)
            if len(words) == 1:
                words[0].start, words[0].end = start, end
            parts.append(Part(words, start, end, speaker or _WORDS.sub("", tier) or None, channel=tier))
            source.hold(3 + len(words))

    def turns(self) -> Iterator[Turn]:
        return turns_of_channels(part for parts in self._parts.values() for part in parts)

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        labels: dict[int, tuple[str, ...]] = {}
        for analysis in analyses:
            fill([analysis])
            acts = (utterance.act for utterance in analysis.utterances for _ in utterance.span)
            words = zip(analysis.words, acts, strict=True)
            for part in analysis.turn.origin if isinstance(analysis.turn.origin, Parts) else ():
                own = list(islice(words, len(part.words)))
                kinds = [(word.text, kind) for word, _ in own if (kind := getattr(word, DISFLUENCY, None))]
                marked = "; ".join(kind if len(own) == 1 else f"{text} = {kind}" for text, kind in kinds)
                labels[id(part)] = part.text, marked, " ".join(dict.fromkeys(act for _, act in own if act))
        blank = ("",) * len(ADDED)
        yield self.extended({tier: [labels.get(id(part), blank) for part in own] for tier, own in self._parts.items()})

    def new_name(self, tier: str, kind: str) -> str:
        names = (f"{tier} ({kind}{f' {number}' * (number > 1)})" for number in count(1))
        return next(name for name in names if name not in self._names)

    @abstractmethod
    def extended(self, tiers: dict[str, Labels]) -> str:
        """The file with the added tiers."""
