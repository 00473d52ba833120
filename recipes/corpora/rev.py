"""Rev's podcasts and earnings calls: verbatim transcripts, some beside a professional's light edit."""

import csv
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

from screen.core.example import UNKNOWN, Example
from screen.core.text import parse, split
from screen.registry import corpus
from screen_recipes.languages.language import language

_HELD_OUT = {"dev": ("11", "26", "4469088"), "test": ("14", "20", "4", "4482383", "4485192")}
_LONGEST = 10  # words in a reparandum
_OPENERS = {"and", "so", "but", "yeah", "okay", "oh", "right", "just", "that", "sort", "kind", "of", "basically"}

Turns = list[list[str]]


def recordings(root: Path, part: str) -> Iterator[tuple[Turns, Turns]]:
    """The verbatim and the edited turns of each recording that has both."""
    for edited in sorted(root.glob("rev/**/nonverbatim_transcripts/nlp_references/*.nlp")):
        if part == next((name for name, stems in _HELD_OUT.items() if edited.stem in stems), "train"):
            folder = "rev16/verbatim_transcripts" if "rev16" in edited.parts else "earnings22/transcripts"
            yield _turns(root / "rev" / folder / "nlp_references" / edited.name), _turns(edited)


@corpus("rev")
def rev(root: Path, part: str) -> Iterator[Example]:
    """Repairs are derived from what the editor left out."""
    for verbatim, edited in recordings(root, part):
        words = [word for turn in verbatim for word in turn]
        marks = iter(_marks(words, [parse(word).norm for turn in edited for word in turn]))
        for turn in verbatim:
            ends = [word[-1] in ".?!" for word in turn[:-1]] + [True]
            yield Example(turn, {"disfluency": [next(marks) for _ in turn], "utterance_end": ends})


def _turns(path: Path) -> Turns:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="|", quoting=csv.QUOTE_NONE))
    spoken = (row for row in rows if not row["token"].startswith("<") and len(split(row["token"])) == 1)
    turns = groupby(spoken, lambda row: row["speaker"])
    return [[row["token"] + (row["punctuation"] or "") for row in turn] for _, turn in turns]


def _marks(words: list[str], edited: list[str]) -> list[str | None]:
    english, norms = language("en"), [parse(word).norm for word in words]
    marks: list[str | None] = ["filler" if norm in english.fillers else None for norm in norms]
    places = [i for i, mark in enumerate(marks) if mark is None]
    said = [norms[i] for i in places]
    optional = _OPENERS.union(*map(str.split, english.lists["markers"]))
    for tag, start, stop, other, other_stop in SequenceMatcher(None, said, edited, autojunk=False).get_opcodes():
        if tag == "delete":
            while start and said[start - 1] == said[stop - 1]:  # the earlier copy of a repeat goes
                start, stop = start - 1, stop - 1
            broken = words[places[stop - 1]].endswith(("-", "…"))
            retraced = said[start] in said[stop : stop + 1]
            is_repair = stop - start <= _LONGEST and (retraced or (broken and said[start] not in optional))
            mark = "reparandum" if is_repair else None if optional.issuperset(said[start:stop]) else UNKNOWN
        else:  # the transcripts were typed apart, so a longer passage may hold a repair, or only differ
            mark = UNKNOWN if stop - start > other_stop - other else None
        for i in places[start:stop]:
            marks[i] = marks[i] or mark
    for k in range(len(said)):  # editors leave some repairs in
        size = next((n for n in (3, 2, 1) if said[k : k + n] == said[k + n : k + 2 * n]), 0)
        broken = words[places[k]].endswith(("-", "…")) and marks[places[k]] is None
        for i in places[max(0, k - 3 * broken) : k + max(size, broken)]:
            marks[i] = marks[i] or UNKNOWN
    return english.with_markers(words, marks)
