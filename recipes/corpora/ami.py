"""The AMI Meeting Corpus: timed words, dialog acts and, for 36 meetings, repairs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

from screen.core.example import UNKNOWN, Example
from screen.registry import corpus
from screen_recipes.corpora.nxt import NITE, Channel, Said, Spoken, elements, seconds, turns

# By the number of the type in AMI's ontologies. An assessment (9) has no polarity, so it stays unknown.
_ACTS = {1: "backchannel", 2: "misc", 3: "misc", 4: "state", 5: "query", 6: "suggest", 7: "suggest"}
_ACTS |= {8: "request-suggest", 11: "request-comment", 13: "query", 14: "misc", 16: "misc"}
_STALL = 2
_DISFLUENCIES = {1: "reparandum", 3: "marker", 4: "cue", 15: "reparandum", 16: "reparandum", 19: "reparandum"}
_UNSPOKEN = (7, 9)  # a mistake or a wrong order: the correction is the labeller's


@corpus("ami")
def ami(root: Path, split: str) -> Iterator[Example]:
    for meeting in meetings(root / "ami", split):
        yield from turns(speakers(root / "ami", meeting))


@corpus("ami-repairs")
def ami_repairs(root: Path, split: str) -> Iterator[Example]:
    """The meetings whose repairs people have labelled."""
    for meeting in meetings(root / "ami", split):
        if (root / f"ami/disfluency/{meeting}.A.disfluency.xml").exists():
            yield from turns(speakers(root / "ami", meeting))


def meetings(folder: Path, split: str) -> Iterator[str]:
    for meeting in elements(folder / "corpusResources/meetings.xml"):
        held_out = "dev" if meeting.get("seen_type") == "development" else "train"
        if split == ("test" if meeting.get("visibility") == "unseen" else held_out):
            yield meeting.get("observation", "")


def speakers(folder: Path, meeting: str) -> list[list[Spoken]]:
    """The utterances of each speaker."""
    found = []
    for path in sorted(folder.glob(f"words/{meeting}.*.words.xml")):
        name = path.name.removesuffix(".words.xml")
        channel = _channel(path)
        if repairs := elements(folder / f"disfluency/{name}.disfluency.xml"):
            for word in channel.words:
                word.disfluency = None
            for element in repairs:
                _mark(channel, element, 0)
        found.append(list(_utterances(channel, elements(folder / f"dialogueActs/{name}.dialog-act.xml"))))
    return found


def _channel(path: Path) -> Channel:
    channel = Channel()
    words = channel.words
    for element in elements(path):
        start, text = len(words), (element.text or "").strip()
        if element.tag == "disfmarker" and words:
            words[-1].broken = True
        elif element.get("punc") and words:
            words[-1].text += text
        elif element.tag == "w" and re.search(r"[^\W_]", text):
            cut = "-" if element.get("trunc") else ""
            text = text.replace("_", "").rstrip("-") + cut
            words.append(Said(text, seconds(element, "starttime"), seconds(element, "endtime"), broken=bool(cut)))
        channel.spans[element.get(f"{NITE}id", "")] = range(start, len(words))
    return channel


def _type(element: Element, role: str) -> int:
    pointers = (pointer.get("href", "") for pointer in element if pointer.get("role") == role)
    return int(next(pointers, "_0)").rpartition("_")[2][:-1])


def _mark(channel: Channel, element: Element, parent: int) -> None:
    kind = _type(element, "dsfl-type")
    if kind in _DISFLUENCIES and parent not in _UNSPOKEN:
        for i in channel.covered(element):
            if channel.words[i].disfluency != "reparandum":
                channel.words[i].disfluency = _DISFLUENCIES[kind]
    for child in element.findall("dsfl"):
        _mark(channel, child, kind)


def _utterances(channel: Channel, acts: list[Element]) -> Iterator[Spoken]:
    for act in acts:
        kind = _type(act, "da-aspect")
        yield Spoken([channel.words[i] for i in channel.covered(act)], _ACTS.get(kind, UNKNOWN), kind == _STALL)
    if not acts:
        stops = [i + 1 for i, word in enumerate(channel.words) if word.text[-1] in ".?!"]
        for start, stop in pairwise([0, *stops, len(channel.words)]):
            yield Spoken(channel.words[start:stop], UNKNOWN)
