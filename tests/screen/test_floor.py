import json
from pathlib import Path

import pytest

import screen

CASES = list(map(json.loads, (Path(__file__).parents[1] / "data/floor.jsonl").read_text().splitlines()))


def floor(nlp, after, said):
    stream = nlp.stream(after=after)
    stream.update(said)
    return stream.floor()


@pytest.mark.parametrize(
    ("after", "said", "claim"),
    [
        ("your plan covers roaming in", "mm-hmm", "backchannel"),
        ("delivery is on the ninth and", "right", "backchannel"),
        ("delivery is on the ninth and", "um", "backchannel"),
        ("delivery is on the ninth and", "right but", "interruption"),
        ("i will now read the full terms", "stop", "interruption"),
        ("i will now read the full terms", "no", "interruption"),
        ("shall i cancel the order", "yeah", "answer"),
        ("Does Friday suit you?", "No.", "answer"),
        ("Say yes to confirm.", "Yes.", "answer"),
        ("Shall I send it today? The courier comes at four, and", "Sure.", "answer"),
        ("shall i send it today the courier comes at four and", "yes", "answer"),
        ("Shall I send it today? The courier comes at four, and", "I see.", "backchannel"),
        ("Ready? " + "The terms go on and on, and " * 10, "Yeah.", "backchannel"),
        ("the courier comes at four and", "Okaaay, mmm-hmmm.", "backchannel"),
        ("the courier comes at four and", "oh that's", "backchannel"),
    ],
)
def test_claims(nlp, after, said, claim):
    found = floor(nlp, after, said)
    assert (found.claim, found.stop) == (claim, claim != "backchannel")


@pytest.mark.parametrize(
    "said",
    [
        "No.",
        "Nope.",
        "Uh-uh.",
        "Okay, okay, that's enough.",
        "yeah yeah skip it",
        "Hm?",
        "that's wrong",
        "Oh no.",
        "I I I",
    ],
)
@pytest.mark.parametrize("after", ["You won't need a receipt, so", "That is all booked.", ""])
def test_whatever_is_no_response_takes_the_floor(nlp, after, said):
    assert floor(nlp, after, said).stop


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"])
def test_reported_cases(nlp, case):
    assert floor(nlp, case["after"], case["input"]).stop == (case["want"] == "takes-floor")


def test_german():
    nlp, after = screen.load("de"), "Die Lieferung kommt am Montag und"
    assert [floor(nlp, after, said).stop for said in ("Ach so, alles klar.", "Nein.", "ja ja das reicht")] == [0, 1, 1]
    assert floor(nlp, "Sagen Sie bitte Ja.", "Ja.").claim == "answer"


def test_without_responses_the_network_decides(write):
    nlp = screen.load(write("p.yaml", "extends: en-fast\nnodes: {floor: {settings: {responses: []}}}"))
    assert [floor(nlp, "the fee is due and", said).stop for said in ("mm-hmm", "wait a minute")] == [False, True]


def test_an_act_has_a_confidence(nlp):
    plain, vague = (nlp(said).utterances[0] for said in ("How much is the fee?", "right"))
    assert 1 >= plain.confidence > vague.confidence > 0
    assert (type(plain.act), plain.to_dict()["confidence"]) == (str, plain.confidence)
    assert next(nlp.pipe(["How much is the fee?"], workers=2)).utterances[0].confidence == plain.confidence


def test_finished(nlp):
    assert floor(nlp, "", "move my booking to uh").finished < 0.2 < floor(nlp, "", "move my booking to friday").finished
    assert floor(nlp, "", "") == ("backchannel", 0)


@pytest.mark.parametrize("length", [1, 24, 60])
def test_the_claim_follows_every_change_of_the_words_and_of_the_question(nlp, length):
    stream, responses = nlp.stream(after="The fee is due in May and"), " ".join(["yeah"] * length)
    stream.update(responses)
    assert stream.floor().claim == "backchannel"
    stream.after = "Shall I pay the fee?"
    assert stream.floor().claim == "answer"
    stream.update(f"wait where is my receipt {responses}")
    assert stream.floor() == floor(nlp, stream.after, f"wait where is my receipt {responses}")
    assert stream.floor().claim == "interruption"
