"""What the two meeting corpora share: NXT's stand-off XML, and the grouping of utterances into turns."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from screen.core.example import UNKNOWN, UNTIMED, Example, Span
from screen.core.text import normal
from screen_recipes.languages.language import language

NITE = "{http://nite.sourceforge.net/}"
_TURN_GAP = 1.5  # seconds of silence that end a turn


@dataclass(slots=True)
class Said:
    """A transcribed word."""

    text: str
    start: float | None
    end: float | None
    broken: bool = False
    """Whether the transcriber marked that speech breaks off after it."""
    disfluency: str | None = UNKNOWN


@dataclass
class Channel:
    """One speaker's words, addressed by the ids of the elements that they came from."""

    words: list[Said] = field(default_factory=list)
    spans: dict[str, range] = field(default_factory=dict)

    def covered(self, element: Element) -> list[int]:
        """The words under an annotation and its descendants."""
        found: set[int] = set()
        for child in element.iter(f"{NITE}child"):
            ids = re.findall(r"id\((.*?)\)", child.get("href", ""))
            if ids[0] in self.spans and ids[-1] in self.spans:
                found.update(range(self.spans[ids[0]].start, self.spans[ids[-1]].stop))
        return sorted(found)


@dataclass
class Spoken:
    """An utterance. One that only holds the floor ("so", "um") belongs to the next."""

    words: list[Said]
    act: str
    holds_floor: bool = False


def elements(path: Path) -> list[Element]:
    return list(parse(path).getroot()) if path.exists() else []


def seconds(element: Element, name: str) -> float | None:
    return float(value) if (value := element.get(name)) else None


def turns(speakers: list[list[Spoken]]) -> Iterator[Example]:
    """A meeting's turns, speaker by speaker, each with what another speaker had said last."""
    timed = [[u for u in utterances if u.words and u.words[0].start is not None] for utterances in speakers]
    for utterances in timed:
        others = [u for rest in timed if rest is not utterances for u in rest if u.act != "backchannel"]
        others = sorted((u for u in others if not u.holds_floor), key=_start)
        starts = [_start(u) for u in others]
        groups: list[list[Spoken]] = []
        for utterance in utterances:
            if not groups or _start(utterance) - (groups[-1][-1].words[-1].end or 0) > _TURN_GAP:
                groups.append([])
            groups[-1].append(utterance)
        for group in groups:
            heard = bisect_left(starts, _start(group[0]))
            yield _example(group, " ".join(word.text for word in others[heard - 1].words) if heard else "")


def _start(utterance: Spoken) -> float:
    return utterance.words[0].start or 0.0


def _example(group: list[Spoken], after: str) -> Example:
    fillers = language("en").fillers
    acts: list[str] = []
    ends: list[bool] = []
    for utterance in group:
        ends += [False] * len(utterance.words)
        if not utterance.holds_floor or utterance is group[-1]:
            acts += [utterance.act] * (len(ends) - len(acts))
            ends[-1] = True
    words = [word for utterance in group for word in utterance.words]
    times: list[Span] = [UNTIMED if w.start is None or w.end is None else (w.start, w.end) for w in words]
    labels = {
        "disfluency": ["filler" if normal(w.text).strip(".,?!") in fillers else w.disfluency for w in words],
        "broken": [word.broken for word in words],
    }
    return Example([word.text for word in words], {**labels, "utterance_end": ends, "act": acts}, times, after)  # type: ignore[dict-item]
