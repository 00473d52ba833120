"""The tables of docs/accuracy.md.

python benchmarks/accuracy.py CORPORA [TABLE...] [--split dev]
"""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from common import choose_tables, head, row

import screen
from screen.core.example import UNKNOWN
from screen.scoring import report
from screen.scoring.baselines import repeat_rule
from screen.scoring.counts import Confusion
from screen.scoring.labels import EDIT_TERMS, prepared, score, score_node
from screen.testing import place
from screen.training.data import read_corpus

load = cache(screen.load)
SWITCHBOARD = Path(__file__).with_name("switchboard")


@cache
def corpus(name, split=None):
    return read_corpus(arguments.corpora, name, split or arguments.split)


def f1(confusion, *labels):
    return confusion.detection(labels).f1


def ruled(examples):
    gold = (mark for example in examples for mark in example.labels["disfluency"])
    return Confusion.of(gold, (mark for example in examples for mark in repeat_rule(example.words)))


def repairs():
    sets = [prepared(corpus("switchboard"), utterances=True), prepared(corpus("switchboard"), times=True)]
    sets += [prepared(corpus("switchboard")), prepared(corpus("ami-repairs"), utterances=True)]
    head(
        "System",
        "Reparandum",
        "Edit terms",
        "Reparandum, unsegmented",
        "Utterance ends",
        "Ends without times",
        "AMI reparandum",
    )
    rule = [ruled(examples) for examples in sets]
    row(
        "The repeat rule",
        f1(rule[0], "reparandum"),
        f1(rule[0], *EDIT_TERMS),
        f1(rule[1], "reparandum"),
        "",
        "",
        f1(rule[3], "reparandum"),
    )
    for pipeline in ("en-classic", "en-fast", "en", SWITCHBOARD / "pipeline-496.yaml", SWITCHBOARD / "pipeline.yaml"):
        cut, timed, untimed, ami = (score(load(pipeline), examples) for examples in sets)
        marks = [
            f1(cut["disfluency"], "reparandum"),
            f1(cut["disfluency"], *EDIT_TERMS),
            f1(timed["disfluency"], "reparandum"),
        ]
        ends = [f1(each["utterance_end"], True) for each in (timed, untimed)]
        row(f"`{Path(pipeline).stem}`", *marks, *ends, f1(ami["disfluency"], "reparandum"))


def commonest(node, train, test):
    """The baseline: each word's commonest label in training."""
    seen, signal = defaultdict(Counter), node.writes[0]
    for example in train:
        for word, label in zip(example.words, node.module.gold(example, signal), strict=True):
            for key in (word, None) if label != UNKNOWN else ():
                seen[key][label] += 1
    best = {word: labels.most_common(1)[0][0] for word, labels in seen.items()}
    gold = (label for example in test for label in node.module.gold(example, signal))
    return Confusion.of(gold, (best.get(word, best[None]) for example in test for word in example.words))


def modules():
    spoken, written = prepared(corpus("eslspok") + corpus("childes")), prepared(corpus("ewt"))
    trees = prepared(corpus("ewt", "train") + corpus("eslspok", "train") + corpus("childes", "train"))
    meetings = prepared(corpus("ami-repairs"), times=True), prepared(corpus("ami-repairs", "train"))
    categories = (
        "bas-syn-dis",
        "abs-syn-cat.context",
        "bas-sem-dis",
        "abs-sem-cat",
        "phrase-start",
    )
    jobs = [("bas-syn-dis", "Switchboard", prepared(corpus("switchboard"), utterances=True), trees)]
    jobs += [(module, *data, trees) for module in categories for data in (("speech", spoken), ("EWT", written))]
    jobs += [(module, "speech", spoken, trees) for module in ("bas-syn-pre", "bas-sem-pre")]
    jobs += [(module, "AMI, F1", *meetings) for module in ("word-error", "phrase-error", "edit-term", "utterance-end")]
    head("Module", "Data", "Commonest label of the word", "`en-classic`", "`en`")
    for module, name, test, train in jobs:
        placed = [place(module.replace(".context", ".static"), "en-classic"), place(module, "en")]
        found = [commonest(placed[0][1], train, test), *(score_node(nlp, node.name, test) for nlp, node in placed)]
        row(f"`{module}`", name, *(f1(each, True) if "F1" in name else f"{each.accuracy:.1%}" for each in found))


def roles():
    head("System", "Time roles F1")
    for pipeline in ("en-classic", "en"):
        row(f"`{pipeline}`", report.figures(load(pipeline), prepared(corpus("massive")))["time roles"]["F1"])


def incremental():
    part = {"dev": "Heldout", "test": "Test"}[arguments.split]
    partials = arguments.corpora / f"switchboard-incremental/recogniser/SWDisf{part}_increco.text"
    head("System", "Input", "Time to detection", "Edit overhead", "Came back")
    for pipeline in ("en-classic", "en"):
        found = report.figures(load(pipeline), prepared(corpus("switchboard"), utterances=True), True, partials)
        for name, key in (("transcripts", "incremental"), ("partial results", "partial results")):
            delay, overhead, back = found[key].values()
            row(f"`{pipeline}`", name, f"{delay:.2f} words", f"{overhead:.1%}", f"{back:.1%}")


def german():
    nlp, trees = load("de"), corpus("german-trees", "test")
    head("Measure", "`de`")
    scores = score(nlp, prepared(trees))
    for signal in ("basic_syn", "abstract_syn", "phrase_start", "basic_sem", "abstract_sem"):
        row(f"`{signal}`, GSD test", f"{scores[signal].accuracy:.1%}")
    row("Time roles F1, MASSIVE", report.figures(nlp, prepared(corpus("massive-de")))["time roles"]["F1"])


if __name__ == "__main__":
    arguments = choose_tables(__doc__, repairs, modules, roles, incremental, german)
    for table in arguments.tables:
        table()
