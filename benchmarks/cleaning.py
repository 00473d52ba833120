"""The tables of docs/cleaning.md: how cleaning does on punctuated text, beside a rule for fillers and repeats.

python benchmarks/cleaning.py CORPORA [--split dev] [--language de] [--errors]
"""

import argparse
import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from common import calibration_error, cases
from rapidfuzz.distance import Levenshtein

import screen
from screen.core.example import UNKNOWN
from screen.core.text import parse, split
from screen.scoring.baselines import repeat_rule
from screen.scoring.counts import Confusion
from screen.scoring.labels import prepared
from screen.training.data import read_corpus
from screen_recipes.corpora.disflqa import norms, questions
from screen_recipes.corpora.rev import recordings

FILLERS = {"en": ("uh", "um"), "de": ("äh", "ähm")}
RULE = "the repeat rule"
load = cache(screen.load)


def cleaned(system, texts):
    if system != RULE:
        return [analysis.text for analysis in load(system).pipe(texts)]
    marked = ((split(text), repeat_rule(norms(text), FILLERS[arguments.language])) for text in texts)
    return ["".join(piece for piece, mark in zip(*pair, strict=True) if not mark) for pair in marked]


def exact_and_lost(system, cases):
    """Each case is a text and its right cleanings. Case and punctuation do not count."""
    exact = lost = 0
    for (said, accepted), text in zip(cases, cleaned(system, [said for said, _ in cases]), strict=True):
        right = norms(text) in map(norms, accepted)
        loses = not right and bool(Counter(norms(accepted[0])) - Counter(norms(text)))
        exact, lost = exact + right, lost + loses
        if arguments.errors and not right and system == arguments.systems[0]:
            print("LOST" if loses else "LEFT", said, "=>", text if text != said else "(unchanged)")
    return f"{exact / len(cases):.1%}; {lost / len(cases):.1%}"


def dictation(system):
    """`dictation.jsonl`: exact; a meant word lost"""
    return exact_and_lost(system, [(case["input"], case["accept"]) for case in cases("dictation.jsonl")])


def reported(system):
    """`reported.jsonl`, to the character"""
    found = cases("reported.jsonl")
    texts = [cleaned(system.replace("en", case["lang"], system != RULE), [case["input"]])[0] for case in found]
    if arguments.errors and system == arguments.systems[0]:
        print(
            *(f"{c['input']!r} => {t!r}" for c, t in zip(found, texts, strict=True) if t not in c["accept"]), sep="\n"
        )
    return f"{np.mean([text in case['accept'] for case, text in zip(found, texts, strict=True)]):.1%}"


def written(system):
    """Model-written dev lines: exact; a meant word lost"""
    examples = read_corpus(arguments.corpora, f"written-{arguments.language}", "dev")
    meant = ([w for w, mark in zip(e.words, e.labels["disfluency"], strict=True) if not mark] for e in examples)
    return exact_and_lost(system, [(" ".join(e.words), [" ".join(m)]) for e, m in zip(examples, meant, strict=True)])


def changed(system, texts):
    pairs = [pair for pair in zip(texts, cleaned(system, texts), strict=True) if pair[0] != pair[1]]
    if arguments.errors and system == arguments.systems[0]:
        print(*(f"{said} => {text}" for said, text in pairs), sep="\n")
    return f"{1000 * len(pairs) / len(texts):.1f}"


def treebank(system):
    """Treebank sentences changed, in 1,000"""
    folder, part = ("ud-english-ewt", arguments.split) if arguments.language == "en" else ("ud-german-gsd", "test")
    blocks = next(arguments.corpora.glob(f"{folder}/*-{part}.conllu")).read_text(encoding="utf-8").strip().split("\n\n")
    disfluent = re.compile(r"\treparandum\t|^\d+\t(uh+|um+|erm?)\t.*\tINTJ\t", re.MULTILINE | re.IGNORECASE)
    return changed(system, [re.search("# text = (.*)", block)[1] for block in blocks if not disfluent.search(block)])


def sgd(system):
    """SGD sentences changed, in 1,000"""
    turns = read_corpus(arguments.corpora, "sgd", arguments.split)
    return changed(system, [" ".join(sentence.words) for turn in turns for sentence in turn.utterances()][::5])


def massive(system):
    """MASSIVE's fluent commands changed, in 1,000"""
    name = "massive" if arguments.language == "en" else "massive-de"
    return changed(system, [" ".join(e.words) for e in read_corpus(arguments.corpora, name, arguments.split)])


def disfl_qa(system):
    """Disfl-QA dev, where deletion can mend it: exact; a meant word lost"""
    pairs = questions(arguments.corpora, "dev")
    mendable = [(a, [b]) for a, b in pairs for rest in [iter(norms(a))] if all(word in rest for word in norms(b))]
    return exact_and_lost(system, mendable)


def rev(system):
    """Share of the word distance to Rev's editors that is closed"""
    before = after = 0
    for verbatim, edited in recordings(arguments.corpora, arguments.split):
        texts, meant = list(map(" ".join, verbatim)), [parse(word).norm for turn in edited for word in turn]
        before += Levenshtein.distance(norms(" ".join(texts)), meant)
        after += Levenshtein.distance(norms(" ".join(cleaned(system, texts))), meant)
    return f"{1 - after / before:.3f}"


def spoken(system):
    """Reparandum F1 (precision, recall) on Switchboard or PentoRef"""
    name = "switchboard" if arguments.language == "en" else "pentoref"
    examples = prepared(read_corpus(arguments.corpora, name, arguments.split), utterances=True)
    if system == RULE:
        marks = [mark for example in examples for mark in repeat_rule(example.words, FILLERS[arguments.language])]
    else:
        marks = [word.disfluency for a in load(system).pipe(e.turn() for e in examples) for word in a.words]
    found = Confusion.of((mark for e in examples for mark in e.labels["disfluency"]), marks).detection(["reparandum"])
    return f"{found.f1:.3f} ({found.precision:.2f}, {found.recall:.2f})"


def calibration(system):
    """Calibration error of `sureness` on the written dev lines, over the words that a repair is suspected of"""
    if system == RULE:
        return ""
    examples = read_corpus(arguments.corpora, f"written-{arguments.language}", "dev")
    words = [word for analysis in load(system).pipe(e.turn() for e in examples) for word in analysis.words]
    marks = [mark for example in examples for mark in example.labels["disfluency"]]
    pairs = [
        (w.sureness, w.removed == bool(m)) for w, m in zip(words, marks, strict=True) if w.slip > 0.02 and m != UNKNOWN
    ]
    return f"{calibration_error(*np.array(pairs).T):.3f}"


def twice(system):
    """Written dev lines that a second cleaning changes, in 1,000"""
    examples = read_corpus(arguments.corpora, f"written-{arguments.language}", "dev")
    return changed(system, cleaned(system, [" ".join(example.words) for example in examples]))


MEASURES = {
    "en": (dictation, reported, written, treebank, sgd, massive, disfl_qa, rev, spoken, calibration, twice),
    "de": (written, treebank, massive, spoken, calibration, twice),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("measures", nargs="*", help=", ".join(measure.__name__ for measure in MEASURES["en"]))
    parser.add_argument("--split", default="test")
    parser.add_argument("--language", choices=MEASURES, default="en")
    parser.add_argument("--systems", nargs="+")
    parser.add_argument("--errors", action="store_true", help="Print the first system's errors.")
    arguments = parser.parse_args()
    arguments.systems = arguments.systems or [arguments.language, f"{arguments.language}-fast", RULE]
    print("| Measure |", " | ".join(arguments.systems), "|\n" + "|---" * (1 + len(arguments.systems)) + "|")
    for measure in MEASURES[arguments.language]:
        if measure.__name__ in arguments.measures or not arguments.measures:
            print(f"| {measure.__doc__} |", " | ".join(map(measure, arguments.systems)), "|", flush=True)
