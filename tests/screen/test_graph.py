import pytest

import screen
from screen import ScreenError
from screen.config.spec import BUILT_IN

RULES = """
from typing import Literal
from screen import Word, rule

@rule("weekday", writes="is_weekday")
def weekday(word: Word) -> bool:
    return word.norm.endswith("day")

@rule("tone", writes="tone")
def tone(word: Word, is_weekday: bool, basic_syn: str) -> Literal["plain", "day"]:
    if word.norm == "crash":
        raise KeyError(word.norm)
    return "day" if is_weekday and basic_syn == "N" else "plain"
"""


def faults(path):
    with pytest.raises(ScreenError) as caught:
        screen.load(path)
    return str(caught.value).replace(f"{path.parent}/", "").splitlines()


@pytest.fixture
def own(write):
    write("mine.py", RULES)
    return screen.load(
        write("p.yaml", "extends: en\nimports: [mine.py]\nnodes:\n  tone: {module: tone}\n  day: {module: weekday}")
    )


def test_rules_from_a_users_file_are_ordered_by_their_signals(own):
    assert list(own.graph.nodes)[-2:] == ["day", "tone"]
    assert [(word.is_weekday, word.tone) for word in own("on Monday").words] == [(False, "plain"), (True, "day")]
    assert own.stream().update("on friday").words[1].tone == "day"


def test_a_failing_rule_leaves_the_stream_as_it_was(own):
    stream = own.stream()
    stream.update("on monday")
    with pytest.raises(ScreenError, match="rule 'tone' failed on 'crash'"):
        stream.update("on a crash")
    assert stream.commit().text == "on monday"


@pytest.mark.parametrize("base", ["en", "en-classic"])
def test_the_one_line_swap(write, base):
    nlp = screen.load(write("p.yaml", f"extends: {base}\nnodes:\n  abs-syn-cat: {{module: abs-syn-cat.dynamic}}"))
    assert "basic_syn" not in nlp.graph.nodes["abs-syn-cat"].reads
    assert [word.abstract_syn for word in nlp("we meet in the morning").words] == ["NG", "VG", "PG", "PG", "PG"]
    assert nlp("so uh we we meet").text == "so we meet"


def test_all_faults_are_reported_together(write):
    found = faults(
        write(
            "p.yaml",
            """
            extends: en
            langauge: en
            nodes:
              abs-syn-cat:
                module: abs-syn-cat.dinamic
              pause:
                settings: {second: 1}
              again: {module: interjection}
              bas-syn-eq: {reads: {basic_syn: basic_sin}}
              interjection: {reads: {word_kind: shape}}
              bas-sem-dis: {setings: {}}
            """,
        )
    )
    for start, part in [
        ("p.yaml:2:", "Did you mean 'language'?"),
        ("p.yaml:5:", "Did you mean 'abs-syn-cat.dynamic'?"),
        ("p.yaml:7:", "Did you mean 'seconds'?"),
        ("p.yaml:8:", "writes 'interjection', which node 'interjection' writes too"),
        ("p.yaml:9:", "'basic_sin', which no node writes. Did you mean 'basic_syn'?"),
        ("p.yaml:10:", "as a label, but its type is vector"),
        ("p.yaml:11:", "Did you mean 'settings'?"),
    ]:
        assert any(fault.startswith(start) and part in fault for fault in found), (part, found)
    assert len(found) == 7


def test_a_cycle(write):
    (fault,) = faults(write("p.yaml", "extends: en\nnodes:\n  interjection: {reads: {word_kind: disfluency}}"))
    assert fault.startswith("p.yaml:3: the nodes form a cycle") and "correction" in fault


def test_a_file_that_extends_itself(write):
    write("b.yaml", "extends: a.yaml")
    assert (
        "b.yaml:1: the file extends itself: a.yaml -> b.yaml -> a.yaml" in faults(write("a.yaml", "extends: b.yaml"))[0]
    )


@pytest.mark.parametrize("settings", ["{window: 5}", "{labels: [a, b, c]}", "{inputs: [shape]}"])
def test_weights_that_do_not_fit(write, settings):
    fault = faults(write("p.yaml", f"extends: en\nnodes:\n  phrase-start: {{settings: {settings}}}"))[-1]
    assert fault.startswith("p.yaml:3: the weights") and "do not fit" in fault


def test_damaged_weights(write, tmp_path):
    (tmp_path / "p").mkdir()
    write("p/phrase-start.npz", (BUILT_IN / "en/phrase-start.npz").read_bytes()[:500])
    assert "damaged" in faults(write("p.yaml", "extends: en"))[0]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("", "a pipeline is a mapping"),
        ("nodes: [a\nb: c", "p.yaml:2: this is not valid YAML"),
        ("nodes: " + "[" * 50 + "]" * 50, "nests deeper"),
        ("a: &a [*a]", "aliases expand"),
        ("extends: en\nextends: en", "p.yaml:2: the key 'extends' stands twice"),
        ("extends: en\nimports: [gone.py]", "p.yaml:2: importing 'gone.py' failed"),
        ("extends: en\nformat: 2", "p.yaml:2: format is 2"),
        ("extends: en\nnodes:\n  pase: {settings: {}}", "Did you mean 'pause'?"),
        ("extends: !!python/object/apply:print [x]", "not valid YAML"),
    ],
)
def test_bad_files(write, text, part):
    assert part in faults(write("p.yaml", text))[0]


def test_a_file_saved_on_windows(write):
    assert (
        screen.load(write("p.yaml", b"\xef\xbb\xbfextends: en\r\nremove: [filler]\r\n"))("uh we we go").text
        == "we we go"
    )


def test_nodes_that_no_wanted_signal_needs_are_left_out(nlp):
    assert [node.name for node in nlp.plan(["interjection"]).nodes] == ["word-kind", "interjection"]


def test_a_pipeline_of_rules_alone(write):
    write("mine.py", RULES)
    analysis = screen.load(write("p.yaml", "imports: [mine.py]\nnodes:\n  day: {module: weekday}"))("uh Monday")
    assert (analysis.text, analysis.words[1].is_weekday, analysis.utterances[0].act) == ("uh Monday", True, None)
