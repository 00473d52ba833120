"""The three variants of `abs-syn-cat` side by side, on words that have a learned vector and on those that have none.

python benchmarks/papers/swap.py CORPORA [--split dev]
"""

import argparse
from pathlib import Path

import numpy as np

from screen.core.example import UNKNOWN
from screen.results.table import Table
from screen.scoring.labels import prepared
from screen.testing import place
from screen.training.data import read_corpus

CORPORA = {"en": ("eslspok", "childes", "ewt"), "de": ("german-trees",)}


def accuracies(module, pipeline, examples):
    table = Table(place(module, pipeline)[0], [example.turn() for example in examples])
    gold = np.array([label for example in examples for label in (*example.column("abstract_syn"), UNKNOWN)])
    right, known = gold == table.labels("abstract_syn"), table.column("word_id") != 0
    return [right[words & (gold != UNKNOWN)] for words in (True, known, ~known)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    print("| Pipeline | Variant | All words | Known | Unknown |\n|---|---|---|---|---|")
    for pipeline, names in CORPORA.items():
        examples = prepared([e for name in names for e in read_corpus(arguments.corpora, name, arguments.split)])
        for variant in ("static", "dynamic", "context"):
            found = accuracies(f"abs-syn-cat.{variant}", pipeline, examples)
            print(f"| `{pipeline}` | `{variant}` |", " | ".join(f"{right.mean():.1%}" for right in found), "|")
        print(f"| `{pipeline}` | words |", " | ".join(f"{len(right):,}" for right in found), "|")
