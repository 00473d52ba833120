import json

import pytest

from screen.scoring.baselines import repeat_rule
from screen.scoring.counts import Confusion
from screen.scoring.incremental import Incremental, changes


def test_a_confusion_worked_by_hand():
    confusion = Confusion.of("aaab_", "aabba")
    assert (confusion.accuracy, confusion.majority, confusion.detection("a")) == (0.75, 0.75, (2, 0, 1))
    assert confusion.macro_f1 == pytest.approx((4 / 5 + 2 / 3) / 2)


def test_the_repeat_rule():
    assert repeat_rule("we can uh we can go".split()) == ["reparandum", "reparandum", "filler", None, None, None]


def test_incremental_measures_worked_by_hand(nlp):
    counts = Incremental()
    counts.replay(nlp, changes([["uh"], ["uh", "huh"], ["uh", "huh", "me"], ["uh", "huh", "we", "we", "go"]]))
    # Six words are added and one revoked; "uh" comes back, and the first "we" goes within two more words.
    assert (counts.edits, counts.words, counts.come_back_rate, counts.repairs) == (9, 5, 0.5, 1)
    assert counts.time_to_detection in (1, 2)


def test_the_delay_does_not_depend_on_what_follows(nlp):
    for rest in ("", " for next week is quite good"):
        counts = Incremental()
        counts.replay(nlp, [(0, f"so the the plan{rest}".split())])
        assert (counts.repairs, counts.time_to_detection) == (1, 2)


def test_evaluate(cli, write):
    marks = {"we": "reparandum", "We": None, "uh": "filler", "go": None}
    labelled = write(
        "d.jsonl", json.dumps({"words": [{"text": w, "disfluency": m} for w, m in marks.items()], "act": "_"})
    )
    partials = write("p.txt", "File: 1A\nTime: 1\nwe\t0.1\t0.2\nwho\t0.2\t0.3\n\nTime: 2\ngo\t0.2\t0.4\n")
    figures = json.loads(cli("evaluate", labelled, "--incremental", "--partials", partials, "--json").stdout)
    assert figures["reparandum"]["F1"] == figures["disfluent turns"]["mended exactly"] == 1
    assert (figures["incremental"]["came back"], figures["partial results"]["edit overhead"]) == (0, 0.5)
