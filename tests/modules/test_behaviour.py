"""What each module does, alone."""

import re
from pathlib import Path

import numpy as np
import pytest

from screen import Lattice, Turn
from screen.registry import MODULES
from screen.testing import feed
from screen_modules.inventories import BASIC_SYN

MEETING = "we meet in the morning"
BUILT_IN = {name: kind.__module__ for name, kind in MODULES.items() if kind.__module__.startswith("screen_modules")}


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_module_has_a_behaviour_test(name):
    sources = (path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    fed = any(re.search(rf'\b(feed|marked)\(\s*"{re.escape(name)}"', source) for source in sources)
    assert fed, f"Add a test that calls feed({name!r}, ...)."


def test_word_shape_sees_capitals_digits_and_marks():
    yes, three, plain, shouted = (set(np.flatnonzero(row)) for row in feed("word-shape", "Yes, 3? yes YES"))
    assert len(yes) == 2 and len(three) == 3 and yes.isdisjoint(three) and plain == shouted == set()


def test_word_kind_follows_its_lists():
    assert feed("word-kind", "uh <sil> con- five cat") == ["hesitation", "mark", "fragment", "figure", "word"]
    assert feed("word-kind", "uh cat", settings={"words": {"hesitation": "cat"}}) == ["word", "hesitation"]


def test_the_lexicon_knows_words_and_guesses_from_endings():
    best = [list(BASIC_SYN)[np.argmax(row)] for row in feed("lexicon", "the quickly zorbling zorblation")]
    assert best == ["D", "A", "V", "N"]


def test_word_vectors_put_like_words_together():
    monday, friday, spoon = np.array(feed("word-vectors", "monday friday spoon"))
    assert monday @ friday > 2 * abs(monday @ spoon)


def test_context_depends_on_the_words_before_and_not_after():
    one, other, longer = (feed("context", text)[1] for text in ("the book", "i book", "the book is here"))
    assert np.allclose(one, longer, atol=1e-5) and not np.allclose(one, other, atol=0.1)


def test_basic_categories_are_chosen_in_context():
    assert feed("bas-syn-dis", "i book the book") == ["U", "V", "D", "N"]
    assert feed("bas-sem-dis", MEETING) == ["animate", "meet", "here", "nil", "time"]


def test_phrases_have_starts_categories_and_roles():
    assert feed("phrase-start", MEETING) == [True, True, True, False, False]
    assert feed("abs-syn-cat.static", MEETING) == feed("abs-syn-cat.dynamic", MEETING) == ["NG", "VG", "PG", "PG", "PG"]
    assert feed("abs-sem-cat", MEETING) == ["agent", "action", "time-at", "time-at", "time-at"]


def test_the_static_variant_follows_the_categories_that_it_is_given():
    assert feed("abs-syn-cat.static", "a a a", "en-classic", basic_syn=["R", "D", "N"]) == ["PG"] * 3


def test_utterances_end_without_punctuation():
    assert feed("utterance-end", "that is fine what about you") == [False, False, True, False, False, True]


def test_the_segment_parser_cuts_where_the_scores_say():
    assert len(feed("segment-parser", MEETING, utterance_end_scores=[-9, 9, -9, -9, 9])) == 2
    assert len(feed("segment-parser", MEETING, utterance_end_scores=[-9] * 5)) == 1


@pytest.mark.parametrize(("text", "act"), [("Where is the station?", "query"), ("The room has a window.", "state")])
def test_acts(text, act):
    assert feed("dia-act", text) == [act]


def test_the_floor_is_claimed_by_content():
    assert feed("floor", "mm-hmm") == ["backchannel"]
    assert feed("floor", "wait that is the wrong address") == ["interruption"]


def test_the_next_category_is_predicted():
    assert feed("bas-syn-pre", MEETING)[0::3] == ["V", "N"]
    assert feed("bas-sem-pre", "see you at five")[-1] == "time" != feed("bas-sem-pre", "we saw the")[-1]


def test_likely_words_score_higher():
    assert feed("next-word.wide", "thank you")[1] > 0 > feed("next-word.wide", "thank table")[1]
    assert feed("next-word.large", "he drew his sword")[3] > 0 > feed("next-word.large", "he drew his soared")[3]
    assert np.greater(feed("speech-error", "the morning")[1], feed("speech-error", "the went")[1]).all()


def test_the_search_breaks_a_tie_by_the_language():
    lattice = Lattice.of_list([(["thank", "table"], 0), (["thank", "you"], 0)])
    weights = {"weights": {lattice.kind: {"next_word": 1}}}
    assert feed("con-sequ-hyps", Turn([], lattice=lattice), settings=weights) == ["thank you", "thank table"]


def test_the_vocabulary_knows_more_words_than_the_lexicon():
    common, rare, unknown = feed("vocabulary", "the Squadron, xqzt")
    assert (unknown, common) == (0, 2) and rare > 4000


def test_smalls_network_remembers_the_sentence_before():
    assert feed("word-code", "b x a", "take-out", {"words": ["a", "b"]}) == [[0, 1], [0, 0], [1, 0]]
    man, woman = feed("word-code", "man woman", "take-out")
    assert feed("word-buffer", "man woman", "take-out", {"words": 2})[1] == man + woman
    assert feed("next-word", "man fights . he takes out", "take-out")[-1] == "assailant"
    assert feed("next-word", "woman cleans . she takes out", "take-out")[-1] == "garbage"


def test_clauses_are_split_at_their_links():
    (clauses,) = feed("clauses", "if it rains we meet on friday", "en-fast")
    assert [clause.link for clause in clauses] == ["if", None]


def test_cue_words_are_suspect():
    plain, cue = feed("suspect", "table sorry", "en-fast")
    assert cue and cue != plain == feed("suspect", "sorry", "en-fast", {"cues": "oops"})[0]
