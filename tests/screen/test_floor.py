import pytest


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
    ],
)
def test_claims(nlp, after, said, claim):
    found = floor(nlp, after, said)
    assert (found.claim, found.stop) == (claim, claim != "backchannel")


def test_finished(nlp):
    assert floor(nlp, "", "move my booking to uh").finished < 0.2 < floor(nlp, "", "move my booking to friday").finished
    assert floor(nlp, "", "") == ("backchannel", 0)
