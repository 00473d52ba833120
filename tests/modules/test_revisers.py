"""The gate, and the rules for what is certain."""

import pytest

import screen
from screen.testing import feed


@pytest.fixture(scope="module")
def fast():
    return screen.load("en-fast")


def marked(module, text, **inputs):
    return " ".join(word for word, label in zip(text.split(), feed(module, text, **inputs), strict=True) if label)


def test_suspect_words():
    assert feed("suspect", "wait for the... p-p-parcel") == ["reading", None, "reading", "rule"]


def test_the_gate_opens_once_for_each_new_doubt():
    assert feed("gate", "cats chase mice daily", slip=[0, 0.9, 0, 0]) == [None, "reading", None, None]
    assert feed("gate", "cats uh chase chase", slip=[0] * 4) == [None, "rule", None, "rule"]


def test_the_gate_reaches_back_to_the_sentence_before(nlp):
    first, second = " ".join(f"w{i}" for i in range(60)), " ".join(f"v{i}" for i in range(30))
    words = nlp(f"{first}. {second}. Never mind.").words
    assert [words[i].reach for i in (59, 90, 91)] == [48, 30, 31]


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("We need the, er, long one.", "er,"),
        ("Ehh, ummmm, try [UH] again uh-um now.", "Ehh, ummmm, [UH] uh-um"),
        ("I UM FORGOT", "UM"),
        ("He teaches at UM on Fridays.", ""),
        ("Ask Dr. Um about it.", ""),
        ("Each layer is 40 um deep.", ""),
        ("Is that in mm or in inches?", ""),
        ("Choose inches, mm, or feet.", ""),
        ("Uh-uh, not today.", ""),
    ],
)
def test_fillers_and_their_look_alikes(text, gone):
    assert marked("filler", text, pipeline="en-fast") == gone


@pytest.mark.parametrize(
    "text",
    ["Comprei um carro usado.", "Hij is er vandaag niet.", "Wir sind um sieben da.", "Я я не знаю um что это."],
)
def test_another_language_stays(text):
    assert marked("other-language", text) == ""
    assert screen.clean(f"Um, read this. {text} That was, uh, all.") == f"Read this. {text} That was all."


@pytest.mark.parametrize("text", ["Um, no.", "Order the, um, huevos rancheros con queso for me.", "Um, Gonzalez."])
def test_a_few_foreign_words_do_not_stop_cleaning(text):
    assert marked("other-language", text).lower() == "um,"


def test_english_stays_in_the_german_pipeline():
    assert screen.clean("what it is is that that hm broke", lang="de") == "what it is is that that hm broke"


@pytest.mark.parametrize(
    ("text", "labels", "gone"),
    [
        ("Signs of damp, no signs of rot.", "rrrc...", ""),
        ("Come on Monday, no, on Friday.", ".rrc..", "on Monday, no,"),
        ("We flew to Bora Bora today.", "...r..", ""),
        ("leave the fan on on hot days", "...r...", ""),
        ("we had mahi mahi for lunch", "..r...", ""),
        ("Send it to a joiner, sorry, an electrician.", "..rrrc..", ""),
        ("one two three four five six seven sorry start again", "rrrrrrrc..", ""),
    ],
)
def test_caution(text, labels, gone):
    first = [{"r": "reparandum", "c": "cue"}.get(letter) for letter in labels]
    assert marked("caution", text, disfluency=first, doubt=["rule"] * len(first)) == gone


@pytest.mark.parametrize("size", [1, 2, 5, 13, 24])
@pytest.mark.parametrize("copies", [8, 41])
def test_a_loop_leaves_one_copy(fast, size, copies):
    words = "red tan blue pink grey jet gold rose oak ash elm fir pine yew lime plum pear fig nut rye corn pea oat hay"
    loop = " ".join(words.split()[:size])
    text = f"She listed them. {' '.join([loop] * copies)} and left."
    assert fast(text).text == f"She listed them. {loop} and left."
    assert len(marked("loop", text, pipeline="en-fast").split()) == size * (copies - 1)


@pytest.mark.parametrize("text", ["It ran on and on and on.", "The pin is 1 1 1 1 1 1 1 1.", "No, no, no, no, no."])
def test_what_people_repeat_is_no_loop(text):
    assert screen.clean(text) == text


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Bring my, my coat and and hat.", "my, and"),
        ("We, we won.", "We,"),
        ("So did we, we just forgot.", ""),
        ("it is spelled a a r g h", ""),
        ("She loves the The Hobbit films.", ""),
        ("It sank in the, in the harbour and we and we swam.", "in the, and we"),
        ("we talked and talked and then slept", ""),
        ("The drill went round and round and round.", ""),
        ("He saw Ann and he saw Ann and he saw Ann leave.", ""),
        ("dial b a b a nine", ""),
    ],
)
def test_plain_repeats(text, gone):
    assert marked("plain-repeat", text, disfluency=[None] * len(text.split())) == gone


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Th-that is s-s-so kind.", "That is so kind."),
        ("I-I think w-we should st-stop.", "I think we should stop."),
        ("Re-read the D-dimer and the t-test.", None),
        ("It is spelled A-A-R-O-N, ha-ha-ha.", None),
    ],
)
def test_stutters(text, cleaned):
    assert not any(feed("stutter", text)), "the word stays"
    assert screen.clean(text) == (cleaned or text)
    assert screen.clean(text, keep=["repair"]) == text


def test_a_stuttered_cue_is_a_cue():
    assert feed("suspect", "s-s-sorry s-s-soup yes-no") == ["reading", "rule", None]
