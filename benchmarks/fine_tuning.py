"""What fifty labelled lines teach a pipeline, and what they cost it on Switchboard's dev set."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

import screen
from screen.core.example import Example
from screen.scoring.labels import prepared, score_node
from screen.training.data import read_corpus
from screen.training.trainer import train

KINDS = ("dictation", "fluent", "cue", "meetings", "unmarked")


def lines_of(kind: str, root: Path) -> list[Example]:
    """Lines that users might label. Fifty are learned from, and the others show what was learned."""
    if kind in ("meetings", "unmarked"):
        lines = [line for line in prepared(read_corpus(root, "ami-repairs", "dev")) if 5 < len(line) < 30]
    else:
        lines = read_corpus(root, "written-en", "dev")
    Random(0).shuffle(lines)
    if kind == "unmarked":  # by a labeller who passes over every repair
        return [Example(line.words, {"disfluency": [None] * len(line)}) for line in lines]
    if kind in ("fluent", "cue"):
        lines = [line for line in lines if not any(line.labels["disfluency"])]
    return [with_new_cue(line, lines[i - 1]) for i, line in enumerate(lines)] if kind == "cue" else lines


def with_new_cue(line: Example, other: Example) -> Example:
    i, wrong = len(line) // 2, other.words[-1].strip(".?!")
    marks = [None] * i + ["reparandum", "cue", "cue"] + [None] * (len(line) - i)
    return Example([*line.words[:i], wrong, "belay", "that", *line.words[i:]], {"disfluency": marks})


def tuned(pipeline: str, lines: Sequence[Example], guard: bool) -> screen.Pipeline:
    with TemporaryDirectory() as folder:
        path, data = Path(folder, "mine.yaml"), Path(folder, "data.jsonl")
        path.write_text(f"extends: {pipeline}")
        rows = (zip(line.words, line.labels["disfluency"], strict=True) for line in lines)
        data.write_text("\n".join(json.dumps({"words": [{"text": w, "disfluency": d} for w, d in r]}) for r in rows))
        train(path, [data], guard=guard, report=print)
        return screen.load(path)


@click.command()
@click.argument("corpora", type=Path)
@click.argument("kinds", type=click.Choice(KINDS), nargs=-1)
@click.option("--pipeline", default="en")
@click.option("--stride", default=1, help="Score only every so many turns of Switchboard.")
@click.option("--guard/--no-guard", default=True)
def main(corpora: Path, kinds: Sequence[str], pipeline: str, stride: int, guard: bool) -> None:
    general, old = prepared(read_corpus(corpora, "switchboard", "dev")[::stride]), screen.load(pipeline)
    for kind in kinds or KINDS:
        lines = lines_of(kind, corpora)
        new = tuned(pipeline, lines[:50], guard)
        for title, examples in (("the fifty", lines[:50]), ("200 others", lines[50:250]), ("Switchboard", general)):
            before, after = (score_node(nlp, "correction", examples) for nlp in (old, new))
            f1 = [confusion.detection(["reparandum"]).f1 for confusion in (before, after)]
            print(f"{kind}, {title}: F1 {f1[0]:.3f} -> {f1[1]:.3f}, wrong words {before.errors} -> {after.errors}")


if __name__ == "__main__":
    main()
