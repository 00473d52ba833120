"""Model-written inputs of the kinds that users report."""

import json
from collections import Counter
from pathlib import Path

import pytest

import screen
from screen_recipes.corpora.disflqa import norms


def cases(name):
    lines = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(case, id=case["input"][:40]) for case in map(json.loads, lines)]


@pytest.mark.parametrize("case", cases("cleaning.jsonl"))
def test_cleaning(case):
    assert screen.clean(case["input"], lang=case["lang"]) in case["accept"]


def test_reported_faults():
    found = [case for param in cases("reported.jsonl") for case in param.values]
    wrong = [case["input"] for case in found if screen.clean(case["input"], lang=case["lang"]) not in case["accept"]]
    assert len(wrong) <= 0.03 * len(found), wrong


@pytest.mark.parametrize(("pipeline", "exact", "lost"), [("en", 0.92, 0.01), ("en-fast", 0.75, 0.03)])
def test_dictation(pipeline, exact, lost):
    found, nlp = [case for param in cases("dictation.jsonl") for case in param.values], screen.load(pipeline)
    cleaned = [(norms(nlp(case["input"]).text), list(map(norms, case["accept"]))) for case in found]
    wrong = [(words, accepted[0]) for words, accepted in cleaned if words not in accepted]
    assert len(wrong) <= (1 - exact) * len(found)
    assert sum(bool(Counter(meant) - Counter(words)) for words, meant in wrong) <= lost * len(found)


@pytest.mark.parametrize("case", cases("acts.jsonl"))
def test_acts(nlp, case):
    assert nlp(case["input"], after=case["after"]).utterances[-1].act in case["accept"]


@pytest.mark.parametrize(
    "text",
    [
        "it is not not working",
        "Row your boat\r\nRow your boat\n\nGently",
        "The plate reads A A B 7 7 4.",
        "We wrote it in c plus plus.",
        "They rushed her to the ER.",
    ],
)
def test_meant_repeats_stay(text):
    assert screen.clean(text) == text


def test_a_pipeline_can_stand_for_its_language():
    said = "Order a taxi to the old harbour office for half past six. Scratch that. We can walk."
    assert screen.clean(said, lang="en-fast") == screen.load("en-fast").clean(said) != screen.clean(said, lang="en-GB")
