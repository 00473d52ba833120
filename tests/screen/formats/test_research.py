"""Praat's, ELAN's and TalkBank's files. What we write is opened with the field's own libraries."""

import pympi
import pytest
from praatio import textgrid

import screen
from screen.formats.conllu import read_conllu

WORDS = [(0.0, 0.5, "uh"), (0.5, 1.0, "café"), (1.2, 1.5, 'says "hi"')]


def grid(path, form):
    made = textgrid.Textgrid()
    made.addTier(textgrid.IntervalTier("Ann - words", WORDS, 0, 2))
    made.addTier(textgrid.IntervalTier("Ann - phones", [(0, 1, "uh")], 0, 2))
    made.addTier(textgrid.PointTier("pitch", [(1, "120")], 0, 2))
    made.save(str(path), form, includeBlankSpaces=True)
    path.write_bytes(("\ufeff" + path.read_text("utf-8")).encode("utf-16-be"))
    return path


def tiers(path):
    return {tier.name: list(map(tuple, tier.entries)) for tier in textgrid.openTextgrid(str(path), False).tiers}


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_a_textgrid_gains_tiers_and_loses_none(cli, tmp_path, form):
    path = grid(tmp_path / "a.TextGrid", form)
    before = tiers(path)
    assert [turn.speaker for turn in screen.read(path)] == ["Ann"]
    cli("clean", "--in-place", path), cli("analyze", path, "-o", again := tmp_path / "b.TextGrid")
    after = tiers(again)
    assert again.read_bytes().startswith(b"\xfe\xff") and len(after) == 9 and before.items() <= after.items()
    assert after["Ann - words (cleaned)"] == after["Ann - words (cleaned 2)"] == WORDS[1:]
    assert after["Ann - words (disfluency)"] == [(0.0, 0.5, "filler")]


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_a_cut_off_textgrid_is_refused(cli, tmp_path, form):
    path = grid(tmp_path / "a.TextGrid", form)
    text = path.read_text("utf-16")
    for stop in (50, text.index("caf"), text.index("120")):
        path.write_text(text[:stop], "utf-8")
        assert "cut off" in cli("clean", path).stderr


def test_elan_gains_tiers_that_depend_on_the_users(cli, tmp_path):
    made = pympi.Eaf()
    for tier, who, text in (
        ("a", "Ann", "Um, Tom & I sold the"),
        ("b", "Ben", "the boat"),
        ("scene", None, "uh start"),
    ):
        made.add_tier(tier, part=who)
        made.add_annotation(tier, 500, 2000, text)
    made.to_file(path := tmp_path / "a.eaf")
    before = path.read_text()
    assert cli("clean", path, "--to", "text").stdout == "Ann: Tom & I sold the\nBen: the boat\n"
    assert cli("clean", path, "--to", "text", "--tier", "scene").stdout == "scene: start\n"
    cli("clean", "--in-place", path)
    found, lines = pympi.Eaf(path), iter(path.read_text().splitlines())
    assert found.get_annotation_data_for_tier("a (cleaned)")[0][:3] == (500, 2000, "Tom & I sold the")
    assert found.get_annotation_data_for_tier("a (disfluency)")[0][2] == "Um, = filler"
    assert all(line in lines for line in before.splitlines() if "lastUsed" not in line)


def test_chat_is_read_as_it_was_heard(cli, write):
    chat = "@UTF8\n@Begin\n*MOT:\t&-um we sold <the> [/] the &=laughs\n"
    chat += "\tboat [!] . \x15500_2000\x15\n%com:\tuh\n*CHI:\tno +...\n@End\n"
    path = write("a.txt", chat.encode())
    assert cli("clean", path).stdout == "MOT: we sold the boat.\nCHI: no.\n"
    assert "00:00:00,500 --> 00:00:02,000" in cli("clean", path, "--to", "srt").stdout
    assert "another kind of file" in cli("clean", path, "--in-place").stderr


def test_conllu_lines_end_only_at_line_ends(write):
    path = write("a.conllu", "# text = go\u2028on\r\n1\tgo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\r\n")
    assert [token.form for sentence in read_conllu(path) for token in sentence.tokens] == ["go"]
