"""The table of docs/ablation.md: what a pipeline loses without each of its nodes.

python benchmarks/ablation.py CORPORA RECOGNISERS [--pipeline en] [--words 4000] [--split dev]

RECOGNISERS holds pocketsphinx/, as for lattices.py.
"""

import argparse
import pickle
import random
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import accumulate
from pathlib import Path

import lattices
import numpy as np
from common import FIVE_ACTS, cases

import screen
from screen import Lookup, Reviser, Search, Step, Summary, Turn
from screen.core.example import UNKNOWN
from screen.results.table import Table
from screen.scoring.counts import Confusion
from screen.scoring.labels import prepared, score_node
from screen.training.data import read_corpus
from screen_modules.inventories import CATEGORIES
from screen_modules.speech.con_sequ_hyps import ConSequHyps
from screen_recipes.corpora.disflqa import norms


class HeldStep(Step):
    def __init__(self, rows):
        self.rows = rows

    def step(self, state, *inputs):
        return state, [row.repeat(len(inputs[0]), 0) for row in self.rows]


class HeldLookup(Lookup):
    def __init__(self, rows):
        self.rows = rows

    def lookup(self, forms):
        return [row.repeat(len(forms), 0) for row in self.rows]


class PassedOn(Step):
    """For a node that only adds to the scores that it reads."""

    def step(self, state, *inputs):
        return state, inputs


def without(node):
    """The pipeline with the node's output held at its commonest value, or with no verdicts from a reviser."""
    graph, module = copy(nlp.graph), node.module
    graph.nodes = dict(graph.nodes)
    if isinstance(module, Reviser):
        del graph.nodes[node.name]
        return screen.Pipeline(graph)
    if isinstance(module, Search):
        held = ConSequHyps(module.settings.model_copy(update={"weights": {}}))
    elif isinstance(module, Summary):
        held, labels = copy(module), graph.signals[node.writes[0]].labels
        usual = max(labels, key=list(talk.summary(node.writes[0])).count) if labels else []
        held.summarise = lambda utterances, *_: [usual] * len(utterances.starts)
        held.ends = lambda table, *_: np.zeros(len(table.ids), bool)
    elif module.name == "repeat":
        held = PassedOn(None)
    else:
        traces = talk.trace(node.writes)
        rows = [commonest(traces[signal], graph.signals[signal]) for signal in node.writes]
        held = (HeldLookup if isinstance(module, Lookup) else HeldStep)(rows)
    graph.nodes[node.name] = replace(node, module=held)
    return screen.Pipeline(graph)


def commonest(trace, signal):
    usual = np.bincount(trace[:, -1]).argmax() if signal.labels else np.median(trace, 0)
    return np.broadcast_to(usual, (1, trace.shape[1])).astype(trace.dtype)


@cache
def sample(name, **form):
    examples = prepared(read_corpus(arguments.corpora, name, arguments.split), **form)
    random.Random(0).shuffle(examples)
    return [e for e, total in zip(examples, accumulate(map(len, examples)), strict=True) if total <= arguments.words]


def english(name):
    return [case for case in cases(name) if case.get("lang", "en") == "en"]


def cleaning(nlp):
    """Dictation; Reported"""
    for name, form in (("dictation.jsonl", norms), ("reported.jsonl", str)):
        pairs = zip(english(name), nlp.pipe(case["input"] for case in english(name)), strict=True)
        yield np.mean([form(analysis.text) in map(form, case["accept"]) for case, analysis in pairs])


def unread(nlp):
    """Fast: exact; Fast: lost; Fast: repairs"""
    graph = copy(nlp.graph)
    graph.nodes = {name: node for name, node in graph.nodes.items() if name != "second-reader"}
    examples = read_corpus(arguments.corpora, "written-en", "dev")
    analyses = (fast := screen.Pipeline(graph)).pipe(example.turn() for example in examples)
    rows = [
        [(word.removed, bool(mark)) for word, mark in zip(analysis.words, example.labels["disfluency"], strict=True)]
        for example, analysis in zip(examples, analyses, strict=True)
    ]
    yield np.mean([all(removed == marked for removed, marked in row) for row in rows])
    yield np.mean([any(removed > marked for removed, marked in row) for row in rows])
    yield next(calls(fast))


def calls(nlp):
    """Repairs; Ends"""
    examples = sample("switchboard", times=True)
    table = nlp.table([example.turn() for example in examples])
    gold = {s: [x for e in examples for x in (*e.labels[s], UNKNOWN)] for s in ("disfluency", "utterance_end")}
    ends = np.isin(np.arange(len(table.ids)), table.utterances.stops - 1).tolist()
    yield Confusion.of(gold["disfluency"], table.labels("disfluency")).detection(["reparandum"]).f1
    yield Confusion.of(gold["utterance_end"], ends).detection([True]).f1


def categories(nlp):
    """Categories"""
    examples = sample("eslspok") + sample("ewt")
    table = Table(nlp, [example.turn() for example in examples])
    table.fill(list(CATEGORIES))
    gold = {s: [label for e in examples for label in (*e.column(s), UNKNOWN)] for s in CATEGORIES}
    yield np.mean([Confusion.of(gold[signal], table.labels(signal)).accuracy for signal in CATEGORIES])


def frames(nlp):
    """Frames"""
    found = english("frames.jsonl")
    analyses = nlp.pipe(Turn(case["input"], now=datetime.fromisoformat(case["now"])) for case in found)
    yield np.mean([holds(case, analysis) for case, analysis in zip(found, analyses, strict=True)])


def holds(case, analysis):
    def twelve(value):
        return f"{int(value[:2]) % 12}{value[2:]}" if ":" in value else value

    clauses = [clause for utterance in analysis.utterances for clause in utterance.clauses]
    given = {(s.role, twelve(part)) for c in clauses for s in c.frame if s.value for part in s.value.split("T")}
    expected = {(role, twelve(value)) for role, values in case["times"].items() for value in values}
    return given == expected and len(clauses) == case.get("clauses", len(clauses))


def dialogue(nlp):
    """Acts; Floor"""
    acts = Confusion()
    for (gold, given), count in score_node(nlp, "dia-act", sample("swda")).items():
        acts[gold, FIVE_ACTS.get(given, given)] += count
    yield acts.macro_f1
    yield score_node(nlp, "floor", sample("swda")).macro_f1


def search(nlp):
    """Word errors; Live word errors"""
    yield lattices.rate(
        heard(), [nlp.searcher()[0].search(case.lattice, nlp.searcher()[1])[0].text for case in heard()]
    )
    yield lattices.rate(heard(), map(lattices.text_of, lattices.followed(nlp, heard())))


@cache
def heard():
    return lattices.sphinx(arguments.recognisers, arguments.split)


def measures_for(node):
    """Those that the node can change. The search is slow, so it runs only for nodes that serve nothing else."""

    def serves(*signals):
        return node in nlp.graph.needed(signals)

    cleans = isinstance(node.module, Reviser) or serves("disfluency", *nlp.second_pass.reads)
    found = [cleaning, unread] * cleans + [calls] * (cleans or serves("frame")) + [categories] * serves(*CATEGORIES)
    found += [frames] * (cleans or serves("frame", "clauses")) + [dialogue] * (cleans or serves("act", "floor"))
    return found or [search] * serves("hypotheses")


def remembering(encoder):
    """The second reader's encoder, which sees most stretches again for every node."""
    known = {}

    class Remembering(type(encoder)):
        def __call__(self, pieces):
            if (key := pickle.dumps(pieces)) not in known:
                known[key] = super().__call__(pieces)
            return known[key]

    encoder.__class__ = Remembering


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("recognisers", type=Path)
    parser.add_argument("--pipeline", default="en")
    parser.add_argument("--words", type=int, default=4000, help="of each corpus")
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    nlp = screen.load(arguments.pipeline)
    if reader := nlp.graph.nodes.get("second-reader"):
        remembering(reader.module.encoder)
    talk = nlp.table([example.turn() for example in sample("swda")])
    whole = {measure: list(measure(nlp)) for measure in (cleaning, unread, calls, categories, frames, dialogue, search)}
    titles = [title for measure in whole for title in measure.__doc__.split("; ")]
    print("| Without |", " | ".join(titles), "|\n" + "|---" * (1 + len(titles)) + "|")
    print("| nothing |", " | ".join(f"{100 * x:.1f}" for figures in whole.values() for x in figures), "|", flush=True)
    for node in nlp.graph.nodes.values():
        ablated, changed, cells = without(node), measures_for(node), []
        for measure, figures in whole.items():
            now = measure(ablated) if measure in changed else figures
            cells += [
                f"{100 * (x - was):+.1f}" if abs(x - was) >= 0.0005 else "" for x, was in zip(now, figures, strict=True)
            ]
        print(f"| `{node.name}` |", " | ".join(cells), "|", flush=True)
