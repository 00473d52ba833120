"""Many WebSocket streams at speaking rate, against `screen-nlp serve` on one core. It needs Linux.

python benchmarks/server.py TRANSCRIPT [--pipeline en] [--streams 200] [--seconds 30]
"""

import argparse
import asyncio
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import numpy as np
from websockets.asyncio.client import connect

import screen
from screen.core.words import pieces_of

WORDS_A_SECOND = 2.5


async def speak(url, turns, seed, seconds, delays):
    """A delay counts from when the word was due, so a slow answer also counts against the words behind it."""
    chance = random.Random(seed)
    async with connect(url, proxy=None, compression=None) as socket:
        due = perf_counter() + 1 + chance.random()
        end = due + seconds
        while True:
            for message in (*({"add": word} for word in chance.choice(turns)), {"commit": True}):
                due += chance.uniform(0.5, 1.5) / WORDS_A_SECOND
                if max(due, perf_counter()) > end:
                    return
                await asyncio.sleep(due - perf_counter())
                await socket.send(json.dumps(message))
                answer = await socket.recv()
                delays[next(iter(message))].append(1000 * (perf_counter() - due))
                assert not answer.startswith('{"error"'), answer


def usage(pid):
    """A process's seconds of CPU, and its memory in MB."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(fields[21]) * os.sysconf(
        "SC_PAGESIZE"
    ) / 1e6


async def measure(url, pid, turns, streams, seconds):
    delays = {"add": [], "commit": []}
    speakers = asyncio.gather(*(speak(url, turns, seed, seconds, delays) for seed in range(streams)))
    await asyncio.sleep(1.5)
    samples = [usage(pid)]
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        samples.append(usage(pid))
    await speakers
    for name, found in {**delays, "all": delays["add"] + delays["commit"]}.items():
        median, slow, worst = np.percentile(found, [50, 99, 100])
        print(
            f"{name:7}{len(found):7,} answers, {np.mean(np.array(found) <= 50):.2%} within 50 ms; "
            f"median {median:.1f} ms, 99th percentile {slow:.1f} ms, worst {worst:.0f} ms"
        )
    busy, count = samples[-1][0] - samples[0][0], sum(map(len, delays.values()))
    print(f"The server used {busy / seconds:.0%} of its core: {1000 * busy / count:.2f} ms for each answer.")
    print("Its memory at each fifth of the run, in MB:", *(f"{memory:.0f}" for _, memory in samples))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript")
    parser.add_argument("--pipeline", default="en")
    parser.add_argument("--streams", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=30)
    given = parser.parse_args()
    turns = [[piece.strip() for piece in pieces_of(turn.words)] for turn in screen.read(given.transcript) if turn.words]
    command = [sys.executable, "-m", "screen", "serve", "--port=0", f"--pipeline={given.pipeline}"]
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cores[:1])  # which the server inherits
    with subprocess.Popen([*command, f"--max-streams={given.streams}"], stdout=subprocess.PIPE, text=True) as server:
        os.sched_setaffinity(0, cores[1:] or cores)
        try:
            url = "ws" + re.search(r"http(\S+)", server.stdout.readline())[1] + "/stream"
            asyncio.run(measure(url, server.pid, turns, given.streams, given.seconds))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
