"""The second pass in streams and batches, and the edits that come of it."""

from random import Random

import pytest

import screen
from screen import Reviser, ScreenError, Stretch, Verdict, Word, register
from screen.core.text import parse
from screen.results.rereading import without
from screen.runtime import deferred

PHRASES = (
    *("we could meet", "on Monday,", "no,", "on Friday.", "uh,", "um", "the the", "Send the report.", "Scratch that."),
    *("I mean", "to Anna", "and then the train left the station early", "Wir sind um acht da.", "w-w-wait", "so,"),
    *("It rained all day, and nobody came to the old market by the river.", "five five", "is", "[noise]", "th-"),
    "Thanks for coming. " * 5,
)


def turn(seed, phrases):
    return " ".join(Random(seed).choices(PHRASES, k=phrases)).split()


@pytest.mark.parametrize("seed", range(6))
def test_a_long_stream_keeps_its_promises(nlp, seed):
    random, stream, copy, settled = Random(seed), nlp.stream(), [], []
    for word in (said := turn(seed, 45)):
        updates = [stream.add(word)]
        if random.random() < 0.04:
            count = random.randint(1, min(len(stream), 40))
            updates += [stream.revoke(count), stream.update(said[: len(stream) + count])]
        for update in updates:
            del copy[len(copy) - update.revoked :]
            for labelled in update.words:
                copy[labelled.index : labelled.index + 1] = [labelled]
            assert update.revoked or copy[: len(settled)] == settled
            settled = copy[: update.settled]
    analysis = stream.commit()
    assert len(settled) > len(said) - 130
    assert analysis.words[: len(settled)] == settled
    assert (analysis.words, analysis.text) == (nlp(said).words, nlp(said).text)


def test_a_gate_that_runs_in_blocks_delays_no_revision(monkeypatch):
    said, updates = turn(2, 45), []
    for block in (1, deferred.BLOCK):
        monkeypatch.setattr(deferred, "BLOCK", block)
        stream = screen.load("en-fast").stream()
        calls = [*map(stream.add, said), *(stream.revoke(count) for count in (1, 9, 17, 70)), stream.update(said)]
        updates.append([update.words for update in calls])
    assert updates[0] == updates[1]


def test_history_ends_in_the_revised_labels(nlp):
    analysis = nlp(turn(1, 30))
    last = {index: label for _, index, signal, label in analysis.history() if signal == "disfluency"}
    assert [last[word.index] for word in analysis.words] == [word.disfluency for word in analysis.words]


def test_a_batch_equals_its_turns(nlp):
    turns = [turn(seed, 6) for seed in range(12)]
    assert [analysis.text for analysis in nlp.pipe(turns)] == [nlp(words).text for words in turns]


def test_cleaning_twice_equals_cleaning_once(nlp):
    once = [analysis.text for analysis in nlp.pipe(" ".join(turn(seed, 5)) for seed in range(150))]
    assert [analysis.text for analysis in nlp.pipe(once)] == once


def test_a_sentence_is_taken_back_from_beyond_the_first_window():
    wrong = "Please tell the driver to leave all of the boxes by the side door behind the bakery before nine tomorrow."
    text = f"Hello Ines. {wrong} Scratch that. I will collect them myself."
    assert screen.clean(text) == "Hello Ines. I will collect them myself."


def test_edits(nlp):
    said = "we uh sold the the b-b-boat on Monday, uh, no, on Tuesday".split()
    edits = nlp([Word(text, i, i + 0.5) for i, text in enumerate(said)]).edits
    assert [(edit.text, edit.kind, edit.first, edit.last, edit.start, edit.end, edit.reason) for edit in edits] == [
        ("uh", "filler", 1, 1, 1, 1.5, "hesitation"),
        ("the", "repair", 3, 3, 3, 3.5, "said twice"),
        ("b-b-", "repair", 5, 5, 5, 5, "stutter"),
        ("on Monday, uh, no,", "repair", 6, 9, 6, 9.5, "corrected"),
    ]
    assert all(0.5 < edit.confidence <= 1 for edit in edits)


def test_what_is_kept_in_doubt_is_a_suggestion(write):
    wary = write("wary.yaml", "extends: en\nnodes: {second-reader: {settings: {sure: 0.99999999}}}")
    analysis = screen.load(wary)("Um, ask for tea, sorry, coffee.")
    assert analysis.text == "Ask for tea, sorry, coffee."
    assert [(edit.text, edit.kind, edit.start) for edit in analysis.suggestions] == [("tea, sorry,", "repair", None)]
    assert analysis.with_edits(analysis.suggestions).text == "Um, ask for coffee."
    assert analysis.with_edits([]).text == analysis.turn.words
    with pytest.raises(ScreenError, match="no edit of this turn"):
        analysis.with_edits([analysis.edits[0]._replace(last=9)])


def test_a_protected_word_keeps_its_repair_whole():
    text = "Meet on Monday, no, on Tuesday."
    assert screen.clean(text, protect=["monday"]) == text


def test_a_users_reviser_that_fails_leaves_the_stream_as_it_was(write):
    @register("bleep")
    class Bleep(Reviser):
        def revise(self, stretch, doubts):
            if any(form.norm == "boom" for form in stretch.forms):
                raise ScreenError("boom")
            return {i: Verdict("filler") for i, form in enumerate(stretch.forms) if form.norm == "darn"}

    nlp = screen.load(write("bleep.yaml", "extends: en-fast\nnodes: {bleep: {module: bleep}}"))
    stream = nlp.stream()
    stream.update("uh darn it")
    with pytest.raises(ScreenError):
        stream.update("uh darn it boom " + " ".join(f"w{i}" for i in range(60)))
    assert stream.commit().text == "it"


def test_a_stretch_may_end_in_a_word_that_is_gone():
    stretch = Stretch([parse("stay"), parse("go.")], [Verdict(None), Verdict("reparandum")], range(2), True)
    part, places = without(stretch, {1})
    assert ([form.core for form in part.forms], places) == (["stay"], [0])
