"""Each format is a function from segments to a file. A disfluent file must become the file of its fluent words.

benchmarks/features.py times the same files.
"""

import io
import json
from typing import NamedTuple

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screen import ScreenError
from screen.formats.base import Writer
from screen.formats.choice import format_of, writer_for
from screen.formats.source import Source
from screen.registry import FORMATS


class W(NamedTuple):
    text: str
    start: float
    end: float

    @property
    def bare(self):
        return self.text.rstrip(".,")

    @property
    def mark(self):
        return self.text[len(self.bare) :]


class S(NamedTuple):
    who: int
    start: int
    end: int
    words: list[W]

    @property
    def text(self):
        return " ".join(word.text for word in self.words)

    @property
    def name(self):
        return ("Maria de Souza", "Lee, Ann (HR)")[self.who]


def whole(segments):
    return " ".join(segment.text for segment in segments)


def lexical(segments):
    return " ".join(word.bare.lower() for segment in segments for word in segment.words)


def each(segments, row):
    return [row(segment, word) for segment in segments for word in segment.words]


def marked(segments, row, mark):
    """Punctuation has rows of its own."""
    return [r for s in segments for w in s.words for r in [row(s, w), *([mark(s, w)] if w.mark else [])]]


def between(rows, space):
    return [r for row in rows for r in (space, row)][1:]


def ms(time):
    return round(time * 1000)


def clock(time, decimal="."):
    return f"{int(time) // 3600:02}:{int(time) // 60 % 60:02}:{int(time) % 60:02}{decimal}000"


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def whisper(ss):
    def pieces(w):
        return (
            [{"word": f" {w.text}", "start": w.start, "end": w.end}]
            if "-" not in w.text
            else [
                {"word": f" {w.text.split('-')[0]}", "start": w.start, "end": w.start},
                {"word": f"-{w.text.split('-')[1]}", "start": w.start, "end": w.end},
            ]
        )

    rows = [
        {"start": s.start, "end": s.end, "text": f" {s.text}", "words": [p for w in s.words for p in pieces(w)]}
        for s in ss
    ]
    return {"text": f" {whole(ss)}", "segments": rows, "language": "en"}


def assemblyai(ss):
    def row(s, w):
        return {"text": w.text, "start": ms(w.start), "end": ms(w.end), "confidence": 0.9, "speaker": "AB"[s.who]}

    utterances = [{"text": s.text, "start": ms(s.start), "words": each([s], row)} for s in ss]
    return {
        "status": "completed",
        "audio_url": "a.mp3",
        "text": whole(ss),
        "words": each(ss, row),
        "utterances": utterances,
    }


def aws(ss):
    def span(w):
        return {"start_time": str(w.start), "end_time": str(w.end)}

    items = marked(
        ss,
        lambda s, w: {"id": ms(w.start), **span(w), "alternatives": [{"content": w.bare}], "type": "pronunciation"},
        lambda s, w: {
            "id": s.end * 1000 + len(w.mark + "." * (w.mark == ".")),
            "alternatives": [{"content": w.mark}],
            "type": "punctuation",
        },
    )
    labels = [{"speaker_label": f"spk_{s.who}", "items": [span(w) for w in s.words]} for s in ss]
    spans = [{"transcript": s.text, "items": [ms(w.start) for w in s.words]} for s in ss]
    results = {"transcripts": [{"transcript": whole(ss)}], "items": items, "audio_segments": spans}
    return {"jobName": "a", "results": results | {"speaker_labels": {"segments": labels}}}


def google(ss):
    def row(s, w):
        return {"startTime": f"{w.start}s", "endTime": f"{w.end}s", "word": w.text}

    results = [{"alternatives": [{"transcript": f" {s.text}", "words": each([s], row)}]} for s in ss]
    return {
        "results": [
            *results,
            {"alternatives": [{"words": each(ss, lambda s, w: row(s, w) | {"speakerTag": s.who + 1})}]},
        ]
    }


def azure(ss):
    def best(s):
        words = each(
            [s], lambda s, w: {"word": w.bare.lower(), "offsetInTicks": ms(w.start) * 1e4, "durationInTicks": 2e6}
        )
        return [{"lexical": lexical([s]), "display": s.text, "words": words}]

    phrases = [{"channel": s.who, "offsetInTicks": s.start * 1e7, "nBest": best(s)} for s in ss]
    channels = ([s for s in ss if s.who == who] for who in (0, 1))
    combined = [{"channel": who, "lexical": lexical(own), "display": whole(own)} for who, own in enumerate(channels)]
    return {"combinedRecognizedPhrases": combined, "recognizedPhrases": phrases}


def deepgram_result(ss):
    words = each(ss, lambda s, w: {"word": w.bare.lower(), "start": w.start, "end": w.end, "punctuated_word": w.text})
    return {"transcript": whole(ss), "words": words}


def deepgram(ss):
    def channel(own):
        paragraphs = [{"sentences": [{"text": s.text}], "num_words": len(s.words)} for s in own]
        return {
            "alternatives": [
                deepgram_result(own) | {"paragraphs": {"transcript": whole(own), "paragraphs": paragraphs}}
            ]
        }

    channels = [channel([s for s in ss if s.who == who]) for who in (0, 1)]
    utterances = [{"channel": s.who, **deepgram_result([s])} for s in ss]
    return {"results": {"channels": channels, "utterances": utterances, "paragraphs": {"transcript": whole(ss)}}}


def whisper_cpp(ss):
    def token(text, w):
        return {"text": text, "offsets": {"from": ms(w.start), "to": ms(w.end)}}

    def tokens(s):
        return [
            token("[_BEG_]", s),
            *marked([s], lambda s, w: token(f" {w.bare}", w), lambda s, w: token(w.mark, W("", s.end, s.end))),
        ]

    return {"transcription": [token(f" {s.text}", s) | {"tokens": tokens(s)} for s in ss]}


def revai(ss):
    def elements(s):
        groups = [
            marked(
                [s._replace(words=[w])],
                lambda s, w: {"type": "text", "value": w.bare, "ts": w.start, "end_ts": w.end},
                lambda s, w: {"type": "punct", "value": w.mark},
            )
            for w in s.words
        ]
        return [row for group in between(groups, [{"type": "punct", "value": " "}]) for row in group]

    return {"monologues": [{"speaker": s.who, "elements": elements(s)} for s in ss]}


def word(ss):
    document = docx.Document()
    for s in ss:
        document.add_paragraph().add_run(f"{s.name}\t{s.start // 60}:{s.start % 60:02}").bold = True
        paragraph = document.add_paragraph()
        for i, w in enumerate(s.words):
            paragraph.add_run(w.text + " " * (i + 1 < len(s.words))).italic = w.text == "the"
    document.save(file := io.BytesIO())
    return file.getvalue()


def timed(s, w):
    return {"start": w.start, "end": w.end}


BUILDERS = {
    "text": lambda ss: "".join(f"{s.name}: {s.text}\r\n" for s in ss),
    "text stamped": lambda ss: "".join(f"[{clock(s.start)}] {s.text}\n" for s in ss),
    "text headed": lambda ss: "".join(f"{s.name}  {s.start // 60}:{s.start % 60:02}\n{s.text}\n\n" for s in ss),
    "srt": lambda ss: "".join(
        f"{i}\n{clock(s.start, ',')} --> {clock(s.end, ',')}\n{s.name}: {s.text}\n\n" for i, s in enumerate(ss, 1)
    ),
    "vtt": lambda ss: (
        "WEBVTT\n" + "".join(f"\n{clock(s.start)} --> {clock(s.end)}\n<v {s.name}><i>{s.text}</i>\n" for s in ss)
    ),
    "ctm": lambda ss: "".join(each(ss, lambda s, w: f"call A {w.start:.2f} 0.20 {w.text} 0.9 lex spk{s.who}\n")),
    "csv": lambda ss: (
        "Start;End;Speaker;Text;Note\r\n" + "".join(f'{s.start},0;{s.end},0;{s.name};"{s.text}";uh\r\n' for s in ss)
    ),
    "tsv": lambda ss: "start\tend\ttext\n" + "".join(f"{ms(s.start)}\t{ms(s.end)}\t{s.text}\n" for s in ss),
    "docx": word,
    "jsonl": lambda ss: lines({"id": s.start, "text": s.text} for s in ss),
    "jsonl rows": lambda ss: lines(
        [{"text": whole(ss), "words": each(ss, lambda s, w: {"text": w.bare, "speaker": s.who})}]
    ),
    "nbest": lambda ss: lines({"text": s.text} for s in ss),
    "json": lambda ss: [{"text": s.text, "words": each([s], lambda s, w: {"text": w.text})} for s in ss],
    "whisper": whisper,
    "whisper.cpp": whisper_cpp,
    "assemblyai": assemblyai,
    "aws": aws,
    "google": google,
    "azure": azure,
    "azure-fast": lambda ss: {
        "combinedPhrases": [{"text": whole(ss)}],
        "phrases": [{"speaker": s.who, "offsetMilliseconds": ms(s.start), "text": s.text} for s in ss],
    },
    "azure-live": lambda ss: [
        {
            "RecognitionStatus": "Success",
            "SpeakerId": s.who,
            "DisplayText": s.text,
            "NBest": [{"Lexical": lexical([s]), "Display": s.text}],
        }
        for s in ss
    ],
    "deepgram": deepgram,
    "deepgram live": lambda ss: lines(
        {
            "type": "Results",
            "channel_index": [s.who, 2],
            "is_final": True,
            "channel": {"alternatives": [deepgram_result([s])]},
        }
        for s in ss
    ),
    "deepgram flux": lambda ss: lines(
        {
            "type": "TurnInfo",
            "event": "EndOfTurn",
            "transcript": s.text,
            "words": each([s], lambda s, w: {"word": w.text}),
        }
        for s in ss
    ),
    "vosk": lambda ss: "".join(
        json.dumps(m, indent=2) + "\n"
        for s in ss
        for m in (
            {"partial": "uh"},
            {"result": each([s], lambda s, w: {"word": w.text, **timed(s, w)}), "text": s.text},
        )
    ),
    "speechmatics": lambda ss: {
        "results": marked(
            ss,
            lambda s, w: {
                "alternatives": [{"content": w.bare, "speaker": s.who}],
                "start_time": w.start,
                "end_time": w.end,
            },
            lambda s, w: {"alternatives": [{"content": w.mark}], "type": "punctuation"},
        )
    },
    "elevenlabs": lambda ss: {
        "language_code": "eng",
        "text": whole(ss),
        "words": between(
            each(ss, lambda s, w: {"text": w.text, "type": "word", "speaker_id": s.who, **timed(s, w)}),
            {"text": " ", "type": "spacing"},
        ),
    },
    "revai": revai,
    "openai": lambda ss: {
        "task": "transcribe",
        "text": whole(ss),
        "words": each(ss, lambda s, w: {"word": w.bare, **timed(s, w)}),
        "segments": [{"text": f" {s.text}"} for s in ss],
    },
    "transformers": lambda ss: {
        "text": f" {whole(ss)}",
        "chunks": [{"text": f" {s.text}", "timestamp": [s.start, s.end]} for s in ss],
    },
    "nemo": lambda ss: lines({"text": "uh the reference", "pred_text": s.text} for s in ss),
}
ADD_TIERS = {"textgrid", "eaf"}  # which change no word, and have tests of their own
SENTENCES = [
    "We sold the boat.",
    "They painted the well-known café.",
    "She put the keys on the table.",
    "It costs $1,000.50 at the market.",
]


@st.composite
def speech(draw):
    """Segments as they were said, and as they were meant."""
    said, meant = [], []
    for number, sentence in enumerate(draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3, unique=True))):
        words = [W(text, 9 * number + 1 + i / 2, 9 * number + 1.2 + i / 2) for i, text in enumerate(sentence.split())]
        meant.append(segment := S(draw(st.integers(0, 1)), 9 * number, 9 * number + 6, words))
        the = next(i for i, word in enumerate(words) if word.text == "the")
        extra = W("", words[the].start - 0.25, words[the].start - 0.05)
        first, last = words[0], words[-1]
        ways = [
            [W("Um,", first.start - 0.3, first.start - 0.1), first._replace(text=first.text.lower()), *words[1:]],
            [*words[:the], extra._replace(text="uh"), *words[the:]],
            [*words[:the], extra._replace(text="the"), *words[the:]],
            [*words[:-1], last._replace(text=last.bare), W("uh.", last.end, last.end + 0.2)],
        ]
        said.append(segment._replace(words=draw(st.sampled_from(ways))))
    return said, meant


def built(name, segments, encoding):
    made = BUILDERS[name](segments)
    text = made if isinstance(made, str | bytes) else json.dumps(made, indent=2, ensure_ascii=False)
    return text if isinstance(text, bytes) else text.encode(encoding)


def styled_text(data):
    paragraphs = docx.Document(io.BytesIO(data)).paragraphs
    return [[(run.text, run.bold, run.italic) for run in each.runs if run.text] for each in paragraphs]


def test_every_format_that_is_written_back_is_here():
    written_back = {name for name, kind in FORMATS.items() if issubclass(kind, Writer) and kind.is_readable()}
    assert written_back == {name.split()[0] for name in BUILDERS} | ADD_TIERS


@pytest.mark.parametrize("name", BUILDERS)
@settings(max_examples=12)
@given(speech(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_only_the_removed_words_differ(nlp, name, speech, encoding):
    def cleaned(data):
        source = Source({"nbest": "a.nbest", "tsv": "a.tsv"}.get(name, "a.txt"), io.BytesIO(data))
        reader = format_of(source)
        assert reader.name == name.split()[0]
        analyses, writer = list(nlp.pipe(reader.read(source))), writer_for(reader)
        saved = b"".join(writer.encoded(analyses))
        assert name == "docx" or b"".join(writer.encoded(analyses)) == saved
        return saved

    said, meant = (built(name, segments, encoding) for segments in speech)
    assert cleaned(meant) == meant
    comparable = styled_text if name == "docx" else lambda data: data.decode(encoding)
    assert comparable(cleaned(said)) == comparable(meant)


JUNK = ["", "\n", "\t", "null", "[]", "{}", '"', "<", "-1", "e9", " ", ",", ":", "- ", "[0:01]", "İ", "uh "]


@settings(max_examples=100)
@given(
    st.sampled_from([name for name in BUILDERS if name != "docx"]),
    speech(),
    st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 12), st.sampled_from(JUNK)), max_size=3),
    st.sampled_from([None, None, "srt", "jsonl"]),
)
def test_damaged_files_are_read_or_refused(nlp, name, speech, edits, to):
    text = built(name, speech[0], "utf-8").decode()
    for place, size, new in edits:
        place %= len(text) or 1
        text = text[:place] + new + text[place + size :]
    source = Source("a.txt", io.BytesIO(text.encode()))
    try:
        reader = format_of(source)
        b"".join(writer_for(reader, to).encoded(nlp.pipe(reader.read(source))))
    except ScreenError as error:
        assert str(error).startswith("a.txt") or "needs times" in str(error)
