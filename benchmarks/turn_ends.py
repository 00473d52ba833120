"""How long an agent waits after a finished turn, if it may cut off 5% of the pauses inside turns.

python benchmarks/turn_ends.py CORPORA [--split dev] [--pauses 1500] [--pipeline en]
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

import screen
from screen.integrations.waiting import wait_for
from screen.runtime.floor import evidence_of
from screen_recipes.corpora.disflqa import norms
from screen_recipes.corpora.pauses import SHORTEST, ami_pauses, switchboard_pauses

CUT_OFF = 0.05
SILENCES = np.arange(SHORTEST, 30, 0.01)


def finished(nlp, pause):
    """From bare words, since transcribers' punctuation gives the answer away."""
    stream = nlp.stream(after=" ".join(norms(pause.after)))
    stream.update(norms(pause.words)[-40:])
    return stream.floor().finished


def least_wait(chances, seconds, over):
    """The mean wait after finished turns, at the lowest threshold on `finished` that cuts off no more than allowed."""
    odds = np.log(chances + 1e-9) - np.log(1 - chances + 1e-9)
    evidence = np.array([evidence_of(silence) for silence in SILENCES])
    threshold = np.quantile((odds + np.interp(seconds, SILENCES, evidence))[~over], 1 - CUT_OFF, method="higher")
    return np.interp(threshold - odds[over], evidence, SILENCES).mean()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--pauses", type=int, default=1500, help="How many are drawn from each corpus.")
    parser.add_argument("--pipeline", default="en")
    arguments = parser.parse_args()
    nlp = screen.load(arguments.pipeline)
    print(
        "| Pauses (turn over) | Silence alone | With the words | The defaults: wait | and cut-offs |\n"
        + "|---" * 5
        + "|"
    )
    for name, read in (("AMI", ami_pauses), ("Switchboard", switchboard_pauses)):
        pauses = list(read(arguments.corpora, arguments.split))
        pauses = Random(0).sample(pauses, min(arguments.pauses, len(pauses)))
        seconds, over = np.array([pause.seconds for pause in pauses]), np.array([pause.over for pause in pauses])
        chances = np.array([finished(nlp, pause) for pause in pauses])
        plain, ours = (least_wait(each, seconds, over) for each in (np.full(len(over), 0.5), chances))
        waits = np.array([max(SHORTEST, wait_for(chance)) for chance in chances])
        defaults = f"{waits[over].mean():.2f} s | {(seconds > waits)[~over].mean():.1%}"
        print(f"| {name}, {len(over):,} ({over.sum()}) | {plain:.2f} s | {ours:.2f} s | {defaults} |", flush=True)
