import gc
import json
from functools import cache

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import screen
from screen import Word
from screen.formats import live_copy
from screen.formats.live import Conversation
from screen.formats.parts import by_speaker
from screen.formats.voices import Voices


def answers(cli, *messages):
    lines = "\n".join(message if isinstance(message, str) else json.dumps(message) for message in messages)
    return list(map(json.loads, cli("stream", stdin=lines).stdout.splitlines()))


def test_an_update_has_the_text_the_floor_and_the_answer(cli, nlp):
    asked = {"after": "Shall I book it?", "update": "uh yes"}
    first, later, _, unasked, _ = answers(cli, asked, {"silence": 2}, "", "we we")
    assert (first["text"], first["floor"]["claim"], first["floor"]["stop"]) == ("yes", "answer", True)
    expected = nlp("uh yes", after="Shall I book it?").answer
    assert (first["answer"], unasked["answer"]) == (expected and expected._asdict(), None)
    assert later["floor"]["finished"] > first["floor"]["finished"]


def test_brief_updates_and_very_long_turns_have_no_text(cli):
    long, brief, still, _ = answers(cli, "go " * 1001, {"brief": True, "update": "we"}, {"add": "go"})
    assert long["text"] is None and long["floor"]["stop"]
    assert brief.keys() == still.keys() == {"revoked", "words", "settled"}


@pytest.mark.parametrize("bad", [{"silence": -1}, {"silence": "long"}, {"brief": 1}])
def test_a_bad_option_changes_nothing(cli, bad):
    refused, update = answers(cli, {"add": "we", **bad}, {})
    assert (next(iter(bad)) in refused["error"], update["text"]) == (True, "")


def test_messages_fit_the_schema(cli):
    schema = json.loads(cli("stream", "--schema").stdout)
    validator = jsonschema.Draft202012Validator(schema)
    validator.check_schema(schema)
    timed = {"text": "friday", "start": 1, "end": 1.5, "score": 0.9}
    requests = [{"after": "When?", "update": "uh on on"}, {"add": timed}, {"revoke": 1}, {"silence": 0.5}]
    requests += [{"update": ["uh", "on", "on", timed]}, {"commit": True}, {"hypothesize": timed}, {"brief": True}]
    other = {"channel_index": [1, 2], "channel": {"alternatives": [{"transcript": "hello"}]}}
    replies = answers(cli, *requests, other, {"ad": "x"})
    assert ["error" in reply for reply in replies].count(True) == 1
    for message in (*requests, *replies):
        validator.validate(message)
    assert not any(map(validator.is_valid, [{"ad": "x"}, replies[0] | {"floor": {}}, {"analysis": {"text": ""}}]))


def test_vosk_messages(cli):
    final = {
        "result": [{"word": w, "start": i, "end": i + 1, "conf": 1} for i, w in enumerate(["we", "we", "go"])],
        "text": "we we go",
    }
    listed = {"alternatives": [{"text": "yes", "confidence": 210.5}, {"text": "yet", "confidence": 190.0}]}
    found = answers(cli, '{\n  "partial" : "we"\n}', json.dumps(final, indent=2), {"text": ""}, listed)
    assert (
        found[0]["words"][0]["text"],
        found[1]["analysis"]["text"],
        found[2]["words"],
        found[3]["analysis"]["text"],
    ) == ("we", "we go", [], "yes")


def test_deepgram_messages(cli):
    def results(text, **flags):
        return {"type": "Results", "channel": {"alternatives": [{"transcript": text, "words": []}]}, **flags}

    found = answers(
        cli,
        results("meet on sun"),
        results("meet on monday", is_final=True),
        {"type": "SpeechStarted", "channel": [0, 1]},
        '{"type": "Results", "chan',
        results("no on tuesday", is_final=True),
        results("", is_final=True, speech_final=True),
    )
    assert (found[1]["revoked"], found[2]["words"], found[5]["analysis"]["text"]) == (1, [], "meet on tuesday")
    assert "<stdin>:4" in found[3]["error"]


def test_flux_messages(cli):
    def turn(event, text):
        words = [{"word": word.strip(",.").lower(), "confidence": 0.9} for word in text.split()]
        return {"type": "TurnInfo", "event": event, "transcript": text, "words": words}

    events = [("StartOfTurn", "Um, we"), ("EagerEndOfTurn", "Um, we go."), ("TurnResumed", "Um, we go on")]
    found = answers(cli, {"type": "Connected"}, *(turn(*each) for each in events), turn("EndOfTurn", "Um, we go on."))
    assert ["analysis" in answer for answer in found] == [False] * 4 + [True]
    assert (found[4]["analysis"]["text"], found[4]["analysis"]["words"][0]["score"]) == ("We go on.", 0.9)


def test_no_repair_crosses_speakers(cli):
    words = [{"text": text, "speaker": who} for who, text in zip("AABBB", "I did I did not".split(), strict=True)]
    for messages in ([{"add": word} for word in words], [{"update": words}]):
        *updates, last = answers(cli, *messages)
        assert not any(word["removed"] for update in updates for word in update["words"])
        analysis = last["analysis"]
        assert analysis["text"] == "I did I did not"
        assert [(word["index"], word["speaker"]) for word in analysis["words"]] == list(enumerate("AABBB"))
        assert [(each["first"], each["last"]) for each in analysis["utterances"]] == [(0, 1), (2, 4)]


WORDS = st.builds(Word, st.sampled_from(["we", "uh", "go"]), speaker=st.sampled_from("AAB"))


@given(st.lists(WORDS | st.lists(WORDS, max_size=6) | st.integers(0, 3), max_size=8))
def test_updates_keep_a_copy_of_several_speakers_right(nlp, calls):
    voices, copy, said = Voices(nlp), {}, []
    for call in calls:
        if isinstance(call, int):
            update, said = voices.revoke(min(call, len(said))), said[: max(0, len(said) - call)]
        else:
            update, said = (voices.add(call), [*said, call]) if isinstance(call, Word) else (voices.update(call), call)
        copy = {i: copy[i] for i in range(len(copy) - update.revoked)} | {word.index: word for word in update.words}
        assert [(copy[i].text, copy[i].speaker) for i in range(len(copy))] == [(w.text, w.speaker) for w in said]
    assert voices.commit()["text"].split() == [word for _, run in by_speaker(said) for word in nlp(run).text.split()]


SAID = st.sampled_from(["Uh,", "uh", "we", "Go.", "home,", '"late"', "5 %"])


@given(st.lists(SAID.map(lambda word: word.split()[0]) | st.lists(SAID, max_size=9) | st.integers(0, 3), max_size=12))
def test_the_text_of_a_quick_update_lacks_the_removed_words_and_is_mended(calls):
    nlp = fillers_only()
    quick, said = Conversation(nlp, "test", quick=True), []
    for number, call in enumerate(calls):
        if isinstance(call, int):
            message, said = {"revoke": min(call, len(said))}, said[: max(0, len(said) - call)]
        elif isinstance(call, str):
            message, said = {"add": call}, [*said, call]
        else:
            message = {"update": " ".join(said := said[:-1] + call)}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(live_copy, "_RECENT", 2)
            text = quick.answer(json.dumps(message).encode(), number)["text"]
        assert text.replace(",", "") == nlp(" ".join(said)).text.strip().replace(",", "")  # commas follow categories


@cache
def fillers_only():
    return screen.load("en-fast", keep=["repair"])


def test_what_is_too_long_is_refused_and_the_stream_goes_on(cli):
    found = answers(cli, "x" * (9 << 20), "a " * 100_001, "{\n" + ' "a": 1,\n' * 500_000 + "}", "hello")
    assert ["limit" in answer.get("error", "") for answer in found] == [True, True, True, False, False]
    assert found[-1]["analysis"]["text"] == "hello"


def test_an_entry_without_a_score_does_not_win(cli):
    for score in (-40.0, 0.01, 200):
        listed = {"nbest": [{"text": "yes"}, {"text": "yet", "score": score}, {"text": "yes", "score": None}]}
        assert answers(cli, listed)[0]["analysis"]["text"] == "yet"


@pytest.mark.parametrize("quick", [True, False])
def test_a_committed_turn_is_freed_at_once_and_without_the_collector(nlp, quick):
    conversation = Conversation(nlp, "message", quick)
    said = [{"add": word} for word in "uh meet on monday no sorry on friday at two".split()]
    rivals = [{"hypothesize": {"text": word, "start": 0, "end": 1, "score": 0.5}} for word in ("yes", "yet")]
    turns = [{"after": "When?"}, *said, {"silence": 1}, {"revoke": 99}, {"commit": True}, *rivals, {"commit": True}]

    def objects_after_talk():
        for message in turns:
            conversation.answer(json.dumps(message).encode(), 1)
        return len(gc.get_objects())

    objects_after_talk()  # which fills the caches
    gc.collect()
    gc.disable()
    try:
        counts = [objects_after_talk() for _ in range(12)]
        assert gc.collect() == 0
    finally:
        gc.enable()
    assert counts[-1] - counts[1] < 10
