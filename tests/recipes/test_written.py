"""The model-written lines are well formed, and no case is among them."""

import json
import re

import pytest

from screen_recipes.augmentation.synthetic import exchanges
from screen_recipes.corpora.disflqa import norms
from screen_recipes.languages.language import codes, language
from screen_recipes.written.lines import example_of, lines


def every_line(pattern):
    return [*lines(pattern, "train"), *lines(pattern, "dev")]


def cases(data, *names):
    return [json.loads(line) for name in names for line in (data / f"{name}.jsonl").read_text("utf-8").splitlines()]


def key(text):
    return " ".join(norms(text))


def test_marks_become_labels():
    example = example_of('Say ["red,] <uh,> {no} blue" — twice.')
    assert example.words == ["Say", '"red,', "uh,", "no", 'blue"', "twice."]
    assert example.labels["disfluency"] == [None, "reparandum", "filler", "cue", None, None]


@pytest.mark.parametrize(("code", "least"), [("en", 30_000), ("de", 10_000)])
def test_every_mark_is_closed(code, least):
    found = every_line(f"{code}/*.txt")
    marks = re.compile(r"\[[^][{}<>]+]|\{[^][{}<>]+}|<[^][{}<>]+>")
    assert [line for line in found if re.search("[][{}<>]", marks.sub("", line))] == []
    assert len(found) >= least


def test_no_cleaning_case_is_training_data(data):
    known = {
        key(text)
        for case in cases(data, "cleaning", "dictation", "reported")
        for text in (case["input"], *case["accept"])
    }
    written = every_line("??/*.txt")
    said = (re.sub("[][{}<>]", "", line) for line in written)
    meant = (re.sub(r"\[.*?]|\{.*?}|<.*?>", "", line) for line in written)
    assert [line for line, *forms in zip(written, said, meant, strict=True) if known & set(map(key, forms))] == []


def test_no_exchange_case_is_training_data(data):
    known = {(key(case["after"]), key(case["input"])) for case in cases(data, "answers", "turns", "acts")}
    rows = (line.split("\t")[-2:] for line in every_line("en-dialogue/*.tsv"))
    assert [row for row in rows if tuple(map(key, row)) in known] == []


def test_no_pattern_gives_a_case_of_more_than_two_words(data):
    known = {key(case["input"]) for case in cases(data, "answers", "turns", "acts") if len(norms(case["input"])) > 2}
    assert known.isdisjoint(key(" ".join(example.words)) for example in exchanges("en", data, "train"))


def test_synthesis_has_no_sentences_of_its_own():
    """It only rewrites the corpora's sentences with listed words, so it cannot produce a case."""
    for code in codes():
        lists = language(code).lists
        assert (
            max(len(phrase.split()) for name in ("cues", "markers", "links", "contrasts") for phrase in lists[name])
            <= 4
        )
        assert {"doubles", "plain cues", "before codes"}.isdisjoint(lists)
