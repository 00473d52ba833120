"""Every feature through every interface, on a usual input and on ten times as much, in processor time.

python benchmarks/features.py TRANSCRIPT [--pipeline en-fast] [--only commands|calls|streams]

The server has a benchmark of its own.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1")

import argparse
import json
import subprocess
import sys
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import screen
from screen.integrations.guard import Guard
from screen.integrations.ray import Analyzer

RIVALS = 3
WARMING = "we could we could meet"  # which loads the second reader


def timed_turns(lines, words):
    clock, turns = count(), []
    for number, line in enumerate(cycle(lines)):
        rows = [{"text": word, "start": (t := next(clock) * 0.4), "end": t + 0.3} for word in line.split()]
        turns.append(json.dumps({"speaker": "AB"[number % 2], "words": rows}))
        if t >= words * 0.4:
            break
    return "\n".join(turns)


def lattice(lines, links):
    """Ten rival words at each place."""
    words = islice(cycle(" ".join(lines).split()), links)
    nodes = [f"I={i} t={i * 0.4:.1f}" for i in range(links // 10 + 1)]
    arcs = [f"J={j} S={j // 10} E={j // 10 + 1} W={word} a={-(j % 10) * 7}" for j, word in enumerate(words)]
    return "\n".join(["VERSION=1.0", *nodes, *arcs])


def commands(lines, words):
    """Seconds for the whole process, by words in the file"""

    def seconds(*options, stdin=None):
        command = [sys.executable, "-m", "screen", *map(str, options), "-p", arguments.pipeline]
        before = sum(os.times()[2:4])
        subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, check=True)
        return sum(os.times()[2:4]) - before

    with TemporaryDirectory() as name:
        folder = Path(name)
        turns, text, saved = folder / "turns.jsonl", folder / "text", folder / "saved.jsonl"
        turns.write_text(timed_turns(lines, words), encoding="utf-8")
        for kind in ("text", "csv", "ctm", "whisper", "vtt", "srt"):
            keep = ("--keep", "filler", "--keep", "repair")  # so that the next run has them to remove
            yield f"`clean`, JSON Lines to {kind}", seconds("clean", turns, "--to", kind, "-o", folder / kind, *keep)
            yield f"`clean`, {kind}", seconds("clean", folder / kind)
        for kind in ("cuts", "audacity", "otio"):
            yield f"`clean`, JSON Lines to {kind}", seconds("clean", turns, "--to", kind)
        yield "`clean --diff`", seconds("clean", "--diff", text)
        for view in ("table", "html", "jsonl"):
            yield f"`analyze --to {view}`", seconds("analyze", text, "--to", view, "-o", saved.with_suffix(f".{view}"))
        yield "`evaluate`", seconds("evaluate", saved)
        (folder / "graph.slf").write_text(lattice(lines, words), encoding="utf-8")
        yield "`clean`, a lattice with a link for each word", seconds("clean", folder / "graph.slf")
        said = islice(cycle(word for line in lines for word in (*line.split(), None)), words // 10)
        messages = "\n".join(json.dumps({"add": word} if word else {"commit": True}) for word in said)
        yield "`stream`, a tenth of the words", seconds("stream", stdin=messages.encode())


def calls(lines, words):
    """µs a word in Python, by words in all"""
    said = list(islice(cycle(" ".join(lines).split()), words))
    turns = [" ".join(said[i : i + 15]) for i in range(0, words, 15)]
    analyzer = Analyzer(arguments.pipeline)
    analyzer({"text": [WARMING]})
    features = {
        "`clean`, a call for each turn": lambda nlp: list(map(nlp.clean, turns)),
        "`clean`, a line for each turn": lambda nlp: nlp.clean("\n".join(turns)),
        "`clean`, one line": lambda nlp: nlp.clean(" ".join(turns)),
        "`clean`, a recogniser's loop": lambda nlp: nlp.clean("thank you for watching " * (words // 4)),
        "`pipe`, words": lambda nlp: [analysis.words for analysis in nlp.pipe(turns)],
        "`pipe`, edits": lambda nlp: [analysis.edits for analysis in nlp.pipe(turns)],
        "`pipe`, frames": lambda nlp: [u.frame for analysis in nlp.pipe(turns) for u in analysis.utterances],
        "`pipe`, `to_dict`": lambda nlp: [analysis.to_dict() for analysis in nlp.pipe(turns)],
        "Ray's `Analyzer`, without Ray": lambda _: analyzer({"text": turns}),
    }
    yield from each(features, words)


def streams(lines, words):
    """µs a word live, by words in a turn"""
    said = " ".join(lines).split()[:600]
    turns = [said[i : i + words] for i in range(0, len(said), words)]

    def partials(read):
        def run(nlp):
            for turn in turns:
                stream = nlp.stream(after="Shall I go on?")
                for n in range(len(turn)):
                    stream.update(" ".join(turn[: n + 1]))
                    read(stream)

        return run

    def compete(nlp, at_once):
        for turn in turns:
            stream = nlp.stream()
            for i in range(len(turn)):
                rivals = [screen.Word(turn[i - k], i * 0.3, i * 0.3 + 0.3, 0.6 / (k + 1)) for k in range(RIVALS)]
                for burst in [rivals] if at_once else [[rival] for rival in rivals]:
                    stream.hypothesize(*burst)

    def call(nlp):
        guard = Guard(nlp)
        for text in (" ".join(turn[: n + 1]) for turn in turns for n in range(len(turn))):
            guard.ignores(text, None, agent_talks=True, final=False)
            guard.clean(text)

    features = {
        "`update`": partials(lambda stream: None),
        "`update`, `peek().text`": partials(lambda stream: stream.peek().text),
        "`update`, `floor().stop`": partials(lambda stream: stream.floor().stop),
        "`update`, `floor().finished`": partials(lambda stream: stream.floor().finished),
        f"`hypothesize`, {RIVALS} rivals one by one": lambda nlp: compete(nlp, False),
        f"`hypothesize`, {RIVALS} rivals in a call": lambda nlp: compete(nlp, True),
        "LiveKit's and Pipecat's `Guard`, without the host": call,
    }
    yield from each(features, len(said))


def each(features, words):
    """Every feature gets a pipeline that is ready, and has seen none of the words."""
    for name, feature in features.items():
        nlp = screen.load(arguments.pipeline)
        nlp.clean(WARMING)
        start = process_time()
        feature(nlp)
        yield name, (process_time() - start) / words * 1e6


SIZES = {commands: 9_000, calls: 1_100, streams: 20}  # an hour of talk, a long dictation, a turn

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript", type=Path)
    parser.add_argument("--pipeline", default="en")
    parser.add_argument("--only", choices=[group.__name__ for group in SIZES])
    arguments = parser.parse_args()
    lines = [line for line in arguments.transcript.read_text(encoding="utf-8").splitlines() if line.strip()]
    for group, size in SIZES.items():
        if arguments.only in (None, group.__name__):
            print(f"\n| {group.__doc__} | {size:,} | {size * 10:,} |\n|---|---|---|")
            for (name, usual), (_, large) in zip(group(lines, size), group(lines, size * 10), strict=True):
                digits = int(group is commands)
                print(f"| {name} | {usual:,.{digits}f} | {large:,.{digits}f} |", flush=True)
