import pytest
from hypothesis import given
from hypothesis import strategies as st

import screen
from screen import ScreenError, Word

words = st.sampled_from("uh we we meet on on monday no tuesday, I mean the lab. yeah <sil> th- five".split())
edits = st.lists(
    st.tuples(st.just("add"), words)
    | st.tuples(st.just("revoke"), st.integers(0, 30))
    | st.tuples(st.sampled_from(["text", "list"]), st.tuples(st.integers(0, 6), st.lists(words, max_size=25))),
    max_size=10,
)


def apply(copy, update):
    del copy[len(copy) - update.revoked :]
    for word in update.words:
        copy[word.index : word.index + 1] = [word]


@given(edits)
def test_any_edits_end_in_the_batch_analysis(nlp, edits):
    stream, said, copy, settled = nlp.stream(after="when"), [], [], []
    for kind, argument in edits:
        if kind == "add":
            said.append(argument)
            update = stream.add(argument)
        elif kind == "revoke":
            update = stream.revoke(min(argument, len(said)))
            del said[len(said) - update.revoked :]
        else:
            said[max(0, len(said) - argument[0]) :] = argument[1]
            update = stream.update(" ".join(said) if kind == "text" else said)
        apply(copy, update)
        assert update.revoked or copy[: len(settled)] == settled
        settled = copy[: update.settled]
    fresh = []
    apply(fresh, nlp.stream().update(said))
    assert copy == fresh
    analysis = stream.commit()
    assert analysis.to_dict() == nlp(said, after="when").to_dict()
    assert analysis.words[: len(settled)] == settled


def test_a_repair_is_marked_once_its_correction_is_heard(nlp):
    stream, copy = nlp.stream(), []
    apply(copy, stream.update("we meet on monday no"))
    assert not any(word.removed for word in copy)
    apply(copy, stream.update("we meet on monday no on tuesday"))
    assert [word.text for word in copy if word.removed] == ["on", "monday", "no"]


def test_update_reports_only_the_difference(nlp):
    stream = nlp.stream()
    stream.update("we will all meet again in the big room on monday")
    update = stream.update("we will all meet again in the big room on tuesday at")
    assert (update.revoked, [word.text for word in update.words[-2:]]) == (1, ["tuesday", "at"])
    assert stream.update("we will all meet again in the big room on tuesday at").words == []


def test_text_comes_back_as_it_was_given(nlp):
    stream = nlp.stream()
    stream.update("One two three four five six")
    stream.update("One two three four five six - (seven)\n\nEight")
    assert stream.commit().text == "One two three four five six - (seven)\n\nEight"


def test_a_deep_revoke_replays(nlp):
    said = [
        Word(text, i * 0.7, i * 0.7 + 0.1 * (i % 7))
        for i, text in enumerate("so we we could go on friday".split() * 30)
    ]
    stream = nlp.stream()
    stream.update(said)
    assert len(stream._snapshots) < 20
    for count in (50, 31, 1, 100):
        stream.revoke(count)
        del said[-count:]
        assert stream.peek().words == nlp(said).words


@pytest.mark.parametrize(
    "call", [("revoke", 3), ("revoke", -1), ("revoke", "1"), ("add", ""), ("add", None), ("update", ["a", 2])]
)
def test_a_failed_call_changes_nothing(nlp, call):
    stream = nlp.stream()
    stream.update("we meet")
    with pytest.raises(ScreenError):
        getattr(stream, call[0])(call[1])
    assert stream.commit().words == nlp("we meet").words


def test_commit_makes_ready_for_the_next_turn(nlp):
    stream = nlp.stream(after="shall i cancel it")
    stream.add("yeah")
    assert stream.commit().utterances[0].act == "accept"
    assert (stream.after, stream.commit().words) == (None, [])


def test_an_update_outlives_a_revoke(nlp):
    stream = nlp.stream()
    word = stream.add("monday").words[0]
    stream.update("tuesday")
    assert (word.text, word.word_id) == ("monday", "monday")


def test_a_turn_that_was_peeked_at_is_not_revised_again_until_it_changes(monkeypatch):
    nlp = screen.load("en-fast")
    stream, reviser, calls = nlp.stream(), nlp.graph.nodes["plain-repeat"].module, []
    revise = reviser.revise
    monkeypatch.setattr(reviser, "revise", lambda *inputs: calls.append(1) or revise(*inputs))
    stream.update("we sold the the boat")
    assert stream.peek().text == "we sold the boat"
    calls.clear()
    stream.update("we sold the the boat")
    assert (stream.peek().text, calls) == ("we sold the boat", [])
    stream.update("we sold the old boat")
    assert stream.commit().text == "we sold the old boat"


def test_rivals_in_one_call_equal_rivals_one_by_one(nlp):
    rivals = [Word("we", 0, 0.2, 0.9), Word("meat", 0.2, 0.5, 0.4), Word("meet", 0.2, 0.5, 0.6)]
    together, apart = nlp.stream(), nlp.stream()
    for rival in rivals:
        apart.hypothesize(rival)
    assert [word.text for word in together.hypothesize(*rivals).words] == ["we", "meet"]
    assert [each.text for each in together.hypotheses] == [each.text for each in apart.hypotheses]
