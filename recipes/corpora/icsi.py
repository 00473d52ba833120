"""The ICSI Meeting Corpus with its MRDA dialog acts. It marks where speech breaks off, but not what was repaired."""

import re
from collections.abc import Iterator
from pathlib import Path

from screen.core.example import UNKNOWN, Example
from screen.registry import corpus
from screen_recipes.corpora.nxt import NITE, Channel, Said, Spoken, elements, seconds, turns

_FLOOR = {"fh", "fg", "h"}
_ACTS = {  # the first act that shares a tag with the utterance
    "query": {"qy", "qw", "qr", "qrr", "qo"},
    "reject": {"ar", "arp", "nd", "ng"},
    "accept": {"aa", "aap"},
    "backchannel": {"b", "bk", "ba"},
    "suggest": {"cs", "co"},
    "misc": {"%", "fa", "ft", "fw", "by", "fe"},
    "state": {"s"},
}


@corpus("icsi")
def icsi(root: Path, split: str) -> Iterator[Example]:
    folder = root / "icsi"
    for listing in folder.glob(f"splits/{split.replace('dev', 'val')}_split.txt"):
        for meeting in listing.read_text().split():
            paths = sorted(folder.glob(f"Words/{meeting}.*.words.xml"))
            yield from turns([list(_utterances(folder, path)) for path in paths])


def _utterances(folder: Path, path: Path) -> Iterator[Spoken]:
    channel = _channel(path)
    for element in elements(folder / "DialogueActs" / path.name.replace("words", "dialogue-acts")):
        acts = [_act(part) for part in element.get("type", "").partition(":")[0].split("|") if part not in _FLOOR]
        words = [channel.words[i] for i in channel.covered(element)]
        # "Yeah, that works" has two acts, and the first ends at the comma.
        commas = [i + 1 for i, word in enumerate(words[:-1][:2]) if word.text[-1] in ",."]
        if len(acts) == 2 and commas and acts[0] in ("accept", "reject", "backchannel"):
            yield Spoken(words[: commas[0]], acts.pop(0))
            words = words[commas[0] :]
        yield Spoken(words, UNKNOWN if acts[1:] else acts[0] if acts else "misc", holds_floor=not acts)


def _act(tag: str) -> str:
    tags = set(re.split(r"[\^.]", tag))
    if "bh" in tags:  # "really?" has the form of a question, but asks nothing
        return "backchannel"
    if "g" in tags and tags & {"d", "f"}:  # a statement that ends in "right?" or "okay?" seldom wants an answer
        return UNKNOWN
    act = next((act for act, known in _ACTS.items() if tags & known), UNKNOWN)
    return "suggest" if act == "query" and tags & {"cs", "co"} else act


def _channel(path: Path) -> Channel:
    channel = Channel()
    words, hyphen = channel.words, False
    for element in elements(path):
        start, text, kind = len(words), (element.text or "").strip(), element.get("c")
        if element.tag == "disfmarker" and words:
            words[-1].broken = True
        elif element.tag != "w" or not text or kind in ("SYM", "LQUOTE", "RQUOTE", "QUOTE"):
            pass
        elif words and (hyphen or kind in ("APOSS", "HYPH", "CM", ".") or re.fullmatch("'(s|m|re|ve|ll|d)|n't", text)):
            words[-1].text += text
            words[-1].end = seconds(element, "endtime") or words[-1].end
        elif re.search(r"[^\W_]", text):
            cut = "-" if kind == "TRUNCW" else ""
            text = text.replace("_", "") + cut
            words.append(Said(text, seconds(element, "starttime"), seconds(element, "endtime"), broken=bool(cut)))
        hyphen = kind == "HYPH"
        channel.spans[element.get(f"{NITE}id", "")] = range(start, len(words))
    return channel
