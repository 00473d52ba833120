"""Users' own labels and modules, and fine-tuning that does no harm."""

import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import screen
from screen.config.graph import Graph
from screen.config.spec import read_spec
from screen.core.example import UNKNOWN, Example
from screen.core.packing import unpack
from screen.training import tuning
from screen.training.schedule import Schedule
from screen.training.slips import slipped
from screen.training.trainer import train

THINGS = ["lamp", "table", "ticket", "window", "basket", "pencil", "ladder", "blanket"]
OWN = """
from collections import Counter
import numpy as np
from screen import Learned, Lookup, Signal, Word, register, rule
from screen.core.packing import pack, unpack

@rule("weekend", writes="is_weekend")
def weekend(word: Word) -> bool:
    return word.norm == "sunday"

@register("seen")
class Seen(Lookup, Learned):
    writes = {"seen": Signal("label", (False, True))}
    def fit(self, job):
        return {"words": pack(word for example in job.examples() for word in example.words)}
    def lookup(self, forms):
        return (np.array([[form.norm in unpack(self.weights["words"])] for form in forms], np.uint8),)
"""


def lines(write, rows):
    return write("data.jsonl", "\n".join(map(json.dumps, rows)))


def marked(text, labels, signal="disfluency"):
    return {"words": [{"text": word, signal: label} for word, label in zip(text.split(), labels, strict=True)]}


def test_a_new_cue_is_learned_and_ordinary_repairs_stay(write):
    labels = [None, None, None, "reparandum", "cue", "cue", None, None]
    rows = [
        marked(f"please bring the {a} belay that {b} tomorrow", labels) for a, b in product(THINGS, THINGS) if a != b
    ]
    path, report = write("mine.yaml", "extends: en-fast"), []
    assert len(train(path, [lines(write, rows[:50])], words=60_000, report=report.append)) == 3
    assert "held-out accuracy of disfluency on 10 turns" in report[0] and "general speech changes by" in report[-1]
    nlp, tuned = screen.load("en-fast"), screen.load(path)
    assert tuned("please bring the chair belay that sofa tomorrow").text == "please bring the sofa tomorrow"
    for text in ("and i i think that that is uh fine", "we could we could meet on friday", "i know that she left"):
        assert tuned(text).text == nlp(text).text


def test_lines_that_leave_repairs_unmarked_do_not_teach_that_there_are_none(write):
    texts = [f"so we should we should move the {a} to the to the {b}" for a, b in product(THINGS, THINGS[:3])]
    path, report = write("mine.yaml", "extends: en-fast"), []
    train(path, [lines(write, [marked(text, [None] * 13) for text in texts])], words=40_000, report=report.append)
    said = ["i think i think it is fine", "and it was it was a long way", "they have they have a big house"]
    assert all(screen.load(path)(text).text == screen.load("en-fast")(text).text != text for text in said)


def test_slips_are_unlabelled_and_leave_the_users_words_and_repairs_whole():
    turn = Example(
        "go left no right at the big old gate".split(), {"disfluency": [None, "reparandum", "cue", *[None] * 6]}
    )
    turns = slipped([turn, Example(["unlabelled"])], 50, Random(0))
    assert len(turns) == 50 and any(len(each) > len(turn) for each in turns)
    for each in turns:
        assert each.take([i for i, mark in enumerate(each.labels["disfluency"]) if mark != UNKNOWN]) == turn
        assert "left no right" in " ".join(each.words)


def test_weights_that_change_too_much_are_drawn_back_towards_the_old(write, monkeypatch):
    verdicts = iter([False, False, True])
    data = lines(write, [marked("the red lamp", "VVV", "basic_syn")])
    whole, half = (write(f"{name}.yaml", "extends: en-classic") for name in ("whole", "half"))
    for path, pays in (whole, lambda *_: True), (half, lambda *_: next(verdicts)):
        monkeypatch.setattr(tuning._Cost, "pays", pays)
        train(path, [data], nodes=["bas-syn-dis"], words=4000)
    old, new, kept = (screen.load(p).graph.nodes["bas-syn-dis"].module.weights for p in ("en-classic", whole, half))
    assert abs(new["output"] - old["output"]).max() > 0.05
    assert kept["output"] == pytest.approx((old["output"] + new["output"]) / 2, abs=0.01)


def test_weights_that_change_general_speech_too_much_are_not_kept(write, tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "MOST_CHANGED", 0)
    path, report = write("mine.yaml", "extends: en-classic"), []
    data = lines(write, [marked("the red lamp", "VVV", "basic_syn")])
    assert train(path, [data], nodes=["bas-syn-dis"], words=4000, report=report.append) == []
    assert "old weights are kept" in report[-1] and not (tmp_path / "mine").exists()
    assert train(path, [data], nodes=["bas-syn-dis"], words=4000, guard=False) == [tmp_path / "mine/bas-syn-dis.npz"]


def test_a_users_own_fit_sees_all_the_data_and_the_better_weights_stay(write, cli):
    write("own.py", OWN)
    path = write(
        "mine.yaml", "extends: en-fast\nimports: [own.py]\nnodes: {seen: {module: seen}, day: {module: weekend}}"
    )
    words = [f"{thing}{end}" for thing in THINGS for end in ("", "s")]
    data, report = lines(write, [marked(word, [True], "seen") for word in words]), []
    assert train(path, [data])
    assert train(path, [data], report=report.append) == []  # what it has already seen beats a part of it
    assert "1.000 before, 0.000 after" in report[0] and "better on the held-out turns" in report[1]
    assert [word.seen for word in screen.load(path)([*words, "the"]).words] == [True] * 16 + [False]
    rows = cli("analyze", "-p", path, stdin="sunday lamp").stdout.replace("│", "").splitlines()
    assert [row.split() for row in rows if "False" in row] == [
        ["seen", "False", "True"],
        ["is_weekend", "True", "False"],
    ]


@pytest.mark.parametrize("place", ["line", "utterances"])
def test_a_users_utterance_label_is_declared_trained_scored_and_shown(write, cli, place):
    node = "{module: dia-act, writes: {act: intent}, settings: {labels: [order, cancel]}}"
    path, rows = write("mine.yaml", f"extends: en-fast\nnodes:\n  intent: {node}"), []
    for thing, (intent, text) in product(THINGS, {"order": "please send a", "cancel": "do cancel my"}.items()):
        label = {"intent": intent} if place == "line" else {"utterances": [{"first": 0, "last": 3, "intent": intent}]}
        rows.append({"text": f"{text} {thing}", **label})
    data = lines(write, rows)
    trained = cli("train", path, data, "--words", 10_000, *["--node", "intent"] * (place != "line")).stdout
    assert "held-out accuracy of intent on 3 turns: 1.000 after" in trained and trained.count("wrote") == 1
    assert json.loads(cli("evaluate", data, "-p", path, "--json").stdout)["intent"]["accuracy"] == 1
    assert screen.load(path)("please send a chair").utterances[0].intent == "order"
    said = "do cancel my chair"
    assert ["intent", "cancel"] in map(str.split, cli("analyze", "-p", path, stdin=said).stdout.splitlines())
    assert '"intent":"cancel"' in cli("analyze", "-p", path, "--to", "json", stdin=said).stdout.replace(" ", "")
    assert '"intent":"cancel"' in cli("stream", "-p", path, stdin=said).stdout.replace(" ", "")


REVISER = """
from screen import Learned, Reviser, Verdict, register
from screen.core.packing import pack, unpack
from screen.registry import learner

@register("cues")
class Cues(Reviser, Learned):
    def revise(self, stretch, doubt):
        return {i: Verdict("cue") for i in stretch.own if stretch.forms[i].norm in unpack(self.weights["cues"])}

@learner("cues")
def cues(job):
    known = unpack(job.known(job.node)["cues"]) if job.known(job.node) else []
    pairs = (pair for example in job.data[0][0] for pair in zip(example.words, example.column("disfluency")))
    return {"cues": pack(sorted({*known, *(word for word, label in pairs if label == "cue")}))}
"""


def test_a_reviser_learns_from_disfluencies_under_the_same_guard(write):
    write("own.py", REVISER)
    path, report = write("mine.yaml", "extends: en-fast\nimports: [own.py]\nnodes: {cues: {module: cues}}"), []
    for cue in ("belay", "avast"):
        rows = [marked(f"uh {a} {cue} {b}", ["filler", None, "cue", None]) for a, b in product(THINGS[:4], THINGS[4:])]
        assert train(path, [lines(write, rows)], nodes=["cues"], report=report.append)
    assert "cues: held-out accuracy of disfluency on 3 turns" in report[1] and "before" in report[1]
    assert unpack(screen.load(path).graph.nodes["cues"].module.weights["cues"]) == ["avast", "belay"]


def test_the_second_reader_is_tuned_but_never_started_afresh_on_a_users_data(write):
    schedule = Schedule(read_spec(write("mine.yaml", "extends: en")), [Example(["uh"], {"disfluency": ["filler"]})])
    reader, spotter = (Graph(schedule.spec).nodes[name] for name in ("second-reader", "other-language"))
    assert schedule._is_due(reader) and not schedule._is_due(spotter)
    assert not replace(schedule, fresh=True)._is_due(reader)
