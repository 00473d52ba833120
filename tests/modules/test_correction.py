import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from screen import Word
from screen.testing import feed
from screen_modules.correction.correction import judge
from screen_modules.correction.repair_rules import Heard


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("on uh monday", ["uh"]),
        ("er we should go", ["er"]),
        ("the conf- conference", ["conf-"]),
        ("uh huh and uh oh", []),
        ("six mm bit", []),
        ("go to the er now", []),
        ("a 4 Ah pack in ER two", []),
        ('the word "um" is short', []),
        ("pre- and post-war", []),
        ("hmm", []),
    ],
)
def test_interjection(text, marked):
    assert [word for word, label in zip(text.split(), feed("interjection", text), strict=True) if label] == marked


def test_pause():
    words = [Word("a", 0, 1), Word("b", 1, 2), Word("c", 2.2, 3), Word("<sil>", 3, 4), Word("d", 9, 10), Word("e")]
    assert feed("pause", words) == ["untimed", "none", "short", "mark", "long", "untimed"]


def test_words_are_alike_in_form_or_in_their_first_letters():
    assert feed("lex-word-eq", "The conf the configuration", "en-classic")[2:] == [
        [False] * 3 + [True, True, True] + [False] * 3,
        [False] * 3 + [False, True, True] + [False] * 3,
    ]


def test_phrases_are_compared_by_their_first_words():
    alike = feed("lex-start-eq", "on monday on tuesday", "en-classic", phrase_start=[True, False, True, False])
    assert [row[-1] for row in alike] == [False, False, True, True]


def test_pairs_need_two_words_alike():
    assert [any(row) for row in feed("lex-start-eq", "we can we can")] == [False, False, False, True]


WORDS = {
    "plain": Heard("plain"),
    "end": Heard("end"),
    "uh": Heard("filler"),
    "slip": Heard("repaired", clear=True, sure=True, sure_alone=True),
    "figure": Heard("repaired", clear=True, sure=True),
    "likely": Heard("repaired", clear=True),
    "unclear": Heard("repaired"),
    "protected": Heard("repaired", protected=True),
    "cue": Heard("editing", sure=True),
}


def labels(words):
    return " ".join(label or "-" for label, _ in judge([WORDS[word] for word in words.split()]))


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [
        ("plain likely slip uh cue plain", "- reparandum reparandum filler cue -"),
        ("likely likely cue plain", "- - - -"),
        ("unclear slip cue plain", "- - - -"),
        ("slip cue", "- -"),
        ("slip cue end", "- - -"),
        ("figure figure plain", "- - -"),
        ("figure cue plain", "reparandum cue -"),
        ("slip protected cue plain", "- - - -"),
        ("slip cue slip cue plain", "reparandum cue reparandum cue -"),
    ],
)
def test_the_rules_of_a_repair(words, verdicts):
    assert labels(words) == verdicts


@given(st.lists(st.sampled_from(list(WORDS)), max_size=18))
def test_no_cue_goes_without_its_reparandum(words):
    verdicts = [label for label in labels(" ".join(words)).split() if label != "filler"]
    assert all(i and verdicts[i - 1] in ("reparandum", "cue") for i, label in enumerate(verdicts) if label == "cue")


def test_correction_follows_the_scores():
    scores = {"word_scores": [-9, 9, -9, -9], "phrase_scores": [-9] * 4, "edit_term_scores": [-9, -9, 9, -9]}
    assert feed("correction", "buy tea sorry coffee", **scores) == [None, "reparandum", "cue", None]


def test_sureness_is_the_probability_of_the_verdict():
    scores = {"word_scores": [0, 2, -20], "phrase_scores": [-20] * 3, "edit_term_scores": [-20] * 3}
    found = feed("sureness", "tea tea uh", disfluency=[None, "reparandum", "filler"], **scores)
    assert found == pytest.approx([0.5, 0.881, 1], abs=1e-3)


def test_a_repeat_adds_to_the_score_of_its_first_copy():
    found = feed("repeat", "go to go to bed", word_error_scores=[0] * 5, phrase_error_scores=[0] * 5)
    assert found == [2.5, 2.5, 0, 0, 0]


def marked(module, text):
    return " ".join(word for word, flag in zip(text.split(), feed(module, text), strict=True) if flag)


def test_the_networks_find_repairs():
    assert marked("word-error", "and the the bus left") == "the"
    assert marked("phrase-error", "so we could we could walk") == "we could"
    assert marked("edit-term", "come on monday no sorry on friday") == "no sorry"


def test_the_repair_context_remembers_and_does_not_look_ahead():
    one, other, longer = (feed("repair-context", text) for text in ("no we go", "so we go", "no we go home"))
    assert not np.allclose(one[-1], other[-1], atol=0.01)
    assert np.allclose(one, longer[:3], atol=1e-5)


def test_alignment_marks_the_place_that_is_said_again():
    retraced, fluent = (feed("alignment", f"we saw the old {word}")[-1] for word in ("the", "mill"))
    assert np.abs(np.subtract(retraced, fluent)).reshape(16, -1).sum(1).argmax() == 16 - 2


def test_categories_are_alike_or_not():
    def last(rows):
        return [row[-1] for row in rows]

    assert last(feed("bas-syn-eq", "a b c", basic_syn=["V", "V", "R"])) == [False, True, False]
    assert last(feed("abs-syn-eq", "a b c", abstract_syn=["NG", "VG", "VG"])) == [False, False, True]
    assert last(feed("abs-sem-eq", "a b c", abstract_sem=["agent", "agent", "action"])) == [False, True, False]
    _, days, unlike = last(feed("bas-sem-eq", "monday tuesday hammer"))
    assert days > 2 * abs(unlike)
