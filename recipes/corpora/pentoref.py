"""PentoRef: spontaneous German with its repairs marked as `(reparandum + repair)`. For evaluation only."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import parse

from screen.core.example import Example
from screen.registry import corpus

_TOKEN = re.compile(r"\{F|[()+}]|\w[\w'’:-]*")


@corpus("pentoref")
def pentoref(root: Path, split: str) -> Iterator[Example]:
    """The first two recordings of each part are dev, and the rest test. Each utterance is a turn."""
    for path in sorted(root.glob("pentoref/*/derived_data/transcription_annotation/*/*")):
        if split == ("dev" if path.stem in ("r1", "r2") else "test"):
            for utterances in _elan(path) if path.suffix == ".eaf" else _text_grid(path):
                yield from _examples(utterances)


def _elan(path: Path) -> Iterator[list[str]]:
    for tier in parse(path).iter("TIER"):
        if tier.get("TIER_ID", "").endswith("-utts"):
            yield [value.text or "" for value in tier.iter("ANNOTATION_VALUE")]


def _text_grid(path: Path) -> Iterator[list[str]]:
    for tier in path.read_text(encoding="utf-8").split("name = ")[1:]:
        if tier.startswith('"A-utts"'):
            yield re.findall(r'text = "(.*)"', tier)


def _examples(utterances: Iterable[str]) -> Iterator[Example]:
    for utterance in utterances:
        words: list[str] = []
        marks: list[str | None] = []
        opened: list[int] = []
        filler = False
        for token in _TOKEN.findall(re.sub(r"<[^<>]*>|\$", "", utterance)):
            if token == "(":
                opened.append(len(words))
            elif token == "+" and opened:
                marks[opened[-1] :] = [mark or "reparandum" for mark in marks[opened[-1] :]]
            elif token == ")":
                del opened[-1:]
            elif token in ("{F", "}"):
                filler = token == "{F"
            elif token != "+":
                words.append(token.replace(":", ""))
                marks.append("filler" if filler else None)
        if words:
            yield Example(words, {"disfluency": marks})
