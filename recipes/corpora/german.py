"""Tagged German: the UD treebanks, the Universal Dependency Treebank's tags, and EmpiriST's chat."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import groupby
from pathlib import Path

from screen import load
from screen.core.example import Example
from screen.core.text import parse
from screen.formats.conllu import Token
from screen.registry import corpus
from screen_recipes.corpora.massive import massive, massive_de
from screen_recipes.corpora.trees import Tree
from screen_recipes.corpora.ud import treebank
from screen_recipes.languages.language import language

# Its tags differ from UD's for pronouns, particles and participles, so those stay unknown.
_UTB = {
    "NOUN": "NOUN",
    "ADJ": "ADJ",
    "ADV": "ADV",
    "ADP": "ADP",
    "CONJ": "CCONJ",
    "DET": "DET",
    "NUM": "NUM",
    ".": "PUNCT",
}
_PARTICIPLE = re.compile(r".*ge.{2,}(t|en)|(be|ver|er|ent|zer|über|unter|emp).{2,}(t|en)|.*iert|worden")


@corpus("german-trees")
def german_trees(root: Path, split: str) -> Iterator[Example]:
    """GSD's test file is the test set. Its train file is missing, so its dev file and PUD are trained on."""
    patterns = {
        "train": ["ud-german-gsd/*-dev.conllu", "ud-german-pud/*.conllu"],
        "test": ["ud-german-gsd/*-test.conllu"],
    }
    return treebank(root, [path for pattern in patterns.get(split, []) for path in root.glob(pattern)], "de")


@corpus("german-utb")
def german_utb(root: Path, split: str) -> Iterator[Example]:
    """Without the sentences that GSD shares."""
    shared = {_letters(example) for part in ("train", "test") for example in german_trees(root, part)}
    for path in root.glob(f"german-utb-pos/de-{split}.tt"):
        rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
        for is_sentence, sentence in groupby(rows, lambda row: len(row) == 2):
            if is_sentence:
                example = _example((word, _utb_tag(word, tag), "") for word, tag in sentence)
                if example and _letters(example) not in shared:
                    yield example


@corpus("empirist")
def empirist(root: Path, split: str) -> Iterator[Example]:
    for path in root.glob("empirist/empirist.vrt") if split == "train" else []:
        for sentence in path.read_text(encoding="utf-8").split("</s>"):
            rows = [line.split("\t") for line in sentence.splitlines() if "\t" in line]
            spoken = ((unescape(word), upos, stts) for word, stts, upos, *_ in rows if upos not in ("X", "SYM"))
            if example := _example(spoken):
                yield example


def _utb_tag(word: str, tag: str) -> str:
    if tag == "VERB" and not _PARTICIPLE.fullmatch(word.lower()):
        return tag
    return _UTB.get(tag, "_")


def _example(rows: Iterable[tuple[str, str, str]]) -> Example:
    tokens = [Token(word, "_", upos, xpos, "_", -1, "_", {}) for word, upos, xpos in rows]
    example = Tree(tokens, language("de"), {}, []).example()
    ends = [False] * (len(example) - 1) + [True]
    return Example(example.words, {"basic_syn": example.column("basic_syn"), "utterance_end": ends})


def _letters(example: Example) -> str:
    return "".join(parse(word).norm for word in example.words)


@corpus("german-acts")
def german_acts(root: Path, split: str) -> Iterator[Example]:
    """Model-labelled acts: a command gets that which `en` gives its English twin, and prose states or asks."""
    english = load("en").pipe(example.words for example in massive(root, split))
    acts = [(e, analysis.utterances[-1].act) for e, analysis in zip(massive_de(root, split), english, strict=True)]
    acts += [(e, "query" if e.words[-1].endswith("?") else "state") for e in german_utb(root, split) if len(e) < 20]
    for example, act in acts:
        yield Example(example.words, example.labels | {"act": [act] * len(example)})
