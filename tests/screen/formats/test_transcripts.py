"""Transcripts as people have them."""

import io
import json
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import screen
from screen.formats.choice import format_of
from screen.formats.source import Source
from screen.registry import FORMATS


def srt(*cues):
    return "".join(f"{i}\n00:00:0{i},000 --> 00:00:0{i + 1},000\n{cue}\n\n" for i, cue in enumerate(cues, 1))


def heard(path):
    turns = (turn for turn in screen.read(path) if turn.words)
    return [(t.speaker, t.words if isinstance(t.words, str) else " ".join(w.text for w in t.words)) for t in turns]


@pytest.mark.parametrize(
    ("said", "cleaned"),
    [
        (
            "Ann Lee  0:03\nSo um we sold the\nthe boat.\n\nBo Li  0:12\nUh, when?\n",
            "Ann Lee  0:03\nSo we sold\nthe boat.\n\nBo Li  0:12\nWhen?\n",
        ),
        ("[00:00:03] um so we moved.\n[00:00:07] Uh, in May.\n", "[00:00:03] so we moved.\n[00:00:07] In May.\n"),
        ("Ann: We sold the [00:01:02] the uh boat.", "Ann: We sold [00:01:02] the boat."),
        ("Late in the summer we finally sold the\nthe boat.\n", "Late in the summer we finally sold\nthe boat.\n"),
        ("Ann (0:03):\nUm,\nwe left.\n", "Ann (0:03):\nWe left.\n"),
        ("late in the summer we finally sold the\nthe boat\n", None),
        ("10:30 is fine.\nWell, text, then.\nYes, speaker, go on.\n", None),
        (
            'start,end,speaker,text\n0.0,2.1,Ann,"Um, we sold it."\n2.1,3,Ben,uh really\n',
            'start,end,speaker,text\n0.0,2.1,Ann,"We sold it."\n2.1,3,Ben,really\n',
        ),
        ('A talk\n\nWho;Text\nAnn;"uh one\ntwo ""x"""\nBen;uh\n', 'A talk\n\nWho;Text\nAnn;"one\ntwo ""x"""\nBen;\n'),
        ('0.5\t1.5\tuh hello there\n2\t3\t"Go," he uh said\n', '0.5\t1.5\thello there\n2\t3\t"Go," he said\n'),
        ("id,text\n1,uh =cmd now\n2,we sold the\n3,the boat\n", "id,text\n1,'=cmd now\n2,we sold the\n3,the boat\n"),
        (
            srt("Ann: Did you?", "Ben: Um,", "I did."),
            srt("Ann: Did you?", "Ben: I did.").replace("02,000 --> 00:00:03", "03,000 --> 00:00:04"),
        ),
        (srt("- Um.\n- I did."), srt("- I did.")),
        (srt("<i>- Um,</i>\nI did."), srt("- I did.")),
        (srt("Ben: Um.\nAnn: I did.", "So it is."), srt("Ann: I did.", "So it is.")),
        (srt("we <i>uh go</i> <b>on uh</b> now"), srt("we <i>go</i> <b>on</b> now")),
        (srt("Maria de Souza: I think the", "Jan van Dijk: the boat."), None),
        ("1\n00:10:01,000 --> 00:10:02,000\nwe could\n\n2\n00:00:03,000 --> 00:00:04,000\nwe could go\n", None),
        ("c A 0.0 0.1 the 1 lex a\nc A 0.1 0.1 the 1 lex b\nc A 0.2 0.1 boat 1 lex b\n", None),
        (
            '{"segments": [{"text": " Uh, ask Siobhan.", '
            '"words": [{"word": " Uh,"}, {"word": " ask"}, {"word": " Shavon."}]}]}',
            '{"segments": [{"text": " Ask Siobhan.", "words": [{"word": " Ask"}, {"word": " Shavon."}]}]}',
        ),
        ('{"text": "sold the the boat", "segments": [{"text": "sold the boat"}]}', None),
        (
            '{"text":"sold the boat","segments":[{"text":"sold the the boat"}]}',
            '{"text":"sold the boat","segments":[{"text":"sold the boat"}]}',
        ),
        ('{"text": "Um, we left.", "words": ["um", "we", "left"]}', '{"text": "We left.", "words": ["we", "left"]}'),
    ],
)
def test_cleaning_in_place(cli, said, cleaned):
    assert cli("clean", stdin=said).stdout == (cleaned or said)


@pytest.mark.parametrize(
    "name", ["Maria de Souza", "Lee, Ann", "Ann Lee (HR)", "Ann's iPhone", "SPEAKER_00", "Dr. Bo Li", "Jose\u0301 Li"]
)
@pytest.mark.parametrize(
    "form",
    [
        "{}: hi",
        "{}  0:03\nhi",
        "[00:00:03] {}: hi",
        "{} (00:03): hi",
        "{} [00:03]\n\nhi",
        "{}:\nhi",
        "[{}]: hi",
        "**{}:** hi",
        srt("{}: hi"),
    ],
)
def test_names(write, name, form):
    assert heard(write("a.txt", form.format(name).encode())) == [(name, "hi")]


def test_a_sentence_before_a_colon_is_no_name(write):
    assert heard(write("a.txt", "We need this: a boat")) == [(None, "We need this: a boat")]


def test_highlighted_cues_are_read_once(cli):
    words = "We uh left early.".split()
    cues = [" ".join(f"<u>{word}</u>" if word == marked else word for word in words) for marked in words]
    found = re.findall(r"000\n(.*)", cli("clean", stdin=srt(*cues)).stdout)
    assert found == ["<u>We</u> left early.", "We <u>left</u> early.", "We left <u>early.</u>"]


def test_a_change_of_speaker_within_a_line_of_json(nlp, write):
    words = [{"text": text, "speaker": who} for who, text in zip("AABBB", "I did I did not".split(), strict=True)]
    analyses = nlp.pipe(screen.read(write("a.jsonl", json.dumps({"words": words}))))
    assert [(a.turn.speaker, a.text, a.turn.after) for a in analyses] == [
        ("A", "I did", None),
        ("B", "I did not", "I did"),
    ]


@pytest.mark.parametrize(
    "document",
    [
        {"text": "Hi", "words": [{"text": "Hi", "start": 1500, "end": 2000, "confidence": 0.9}]},
        {
            "results": [
                {
                    "alternatives": [
                        {
                            "transcript": "Hi",
                            "words": [{"word": "Hi", "startTime": {"seconds": "1", "nanos": 5e8}, "endTime": "2s"}],
                        }
                    ]
                }
            ]
        },
        {
            "RecognitionStatus": "Success",
            "NBest": [{"Display": "Hi", "Words": [{"Word": "hi", "Offset": 15_000_000, "Duration": 5_000_000}]}],
        },
        {
            "transcription": [
                {"text": " H", "offsets": {"from": 1500, "to": 1600}},
                {"text": "i", "offsets": {"from": 1600, "to": 2000}},
            ]
        },
        {"text": " Hi", "chunks": [{"text": " H", "timestamp": [1.5, 1.6]}, {"text": "i", "timestamp": [1.6, 2]}]},
    ],
)
def test_times_are_seconds_and_pieces_are_joined(write, document):
    (turn,) = screen.read(write("a.json", json.dumps(document)))
    assert [(word.text, word.start, word.end) for word in turn.words] == [("Hi", 1.5, 2.0)]


def test_a_log_that_was_cut_off_keeps_its_last_words(write):
    def message(text, final):
        return json.dumps({"is_final": final, "channel": {"alternatives": [{"transcript": text}]}})

    log = "\n".join([message("we", False), message("we go", True), message("on", False)])
    assert heard(write("a.log", log)) == [(None, "we go on")]


def test_symbols_survive_a_saved_analysis(cli):
    saved = cli("analyze", "--to", "jsonl", stdin="uh Tom & Jerry paid $ 5").stdout
    assert cli("analyze", "--to", "jsonl", stdin=saved).stdout == saved
    assert cli("clean", "--to", "text", stdin=saved).stdout == "Tom & Jerry paid $ 5\n"
    cleaned = cli("clean", stdin=saved).stdout
    assert cli("clean", "--to", "text", stdin=cleaned).stdout == "Tom & Jerry paid $ 5\n"


def test_an_ambiguous_table_needs_its_column(cli, write):
    path = write("a.csv", "id,asked,told\n1,uh why not,uh just so\n")
    assert "--column: 'asked', 'told'" in cli("clean", path).stderr
    assert cli("clean", path, "--column", "Told").stdout == "id,asked,told\n1,uh why not,just so\n"
    for columns in (["told"], "told", ["3"]):
        (turn,) = screen.read(path, columns=columns)
        assert screen.clean(turn) == "just so"


def test_a_table_is_written_from_cues(cli):
    assert cli("clean", "--to", "csv", stdin=srt("Ann: =1 uh, two")).stdout.splitlines()[1].startswith("1.0,2.0,Ann,")
    assert "'=1" in cli("clean", "--to", "csv", stdin=srt("Ann: =1 two")).stdout


def test_an_encoding_that_shows_late_is_kept(cli, write, monkeypatch):
    monkeypatch.setattr("screen.formats.source._BLOCK", 16)
    text = "so it was\n" * 5 + "uh the café\n"
    for encoding in ("cp1252", "utf-16"):
        cli("clean", "--in-place", path := write("a.txt", text.encode(encoding)))
        assert path.read_bytes() == text.replace("uh ", "").encode(encoding)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.7\n", "a PDF file"),
        (b"PK\x03\x04\x14\0xl/", "a spreadsheet"),
        (b"{\\rtf1 uh}", "RTF"),
        (b"[Script Info]\nTitle: a", "ASS"),
        (b'<?xml version="1.0"?>\n<tt xmlns="a">', "TTML"),
        (b'<?xml version="1.0"?>\n<Trans>', "XML"),
        (b"# text = uh\n1\tuh\tuh\tINTJ\t_\t_\t0\troot\t_\t_\n\n", "CoNLL-U"),
        (b"call 1 ann 0.0 2.5 <o,f0> uh hello there", "STM"),
        (b'{"sentences": ["uh hello"]}', "no known recogniser"),
        (srt("a", "b").replace("02,000 -->", "02,000 ->").encode(), ":6: found"),
        (srt("a", "b").replace("00:00:02,000 --> 00:00:03,000\n", "").encode(), ":6: found"),
        (srt("a").replace("-->", "->").encode(), ":2: found"),
        (b"start,end,text\n0,1,Um, hello\n", "row 2: it has 4 cells"),
        (b'start,end,text\n0,1,"cut of', "does not close"),
        (b"a " * 100_001, ":1: this turn has more than 100,000 words"),
        (b'{"text": "' + b"a" * 1_000_001 + b'"}', "1,000,000 characters"),
        (srt("a").encode() + b"\n" * 500_000, "500,000 lines"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_right_is_refused_by_name(cli, write, content, message):
    result = cli("clean", write("a.txt", content))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


@pytest.mark.parametrize(
    "table",
    [
        "Interview transcript\n\nid;Interviewee;von;answer\n1;Ann;0,5;we sold the\n2;Ben;1,5;the boat, she said\n",
        'Ann,0.5,1.5,we sold the\nBen,1.5,2.5,"the boat, she said"\n',
        "sep=:\nwho:text\nAnn:we sold the\nBen:the boat, she said\n",
        'Title,,\nStart (ms),Speaker Name,Cleaned text\n500,Ann,we sold the\n\n1500,Ben,"the boat, she said"',
    ],
)
def test_tables_as_people_save_them(write, table):
    assert heard(write("a.csv", table)) == [("Ann", "we sold the"), ("Ben", "the boat, she said")]


def test_a_name_in_lower_case_still_ends_a_turn(cli):
    cues = srt("Ann: we sold the", "ben li: the boat")
    assert len(cli("clean", "--to", "text", stdin=cues).stdout.splitlines()) == 2


def test_an_open_voice_is_handed_on(cli):
    vtt = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Bo>Um,\n\n00:02.000 --> 00:03.000\nI did.\n"
    assert cli("clean", stdin=vtt).stdout == "WEBVTT\n\n00:02.000 --> 00:03.000\n<v Bo>I did.\n"


def test_a_shortened_word_keeps_its_space(cli):
    rows = [{"word": piece} for piece in (" I", " w", "-w", "-want", " it")]
    (segment,) = json.loads(cli("clean", stdin=json.dumps({"segments": [{"words": rows}]})).stdout)["segments"]
    assert [row["word"] for row in segment["words"]] == [" I", " want", " it"]


def test_a_list_of_timed_objects_becomes_cues(cli):
    assert cli("clean", "--to", "srt", stdin='[{"start": 1, "end": 2, "text": "uh hi"}]').stdout == srt("hi")


def test_utterances_beside_a_text_are_cleaned_and_kept_apart(cli):
    def record(first):
        rows = [{"speaker": "A", "text": first}, {"speaker": "B", "text": "the boat"}]
        return {"text": f"{first} the boat", "utterances": rows}

    assert json.loads(cli("clean", stdin=json.dumps(record("uh we sold the"))).stdout) == record("we sold the")


@settings(max_examples=600)
@given(st.lists(st.sampled_from([*"speaker text end webvtt Ann 1.5 , . -- ' é".split(), ", ", " ", "\n"]), max_size=12))
def test_sentences_are_text_only_if_no_other_format_fits(parts):
    source = Source("<stdin>", io.BytesIO("".join(parts).encode()))
    fitting = [name for name, kind in FORMATS.items() if kind.is_readable() and kind.fits(source)]
    assert format_of(source).name in (fitting or ["text"])


OWN_FORMAT = """
from screen.formats.base import Format
from screen.registry import FORMATS

@FORMATS("shouted")
class Shouted(Format):
    recognises = staticmethod(bytes.isupper)
    read = lambda self, source: iter(["shouted"])
"""


@pytest.mark.parametrize("added", [None, "by the user", "by a package"])
def test_sentences_import_no_other_format_unless_one_was_added(write, tmp_path, added):
    write("own.py", OWN_FORMAT), write("said.txt", "WE LEFT\n")
    if added == "by a package":
        (tmp_path / "own-1.dist-info").mkdir()
        write("own-1.dist-info/METADATA", "Name: own\n")
        write("own-1.dist-info/entry_points.txt", "[screen.formats]\nown = own\n")
    code = "import own; " * (added == "by the user") + "import screen, sys; (turn,) = screen.read('said.txt'); "
    code += "print(turn == 'shouted', 'screen.formats.subtitles' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path)
    assert printed.split() == [str(bool(added))] * 2
