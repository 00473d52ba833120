import numpy as np
import pytest

import screen
from screen import inspection

STORY = "woman cleans . she takes out".split()


@pytest.fixture(scope="module")
def take_out():
    return screen.load("take-out")


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("Man fights. He takes out", "assailant"),
        (STORY, "garbage"),
        ("man loves he takes out", "licence"),
        ("woman eats", "."),
    ],
)
def test_take_out(take_out, text, taken):
    assert take_out(text).words[-1].next_word == taken


def test_principal_components_worked_by_hand():
    points, shares = inspection.Points(
        list("abcd"), np.array([[0, 2], [0, -2], [1, 0], [-1, 0]])
    ).principal_components()
    assert (points.vectors.round(6).tolist(), shares.tolist()) == ([[2, 0], [-2, 0], [0, 1], [0, -1]], [0.8, 0.2])


def test_contributions_add_up_to_the_score(take_out):
    network = take_out.graph.nodes["next-word"].module
    unit = network.labels.index("garbage")
    total = inspection.contributions(take_out, "next-word", [STORY], "garbage").vectors[-1].sum()
    assert total + network.weights["output.bias"][0, unit] == pytest.approx(
        take_out(STORY).words[-1].next_word_scores[unit], abs=1e-3
    )


def test_nearest_words(nlp):
    assert all(word.endswith("day") for word, _ in inspection.word_vectors(nlp, "word-vectors").nearest("monday", 3))


@pytest.mark.parametrize("node", ["context", "alignment", "bas-syn-dis", "dia-act"])
@pytest.mark.parametrize("damage", ["units", "weights"])
def test_lesions_degrade_a_copy(nlp, node, damage):
    turns = ["uh can we meet on monday no on tuesday", "what is the fee", "yeah"]
    before = [analysis.to_dict() for analysis in nlp.pipe(turns)]
    results = inspection.lesions(nlp, node, turns, damage, shares=(0, 1), trials=1)
    assert results[0] == [1] and results[1][0] < 1
    assert [analysis.to_dict() for analysis in nlp.pipe(turns)] == before
    assert len(inspection.hidden_states(nlp, node, turns).names) == (3 if node == "dia-act" else 14)


@pytest.mark.parametrize("view", ["components", "tree", "contributions", "lesions"])
def test_the_command_draws(cli, write, tmp_path, view):
    said = write("said.txt", "we pay $5$ on friday\nthe cat sat")
    result = cli("inspect", "abs-syn-cat", view, said, "-p", "en-classic", "--label", "NG", "-o", tmp_path / "p.png")
    assert ("unchanged" if view == "lesions" else "friday") in result.stdout
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_refusals(cli):
    assert "has no network" in cli("inspect", "pause", "tree").stderr
    assert "needs speech" in cli("inspect", "context", "lesions").stderr
