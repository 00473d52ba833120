import json
import subprocess
import sys

import pytest

MEETING = "Ann: Um, shall we we meet on Friday?\r\n\r\nDr. Bo Li:  yeah\r\nno speaker uh here"


def test_clean_from_a_pipe():
    said = b"so uh we could we could meet on friday\n"
    done = subprocess.run([sys.executable, "-m", "screen", "clean"], input=said, capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"so we could meet on friday\n", b"")


def test_clean_keeps_speakers_and_line_ends(cli, write):
    result = cli("clean", write("m.txt", b"\xef\xbb\xbf" + MEETING.encode()))
    assert result.stdout_bytes == b"Ann: Shall we meet on Friday?\r\n\r\nDr. Bo Li:  yeah\r\nno speaker here"


def test_a_speaker_before_a_no_break_space(cli):
    assert json.loads(cli("clean", "--to", "jsonl", stdin="Ann\xa0Lee:\xa0hi").stdout)["speaker"] == "Ann\xa0Lee"


def test_clean_json_lines_passes_other_fields_through(cli):
    line = {"id": 7, "words": [{"text": "Uh", "start": 0, "end": 1}, {"text": "hi", "start": 1, "end": 2, "x": 1}]}
    cleaned = json.loads(cli("clean", stdin=json.dumps(line)).stdout)
    assert cleaned == {"id": 7, "words": [{"text": "Hi", "start": 1, "end": 2, "x": 1}], "text": "Hi"}


def test_clean_to_another_format(cli):
    assert json.loads(cli("clean", "--to", "jsonl", stdin="A: uh hi").stdout) == {"speaker": "A", "text": "hi"}


def test_clean_diff(cli):
    lines = cli("clean", "--diff", stdin="all is well\nuh meet on monday no on tuesday").stdout.splitlines()
    assert lines[0] == "turn 2: [-uh-] meet [-on monday no-] on tuesday"
    assert lines[1].split() == ["hesitation", "certain", "uh"]
    assert lines[2].split()[0] == "corrected" and lines[2].endswith(" on monday no")


def test_analyze_as_a_table(cli):
    table = cli("analyze", stdin="uh we meet on friday \x1b[2Jx").stdout
    assert "~uh~" in table and "agent: we | action: meet" in table and "\x1b" not in table


def test_saved_analyses_open_again(cli, write):
    saved = cli("analyze", "--to", "jsonl", stdin=MEETING).stdout
    assert json.loads(saved.splitlines()[1])["utterances"][0]["act"] == "accept"
    assert cli("analyze", "--to", "jsonl", write("saved.jsonl", saved)).stdout == saved
    assert json.loads(cli("analyze", "--to", "json", stdin=MEETING).stdout) == list(map(json.loads, saved.splitlines()))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"text": "a"}\n{"text": "b', "in.jsonl:2: this is not valid JSON"),
        (b'{"text": "a"}\n\n[1]\n', "in.jsonl:3: a turn is an object"),
        (b'{"words": [{"text": "a", "start": NaN}]}', "in.jsonl:1: The start of the word 'a' is nan"),
        (b'{"text": "a", "format": 9}', "format 9"),
        (b'{"text": "a"}\n{"text": "caf\x81"}', "in.jsonl:2: this is not utf-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_one_message_and_no_file(cli, write, tmp_path, content, message):
    kept = write("out.jsonl", "old")
    result = cli("clean", write("in.jsonl", content), "-o", kept)
    assert (result.exit_code, result.stderr.count("\n"), kept.read_text()) == (1, 1, "old")
    assert message in result.stderr
    assert len(list(tmp_path.iterdir())) == 2


def test_a_missing_file(cli):
    result = cli("analyze", "nowhere.txt")
    assert (result.exit_code, result.stderr.partition(": cannot read")[0]) == (1, "nowhere.txt")


def test_stream(cli):
    lines = ["we", "we we", "we we go", "", '{"add": "yes", "after": "ok?"}', '{"revoke": 5}', '{"ad": 1}']
    result = cli("stream", stdin="\n".join(lines))
    answers = list(map(json.loads, result.stdout.splitlines()))
    assert (answers[0]["revoked"], answers[0]["words"][0]["text"]) == (0, "we")
    assert answers[3]["analysis"]["text"] == "we go"
    assert "<stdin>:6: Cannot revoke 5" in answers[5]["error"] and "Did you mean 'add'" in answers[6]["error"]
    assert (answers[7]["analysis"]["text"], answers[7]["analysis"]["after"], result.exit_code) == ("yes", "ok?", 1)


def test_check(cli, write):
    assert "no faults" in cli("check", "en-classic").stdout
    result = cli("check", write("p.yaml", "extends: en\nnodes:\n  a: {module: paws}\n  b: {module: x}"))
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 2)


def test_graph_tells_neural_from_symbolic(cli):
    dot = cli("graph", "en").stdout.splitlines()
    assert "ellipse" in next(line for line in dot if 'label="bas-syn-dis"' in line)
    assert "box" in next(line for line in dot if "label=pause" in line)


def test_modules(cli):
    assert ["abs-syn-cat.dynamic", "step", "neural"] in [
        line.split()[:3] for line in cli("modules").stdout.splitlines()
    ]


def test_the_page_is_named_after_its_file(cli, write):
    assert "<title>a &amp; b.txt" in cli("analyze", write("a & b.txt", "we left"), "--to", "html").output
