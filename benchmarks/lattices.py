"""Word error rates of the search, as each knowledge source is added.

python benchmarks/lattices.py DIR [--split dev]

DIR holds pocketsphinx/ (utterances.jsonl and its lattices), slf/ (HTK lattices and references.jsonl) and
whisper/nbest_ami.jsonl.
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
        margin = nlp.searcher()[0].settings.margin if weights.language else 10
        print(
            f"  {step:36} {rate(cases, [found[0].text for found in searched(cases, weights, margin=margin)]):.1%}",
            flush=True,
        )
    best = sum(oracle(lattice, reference) for lattice, reference, _ in cases)
    print(f"  {'The best possible path':36} {best / sum(len(reference) for _, reference, _ in cases):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    nlp, folder, split = screen.load("en"), arguments.folder, arguments.split
    chosen = [row for row in rows(folder / "pocketsphinx/utterances.jsonl") if row["split"] == split]
    start, sphinx = process_time(), []
    for row in chosen:
        (turn,) = screen.read(folder / "pocketsphinx" / row["lattice"])
        nlp(turn)
        sphinx.append((turn.lattice, norms(row["reference"]), row["best"]))
    speed = sum(row["duration"] for row in chosen) / (process_time() - start)
    print(f"Reading, search and analysis: {speed:.0f} times real time")
    report(f"PocketSphinx {split}", sphinx)
    htk = rows(folder / "slf/references.jsonl")
    report(
        "HTK",
        [(next(screen.read(folder / "slf" / r["lattice"])).lattice, norms(r["reference"]), r["best"]) for r in htk],
    )
    lists = zip(screen.read(path := folder / "whisper/nbest_ami.jsonl"), rows(path), strict=True)
    report("Whisper", [(turn.lattice, norms(row["reference"]), row["nbest"][0]["text"]) for turn, row in lists])
