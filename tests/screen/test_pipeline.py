import itertools
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

import screen
from screen import ScreenError, Turn, Word

SENTENCE = "uh can we meet on monday no on tuesday at the lab"


def test_the_example_of_the_design(nlp):
    analysis = nlp(SENTENCE)
    (utterance,) = analysis.utterances
    assert analysis.text == utterance.text == "can we meet on tuesday at the lab"
    assert utterance.act == "suggest"
    assert [f"{slot.role}: {slot.text}" for slot in utterance.frame] == [
        *("aux-action: can", "agent: we", "action: meet", "time-at: on tuesday", "loc-at: at the lab")
    ]
    assert [word.disfluency for word in analysis.words[:7]] == [
        "filler",
        None,
        None,
        None,
        "reparandum",
        "reparandum",
        "cue",
    ]


def test_text_words_and_turns_agree(nlp):
    words = SENTENCE.split()
    expected = nlp(SENTENCE).words
    assert nlp(words).words == nlp(map(Word, words)).words == nlp(Turn(words)).words == expected
    assert [word.index for word in expected] == list(range(len(words)))


def test_words_are_never_split_again_and_keep_their_times(nlp):
    words = nlp(Turn([Word("new york", 0.1, 0.6), Word("is", 2.0, 2.1, speaker="B")], speaker="A")).words
    assert [(w.text, w.start, w.speaker, w.pause) for w in words] == [
        ("new york", 0.1, "A", "untimed"),
        ("is", 2.0, "B", "long"),
    ]


@pytest.mark.parametrize("empty", ["", [], " ... "])
def test_an_empty_turn(nlp, empty):
    analysis = nlp(empty)
    assert (analysis.text, analysis.words, analysis.utterances) == (empty or "", [], [])


def test_every_word_is_in_one_utterance(nlp):
    for analysis in nlp.pipe(["uh", "", "Hello there. Um. Is it raining? Uh", "yeah i think so what about you"]):
        assert [word for utterance in analysis.utterances for word in utterance.words] == analysis.words
    assert [u.text for u in nlp("Hello there. Um. Is it raining? Uh").utterances] == ["Hello there.", "Is it raining?"]


def test_any_signal_can_be_looked_up(nlp):
    word = nlp("we we meet").words[1]
    assert word.word_id == "we"
    assert word["lex_word_eq"][-2:] == [True, True]
    with pytest.raises(ScreenError, match="Did you mean 'basic_syn'"):
        word["basic_sin"]


def test_unknown_words_get_a_sensible_analysis(nlp):
    assert [word.basic_syn for word in nlp("the zorblats florped it very grimbly").words] == list("DNVUAA")


def test_pause_marks(nlp):
    analysis = nlp("we <sil> meet")
    assert (analysis.text, analysis.words[1].disfluency, analysis.words[1].basic_syn) == ("we meet", "pause", "/")


def test_pipe_is_lazy_and_agrees_with_calls(nlp):
    turns = (" ".join(SENTENCE.split()[i % 5 :]) for i in itertools.count())
    analyses = list(itertools.islice(nlp.pipe(turns), 40))
    assert [a.to_dict() for a in analyses[-5:]] == [nlp(a.turn).to_dict() for a in analyses[-5:]]


def test_a_bad_turn_loses_none_before_it(nlp):
    seen = []
    with pytest.raises(ScreenError, match="found 7"):
        seen.extend(analysis.text for analysis in nlp.pipe(["one", "two", "three", 7]))
    assert seen == ["one", "two", "three"]


def test_a_long_turn_equals_its_stream(nlp):
    words = (SENTENCE + " so i i think that is fine yeah what about you").split() * 80
    stream = nlp.stream()
    stream.update(words)
    assert nlp(words).words == stream.commit().words


@pytest.mark.parametrize(
    "call",
    [
        lambda nlp: nlp(None),
        lambda nlp: nlp(b"bytes"),
        lambda nlp: nlp(["a", 1]),
        lambda nlp: nlp(["a", " "]),
        lambda nlp: nlp("a", after=3),
        lambda nlp: nlp.pipe("one turn"),
        lambda nlp: Word("a", start=float("nan")),
        lambda nlp: Word("a", start=2, end=1),
        lambda nlp: screen.load("english"),
        lambda nlp: screen.load("en", keep=["fillers"]),
    ],
)
def test_misuse_is_a_screen_error(nlp, call):
    with pytest.raises(ScreenError):
        call(nlp)


def test_an_unknown_language_is_refused():
    with pytest.raises(ScreenError, match=r"'fr'\. The languages are: .*en"):
        screen.clean("euh bonjour", lang="fr")


@pytest.mark.parametrize(
    ("options", "cleaned"),
    [
        ({}, "well we meet on tuesday"),
        ({"keep": ["filler"]}, "well uh we meet on tuesday"),
        ({"keep": "repair"}, "well we meet on monday no on tuesday"),
        ({"remove": ["marker"]}, "we meet on tuesday"),
        ({"protect": ["Monday"]}, "well we meet on monday no on tuesday"),
        ({"protect": ["no", "uh"]}, "well uh we meet on monday no on tuesday"),
    ],
)
def test_cleaning_options(options, cleaned):
    assert screen.clean("well uh we meet on monday no on tuesday", **options) == cleaned


def test_results_are_plain_data(nlp):
    analysis = nlp(SENTENCE)
    assert json.loads(json.dumps(analysis.to_dict())) == analysis.to_dict()
    assert pickle.loads(pickle.dumps(analysis.words)) == analysis.words


def test_cleaning_imports_no_extra():
    code = "import sys, screen; screen.clean('uh hi'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"jax", "torch", "scipy", "matplotlib", "networkx", "graphviz", "rich"}.isdisjoint(loaded)


def test_cleaning_runs_only_the_modules_that_it_needs(write):
    asked = []

    @screen.register("noted")
    class Noted(screen.Lookup):
        writes = {"length": screen.Signal("vector")}

        def lookup(self, forms):
            asked.extend(form.core for form in forms)
            return (np.array([[len(form.core)] for form in forms], np.float32),)

    nlp = screen.load(write("noted.yaml", "extends: en-fast\nnodes: {noted: {module: noted}}"))
    assert (nlp.clean("uh we sold it"), asked) == ("we sold it", [])
    assert [word.length for word in nlp("we sold boats").words] == [2, 4, 5]
    assert [word.length for word in nlp("a ferry").words] == [1, 5]
