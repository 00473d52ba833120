"""Dialog acts and the floor, on Switchboard: the tables of docs/voice-agents.md.

python benchmarks/dialogue.py CORPORA [acts] [floor] [--split dev]
"""

import numpy as np
from common import FIVE_ACTS, calibration_error, choose_tables, head, row

import screen
from screen.core.example import UNKNOWN, Example
from screen.results.table import Table
from screen.scoring.counts import Confusion
from screen.scoring.gold import gold_utterances
from screen.scoring.labels import prepared
from screen.training.data import read_corpus
from screen_recipes.corpora.disflqa import norms

CLASSES = ("state", "query", "backchannel", "accept", "reject")
LISTED = set("uh-huh yeah right okay oh um uh huh yes sure mm-hmm really wow yep i see hm".split())


def acts(turns):
    """Each utterance alone, with what the other party said last."""
    utterances = [u for u in prepared(turns, utterances=True) if u.labels["act"][-1] != UNKNOWN]
    for utterance in utterances:
        utterance.after = " ".join(norms(utterance.after))
    gold = [utterance.labels["act"][-1] for utterance in utterances]

    def scores(given):
        confusion = Confusion.of(gold, given)
        return confusion.macro_f1, *(confusion.detection([act]).f1 for act in CLASSES)

    head("System", "Macro F1", *CLASSES, "Calibration error")
    row("Always `state`", *scores(["state"] * len(gold)), "")
    for pipeline in ("en-classic", "en"):
        nlp = screen.load(pipeline)
        table, node = Table(nlp, [u.turn() for u in utterances]), nlp.graph.nodes["dia-act"]
        found = node.module.summarise(gold_utterances(table, utterances), *map(table.column, node.reads))
        given, confidences = [FIVE_ACTS.get(act, act) for act in found], np.array([act.confidence for act in found])
        row(f"`{pipeline}`", *scores(given), calibration_error(confidences, np.array(given) == gold))


def floor(turns):
    """Each turn's first six words, as partial results. Backchannels, and assent to a statement, are no claim."""
    nlp = screen.load("en-fast")  # the claim is the same in `en`
    claims = [nlp.graph.nodes["floor"].module.gold(turn, "floor")[-1] for turn in turns]
    cases = [(t, claim != "backchannel") for t, claim in zip(turns, claims, strict=True) if claim != UNKNOWN]
    prefixes = [prepared([Example(t.words[:n], after=t.after) for n in range(1, min(len(t), 6) + 1)]) for t, _ in cases]

    def ours(prefix):
        stream = nlp.stream(after=prefix.after)
        stream.update(prefix.words)
        return stream.floor().stop

    rules = {f"At least {n} words": lambda prefix, n=n: len(prefix) >= n for n in (2, 3)}
    rules |= {
        "A list of backchannel words": lambda prefix: not LISTED.issuperset(prefix.words),
        "`stream.floor()`": ours,
    }
    wanted = np.array([claim for _, claim in cases])
    head("Rule", f"False interruptions (of {(~wanted).sum()})", f"Missed (of {wanted.sum()})")
    for name, rule in rules.items():
        stops = np.array([any(map(rule, each)) for each in prefixes])
        row(name, f"{stops[~wanted].mean():.1%}", f"{(~stops[wanted]).mean():.1%}")


if __name__ == "__main__":
    arguments = choose_tables(__doc__, acts, floor)
    calls = read_corpus(arguments.corpora, "swda", arguments.split)
    for table in arguments.tables:
        table(calls)
