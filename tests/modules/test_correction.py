import pytest

from screen import Word
from screen.testing import feed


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
