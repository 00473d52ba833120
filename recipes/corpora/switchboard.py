"""The standard Switchboard dev and test sets for repairs (Hough and Schlangen 2017). For evaluation only."""

import re
from collections.abc import Iterator
from pathlib import Path

from screen.core.example import UNKNOWN, Example
from screen.registry import corpus
from screen_recipes.languages.language import language

PARTS = {"dev": "heldout", "test": "test"}
_CLITIC = re.compile(r"(n)(t)$|()(s|m|re|ve|ll|d)$")
_HOST = re.compile(r"(VB[DPZ]?|MD|PRP|DT|EX|WDT|WP|WRB|NNP?S?|IN|RB)(RB|BES|HVS|VB[DPZ]?|MD|POS|PRP)")
# A Penn tag that stands for two of our categories (IN, TO, DT, WDT) leaves the word unknown.
_BASIC_SYN = {"NN": "N", "VBN": "P", "VB": "V", "MD": "V", "PRP": "U", "WP": "U", "EX": "U", "CD": "M", "JJ": "J"}
_BASIC_SYN |= {"RB": "A", "WRB": "A", "CC": "C", "UH": "I", "RP": "R"}
_CLEAR = {("DT", "the"): "D", ("DT", "a"): "D", ("DT", "an"): "D", ("RB", "not"): "O"}
_CLEAR |= {("IN", word): "R" for word in ("of", "in", "on", "at", "with", "from", "into", "by")}
_CLEAR |= {("IN", word): "C" for word in ("if", "because", "whether", "although", "unless")}


@corpus("switchboard")
def switchboard(root: Path, split: str) -> Iterator[Example]:
    """Each side of a call as one turn, with times and without broken-off words."""
    for _, rows in sides(root, split):
        words, tags = zip(*(restored(row[3], row[4]) for row in rows), strict=True)
        labels = {
            "disfluency": [_mark(word, row[5]) for word, row in zip(words, rows, strict=True)],
            "utterance_end": [ends_utterance(row[5]) for row in rows],
            "basic_syn": list(map(_basic_syn, tags, words)),
        }
        yield Example(list(words), labels, [(float(row[1]), float(row[2])) for row in rows])  # type: ignore[arg-type]


def sides(root: Path, split: str) -> Iterator[tuple[str, list[list[str]]]]:
    """Each side's name, such as 4008A, and its rows: id, start, end, word, Penn tag and marks."""
    for path in root.glob(f"switchboard-incremental/gold/swbd_disf_{PARTS.get(split)}_data_timings.csv"):
        for side in path.read_text(encoding="utf-8").split("Speaker: ")[1:]:
            name, *lines = side.splitlines()
            yield name, [line.split("\t") for line in lines if line.strip()]


def ends_utterance(marks: str) -> bool:
    return "<ct/>" in marks or "<tt/>" in marks


def restored(word: str, tag: str) -> tuple[str, str]:
    """The word with its apostrophe put back, and its host's tag."""
    word, tag = word.replace("$unc$", ""), tag.replace("^", "")
    if not (doubled := _HOST.fullmatch(tag)):
        return word or "unknown", tag
    return word if word == "cannot" else _CLITIC.sub(r"\1\3'\2\4", word), doubled[1]


def _mark(word: str, tags: str) -> str | None:
    if "<rm" in tags:
        return "reparandum"
    if "<e" in tags:
        return "filler" if word in language("en").fillers else "cue" if "<i" in tags else "marker"
    return None


def _basic_syn(tag: str, word: str) -> str:
    return _CLEAR.get((tag, word)) or _BASIC_SYN.get(tag[:3]) or _BASIC_SYN.get(tag[:2], UNKNOWN)
