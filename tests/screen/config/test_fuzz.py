"""Whatever a pipeline's YAML says, it works or it gets a message."""

import os
from random import Random

import pytest
import yaml

import screen
from screen.config.graph import Graph
from screen.config.spec import locate, read_spec
from screen.core.example import Example
from screen.registry import MODULES
from screen.scoring.report import figures
from screen.views.drawing import draw
from screen.views.figure import figure

TEXT = "So, uh, we we meet on Monday, no, Tuesday. Is that okay?"
VALUES = [
    0,
    1,
    2,
    3,
    17,
    64,
    -1,
    0.5,
    1e9,
    None,
    True,
    "x",
    "phrase",
    "linear",
    [],
    {},
    ["a", "b"],
    ["shape"],
    [1, 2, 3],
]
KEYS = ["format", "language", "imports", "weights", "remove", "protect", "nodes", "training", "extends"]


def mutation(random, graph, modules):
    """One change to a pipeline, of the kinds that its format allows."""
    name, node = random.choice([pair for pair in graph.nodes.items() if not pair[1].weights or random.random() < 0.3])
    signal, module = random.choice(list(graph.signals)), node.module
    alike = [
        other for other, kind in graph.signals.items() if node.reads and kind.kind == graph.signals[node.reads[0]].kind
    ]
    port, output = random.choice([*module.reads] or ["x"]), random.choice([*module.writes] or ["x"])
    other = random.choice([other for other in graph.nodes.values() if other.writes])
    setting = random.choice([*module.Settings.model_fields] or ["x"])
    nodes = [
        {name: None},
        {name: {"reads": {port: signal}}},
        {name: {"reads": {port: random.choice(alike or [signal])}}},
        {name: {"writes": {output: random.choice([signal, "mine", "text", "words", "span"])}}},
        {
            name: {"writes": {output: other.writes[0]}},
            other.name: {"writes": {next(iter(other.module.writes)): "mine"}},
        },
        {name: {"module": random.choice(modules)}},
        {name: {"settings": {setting: random.choice(VALUES)}}},
        {name: {"variants": {random.choice([*modules, "x"]): {}}}},
        {
            "new": {
                "module": module.name,
                "writes": {key: f"my_{key}" for key in module.writes},
                "reads": {port: signal},
            }
        },
        {key: None for key, later in graph.nodes.items() if later is node or node in graph.needed(later.reads)},
    ]
    return random.choice([{random.choice(KEYS): random.choice(VALUES)}, *({"nodes": change} for change in nodes)])


def use(path):
    nlp = screen.load(path)
    analysis, stream = nlp(TEXT, after="When?"), nlp.stream()
    example = Example(TEXT.split(), {"disfluency": [None] * 12, "abstract_sem": ["misc"] * 12, "slot": ["_"] * 12})
    for call in (
        analysis.to_dict,
        lambda: (figure(analysis), draw(nlp.graph), analysis._repr_html_()),
        lambda: [
            analysis.words[1][name] for name, kind in nlp.graph.signals.items() if kind.kind not in ("summary", "word")
        ],
        lambda: (stream.update(TEXT), stream.floor(), stream.commit().text),
        lambda: nlp(screen.Turn([], lattice=screen.Lattice.of_list([(["we", "meet"], 0), (["we", "meat"], -1)]))).text,
        lambda: figures(nlp, [example]),
    ):
        try:
            call()
        except screen.ScreenError as error:
            assert str(error)


@pytest.mark.parametrize("base", ["en-fast", "en-classic"])
def test_no_yaml_ends_in_a_raw_error(base, write):
    graph = Graph(read_spec(locate(base)))
    modules = [name for name, kind in MODULES.items() if kind.__module__.startswith("screen_modules")]
    raw = {}
    for seed in range(int(os.environ.get("FUZZ_CASES", 25))):
        text = yaml.safe_dump(
            {"extends": base} | mutation(Random(f"{base}{seed}"), graph, modules), width=1000, default_flow_style=True
        )
        try:
            use(write("fuzzed.yaml", text))
        except screen.ScreenError as error:
            assert "fuzzed.yaml" in str(error) or ".yaml:" in str(error), text
        except Exception as error:
            raw[text.strip()] = repr(error)
    assert not raw, "\n".join(f"{text}: {error}" for text, error in raw.items())


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ("correction: {writes: {disfluency: verdict}}", "nothing would be cleaned"),
        ("correction: null, pause: {writes: {pause: disfluency}}", "'disfluency' must be a label that is None"),
        ("dia-act: null, word-shape: {writes: {word_key: act}}", "'act' must be an utterance's label"),
        ("repeat: {reads: {word_error_scores: shape}}", "p.yaml:2: node 'repeat' failed"),
        ("dia-act: null, clauses: {writes: {clauses: act}}", "'act' must be an utterance's label"),
        ("dia-act: {writes: {act: text}}", "which the engine writes too"),
    ],
)
def test_check_verifies_the_signals_that_the_framework_relies_on(cli, write, nodes, message):
    assert message in cli("check", write("p.yaml", f"extends: en\nnodes: {{{nodes}}}")).stderr
