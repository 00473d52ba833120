"""Go-aheads and ends of turn."""

import json

import pytest

import screen
from screen import ScreenError
from screen.core.text import parse
from screen_modules.reading.answers import has_new_value


def cases(data, name):
    return [json.loads(line) for line in (data / name).read_text(encoding="utf-8").splitlines()]


def finished(nlp, after, said, silence=None):
    stream = nlp.stream(after=after)
    stream.update(said)
    return stream.floor(silence).finished


def test_go_aheads(nlp, data):
    found = [(case, nlp(case["input"], after=case["after"])) for case in cases(data, "answers.jsonl")]
    assert [case["input"] for case, analysis in found if analysis.answer.kind == "yes" and not case["consent"]] == []
    yeses = [analysis.answer.kind == "yes" for case, analysis in found if case["consent"]]
    assert sum(yeses) >= 0.88 * len(yeses)
    for _, analysis in found:
        acts = {utterance["act"] for utterance in analysis.to_dict()["utterances"]}
        assert ("accept" in acts) == (analysis.answer.kind == "yes")


@pytest.mark.parametrize(
    ("said", "kind"),
    [("Yep, thanks.", "yes"), ("No, leave it.", "no"), ("Yes, but on Friday.", "conditional"), ("", "unsure")],
)
def test_kinds_of_answer(nlp, said, kind):
    answer = nlp(said, after="Shall I book it?").answer
    assert answer.kind == kind
    assert 0.5 < answer.confidence <= 1


@pytest.mark.parametrize(
    ("said", "is_new"),
    [
        ("Monday at nine, yes.", False),
        ("Yes, that one. Room four one two.", False),
        ("Yes, see you at one.", True),
        ("Twenty-nine is fine.", True),
        ("Tuesday, lovely.", True),
    ],
)
def test_a_value_that_was_not_asked_about(nlp, said, is_new):
    settings = nlp.graph.nodes["second-reader"].module.settings.answers
    assert has_new_value("Room 412 on Monday at 9?", list(map(parse, said.split())), settings) == is_new


def test_a_turn_too_long_to_read_is_no_go_ahead(nlp):
    assert nlp("Not before May. " + "Yes, please do. " * 40, after="Shall I book it?").answer.kind != "yes"


def test_a_pipeline_that_has_not_learned_answers_gives_none():
    assert screen.load("en-fast")("Yes.", after="Shall I book it?").answer is None


def test_ends_of_turn_whatever_the_punctuation(nlp, data):
    turns = cases(data, "turns.jsonl")
    bare, stopped = ([finished(nlp, case["after"], case["input"] + end) for case in turns] for end in ("", "."))
    assert bare == stopped
    assert sum((chance >= 0.5) == case["finished"] for chance, case in zip(bare, turns, strict=True)) >= 0.92 * len(
        turns
    )


def test_silence_ends_any_turn(nlp):
    chances = [finished(nlp, "How can I help?", "i wanted to", silence) for silence in (None, 0.1, 1, 5)]
    assert chances[0] == chances[1] < chances[2] < 0.9 < chances[3]
    with pytest.raises(ScreenError, match="seconds"):
        finished(nlp, "", "hello", -1)


def test_a_long_turn_is_judged_by_its_ends(nlp):
    said = "so i rang the office and " * 40
    assert finished(nlp, "", said + "nobody came") == finished(nlp, "", said * 2 + "nobody came")
