"""The second reader: its inputs, its head, and what it decides."""

import numpy as np
import pytest

from screen import Stretch, Verdict
from screen.core.text import parse
from screen.testing import feed
from screen_modules.reading import head
from screen_modules.reading.need import NeedSettings, to_read
from screen_modules.reading.pieces import MOST_PIECES, Speller

letters = Speller(lambda text: [1, *text.encode(), 2])


def test_fillers_are_read_but_are_no_words():
    pieces = letters(list(map(parse, ["a", "uh,", "ab"])), [False, True, False])
    assert bytes(pieces.ids.tolist()) == b"\1auh,ab\2"
    assert pieces.words.tolist() == [0, 1, 5, 7]


def test_hints_say_where_a_word_recurs():
    hints = letters(list(map(parse, "a b c a".split())), [False] * 4).hints[1:-1]
    before, again = hints[:, 0] - 1, hints[:, 2] - 1
    assert (before.tolist(), again.tolist()) == ([0, 0, 0, 3], [3, 0, 0, 0])


def test_long_words_cannot_overflow_the_encoder():
    assert len(letters([parse("abcdefghij" * 9)] * 150, [False] * 150).ids) <= MOST_PIECES + 2


def test_an_edit_is_scored_by_its_words_and_its_seams():
    random = np.random.default_rng(0)
    weights = {name: random.normal(size=shape) for name, shape in head.shapes(3).items()}
    vectors = random.normal(size=(7, 3))  # five words between the marks

    def layer(name, *rows):
        return np.concatenate([vectors[row] for row in rows]) @ weights[name] + weights[f"{name}.bias"]

    first, last = layer("first", 1, 2), layer("last", 4, 5)
    by_hand = first[0] + last[0] + first[1:] @ last[1:] / 8 + sum(layer("word", row)[-1] for row in (2, 3, 4))
    edits = head.score(np, weights, vectors).edits
    assert edits[3, 1] == pytest.approx(by_hand)
    assert edits[1, 3] < -1000


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Bring the red folder, sorry, the green folder.", ".rrrc..."),
        ("Signs of damp, no signs of rot.", "......."),
        ("Two boxes go to the cellar tonight, sorry, three.", "........."),
        ("Record of leaks, no record of flooding.", "......."),
        ("ring the baker no ring the grocer", "rrrc..."),
        ("increase in pain no increase in swelling", "......."),
        ("it has a smell of gas no smell of smoke", ".........."),
        ("I have hundreds of old maps lying around... what should I do with them?", "." * 14),
        ("dial seven seven two", "...."),
    ],
)
def test_only_whole_repairs_go(text, labels):
    assert "".join(label[0] if label else "." for label in feed("second-reader", text)) == labels


def read(text, slips, has_cue=False):
    """The words that the reader gets, where the first pass has removed those above 0.9."""
    forms = list(map(parse, text.split()))
    verdicts = [Verdict("reparandum" if slip > 0.9 else None) for slip in slips]
    stretch = Stretch(forms, verdicts, range(len(forms)), True)
    return to_read(stretch, slips, has_cue, frozenset({"on", "in"}), NeedSettings())


def test_without_a_cue_only_the_neighbours_of_a_doubt_are_read():
    text, slips = " ".join(f"w{i}" for i in range(40)), [0.6 * (i == 25) for i in range(40)]
    assert read(text, slips) == range(15, 36)
    assert read(text, slips, has_cue=True) == range(40)
    assert not read(text, [0.05] * 40)
    assert read(text, [0.05] * 40, has_cue=True)


def test_the_first_pass_is_believed_only_where_no_grammar_doubles_the_word():
    assert not read("we sat in, in silence", [0, 0, 1, 0, 0])
    assert read("we sat in, in silence", [0, 0, 0.92, 0, 0])
    assert read("we logged in in silence", [0, 0, 1, 0, 0])
    assert read("it went tap, tap slowly", [0, 0, 1, 0, 0])
