from hypothesis import given
from hypothesis import strategies as st

from screen import Turn
from screen.results.edits import Edit
from screen.views import diff
from screen.views.running_text import Mark, marks_of, stretches

WORDS = ["uh", "Um,", "the", "the", "we", "w-w-we", "boat.", "&", '"sold', "(red)", "no", "\n", "😀", "<sil>"]


@given(st.lists(st.sampled_from(WORDS), max_size=12), st.booleans())
def test_stretches_lose_nothing_and_marks_hold_their_words(nlp, words, as_text):
    words = [word for word in words if as_text or word.strip()]
    analysis = nlp(" ".join(words) if as_text else words)
    marks = marks_of(analysis)
    found = list(stretches(analysis, marks))
    assert "".join(stretch.text for stretch in found) == (" ".join(words) if analysis.words else "")
    for mark in marks:
        text, said = "".join(stretch.text for stretch in found if mark in stretch.marks), mark.edit.text.split()
        assert text.startswith(said[0]) and text.endswith(said[-1])


def test_a_diff_shows_each_edit_with_its_reason(nlp):
    shown = "".join(diff.diffs(nlp.pipe(["all is well", Turn("Uh, w-w-we sold salt & pepper\x1b", speaker="1")])))
    assert shown.splitlines() == [
        "turn 2 (Speaker 1): [-Uh,-] [-w-w--]we sold salt & pepper\ufffd",
        "    hesitation      certain    Uh,",
        "    stutter         certain    w-w-",
    ]


def test_a_suggestion_can_hold_an_edit(nlp, monkeypatch):
    doubt = Mark(Edit("red uh boat", "repair", 0.4, 1, 3, None, None, "false start"), False)
    monkeypatch.setattr(diff, "marks_of", lambda analysis: [doubt, *marks_of(analysis)])
    lines = "".join(diff.diffs([nlp("a red uh boat sank")])).splitlines()
    assert lines[:2] == ["turn 1: a [?red [-uh-] boat?] sank", "    false start     kept, 40%  red uh boat"]
