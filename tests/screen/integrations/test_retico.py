import pytest

retico = pytest.importorskip("retico_core")

from screen.integrations.retico import ScreenModule  # noqa: E402


def send(module, kind, iuid, text):
    """A new object each time, as when units cross a socket."""
    unit = retico.text.TextIU(creator=module, iuid=iuid, payload=text)
    return list(module.process_update(retico.UpdateMessage.from_iu(unit, retico.UpdateType(kind))) or [])


def test_example(example):
    lines = example("retico_network.py").splitlines()
    assert lines[-3:] == ["commit meet", "commit on", "commit tuesday"]
    assert {"revoke know", "revoke monday"} <= set(lines) and "add uh" not in lines


def test_units_are_grounded(nlp):
    last, kind = send(ScreenModule(nlp), "commit", 1, "uh on friday")[-1]
    assert (kind.value, last.grounded_in.iuid, last.word.basic_sem) == ("commit", 1, "time")
    assert last.analysis.text == "on friday"


def test_a_copy_of_a_unit_is_that_unit(nlp):
    module = ScreenModule(nlp)
    calls = [("add", 1, "go"), ("add", 2, "hone"), ("revoke", 2, "hone"), ("commit", 1, "go")]
    found = [(kind.value, unit.text) for call in calls for unit, kind in send(module, *call)]
    assert found == [(kind, text) for kind, _, text in calls]


def test_options():
    assert send(ScreenModule("en-fast", keep=["filler"], sleep_interval=0.1), "add", 1, "uh")[0][0].text == "uh"
    with pytest.raises(TypeError, match="kepe"):
        ScreenModule("en-fast", kepe=["filler"])
