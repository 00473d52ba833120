import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from screen import Turn
from screen.core.text import parse, split
from screen.results.table import Table


def without(nlp, text, indices, label="filler"):
    table = Table(nlp, [Turn(text)])
    labels = table.signals["disfluency"].labels
    table.columns["disfluency"] = np.array([[labels.index(label) * (i in indices)] for i in range(len(table.ids))])
    table.verdicts = {}
    return "".join(table.cleaned)


@pytest.mark.parametrize(
    ("text", "indices", "mended"),
    [
        ("Um, the list is short.", {0}, "The list is short."),
        ("Um, iPads are dear.", {0}, "iPads are dear."),
        ("It is short. Uh. Bring it.", {3}, "It is short. Bring it."),
        ("I think so, uh.", {3}, "I think so."),
        ("Is it far, um? We could walk.", {3}, "Is it far? We could walk."),
        ("Move the, uh, review.", {2}, "Move the review."),
        ("Bring apples, uh, pears and plums.", {2}, "Bring apples, pears and plums."),
        ('She said "Uh, hello" twice.', {2}, 'She said "Hello" twice.'),
        ("Take it (the red one uh) home.", {5}, "Take it (the red one) home."),
        ("Take it (uh) home.", {2}, "Take it home."),
        ("Dear Noor, um\n\nThe keys", {2}, "Dear Noor,\n\nThe keys"),
        ("  - uh buy milk", {0}, "  - buy milk"),
        ("salt uh & pepper", {1}, "salt & pepper"),
        ("it is uh -5 today", {2}, "it is -5 today"),
        ("we—uh—left", {1}, "we left"),
        ("Uh, um.", {0, 1}, ""),
        ("wait uh\n", {1}, "wait\n"),
    ],
)
def test_mending(nlp, text, indices, mended):
    assert without(nlp, text, indices) == mended


def test_a_repair_takes_its_symbols_and_stops_with_it(nlp):
    assert without(nlp, "It costs $5, sorry. €6.", {2, 3}, "reparandum") == "It costs €6."


@given(st.text(alphabet='abU1  \n.,?-—"()', max_size=40), st.sets(st.integers(0, 8)))
def test_cleaning_only_deletes(nlp, text, indices):
    kept = [parse(piece).norm for i, piece in enumerate(split(text)) if i not in indices]
    assert [parse(piece).norm for piece in split(without(nlp, text, indices))] == kept


@given(st.text(max_size=60))
def test_with_nothing_removed_the_output_is_the_input(nlp, text):
    analysis = nlp(text)
    assert analysis.text == text or any(word.removed for word in analysis.words)
