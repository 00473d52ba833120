"""SCREEN and spaCy side by side, on one core, in processor time.

python benchmarks/speed.py TRANSCRIPT --spacy PYTHON

TRANSCRIPT has a turn on each line. PYTHON is an interpreter that has spaCy and en_core_web_sm.
"""

import argparse
import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
LOAD_SPACY = "import spacy; nlp = spacy.load('en_core_web_sm', exclude=['ner', 'lemmatizer', 'attribute_ruler'])"
SAID = b"so uh we could we could meet on friday\n"
LIVE_WORDS = 2000
PIPELINES = ("en", "en-fast")


def seconds(work, *arguments, clock=process_time):
    start = clock()
    work(*arguments)
    return clock() - start


def count(turns):
    return sum(len(turn.split()) for turn in turns)


def some(turns, words):
    return next((turns[:n] for n in range(10, len(turns), 10) if count(turns[:n]) >= words), turns)


def peer(turns):
    exec(LOAD_SPACY, scope := {})
    nlp, live = scope["nlp"], some(turns, LIVE_WORDS)
    prefixes = [" ".join(words[:n]) for words in map(str.split, live) for n in range(1, len(words) + 1)]

    def tag(docs):
        return [[token.tag_ for token in doc] for doc in docs]

    rate = count(turns) / median(seconds(tag, nlp.pipe(turns, batch_size=256)) for _ in range(3))
    print(json.dumps([seconds(tag, map(nlp, prefixes)) / len(prefixes), rate]))


def process(command):
    """The median seconds and peak megabytes of a whole process, once a first run has compiled it as pip would."""
    runs = []
    with TemporaryDirectory() as bytecode:
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        for _ in range(6):
            child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=env)
            child.stdin.write(SAID)
            child.stdin.close()
            _, failed, usage = os.wait4(child.pid, 0)
            if failed:
                raise SystemExit(f"{command} failed.")
            runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return map(median, zip(*runs[1:], strict=True))


def live(nlp, turns):
    stream = nlp.stream()
    for turn in turns:
        for word in turn.split():
            _ = [(word.basic_syn, word.abstract_sem, word.removed) for word in stream.add(word).words]
        analysis = stream.commit()
        _ = analysis.text, [utterance.act for utterance in analysis.utterances]


def batch(nlp, turns, workers=1):
    for analysis in nlp.pipe(turns, workers):
        _ = analysis.text, [utterance.act for utterance in analysis.utterances]


def ready(name):
    """A new pipeline that has loaded its reader, which the start-up figure counts, and has cached hardly a word."""
    nlp = screen.load(name)
    nlp.clean(SAID.decode())
    return nlp


def rates(name, turns):
    live_turns = some(turns, LIVE_WORDS)
    per_word = median(seconds(live, ready(name), live_turns) for _ in range(3)) / count(live_turns)
    return per_word, count(turns) / median(seconds(batch, ready(name), turns) for _ in range(3))


def share_read(turns):
    """Of the words, those whose verdict is the second reader's."""
    verdicts = screen.load("en").table(list(map(screen.Turn, turns))).verdicts.values()
    return sum(verdict.slip is not None and not verdict.certain for verdict in verdicts) / count(turns)


def arithmetic(nlp, rows):
    """The seconds for a word that the networks' matrix products take alone."""
    nodes = nlp.plan(nlp.wanted).nodes
    matrices = [
        m
        for n in nodes
        if n.module.neural
        for name, m in n.module.weights.items()
        if name in ("hidden", "output", "ends")
    ]
    pairs = [(np.ones((rows, len(matrix)), np.float32), matrix) for matrix in matrices]
    return median(seconds(lambda: [x.dot(matrix) for x, matrix in pairs]) for _ in range(200)) / rows


def spread(times):
    return f"median {median(times):.0f} µs, slowest percent from {quantiles(times, n=100)[-1]:.0f} µs"


def scaling(nlp, turns):
    words, stream = " ".join(turns).split()[:10_000], nlp.stream()
    times = [seconds(stream.add, word) * 1e6 for word in words]
    print(f"add: words 10 to 500 {median(times[10:500]):.0f} µs, 9,500 to 10,000 {median(times[-500:]):.0f} µs")
    print(f"add: {spread(times)}")
    for length in (10, 10_000):
        stream, text = nlp.stream(), " ".join(words[:length])
        stream.update(text)
        changes = [seconds(stream.update, f"{text} {word}") * 1e6 for word in list(dict.fromkeys(words))[:300]]
        print(f"update of one word in a turn of {length:,}: {median(changes):.0f} µs")
    for size in (10_000, count(turns)):
        long = " ".join(" ".join(turns).split()[:size])
        print(f"one turn of {size:,} words: {size / seconds(batch, nlp, [long]):,.0f} words/s")
    streams = [nlp.stream() for _ in range(1000)]
    times = [
        seconds(stream.add, words[(20 * i + n) % len(words)]) * 1e6
        for n in range(20)
        for i, stream in enumerate(streams)
    ]
    tracemalloc.start()
    more = [nlp.stream() for _ in range(100)]
    for i, stream in enumerate(more):
        stream.update(words[20 * i : 20 * i + 20])
    held = tracemalloc.get_traced_memory()[0] * 10 / 2**20
    tracemalloc.stop()
    print(f"1,000 streams of 20 words: {held:.0f} MB, {spread(times)}")
    print(f"matrix products: {arithmetic(nlp, 1) * 1e6:.0f} µs live, {1 / arithmetic(nlp, 384):,.0f} words/s in batch")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript", type=Path)
    parser.add_argument("--spacy", default=sys.executable)
    parser.add_argument("--more", metavar="PIPELINE", help="Also time long turns, many streams and workers.")
    parser.add_argument("--peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    turns = arguments.transcript.read_text(encoding="utf-8").splitlines()
    if arguments.peer:
        raise SystemExit(peer(turns))
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    # Processes come first: a child's peak memory is at least that of its parent.
    started = {name: list(process([sys.executable, "-m", "screen", "clean", "-p", name])) for name in PIPELINES}
    peer_started = process([arguments.spacy, "-c", f"{LOAD_SPACY}; print(nlp(input()))"])
    theirs = [
        *json.loads(subprocess.check_output([arguments.spacy, __file__, arguments.transcript, "--peer"])),
        *peer_started,
    ]

    import numpy as np

    import screen

    ours = [[*rates(name, turns), *started[name]] for name in PIPELINES]
    print(f"{len(turns):,} turns, {count(turns):,} words\n\n| | `en` | `en-fast` | spaCy |\n|---|---|---|---|")
    measures = [("Live, µs a word", 1e6), ("Batch, words/s", 1), ("Whole process, ms", 1e3), ("Its peak memory, MB", 1)]
    for (name, unit), *own, other in zip(measures, *ours, theirs, strict=True):
        cells = (f"{one * unit:,.0f} ({one / other if 'Batch' in name else other / one:.1f}x)" for one in own)
        print(f"| {name} | {' | '.join(cells)} | {other * unit:,.0f} |", flush=True)
    print(f"\nThe second reader judges {share_read(turns):.0%} of the words.")
    if arguments.more:
        scaling(nlp := screen.load(arguments.more), turns)
        os.sched_setaffinity(0, cores)
        one, two = (seconds(batch, nlp, turns * 8, workers, clock=perf_counter) for workers in (1, 2))
        print(f"two workers: {one / two:.2f}x")
