import csv
import io
import json
from pathlib import Path

import opentimelineio as otio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from screen import Turn, Word
from screen.formats.cut_lists import Timeline
from screen.formats.cuts import cut_list

SAID = [
    ("we", 0.5, 0.7),
    ("uh", 0.9, 1.2),
    ("sold", 1.2, 1.6),
    ("the", 2.6, 2.8),
    ("the", 2.9, 3.0),
    ("boat", 3.0, 3.5),
]


def spans(nlp, *turns):
    analyses = nlp.pipe(Turn([Word(*word) for word in words], str(i)) for i, words in enumerate(turns))
    return [(cut.start, cut.end) for cut in cut_list(analyses).cuts]


@pytest.fixture
def talk(write):
    def talk(words=SAID, speaker="Ann"):
        rows = [dict(zip(("text", "start", "end"), word, strict=True)) for word in words]
        return write("talk.jsonl", json.dumps({"speaker": speaker, "words": rows}))

    return talk


def test_cuts_fall_in_the_silences(nlp):
    assert spans(nlp, SAID) == [(0.8, 1.2), (2.4, 2.85)]


def test_neighbouring_edits_are_one_cut_unless_a_long_silence_parts_them(nlp):
    assert spans(nlp, [("uh", 0.1, 0.3), ("<sil>", 0.3, 0.6), ("um", 1.2, 1.5), ("hello", 1.5, 2)]) == [(0.05, 1.5)]
    assert spans(nlp, [("uh", 0.1, 0.3)], [("um", 5, 5.5), ("hello", 5.5, 6)]) == [(0.05, 0.5), (4.8, 5.5)]


def test_nothing_is_cut_while_another_speaks(nlp, caplog):
    assert spans(nlp, SAID, [("right", 0.8, 1.1), ("good", 2.3, 2.62)]) == [(2.62, 2.85)]
    assert "1 of 2 edits have no cut" in caplog.text


def test_a_word_without_times_is_not_taken_for_silence(nlp):
    assert spans(nlp, [("about", 0, 1), ("2020", None, None), ("uh", 2, 2.5), ("people", 2.7, 3)]) == [(2, 2.6)]


TURNS = st.lists(st.tuples(st.sampled_from(["uh", "boat", "sank"]), st.integers(-2, 9), st.integers(0, 6)), max_size=8)


@given(st.lists(TURNS, max_size=3))
def test_no_cut_touches_a_word_that_stays(nlp, turns):
    timed = []
    for turn in turns:
        timed.append(words := [])
        for text, pause, length in turn:
            start = max(0, (words[-1][2] if words else 0) + pause / 8)
            words.append((text, start, start + length / 8))
    cuts = spans(nlp, *timed)
    edges = [edge for cut in cuts for edge in cut]
    assert edges == sorted(edges) and all(0 <= start < end for start, end in cuts)
    kept = [word for words in timed for word in nlp([Word(*word) for word in words]).words if not word.removed]
    assert all(word.end <= start or end <= word.start for start, end in cuts for word in kept)


def test_audacity_labels(cli, talk):
    assert cli("clean", talk(), "--to", "audacity").stdout == "0.800000\t1.200000\tuh\n2.400000\t2.850000\tthe\n"


@pytest.mark.parametrize("adapter", ["otio_json", "fcp_xml"])
@pytest.mark.parametrize("media", [None, Path("my talk.wav")])
def test_a_timeline_holds_what_stays_also_in_an_editors_format(cli, talk, tmp_path, monkeypatch, media, adapter):
    monkeypatch.setattr(Timeline, "media", media)
    cli("clean", talk(), "-o", tmp_path / "talk.otio")
    converted = otio.adapters.write_to_string(otio.adapters.read_from_file(str(tmp_path / "talk.otio")), adapter)
    clips = list(otio.adapters.read_from_string(converted, adapter).find_clips())
    ranges = [(clip.source_range.start_time, clip.source_range.end_time_exclusive()) for clip in clips]
    assert [(start.to_seconds(), end.to_seconds()) for start, end in ranges] == [(0, 0.8), (1.2, 2.4), (2.84, 3.5)]
    assert [marker.name for clip in clips for marker in clip.markers] == ["Cut: uh", "Cut: the"]


def test_cells_stay_text(cli, talk, tmp_path):
    cli("clean", talk([("Uh,", 0, 1), ("hello", 1, 2)], speaker=" =1+1;@x\n"), "--to", "cuts", "-o", f"{tmp_path}/")
    (row,) = csv.DictReader(io.StringIO((tmp_path / "talk.cuts.csv").read_text("utf-8-sig")))
    assert list(row.values()) == ["0.000", "1.000", "'=1+1;'@x", "filler", "hesitation", "1.0", "Uh,"]


@pytest.mark.parametrize("to", ["audacity", "cuts", "otio"])
def test_words_need_times(cli, write, to):
    for path in (write("a.txt", "we uh left"), write("a.srt", "1\n00:00:00,000 --> 00:00:02,000\nwe uh left\n")):
        result = cli("clean", path, "--to", to)
        assert (result.exit_code, result.stdout) == (1, "") and "each word's start and end" in result.stderr
