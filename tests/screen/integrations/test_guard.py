import asyncio
import threading

import pytest

import screen
from screen import ScreenError
from screen.integrations import loading
from screen.integrations.guard import Guard
from screen.integrations.waiting import wait_for


def test_a_failure_is_logged_and_the_user_gets_the_floor(failing, caplog):
    guard = Guard(failing)
    assert (guard.clean("uh yes"), guard.is_backchannel("mm-hmm"), guard.finished("yes", "")) == ("uh yes", False, None)
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("language", ["en-GB", "en_US", "eng", "ENG", "English", "multi", "auto", None])
def test_a_language_has_many_codes(nlp, language):
    assert Guard(nlp).clean("um eight", language) == "eight"


def test_another_language_passes_through_with_one_warning(nlp, caplog):
    guard = Guard(nlp)
    assert [guard.clean("um acht", "de-DE"), guard.clean("um neun", "de")] == ["um acht", "um neun"]
    assert caplog.text.count("pass through") == 1


def test_options_are_used_or_refused(nlp):
    assert Guard("en-fast", keep=["filler"]).clean("uh we we go") == "uh we go"
    with pytest.raises(ScreenError, match="keep"):
        Guard(nlp, keep=["filler"])
    with pytest.raises(TypeError, match="kepe"):
        Guard("en-fast", kepe=["filler"])


@pytest.mark.parametrize(
    ("interim", "final", "ignored"),
    [("Mm-hmm", "Mm-hmm.", True), ("", "Okay.", False), ("uh", "Uh, okay.", False), ("right", "Okay.", False)],
)
def test_only_the_same_backchannel_outlasts_the_agents_speech(nlp, interim, final, ignored):
    guard = Guard(nlp)
    assert guard.ignores(interim, None, agent_talks=True, final=False)
    assert guard.ignores(final, None, agent_talks=False, final=True) == ignored
    assert not guard.ignores(final, None, agent_talks=False, final=True)


def test_a_new_voice_is_a_new_reply(nlp):
    guard = Guard(nlp)
    guard.ignores("okay", None, agent_talks=True, final=False)
    guard.hear_voice()
    assert not guard.ignores("Okay.", None, agent_talks=False, final=True)


def test_a_turn_is_traced_to_its_raw_finals(nlp):
    guard = Guard(nlp)
    for said in ("Uh, hello.", "Send the", "um", "the form."):
        guard.clean(said, final=True)
    assert (guard.as_said("Send the the form."), guard.as_said("typed text")) == ("Send the um the form.", None)


def test_the_wait_grows_with_the_doubt():
    waits = [wait_for(finished) for finished in (1, 0.6, 0.2, 0)]
    assert 0 == waits[0] < waits[1] < waits[2] < waits[3] == 3


def made_on_a_loop(*given, **options):
    async def make():
        return Guard(*given, **options)

    return asyncio.run(make())


def test_on_an_event_loop_a_guard_does_not_wait_for_its_pipeline(nlp, monkeypatch):
    made = threading.Event()
    monkeypatch.setattr(loading, "_loaded", lambda name: made.wait(30) and nlp)
    guard = made_on_a_loop("en")
    made.set()
    assert guard.clean("uh yes") == "yes"


def test_on_an_event_loop_wrong_names_are_errors_at_once_and_a_broken_file_loses_no_word(write, caplog):
    for options, error in ({"pipeline": "enn"}, "'en'"), ({"keep": "filer"}, "no kind"), ({"kepe": ()}, "'keep'"):
        with pytest.raises((screen.ScreenError, TypeError), match=error):
            made_on_a_loop(**options)
    guard = made_on_a_loop(write("broken.yaml", "nodes: {a: {module: absent}}"))
    assert (guard.clean("uh yes", final=True), guard.is_backchannel("mm")) == ("uh yes", False)
    assert "broken.yaml:1" in caplog.text
