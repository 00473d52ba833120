"""Word error rates of the search, as each knowledge source is added.

python benchmarks/lattices.py DIR [--split dev] [--live] [--fit]

DIR holds pocketsphinx/ (utterances.jsonl and its lattices), slf/ (HTK lattices and references.jsonl) and
whisper/nbest_ami.jsonl. `--fit` also needs synthesised/, from synthesised_lattices.py.
`--live` measures `hypothesize` instead, with the PocketSphinx lattices' words sent one by one.
"""

import argparse
import json
import math
import re
from collections import Counter
from copy import copy
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

import screen
from screen import Lattice, Word
from screen_modules.speech.con_sequ_hyps import ConSequHyps, Weighing

FITTED = ("acoustic", "language", "word", "syntactic", "semantic", "next_word")
# A search that keeps many different hypotheses, whatever weights the fit will come to
BROAD = Weighing(acoustic=0.08, language=0.6, next_word=0.6)
BROAD_LIVE = Weighing(word=1, next_word=0.3)
SENT = 0.05  # the least posterior of a word that is sent live
LISTED, MARGIN = 30, 12
FOLDS, DECAY, RESAMPLES = 5, 3.0, 2000


class Case(NamedTuple):
    lattice: Lattice
    reference: list[str]
    best: str
    """The recogniser's own choice."""
    speaker: str = ""
    seconds: float = 0.0


def norms(text):
    return re.findall(r"[\w']+", text.lower())


def oracle(lattice, reference):
    """The fewest errors of any path: edit distance, carried along the links."""
    places, reference = np.arange(len(reference) + 1), np.array(reference)
    costs = {lattice.first: places}
    for node, links in (pair for level in lattice.levels for pair in level if pair[0] in costs):
        after = {}
        for link in links:
            if link.text not in after:
                cost = costs[node]
                for word in norms(link.text or ""):
                    cost = np.minimum(cost + 1, np.concatenate(([cost[0] + 1], cost[:-1] + (reference != word))))
                    cost = np.minimum.accumulate(cost - places) + places
                after[link.text] = cost
            costs[link.target] = np.minimum(costs.get(link.target, after[link.text]), after[link.text])
    return costs[lattice.last][-1]


def errors(text, reference):
    return Levenshtein.distance(norms(text), reference)


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def sphinx(folder, split, name="pocketsphinx"):
    return [case_of(folder / name, row) for row in rows(folder / name / "utterances.jsonl") if row["split"] == split]


def case_of(folder, row):
    (turn,) = screen.read(folder / row["lattice"])
    return Case(turn.lattice, norms(row["reference"]), row["best"], row.get("speaker", ""), row.get("duration", 0))


def rate(cases, texts):
    return sum(errors(text, case.reference) for text, case in zip(texts, cases, strict=True)) / size(cases)


def size(cases):
    return sum(len(case.reference) for case in cases)


def searched(cases, weights, **settings):
    search, _ = nlp.searcher()
    search = ConSequHyps(search.settings.model_copy(update={"weights": {cases[0].lattice.kind: weights}, **settings}))
    return [search.search(case.lattice, nlp.searcher()[1]) for case in cases]


def sent(lattice):
    """Each word with its times and its posterior, in the order in which they end."""
    reached, posteriors = Counter({lattice.first: 1.0}), Counter()
    for link in (link for level in lattice.levels for _, links in level for link in links):
        posterior = reached[link.source] * math.exp(link.language)  # which is the link's share of its source's
        reached[link.target] += posterior
        if link.text and link.end is not None:
            posteriors[link.end, link.start, link.text] += posterior
    return [Word(text, start, end, min(p, 1)) for (end, start, text), p in sorted(posteriors.items()) if p >= SENT]


def followed(nlp, cases, at_once=False):
    """The hypotheses of a stream that has been sent each turn's words."""
    for words in (sent(case.lattice) for case in cases):
        stream = nlp.stream()
        for burst in [words] if at_once and words else [[word] for word in words]:
            stream.hypothesize(*burst)
        yield stream.hypotheses


def weighing_live(weights, **settings):
    graph, node = copy(nlp.graph), nlp.graph.nodes["con-sequ-hyps"]
    search = ConSequHyps(node.module.settings.model_copy(update={"weights": {"live": weights}, **settings}))
    graph.nodes = graph.nodes | {node.name: replace(node, module=search)}
    return screen.Pipeline(graph)


def text_of(hypotheses):
    return hypotheses[0].text if hypotheses else ""


def by_own_scores(cases):
    """The same turns, with the path that the words which are sent live make by their own scores as the one to beat."""
    found = followed(weighing_live(Weighing()), cases)
    return [case._replace(best=text_of(each)) for case, each in zip(cases, found, strict=True)]


def against_the_recogniser(cases, wrong):
    """The change in errors from the recogniser's own, with the range that holds 95% of resampled sets of turns."""
    theirs = np.array([errors(case.best, case.reference) for case in cases])
    drawn = np.random.default_rng(0).integers(len(cases), size=(RESAMPLES, len(cases)))
    low, high = np.percentile(np.array(wrong)[drawn].sum(1) / theirs[drawn].sum(1).clip(1) - 1, (2.5, 97.5))
    return f"{sum(wrong) / theirs.sum() - 1:+.1%} ({low:+.1%} to {high:+.1%})"


def fit(sets, live):
    """The weights with the fewest expected errors among each turn's best hypotheses, tested on unheard speakers."""
    from scipy.optimize import minimize
    from scipy.special import softmax

    names = [name for name in FITTED if not (live and name == "language")]
    sets = {name: by_own_scores(each) if live else each for name, each in sets.items()}
    cases = [case for each in sets.values() for case in each]
    if live:
        lists = list(followed(weighing_live(BROAD_LIVE, best=LISTED, margin=MARGIN), cases, at_once=True))
    else:
        lists = searched(cases, BROAD, best=LISTED, margin=MARGIN)
    scores = [np.array([[getattr(h, name, len(h.words)) for name in names] for h in found]) for found in lists]
    spread = np.concatenate([each - each.mean(0) for each in scores]).std(0)
    wrong = [np.array([errors(h.text, c.reference) for h in found]) for found, c in zip(lists, cases, strict=True)]

    def fitted(turns):
        def risk(weights):
            expected = sum(softmax(scores[k] @ (weights / spread)) @ wrong[k] for k in turns)
            return expected + DECAY / 2 * weights @ weights

        bounds = [(None if name == "word" else 0, None) for name in names]
        return minimize(risk, np.zeros(len(names)), method="L-BFGS-B", bounds=bounds).x / spread

    folds = np.unique([case.speaker for case in cases], return_inverse=True)[1] % FOLDS
    weights = [fitted(np.flatnonzero(folds != fold)) for fold in range(FOLDS)]
    mean = np.mean(weights, 0)
    mean /= mean[0] if live else 1  # so that `margin` is in the recogniser's own units
    print("The folds' mean weights:", dict(zip(names, mean.round(3).tolist(), strict=True)))
    held_out = (wrong[k][(scores[k] @ weights[fold]).argmax()] for k, fold in enumerate(folds))
    for name, each in sets.items():
        change = against_the_recogniser(each, list(islice(held_out, len(each))))
        print(f"Cross-validated on {name}, {size(each)} words: {change}")


def report(name, cases):
    """Without the recogniser's language scores, ours stand in at a language model's usual weight."""
    kind, settings = cases[0].lattice.kind, nlp.searcher()[0].settings
    acoustic, tuned = {"posteriors": 0.105, "likelihoods": 1, "list": 10}[kind], settings.weights["posteriors"]
    steps = {
        "Acoustic scores alone": Weighing(acoustic=acoustic, language=0),
        "+ syntax": Weighing(acoustic=acoustic, language=0, syntactic=1),
        "+ semantics": Weighing(acoustic=acoustic, language=0, syntactic=1, semantic=0.5),
        "+ next word": Weighing(acoustic=acoustic, language=0, syntactic=0.2, semantic=0.1, next_word=1),
        "+ the recogniser's language scores": tuned
        if kind == "posteriors"
        else tuned.model_copy(update={"acoustic": acoustic, "language": 1}),
        "The default": settings.weights.get(kind, Weighing()),
    }
    print(f"\n{name}: {len(cases)} turns, {size(cases)} words")
    print(f"  {'The recogniser 1-best':36} {rate(cases, [case.best for case in cases]):.1%}")
    for step, weights in steps.items():
        texts = [
            found[0].text for found in searched(cases, weights, margin=settings.margin if weights.language else 10)
        ]
        print(f"  {step:36} {rate(cases, texts):.1%}", flush=True)
    wrong = [errors(text, case.reference) for text, case in zip(texts, cases, strict=True)]
    print(f"  {'The default against the 1-best':36} {against_the_recogniser(cases, wrong)}")
    fewest = sum(oracle(case.lattice, case.reference) for case in cases)
    print(f"  {'The best possible path':36} {fewest / size(cases):.1%}")


def report_live(cases):
    own = by_own_scores(cases)
    print(f"{len(cases)} turns, {size(cases)} words, {sum(len(sent(case.lattice)) for case in cases)} hypotheses")
    print(f"  {'The recogniser 1-best':36} {rate(cases, [case.best for case in cases]):.1%}")
    print(f"  {'The posteriors alone':36} {rate(own, [case.best for case in own]):.1%}")
    texts = list(map(text_of, followed(nlp, cases)))
    wrong = [errors(text, case.reference) for text, case in zip(texts, cases, strict=True)]
    print(f"  {'The default':36} {rate(cases, texts):.1%}")
    print(f"  {'The default against the posteriors':36} {against_the_recogniser(own, wrong)}")


def tables(folder, split):
    start, cases = process_time(), sphinx(folder, split)
    for case in cases:
        nlp(screen.Turn([], lattice=case.lattice))
    speed = sum(case.seconds for case in cases) / (process_time() - start)
    print(f"Reading, search and analysis: {speed:.0f} times real time")
    report(f"PocketSphinx {split}", cases)
    report("HTK", [case_of(folder / "slf", row) for row in rows(folder / "slf/references.jsonl")])
    lists = zip(screen.read(path := folder / "whisper/nbest_ami.jsonl"), rows(path), strict=True)
    report("Whisper", [Case(turn.lattice, norms(row["reference"]), row["nbest"][0]["text"]) for turn, row in lists])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--fit", action="store_true", help="Choose the weights on the dev split. It needs scipy.")
    parser.add_argument("--live", action="store_true")
    arguments = parser.parse_args()
    nlp = screen.load("en")
    if arguments.fit:
        fit({name: sphinx(arguments.folder, "dev", name) for name in ("pocketsphinx", "synthesised")}, arguments.live)
    elif arguments.live:
        report_live(sphinx(arguments.folder, arguments.split))
    else:
        tables(arguments.folder, arguments.split)
