import gzip
import json

import pytest

import screen
from screen import ScreenError

CTM = """;; a call
call A 0.0 0.2 we 0.9
call B 0.1 0.2 we 0.8
call A 0.3 0.2 we(2) 0.9
call A 0.6 0.2 uh
call A 0.9 0.2 <sil>
call A * * <ALT_BEGIN>
call A 1.2 0.2 meet
call A * * <ALT>
call A 1.2 0.2 eat
call A * * <ALT_END>
call A 9.0 0.5 later 1.0
"""
VTT = """WEBVTT
Kind: captions

NOTE uh, a note

first
00:00:01.000 --> 00:00:02.000 align:start
<v Ann>Um, meet me <i>on Monday,</i></v>

00:00:02.000 --> 00:00:03.000
<v Ann>uh, no,</v>

00:00:03.000 --> 00:00:04.000
<v Ann>on Tuesday, R&amp;D.</v>

00:00:04.000 --> 00:00:05.000
<v Ben>I think the</v>

00:00:05.000 --> 00:00:06.000
<v Ann>the room is free.</v>
"""
SRT = """1
00:00:01,000 --> 00:00:02,000
Uh,

2
00:00:02,000 --> 00:00:03,500
um,
we we have 2

3
00:00:04,000 --> 00:00:05,000
[SPEAKER_01]: Uh, good.
"""
WHISPER = {
    "language": "en",
    "text": " Uh, we we left at 5.",
    "segments": [
        {"id": 0, "start": 0, "end": 1, "text": " Uh,", "words": [{"word": " Uh,", "start": 0, "end": 1}]},
        {
            **{"id": 1, "start": 1, "end": 4, "text": " we we left at 5.", "tokens": [1], "avg_logprob": -0.2},
            "words": [
                {"word": f" {w}", "start": i / 2, "end": i / 2 + 0.4, "x": i}
                for i, w in enumerate(["we", "we", "left", "at"], 2)
            ]
            + [{"word": " 5."}],
        },
    ],
}
DEEPGRAM = {
    "results": {"channels": [{"alternatives": [{"words": [
        {"word": "uh", "punctuated_word": "Uh,", "start": 0, "end": 1, "speaker": 0},
        {"word": "ready", "punctuated_word": "ready?", "start": 1, "end": 2, "speaker": 0},
        {"word": "yes", "punctuated_word": "Yes.", "start": 2, "end": 3, "speaker": 1},
    ]}]}]}
}  # fmt: skip
SAMPLES = {
    "a.ctm": CTM,
    "a.vtt": VTT,
    "a.srt": SRT,
    "w.json": json.dumps(WHISPER, indent=1),
    "d.json": json.dumps(DEEPGRAM),
}


def test_ctm(cli, write):
    gone = ("call A 0.0 0.2 we 0.9\n", "call A 0.6 0.2 uh\n", "call A 0.9 0.2 <sil>\n")
    assert cli("clean", write("a.ctm", CTM)).stdout == "".join(
        line for line in CTM.splitlines(True) if line not in gone
    )
    assert cli("clean", "--to", "text", stdin=CTM).stdout == "A: we meet\nB: we\nA: later\n"


def test_a_repair_spans_cues_but_never_speakers(cli, write):
    expected = VTT.replace("Um, meet me <i>on Monday,</i>", "Meet me").replace(
        "00:00:02.000 --> 00:00:03.000\n<v Ann>uh, no,</v>\n\n", ""
    )
    assert cli("clean", write("a.vtt", VTT)).stdout == expected


def test_srt_is_renumbered_and_has_no_empty_cue(cli):
    cues = "1\n00:00:02,000 --> 00:00:03,500\nWe have 2\n\n2\n00:00:04,000 --> 00:00:05,000\n[SPEAKER_01]: Good.\n"
    assert cli("clean", stdin=SRT).stdout == cues


def test_rolling_captions_are_read_once(cli):
    cues = ["so<00:00:01.200><c> uh</c><00:00:01.500><c> hello</c>", "so uh hello\nthere<00:00:02.500><c> friend</c>"]
    vtt = "WEBVTT\n\n" + "".join(f"00:00:0{i}.000 --> 00:00:0{i + 1}.000\n{cue}\n\n" for i, cue in enumerate(cues, 1))
    assert cli("clean", "--to", "text", stdin=vtt).stdout == "so hello there friend\n"
    assert "\nso hello\nthere<" in cli("clean", stdin=vtt).stdout


def test_zoom_cues_without_blank_lines(cli):
    vtt = "WEBVTT\n\n1\n00:00.000 --> 00:01.000\nAnn Lee: Um, hi.\n"
    vtt += "2\n00:01.000 --> 00:02.000\nBen: Uh.\n3\n00:02.000 --> 00:03.000\nBo: Yes.\n"
    assert (
        cli("clean", stdin=vtt).stdout
        == "WEBVTT\n\n1\n00:00.000 --> 00:01.000\nAnn Lee: Hi.\n3\n00:02.000 --> 00:03.000\nBo: Yes.\n"
    )


def test_whisper_keeps_unknown_fields_and_untimed_words(cli, write):
    cleaned = json.loads(cli("clean", write("w.json", SAMPLES["w.json"])).stdout)
    (segment,) = cleaned["segments"]
    assert (cleaned["language"], cleaned["text"], segment["text"], segment["avg_logprob"]) == (
        "en",
        " We left at 5.",
        " We left at 5.",
        -0.2,
    )
    assert (segment["words"][0], segment["words"][-1]) == (
        {"word": " We", "start": 1.5, "end": 1.9, "x": 3},
        {"word": " 5."},
    )


def test_deepgram(nlp, write):
    analyses = list(nlp.pipe(screen.read(write("d.json", SAMPLES["d.json"]))))
    assert [(a.turn.speaker, a.text, a.turn.after) for a in analyses] == [
        ("0", "Ready?", None),
        ("1", "Yes.", "Uh, ready?"),
    ]


def test_saved_deepgram_messages(cli):
    said = {"channel": {"alternatives": [{"transcript": "uh hello"}]}}
    messages = [{"type": "SpeechStarted", "channel": [0]}, {**said, "is_final": False}, {**said, "is_final": True}]
    assert cli("clean", "--to", "text", stdin=json.dumps(messages)).stdout == "hello\n"


@pytest.mark.parametrize("to", ["ctm", "vtt", "srt", "whisper", "jsonl"])
@pytest.mark.parametrize("name", SAMPLES)
def test_conversion_keeps_the_words(cli, write, name, to):
    def words(path):
        return sorted(
            word for turn in screen.read(path) for word in [w if isinstance(w, str) else w.text for w in turn.words]
        )

    converted = write("out", cli("clean", write(name, SAMPLES[name]), "--to", to).stdout_bytes)
    assert words(converted) == words(
        write("plain", cli("clean", write(name, SAMPLES[name]), "--to", "jsonl").stdout_bytes)
    )


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: b"\n\n" + text.replace("\n", "\n\n").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: gzip.compress(text.encode()),
    ],
    ids=["windows", "old mac", "blank lines", "no last line end", "gzip"],
)
def test_files_as_people_save_them(cli, write, name, save):
    clean = cli("clean", write(name, SAMPLES[name]), "--to", "text").stdout
    assert cli("clean", write(name.upper(), save(SAMPLES[name])), "--to", "text").stdout == clean


def test_text_stays_text_in_subtitles(cli):
    line = json.dumps({"speaker": "<b>", "words": [{"text": "<i>a</i> --> b", "start": 0, "end": 1}]})
    assert (
        cli("clean", "--to", "vtt", stdin=line).stdout.splitlines()[4] == "<v &lt;b&gt;>&lt;i&gt;a&lt;/i&gt; --&gt; b"
    )
    assert "<i>" not in cli("clean", "--to", "srt", stdin=line).stdout


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ctm", "c A 0 1 a\nc A 1 1", "a.ctm:2: found 'c A 1 1'"),
        ("a.ctm", "c A 2 1 a\nc A 1 1 b", "a.ctm:2: the times run backwards"),
        ("a.ctm", "c A 0 1 a nan", "a.ctm:1: The score of the word 'a' is nan"),
        ("a.ctm", "c A * * <ALT_BEGIN>\n", "a.ctm:1: this block of alternatives has no"),
        ("a.srt", SRT + "\n4\n00:00:06,000 --> 00:0", "a.srt:15: found '00:00:06,000 --> 00:0'"),
        ("a.srt", "1\n00:00:06,000 --> 00:00:05,000\nhi", "a.srt:2: the times run backwards"),
        ("a.vtt", "just prose", "found no cue"),
        ("w.json", SAMPLES["w.json"][:200], "w.json:14: this is not valid JSON"),
        ("w.json", '{"segments": [{"text": "a", "start": 2, "end": 1}]}', "w.json: segment 1: The word 'segment' ends"),
        ("w.json", '{"segments": ' + "[" * 100_000, "nested too deeply"),
        ("a.txt.gz", gzip.compress(b"hello")[:-6], "damaged or cut off"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input(cli, write, name, content, message):
    result = cli("clean", write(name, content))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_gzip_bomb_is_refused(write, monkeypatch):
    monkeypatch.setattr("screen.formats.limits.JSON_SIZE", 1 << 20)
    with pytest.raises(ScreenError, match="unpacked: found more than 1 MB"):
        screen.read(write("bomb.gz", gzip.compress(b"\n" * (2 << 20))))


def test_text_has_no_times_to_write(cli):
    assert "needs times" in cli("clean", "--to", "srt", stdin="hello").stderr


def test_many_files_and_one_bad(cli, write, tmp_path):
    result = cli("clean", write("a.srt", SRT), write("bad.ctm", "x"), write("b.txt", "uh hi"), "-o", tmp_path / "out")
    assert (result.exit_code, sorted(path.name for path in (tmp_path / "out").iterdir())) == (1, ["a.srt", "b.txt"])
    assert cli("clean", tmp_path / "b.txt", tmp_path / "b.txt").stdout == "hi\nhi"
