import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from screen import Lattice, ScreenError, Turn

TURNS = [f"uh speaker{i} said we we meet on day{i % 50} no on friday" for i in range(400)]


def test_workers_give_the_same_results_in_order(nlp):
    turns = [*TURNS, "", Turn([], lattice=Lattice.of_list([(["yes"], 0), (["yet"], -1)]), origin="mine")]
    analyses = list(nlp.pipe(turns, workers=2))
    assert [a.to_dict() for a in analyses] == [a.to_dict() for a in nlp.pipe(turns)]
    assert analyses[-1].turn.origin == "mine"


def test_workers_lose_no_turn_before_a_bad_one(nlp):
    seen = []
    with pytest.raises(ScreenError):
        seen.extend(nlp.pipe([*TURNS, 7], workers=2))
    assert len(seen) == len(TURNS)


def test_the_workers_option(cli):
    assert cli("clean", "--workers", 2, stdin="\n".join(TURNS)).stdout == cli("clean", stdin="\n".join(TURNS)).stdout


def test_a_pipeline_can_be_sent_to_another_process(nlp):
    assert pickle.loads(pickle.dumps(nlp))(TURNS[0]).words == nlp(TURNS[0]).words


def test_threads_share_a_pipeline_and_no_state(nlp, monkeypatch):
    monkeypatch.setattr("screen.runtime.engine.CAPACITY", 30)  # so that the word types are replaced under their feet

    def streamed(text):
        stream = nlp.stream()
        for word in text.split():
            stream.add(word)
        return stream.commit().words

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(streamed, TURNS[:120])) == [analysis.words for analysis in nlp.pipe(TURNS[:120])]
