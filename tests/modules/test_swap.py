import shutil

import pytest

import screen
from screen.config.releases import FORMAT_1
from screen.testing import feed, place


@pytest.mark.parametrize("pipeline", ["en", "de"])
@pytest.mark.parametrize(("variant", "signal"), [("static", "syn_candidates"), ("dynamic", "word_id")])
def test_each_of_the_papers_variants_reads_only_its_lexicon(pipeline, variant, signal):
    _, node = place(f"abs-syn-cat.{variant}", pipeline)
    assert node.reads == [signal] and not node.untrained


def test_the_default_reads_the_encoder():
    assert feed("abs-syn-cat.context", "we meet in the morning") == ["NG", "VG", "PG", "PG", "PG"]


def test_stored_weights_keep_the_module_that_was_the_default(write, tmp_path):
    (tmp_path / "mine").mkdir()
    stored = shutil.copy(FORMAT_1 / "en/abs-syn-cat.abs-syn-cat.static.npz", tmp_path / "mine")
    node = screen.load(write("mine.yaml", "extends: en")).graph.nodes["abs-syn-cat"]
    assert str(node.weights) == stored and "context" in node.module.reads

    chosen = write("mine.yaml", "extends: en\nnodes: {abs-syn-cat: {module: abs-syn-cat.context}}")
    assert screen.load(chosen).graph.nodes["abs-syn-cat"].module.name == "abs-syn-cat.context"
