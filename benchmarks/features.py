"""Every command as a whole process, on a usual input and on ten times as much.

python benchmarks/features.py TRANSCRIPT
"""

import json
import subprocess
import sys
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

SIZES = (9_000, 90_000)  # words: an hour of talk, and ten


def seconds(*arguments, stdin=None):
    start = perf_counter()
    command = [sys.executable, "-m", "screen", *map(str, arguments)]
    subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - start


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


def timings(lines, words, folder):
    turns = folder / "turns.jsonl"
    turns.write_text(timed_turns(lines, words), encoding="utf-8")
    for name in ("text", "ctm", "whisper", "vtt", "srt"):
        yield f"`clean`, JSON Lines to {name}", seconds("clean", turns, "--to", name, "-o", folder / name)
        yield f"`clean`, {name}", seconds("clean", folder / name)
    yield "`clean --diff`", seconds("clean", "--diff", folder / "text")
    for view in ("table", "html", "jsonl"):
        yield (
            f"`analyze --to {view}`",
            seconds("analyze", folder / "text", "--to", view, "-o", folder / f"saved.{view}"),
        )
    yield "`evaluate`", seconds("evaluate", folder / "saved.jsonl")
    (folder / "graph.slf").write_text(lattice(lines, words), encoding="utf-8")
    yield "`clean`, a lattice with a link for each word", seconds("clean", folder / "graph.slf")


if __name__ == "__main__":
    lines = [line for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines() if line.strip()]
    with TemporaryDirectory() as folder:
        usual, large = (dict(timings(lines, words, Path(folder))) for words in SIZES)
    print("| Seconds | " + " | ".join(f"{words:,} words" for words in SIZES) + " |\n|---|---|---|")
    for name in usual:
        print(f"| {name} | {usual[name]:.1f} | {large[name]:.1f} |")
    said = "\n".join(json.dumps({"add": word}) for word in " ".join(lines).split()[: SIZES[0]]).encode()
    print(
        f"`stream`, {SIZES[0]:,} words: {seconds('stream', stdin=said):.1f} s. `check`: {seconds('check', 'en'):.1f} s."
    )
