"""Disfl-QA: written questions with a correction, aligned with their fluent forms."""

import json
from collections.abc import Iterator
from pathlib import Path

from screen.core.example import Example
from screen.core.text import parse, split
from screen.registry import corpus
from screen_recipes.languages.language import language


def questions(root: Path, part: str) -> Iterator[tuple[str, str]]:
    """Each disfluent question with its fluent form."""
    for path in root.glob(f"disfl-qa/{part}.json"):
        for row in json.loads(path.read_text(encoding="utf-8")).values():
            yield row["disfluent"], row["original"]


def norms(text: str) -> list[str]:
    return [parse(piece).norm for piece in split(text)]


@corpus("disfl-qa-loose")
def loose(root: Path, part: str) -> Iterator[Example]:
    """Also those with more words between the cue and the correction, which then belong to the cue."""
    return disfl_qa(root, part, loosely=True)


@corpus("disfl-qa")
def disfl_qa(root: Path, part: str, loosely: bool = False) -> Iterator[Example]:
    """The questions that one deletion mends, where that deletion ends in a known cue."""
    english = language("en")
    cues = sorted((cue.split() for cue in english.lists["cues"] + english.lists["rare cues"]), key=len, reverse=True)
    cues += [[filler] for filler in english.fillers]
    for disfluent, fluent in questions(root, part):
        said, meant = norms(disfluent), norms(fluent)
        extra = len(said) - len(meant)
        starts = [i for i in range(len(meant)) if extra > 1 and said[:i] + said[i + extra :] == meant]
        if not starts:
            continue
        stops = range(extra, 1, -1) if loosely else [extra]
        ends = [(i, stop) for stop in stops for i in starts if _cue_length(said[i : i + stop], cues)]
        if not ends:
            continue
        size, start = max(
            (_cue_length(said[i : i + stop], cues) + extra - stop, i) for i, stop in ends if stop == ends[0][1]
        )
        if 0 < size < extra:
            marks = [None] * start + ["reparandum"] * (extra - size) + ["cue"] * size + [None] * (len(meant) - start)
            marks = ["filler" if word in english.fillers else mark for word, mark in zip(said, marks, strict=True)]
            words = [piece.split()[0] for piece in split(disfluent)]
            yield Example(words, {"disfluency": marks, "utterance_end": [False] * (len(words) - 1) + [True]})


def _cue_length(deleted: list[str], cues: list[list[str]]) -> int:
    cue = next((cue for cue in cues if deleted[-len(cue) :] == cue), None)
    return len(cue) + _cue_length(deleted[: -len(cue)], cues) if cue else 0
