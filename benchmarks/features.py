"""Every feature through every interface, on a usual input and on ten times as much, in processor time.

python benchmarks/features.py TRANSCRIPT [--pipeline en-fast] [--only commands|calls|streams]

It needs the `test` and `hosts` extras. It prints tables, in which a row of several cases has their range, and on
standard error each case. The server under load has a benchmark of its own.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1")

import argparse
import json
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import process_time

import transcripts
from retico_core import UpdateMessage, UpdateType
from retico_core.text import TextIU
from websockets.sync.client import connect

import screen
from screen.integrations.guard import Guard
from screen.integrations.ray import Analyzer
from screen.integrations.retico import ScreenModule
from screen.server.api import routes
from screen.server.running import Server

RIVALS = 3
WARMING = "meet on monday no sorry on friday"  # which loads the second reader
FILES = {
    "text": ["text", "text stamped", "text headed"],
    "JSON Lines, CSV, CTM or subtitles": ["jsonl", "jsonl rows", "json", "csv", "tsv", "ctm", "srt", "vtt"],
    "Word": ["docx"],
    "Praat, ELAN or CHAT": ["textgrid", "eaf", "chat"],
    "a lattice with a link for each word": ["slf"],
}
FILES["a recogniser's JSON"] = [name for name in transcripts.BUILT if not any(name in row for row in FILES.values())]


def commands(lines, words):
    """Seconds for the whole process, by words in the file"""

    def seconds(*options, stdin=None):
        command = [sys.executable, "-m", "screen", *options, "-p", arguments.pipeline]
        before = sum(os.times()[2:4])
        subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, check=True)
        return sum(os.times()[2:4]) - before

    with TemporaryDirectory() as temporary:
        transcripts.write(folder := Path(temporary), transcripts.conversation(lines, words))
        for row, names in FILES.items():
            for name in names:
                yield f"`clean` on {row}", name, seconds("clean", folder / name)
        for kind in ("text", "jsonl", "csv", "ctm", "whisper", "vtt", "srt"):
            yield "`clean`, CTM to another format", kind, seconds("clean", folder / "ctm", "--to", kind)
        for kind in ("cuts", "audacity", "otio"):
            yield "`clean`, CTM to a cut list", kind, seconds("clean", folder / "ctm", "--to", kind)
        yield "`clean --diff`", "", seconds("clean", "--diff", folder / "text")
        for view in ("table", "html", "jsonl"):
            saved = folder / f"saved.{view}"
            yield f"`analyze --to {view}`", "", seconds("analyze", folder / "text", "--to", view, "-o", saved)
        for kind in ("textgrid", "eaf"):
            yield "`analyze` to Praat or ELAN", kind, seconds("analyze", folder / kind, "--to", kind)
        for name in ("saved.jsonl", "gold.conllu"):
            yield "`evaluate` on JSON Lines or CoNLL-U", name, seconds("evaluate", folder / name)
        said = islice(cycle(word for line in lines for word in (*line.split(), None)), words // 10)
        messages = "\n".join(json.dumps({"add": word} if word else {"commit": True}) for word in said)
        for row, first in (("`stream`", ""), ("`stream` with `brief`", '{"brief": true}\n')):
            yield f"{row}, a tenth of the words", "", seconds("stream", stdin=(first + messages).encode())


@contextmanager
def serving(nlp):
    """The address of a server in this process, so a figure includes the client's work."""
    server = Server(routes({"model": nlp}, 1), streams=1)
    (thread := Thread(target=server.run)).start()
    try:
        yield server.url.removeprefix("http://")
    finally:
        server.stop()
        thread.join()


def posting(route, texts):
    def run(nlp):
        with serving(nlp) as address:
            connection = HTTPConnection(address)
            for text in texts:
                body = {"messages": [{"role": "user", "content": text}]} if "chat" in route else {"text": text}
                connection.request("POST", f"/v1/{route}", json.dumps(body))
                response = connection.getresponse()
                assert response.read() and response.status == 200
            connection.close()

    return run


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
        **{
            f"`POST /v1/{route}`, {how}": posting(route, texts)
            for route in ("clean", "chat/completions", "analyze")
            for how, texts in (("a request for each turn", turns), ("one line", [" ".join(turns)]))
        },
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

    def retico(nlp):
        module = ScreenModule(nlp)
        for turn in turns:
            units = [TextIU(creator=module, iuid=i, payload=word) for i, word in enumerate(turn)]
            ending = UpdateMessage()
            for unit in units:
                module.process_update(UpdateMessage.from_iu(unit, UpdateType.ADD))
                ending.add_iu(unit, UpdateType.COMMIT)
            module.process_update(ending)

    def socket(nlp):
        with serving(nlp) as address, connect(f"ws://{address}/v1/stream", proxy=None) as socket:
            for turn in turns:
                for message in (*({"add": word} for word in turn), {"commit": True}):
                    socket.send(json.dumps(message))
                    assert "error" not in json.loads(socket.recv())

    features = {
        "`update`": partials(lambda stream: None),
        "`update`, `peek().text`": partials(lambda stream: stream.peek().text),
        "`update`, `floor().stop`": partials(lambda stream: stream.floor().stop),
        "`update`, `floor().finished`": partials(lambda stream: stream.floor().finished),
        f"`hypothesize`, {RIVALS} rivals one by one": lambda nlp: compete(nlp, False),
        f"`hypothesize`, {RIVALS} rivals in a call": lambda nlp: compete(nlp, True),
        "LiveKit's and Pipecat's `Guard`, without the host": call,
        "retico's module, without its threads": retico,
        "The server's WebSocket, with commits": socket,
    }
    yield from each(features, len(said))


def each(features, words):
    """Every feature gets a pipeline that is ready, and has seen none of the words."""
    for name, feature in features.items():
        nlp = screen.load(arguments.pipeline)
        nlp(WARMING).to_dict()
        start = process_time()
        feature(nlp)
        yield name, "", (process_time() - start) / words * 1e6


def table(group, lines, size):
    rows, digits = {}, int(group is commands)
    for (row, case, usual), (*_, large) in zip(group(lines, size), group(lines, size * 10), strict=True):
        print(f"{row} {case}: {usual:.2f}, {large:.2f}", file=sys.stderr)
        rows.setdefault(row, []).append((usual, large))
    print(f"\n| {group.__doc__} | {size:,} | {size * 10:,} |\n|---|---|---|")
    for row, cases in rows.items():
        ranges = ([f"{end(column):,.{digits}f}" for end in (min, max)] for column in zip(*cases, strict=True))
        print(f"| {row} | {' | '.join(' to '.join(dict.fromkeys(ends)) for ends in ranges)} |", flush=True)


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
            table(group, lines, size)
