"""Word error rates of the search, as each knowledge source is added.

python benchmarks/lattices.py DIR [--split dev] [--tune]

DIR holds pocketsphinx/ (utterances.jsonl and its lattices), slf/ (HTK lattices and references.jsonl) and
whisper/nbest_ami.jsonl. --tune searches the weights for PocketSphinx on its dev split.
"""

import argparse
import json
import re
from pathlib import Path
from time import process_time

import numpy as np

import screen
from screen import Lattice, Link
from screen_modules.speech.con_sequ_hyps import ConSequHyps, Weighing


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
    return oracle(Lattice([Link(0, 1, text)], 0, 1, "list"), reference)


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def rate(cases, texts):
    wrong = sum(errors(text, reference) for text, (_, reference, _) in zip(texts, cases, strict=True))
    return wrong / sum(len(reference) for _, reference, _ in cases)


def searched(cases, weights, **settings):
    search, _ = nlp.searcher()
    search = ConSequHyps(search.settings.model_copy(update={"weights": {cases[0][0].kind: weights}, **settings}))
    return [search.search(lattice, nlp.searcher()[1]) for lattice, _, _ in cases]


def report(name, cases):
    """Without the recogniser's language scores, ours stand in at a language model's usual weight."""
    kind = cases[0][0].kind
    default = nlp.searcher()[0].settings.weights.get(kind, Weighing())
    acoustic = {"posteriors": 0.105, "likelihoods": 1, "list": 10}[kind]
    tuned = nlp.searcher()[0].settings.weights["posteriors"]
    steps = {
        "Acoustic scores alone": Weighing(acoustic=acoustic, language=0),
        "+ syntax": Weighing(acoustic=acoustic, language=0, syntactic=1),
        "+ semantics": Weighing(acoustic=acoustic, language=0, syntactic=1, semantic=0.5),
        "+ next word": Weighing(acoustic=acoustic, language=0, syntactic=0.2, semantic=0.1, next_word=1),
        "+ the recogniser's language scores": tuned
        if kind == "posteriors"
        else tuned.model_copy(update={"acoustic": acoustic, "language": 1, "confidence": 0}),
        "The default": default,
    }
    print(f"\n{name}: {len(cases)} turns, {sum(len(reference) for _, reference, _ in cases)} words")
    print(f"  {'The recogniser 1-best':36} {rate(cases, [best for _, _, best in cases]):.1%}")
    for step, weights in steps.items():
        print(f"  {step:36} {rate(cases, [found[0].text for found in searched(cases, weights)]):.1%}", flush=True)
    best = sum(oracle(lattice, reference) for lattice, reference, _ in cases)
    print(f"  {'The best possible path':36} {best / sum(len(reference) for _, reference, _ in cases):.1%}")


def tune(cases):
    """Minimise the expected errors over pooled n-best lists, which is smoother than the errors of the best."""
    from scipy.optimize import minimize

    weights, pools = nlp.searcher()[0].settings.weights["posteriors"], [{} for _ in cases]
    for _ in range(3):
        found = searched(cases, weights, best=25)
        print(weights, f"{rate(cases, [each[0].text for each in found]):.2%}", flush=True)
        for pool, hypotheses, (_, reference, _) in zip(pools, found, cases, strict=True):
            for h in hypotheses:
                confidence = sum(1 if word.score is None else word.score for word in h.words)
                features = h.acoustic, h.language, confidence, len(h.words), h.syntactic, h.semantic, h.next_word
                pool[features] = errors(h.text, reference)
        lists = [(np.array(list(pool)), np.array(list(pool.values()))) for pool in pools]

        def risk(values, lists=lists):
            odds = ((np.exp(2 * (scores := features @ values) - 2 * scores.max()), wrong) for features, wrong in lists)
            return sum(each @ wrong / each.sum() for each, wrong in odds) + 2 * values @ values

        bounds = [(None if name == "word" else 0.05, None) for name in Weighing.model_fields]
        values = minimize(risk, list(weights.model_dump().values()), bounds=bounds).x
        weights = Weighing(**dict(zip(Weighing.model_fields, values.round(3), strict=True)))
    print(weights, f"{rate(cases, [each[0].text for each in searched(cases, weights)]):.2%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--tune", action="store_true")
    arguments = parser.parse_args()
    nlp, folder, split = screen.load("en"), arguments.folder, "dev" if arguments.tune else arguments.split
    chosen = [row for row in rows(folder / "pocketsphinx/utterances.jsonl") if row["split"] == split]
    start, sphinx = process_time(), []
    for row in chosen:
        (turn,) = screen.read(folder / "pocketsphinx" / row["lattice"])
        nlp(turn)
        sphinx.append((turn.lattice, norms(row["reference"]), row["best"]))
    speed = sum(row["duration"] for row in chosen) / (process_time() - start)
    print(f"Reading, search and analysis: {speed:.0f} times real time")
    if arguments.tune:
        raise SystemExit(tune(sphinx))
    report(f"PocketSphinx {split}", sphinx)
    htk = rows(folder / "slf/references.jsonl")
    report(
        "HTK",
        [(next(screen.read(folder / "slf" / r["lattice"])).lattice, norms(r["reference"]), r["best"]) for r in htk],
    )
    lists = zip(screen.read(path := folder / "whisper/nbest_ami.jsonl"), rows(path), strict=True)
    report("Whisper", [(turn.lattice, norms(row["reference"]), row["nbest"][0]["text"]) for turn, row in lists])
