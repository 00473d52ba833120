"""SemCor: the commonest supersense of each noun and verb, and edited prose as an example of fluency."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from screen.core.example import Example
from screen.registry import corpus

_TAG = re.compile(r"lemma=(\S+) wnsn=\S+ lexsn=([12]):(\d\d)[^>]*?(?: pn=(\w+))?>([^<]+)")

# WordNet's lexicographer files, by number.
_NOUNS = {28: "time", 15: "location"} | dict.fromkeys((5, 14, 18), "animate")
_NOUNS |= dict.fromkeys((6, 8, 13, 17, 20, 27), "physical")
_VERBS = {32: "utter", 38: "move", 40: "have"}
_NAMES = {"person": "animate", "group": "animate", "location": "location"}


@corpus("semcor")
def semcor(root: Path, split: str) -> Iterator[Example]:
    for path in sorted(root.glob("semcor/*/tagfiles/*")) if split == "train" else []:
        for sentence in path.read_text(encoding="latin-1").split("</s>"):
            words: list[str] = []
            for kind, text in re.findall(r"<(wf|punc)[^>]*>([^<]+)", sentence):
                if words and (text in ",.;:?!" or text[0] == "'" != text[-1] or text == "n't"):
                    words[-1] += text
                elif kind == "wf":
                    words += [word for word in text.split("_") if any(map(str.isalnum, word))]
            if words:
                ends = [False] * (len(words) - 1) + [True]
                yield Example(words, {"disfluency": [None] * len(words), "utterance_end": ends})


@cache
def supersenses(root: Path) -> dict[tuple[str, str], str]:
    """The basic semantic category of each (UD tag, lemma)."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for path in sorted(root.glob("semcor/*/tagfiles/*")):
        for lemma, kind, file, name, word in _TAG.findall(path.read_text(encoding="latin-1")):
            if name:
                counts["PROPN", word.lower().replace("_", " ")][_NAMES.get(name, "abstract")] += 1
            elif kind == "2":
                counts["VERB", lemma][_VERBS.get(int(file), "nil")] += 1
            else:
                sense = "animate" if lemma in ("person", "group") else _NOUNS.get(int(file), "abstract")
                counts["PROPN" if word.istitle() and sense == "location" else "NOUN", lemma][sense] += 1
    return {key: senses.most_common(1)[0][0] for key, senses in counts.items()}
