"""The Switchboard Dialog Act Corpus, with its repair markup. Non-commercial: no shipped weights learn from it."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from screen.core.example import UNKNOWN, Example
from screen.registry import corpus

ACTS = {"sd": "state", "sv": "state", "qy": "query", "qw": "query", "qo": "query", "qr": "query", "qrr": "query"}
ACTS |= {"b": "backchannel", "bk": "backchannel", "bh": "backchannel", "aa": "accept", "ny": "accept"}
ACTS |= {"ar": "reject", "nn": "reject"}
_NOISE = re.compile(r"<+[^<>]*>+|\*.*|[#()]|--")
_TOKEN = re.compile(r"\{[A-Z]|-?/|[\[\]+}]|[^\s\[\]+{}/]+")
_EDITS = {"{F": "filler", "{E": "cue", "{D": "marker"}


def main_tag(tag: str) -> str:
    return re.split(r"[\^(,;@*]", tag)[0]


def _calls(root: Path, listing: str) -> set[str]:
    return {call for path in root.glob(f"swda/splits/{listing}") for call in path.read_text().split()}


@corpus("swda")
def swda(root: Path, split: str, within: str = "") -> Iterator[Example]:
    """Dev and test are the act splits. Train leaves out the dev and test calls of both acts and repairs."""
    acts = {"dev": _calls(root, "dialogue_acts/val_split.txt"), "test": _calls(root, "dialogue_acts/test_split.txt")}
    held_out = _calls(root, "disfluency/*heldout_ranges.text") | _calls(root, "disfluency/*test_ranges.text")
    held_out |= acts["dev"] | acts["test"]
    allowed = _calls(root, within) if within else None
    for path in sorted(root.glob("swda/sw*utt/*.utt.csv")):
        call = path.name.removesuffix(".utt.csv").rpartition("_")[2]
        if call in acts[split] if split in acts else call not in held_out and (allowed is None or call in allowed):
            yield from _call(path)


@corpus("swda-496")
def swda_496(root: Path, split: str) -> Iterator[Example]:
    """Only the calls that the papers on repairs train on."""
    return swda(root, split, "disfluency/swbd_disf_train_1_ranges.text")


@dataclass
class _Side:
    """One speaker's words. Markup runs across rows, so it is read side by side."""

    words: list[str] = field(default_factory=list)
    marks: list[str | None] = field(default_factory=list)
    ends: list[bool] = field(default_factory=list)
    acts: list[str] = field(default_factory=list)
    turns: list[tuple[int, str]] = field(default_factory=list)
    """Where each turn starts, and what had been said to the speaker."""
    repairs: list[int | None] = field(default_factory=list)
    braces: list[str] = field(default_factory=list)

    def read(self, text: str, act: str) -> None:
        for token in _TOKEN.findall(_NOISE.sub(" ", text)):
            if token == "[":
                self.repairs.append(len(self.words))
            elif token == "+" and self.repairs and (start := self.repairs[-1]) is not None:
                # Marked here, not at "[", because some brackets never close.
                if len(self.words) - start <= 30:
                    self.marks[start:] = [mark or "reparandum" for mark in self.marks[start:]]
                self.repairs[-1] = None
            elif token in ("]", "}"):
                del (self.repairs if token == "]" else self.braces)[-1:]
            elif token[0] == "{":
                self.braces.append(token)
            elif token[-1] == "/":
                self.ends[-1:] = [True] * len(self.ends[-1:])
                self.braces.clear()
            elif any(map(str.isalnum, token)):
                self.words.append(re.sub(r"-[,.]$", "-", token))
                self.marks.append(_EDITS.get(self.braces[-1]) if self.braces else None)
                self.ends.append(False)
                self.acts.append(act)
            elif self.words and token in ".,?!" and self.words[-1][-1].isalnum():
                self.words[-1] += token


def _call(path: Path) -> Iterator[Example]:
    sides, last, speaker = {"A": _Side(), "B": _Side()}, {"A": "", "B": ""}, ""
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            side, tag = sides[row["caller"]], main_tag(row["act_tag"])
            start, continues = len(side.words), bool(side.ends) and not side.ends[-1] and tag == "+"
            if row["caller"] != speaker and not continues:
                side.turns.append((start, last["B" if row["caller"] == "A" else "A"]))
            side.read(row["text"], side.acts[-1] if continues else ACTS.get(tag, UNKNOWN))
            said, speaker = " ".join(side.words[start:]), row["caller"]
            last[speaker] = f"{last[speaker]} {said}" if continues else said or last[speaker]
    marked = sum(side.marks.count("reparandum") for side in sides.values()) * 200 > len(sides["A"].words)
    for side in sides.values():
        marks = side.marks if marked else [UNKNOWN] * len(side.marks)  # some calls have no markup
        whole = Example(side.words, {"disfluency": marks, "utterance_end": side.ends, "act": side.acts})
        for (start, after), (stop, _) in zip(side.turns, [*side.turns[1:], (len(whole), "")], strict=True):
            if stop > start:
                turn = whole.take(range(start, stop))
                turn.after = after
                yield turn
