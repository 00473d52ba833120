"""Universal Dependencies treebanks, and users' own CoNLL-U files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from screen.core.example import Example
from screen.formats.conllu import read_conllu
from screen.registry import corpus, labelled_format
from screen_recipes.corpora.propbank import adjuncts
from screen_recipes.corpora.semcor import supersenses
from screen_recipes.corpora.trees import Tree
from screen_recipes.languages.language import language

# CHILDES has no split that keeps children apart, and its dev file repeats the others.
_CHILDES = {"dev": ["Violet"], "test": ["Lily", "Emma"]}


def treebank(root: Path, paths: Iterable[Path], code: str = "en") -> Iterator[Example]:
    senses, roles = (supersenses(root), adjuncts(root)) if code == "en" else ({}, {})
    for path in paths:
        for sentence in read_conllu(path):
            known = roles.get(sentence.id, [])
            aligned = known if len(known) == len(sentence.tokens) else []
            if example := Tree(sentence.tokens, language(code), senses, aligned).example():
                example.labels["utterance_end"] = [False] * (len(example) - 1) + [True]
                yield example


@labelled_format(".conllu")
def conllu(path: Path, code: str) -> Iterator[Example]:
    """Categories are derived from the tree. `signal=value` in the MISC column sets or adds a label."""
    return treebank(path, [path], code)


@corpus("ewt")
def ewt(root: Path, split: str) -> Iterator[Example]:
    return treebank(root, root.glob(f"ud-english-ewt/*-{split}.conllu"))


@corpus("eslspok")
def eslspok(root: Path, split: str) -> Iterator[Example]:
    return treebank(root, root.glob(f"ud-eslspok/*-{split}.conllu"))


@corpus("atis")
def atis(root: Path, split: str) -> Iterator[Example]:
    return treebank(root, root.glob(f"ud-atis/*-{split}.conllu"))


@corpus("childes")
def childes(root: Path, split: str) -> Iterator[Example]:
    splits = {child: name for name, children in _CHILDES.items() for child in children}
    paths = sorted(root.glob("ud-childes/not-to-release/*/*.conllu"))
    return treebank(root, (path for path in paths if splits.get(path.name.partition("_")[0], "train") == split))
