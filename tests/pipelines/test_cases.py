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
