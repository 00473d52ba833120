import json
import pickle
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import screen
from screen import Slot, Turn, Word

NOW = datetime(2027, 3, 1, 8)
CASES = list(map(json.loads, (Path(__file__).parents[1] / "data/frames.jsonl").read_text().splitlines()))


def clauses(analysis):
    return [clause for utterance in analysis.utterances for clause in utterance.clauses]


def frames(analysis):
    return [[slot.to_dict() for slot in utterance.frame] for utterance in analysis.utterances]


def on_twelve_hours(value):
    return f"{int(value[:2]) % 12}{value[2:]}" if ":" in value else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"][:40])
def test_reported_cases(nlp, case):
    found = clauses(nlp(case["input"], now=datetime.fromisoformat(case["now"])))
    slots = [slot for clause in found for slot in clause.frame if slot.value]
    given = {(slot.role, on_twelve_hours(part)) for slot in slots for part in slot.value.split("T")}
    assert given == {(role, on_twelve_hours(value)) for role, values in case["times"].items() for value in values}
    assert len(found) == case.get("clauses", len(found))


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "[if] you're free [] call me after lunch"),
        ("en", "[when] it rains [] can we meet inside"),
        ("en", "[] i think [] we should go on friday"),
        ("en", "[] tom and maria are coming"),
        ("en", "[] call mom [and] book a table"),
        ("en", "[] i want to book a room and a car"),
        ("en", "[] i can do monday [but] not tuesday"),
        ("en", "[] let me know [as soon as] you land"),
        ("en", "[] i'm busy on monday [so] let's try tuesday"),
        ("en", "[] because of the strike i will be late"),
        ("en", "[] when is the next meeting"),
        ("en", "[when] the timer goes off [] take the bread out"),
        ("en", "[] call me [before] the shop closes"),
        ("en", "[] we eat at noon [and] head out at two"),
        ("en", "[] monday is full [] what about tuesday"),
        ("de", "[] ich komme am 7. vorbei"),
        ("de", "[] buche ein hotel in köln vom 5. bis 9. mai"),
        ("de", "[wenn] du kommen kannst [] treffen wir uns um halb drei"),
        ("de", "[] ich weiß [dass] du am freitag kommen willst"),
        ("de", "[] morgen können wir einen tisch reservieren"),
    ],
)
def test_clauses_and_their_links(lang, marked):
    parts = [part.split("] ") for part in marked.split("[")[1:]]
    expected = [(link or None, f"{link} {text}".strip()) for link, text in parts]
    analysis = screen.load(lang)(" ".join(text for _, text in expected))
    assert [(clause.link, clause.text) for clause in clauses(analysis)] == expected
    assert all(u.frame == [slot for clause in u.clauses for slot in clause.frame] for u in analysis.utterances)


def test_roles_that_the_clause_decides(nlp):
    frame = nlp("forward this to john and ship the box to berlin").utterances[0].frame
    assert ("recipient", "to john") in frame and ("loc-to", "to berlin") in frame
    assert ("misc", "away") in nlp("i am away from tuesday").utterances[0].frame


@pytest.mark.parametrize(
    ("lang", "text", "slot"),
    [
        ("en", "send maria the report", ("recipient", "maria")),
        ("en", "email the slides to david and anna", ("recipient", "anna")),
        ("en", "text john when you get home", ("action", "text")),
        ("en", "his flight lands at noon", ("agent", "his flight")),
        ("en", "can you fit me in on monday", ("time-at", "on monday")),
        ("en", "not before ten", ("time-from", "not before ten")),
        ("de", "schick den bericht an frau müller", ("recipient", "an frau müller")),
        ("de", "schreib meiner schwester", ("recipient", "meiner schwester")),
        ("de", "stell den wecker auf sieben uhr", ("time-at", "auf sieben uhr")),
    ],
)
def test_roles_that_the_neighbours_decide(lang, text, slot):
    assert slot in screen.load(lang)(text).utterances[0].frame


@given(st.sampled_from([case["input"] for case in CASES if case["input"].islower()]), st.integers(0, 12))
def test_the_same_kept_words_give_the_same_frames(nlp, text, place):
    words = text.split()
    hesitant = nlp([*words[:place], "uh", *words[place:]], now=NOW)
    assert frames(hesitant) == frames(nlp(hesitant.text, now=NOW))


def test_a_stutter_leaves_no_trace(nlp):
    assert frames(nlp("c-c-can we meet on friday")) == frames(nlp("can we meet on friday"))


def test_batches_streams_and_timed_words_agree(nlp):
    texts = [case["input"] for case in CASES[:7]] + ["uh", ""]
    assert list(map(frames, nlp.pipe(Turn(text, now=NOW) for text in texts))) == [
        frames(nlp(text, now=NOW)) for text in texts
    ]
    stream = nlp.stream(now=NOW)
    for i, word in enumerate(f"uh {texts[0]}".split()):
        stream.add(Word(word, i / 4, (i + 1) / 4))
    assert frames(stream.commit()) == frames(nlp(texts[0], now=NOW))


def test_a_stream_reads_a_number_by_what_was_asked(nlp):
    stream = nlp.stream(after="What time shall I put down?")
    stream.update("uh make it four")
    assert stream.commit().utterances[0].frame[-1].value == "16:00"


def test_a_slot_is_still_a_pair():
    slot = Slot("time-at", "at two", "14:00")
    role, text = slot
    assert slot == Slot(role, text) == ("time-at", "at two") and Slot(role, text).value is None
    assert repr(pickle.loads(pickle.dumps(slot))) == "Slot(role='time-at', text='at two', value='14:00')"


def test_values_and_clauses_are_saved(nlp):
    (clause,) = json.loads(json.dumps(nlp("if we meet at two").to_dict()))["utterances"][0]["clauses"]
    assert clause["link"] == "if" and clause["frame"][-1] == {"role": "time-at", "text": "at two", "value": "14:00"}


def test_roles_come_from_the_signal_that_is_wired(write):
    nodes = "{abs-sem-cat: {writes: {abstract_sem: mine}}, segment-parser: {reads: {abstract_sem: mine}}}"
    spec = write("p.yaml", f"extends: en\nnodes: {nodes}")
    if "abs-sem-eq" in screen.load("en").graph.nodes:
        spec.write_text(spec.read_text()[:-1] + ", abs-sem-eq: {reads: {abstract_sem: mine}}}")
    assert screen.load(spec)("uh we left").utterances[0].frame == [("agent", "we"), ("action", "left")]


def test_cleaning_loads_no_library_for_dates():
    code = "import screen, sys; screen.clean('uh at two'); print({'text_to_num', 'dateutil'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
