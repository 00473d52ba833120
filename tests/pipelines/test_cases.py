"""Model-written inputs of the kinds that users report."""

import json
from pathlib import Path

import pytest

import screen


def cases(name):
    lines = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(case, id=case["input"][:40]) for case in map(json.loads, lines)]


@pytest.mark.parametrize("case", cases("cleaning.jsonl"))
def test_cleaning(case):
    assert screen.clean(case["input"], lang=case["lang"]) in case["accept"]


@pytest.mark.parametrize("case", cases("acts.jsonl"))
def test_acts(nlp, case):
    assert nlp(case["input"], after=case["after"]).utterances[-1].act in case["accept"]


@pytest.mark.parametrize(
    "text", ["it is not not working", "Row your boat\r\nRow your boat\n\nGently", "The plate reads A A B 7 7 4."]
)
def test_meant_repeats_stay(text):
    assert screen.clean(text) == text
