"""The tables of docs/answers.md: go-aheads and ends of turn.

python benchmarks/listening.py [--errors]
"""

import sys
from pathlib import Path

import numpy as np
from common import calibration_error, cases

import screen
from screen.training.data import read_corpus


def given(name, label):
    return [(case["after"], case["input"], case[label]) for case in cases(name)]


def dev(name, label):
    return [(e.after, " ".join(e.words), e.labels[label][-1]) for e in read_corpus(Path(), name, "dev")]


def report(rows, right):
    for row, is_right in zip(rows, right, strict=True):
        if "--errors" in sys.argv and not is_right:
            print(row)


def answers(name, rows):
    found = [nlp(said, after=after).answer for after, said, _ in rows]
    consent, yes = np.array([kind in (True, "yes") for *_, kind in rows]), np.array([a.kind == "yes" for a in found])
    report(zip(rows, found, strict=True), consent == yes)
    kinds = np.array([a.kind == kind for a, (*_, kind) in zip(found, rows, strict=True)])
    error = f"{calibration_error(np.array([a.confidence for a in found]), kinds):.3f}" if kinds.any() else ""
    print(f"| {name} ({len(rows)}) | {yes[~consent].mean():.1%} | {yes[consent].mean():.1%} | {error} |")


def finished(pipeline, after, said):
    stream = pipeline.stream(after=after)
    stream.update(said)
    return stream.floor().finished


def turns(name, rows):
    over = np.array([row[-1] for row in rows])
    bare, stopped = (np.array([finished(nlp, after, said + end) for after, said, _ in rows]) for end in ("", "."))
    quick = np.array([finished(fast, after, said) for after, said, _ in rows])
    report(zip(rows, bare.round(2).tolist(), strict=True), (bare >= 0.5) == over)
    right = [f"{((chances >= 0.5) == over).mean():.1%}" for chances in (bare, stopped, quick)]
    print(f"| {name} ({len(rows)}) | {right[0]} | {right[1]} | {calibration_error(bare, over):.3f} | {right[2]} |")


if __name__ == "__main__":
    nlp, fast = screen.load("en"), screen.load("en-fast")
    print("| Data | False go-aheads | Yeses found | Calibration error |\n|---|---|---|---|")
    answers("`answers.jsonl`", given("answers.jsonl", "consent"))
    answers("Written dev lines", dev("written-answers", "answer"))
    print("\n| Data | Right | With a full stop | Calibration error | `en-fast` |\n|---|---|---|---|---|")
    turns("`turns.jsonl`", given("turns.jsonl", "finished"))
    turns("Written dev lines", dev("written-turns", "finished"))
