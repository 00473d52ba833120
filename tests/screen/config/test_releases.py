"""What users stored opens in later releases, whatever has been retrained."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml

import screen
from screen.config import weights
from screen.config.graph import Graph
from screen.config.releases import FORMAT_1
from screen.config.spec import BUILT_IN, read_spec
from screen.results.table import Table
from screen.training.data import read_labelled

TURNS = ["so uh can we we meet on monday no on tuesday", "ja wir wir treffen uns am montag äh dienstag"]
ENCODERS = ["context", "repair-context", "alignment"]


def load(path, release=BUILT_IN):
    return screen.Pipeline(Graph(read_spec(path, release)).check())


def outputs(nlp, name):
    table, node = Table(nlp, list(map(screen.Turn, TURNS))), nlp.graph.nodes[name]
    return table.column(node.writes[-1])


def earlier(pipeline):
    """The built-in pipeline as format 1 had it, with the current weights where none are kept."""
    spec = read_spec(FORMAT_1 / f"{pipeline}.yaml", FORMAT_1)
    spec.folders += read_spec(BUILT_IN / f"{pipeline}.yaml").folders
    return Graph(spec)


def retrain(graph, names):
    """Give nodes random weights, and record the new runs in those that read them."""
    random, trained = np.random.default_rng(0), {}
    written = {signal for name in names for signal in graph.nodes[name].writes}
    for name, node in graph.nodes.items():
        if name in names:
            trained[name] = {key: random.normal(0, 0.1, shape) for key, shape in node.module.shapes.items()}
        elif node.weights and node.weights.parent == graph.spec.folders[0] and written.intersection(node.reads):
            trained[name] = weights.load(node.weights)[0]
    graph.save(trained)


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """A release in which every encoder is retrained, and one has another size and other inputs."""
    folder = tmp_path_factory.mktemp("later")
    for path in BUILT_IN.glob("*.yaml"):
        file = yaml.safe_load(path.read_text())
        if settings := ((file.get("nodes") or {}).get("repair-context") or {}).get("settings"):
            settings["hidden"] += 8
            settings["inputs"].remove("shape")
        (folder / path.name).write_text(yaml.safe_dump(file, sort_keys=False))
        if path.with_suffix("").is_dir():
            shutil.copytree(path.with_suffix(""), folder / path.stem)
    for path in sorted(folder.glob("*.yaml")):
        graph = Graph(read_spec(path, folder))
        if (graph.spec.folders[0] / "context.npz").exists():
            retrain(graph, [*ENCODERS, "word-error", "phrase-error", "edit-term"])
    return folder


@pytest.fixture(params=["now", "later"])
def release(request):
    return BUILT_IN if request.param == "now" else request.getfixturevalue("later")


def test_a_stored_pipeline_gives_its_labels(data, release):
    stored = list(map(json.loads, (data / "format-1/mine-analysis.jsonl").read_text().splitlines()))
    nlp = load(data / "format-1/mine.yaml", release)
    for turn in stored:
        words = nlp([word["text"] for word in turn["words"]]).words
        assert [word.basic_syn for word in words] == [word["basic_syn"] for word in turn["words"]]
    assert release == BUILT_IN or {"context@format-1", "alignment@format-1"} <= nlp.graph.nodes.keys()
    assert nlp.stream().update(TURNS[0]) and nlp(TURNS[0]).utterances[0].act


def test_stored_settings_and_analyses_open(data, release):
    assert load(data / "format-1/tuned.yaml", release)("um yes").text == "um yes"
    examples = read_labelled(data / "format-1/analysis.jsonl", "en")
    assert len(examples) == 6 and examples[0].labels["disfluency"][1] == "filler"


@pytest.mark.parametrize("pipeline", ["en", "de", "en-classic"])
def test_readers_of_every_released_encoder_load(pipeline, release, write, tmp_path):
    then = earlier(pipeline)
    readers = [name for name, node in then.nodes.items() if node.weights and FORMAT_1 in node.weights.parents]
    readers = [name for name in readers if name not in ENCODERS]
    assert "word-error" in readers and not [
        then.nodes[name].untrained for name in readers if then.nodes[name].untrained
    ]
    (tmp_path / "mine").mkdir()
    for name in readers:
        shutil.copy(then.nodes[name].weights, tmp_path / "mine")
    nlp = load(write("mine.yaml", f"extends: {pipeline}"), release)
    for name in readers:
        assert np.allclose(outputs(nlp, name), outputs(screen.Pipeline(then), name), atol=1e-4), name


def test_a_users_own_predictor_of_words_stays_in_use(write, tmp_path):
    then = earlier("en")
    (tmp_path / "mine").mkdir()
    shutil.copy(then.nodes["next-word"].weights, tmp_path / "mine")
    nlp = load(write("mine.yaml", "extends: en"))
    assert nlp.graph.nodes["next-word"].weights.parent == tmp_path / "mine"
    assert np.allclose(outputs(nlp, "next-word"), outputs(screen.Pipeline(then), "next-word"))


@pytest.mark.parametrize("name", ["pipeline.yaml", "pipeline-496.yaml"])
def test_a_folder_with_encoders_of_its_own_loads(name, release):
    nlp = load(Path(__file__).parents[3] / "benchmarks/switchboard" / name, release)
    assert [word.phrase_error for word in nlp("and i think i think it is fine").words][1:4] == [True, True, False]


def test_new_weights_take_along_what_they_need(later, write, tmp_path):
    """They are trained on one release, and loaded on another that has never had its encoders."""
    path = write("mine.yaml", "extends: en")
    retrain(Graph(read_spec(path, later)), ["bas-syn-dis", "word-error"])
    expected = outputs(load(path, later), "bas-syn-dis")
    nlp = load(path)
    assert np.allclose(outputs(nlp, "bas-syn-dis"), expected) and nlp("uh yes").text == "yes"

    retrain(nlp.graph, ["bas-syn-dis"])  # training on from there needs no second copy
    assert len(list(tmp_path.glob("mine/trained-on/*"))) == 1 and load(path)

    shutil.rmtree(tmp_path / "mine/trained-on")
    with pytest.raises(screen.ScreenError, match="do not fit node 'bas-syn-dis'"):
        load(path)


def test_a_users_own_change_still_asks_for_training(data, release, write, tmp_path):
    shutil.copytree(data / "format-1/mine", tmp_path / "mine")
    with pytest.raises(screen.ScreenError, match="do not fit node 'bas-syn-dis'"):
        load(write("mine.yaml", "extends: en\nnodes:\n  bas-syn-dis: {settings: {window: 2}}"), release)
    with pytest.raises(screen.ScreenError, match="do not fit node 'repair-context'"):
        load(write("other.yaml", "extends: en\nnodes:\n  lex-word-eq: {settings: {reach: 32}}"), release)


OPTIONAL = """
extends: en
nodes:
  one: {module: bas-syn-eq, optional: true, reads: {basic_syn: alignment}, writes: {bas_syn_eq: one}}
  two: {module: bas-syn-eq, optional: true, reads: {basic_syn: one}, writes: {bas_syn_eq: two}}
"""


@pytest.mark.parametrize(
    ("child", "kept"),
    [
        ("", {"one", "two"}),
        ("nodes: {one: null}", set()),
        ("nodes: {alignment: {writes: {alignment: other}}}", set()),
        ("nodes: {mine: {module: pause, writes: {pause: two}}}", {"one"}),
        ("language: fr", set()),
        ("language: fr\nnodes: {one: {settings: {reach: 2}}, two: null}", set()),
        ("language: fr\nnodes: {one: {module: bas-syn-eq}}", {"one"}),
    ],
)
def test_optional_nodes_are_left_out_where_they_cannot_work(write, child, kept):
    write("parent.yaml", OPTIONAL)
    graph = Graph(read_spec(write("child.yaml", f"extends: parent.yaml\n{child}")))
    assert graph.nodes.keys() & {"one", "two"} == kept
    assert not [fault for fault in graph.faults if "'one'" in fault or "'two'" in fault]
