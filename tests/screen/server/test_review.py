import json
import re
import subprocess
import sys
import wave
from contextlib import ExitStack

import pytest

import screen
from screen import Turn
from screen.server.decisions import Decisions
from screen.server.review import Review
from screen.training.data import read_labelled

VTT = """WEBVTT

NOTE made by hand

00:00:01.000 --> 00:00:03.000 align:start
<v Ann>Uh, we sold the the boat.

00:00:03.000 --> 00:00:05.000
<v Ben>It was, um, red, &lt;img src=x onerror=alert(1)&gt; w-w-wasn't it?
"""


@pytest.fixture
def review():
    """Runs the command, and gives its process and the page's address."""
    with ExitStack() as stack:

        def review(*arguments):
            command = [sys.executable, "-m", "screen", "review", "--no-browser", *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process, re.search(r"http\S+", process.stdout.readline())[0]

        yield review


def reviewed(nlp, turns, folder):
    """The finished review, and what it saves."""
    saved = []
    found = Review(nlp, turns, Decisions(folder / "state.json"), lambda *both: saved.extend(both))
    assert found.finished.wait(60) and not found.fault
    return found, saved


def marks(review):
    return [mark for paragraph in review.marked for mark in paragraph["marks"]]


def opened(tab, url):
    tab.goto(url)
    tab.locator("#counts", has_text=re.compile(r"undecided\.$")).wait_for()


def press(tab, keys):
    for key in keys.split():
        tab.keyboard.press(key)


def save(tab):
    tab.keyboard.press("s")
    tab.locator("#status", has_text="Saved").wait_for()


def test_an_editor_decides_and_saves(review, write, tab, cli):
    path = write("talk.vtt", VTT)
    process, url = review(path)
    opened(tab, url)
    output = path.with_name("talk.reviewed.vtt")
    assert tab.locator("main .gone").all_text_contents() == ["Uh,", "the", "um,", "w-w-"]
    assert "<img src=x onerror=alert(1)>" in tab.locator("main").text_content()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    save(tab)
    assert output.read_text() == cli("clean", path).stdout

    press(tab, "a r")
    assert tab.locator("#counts").text_content() == "4 edits and 0 suggestions: 1 accepted, 1 rejected, 2 undecided."
    press(tab, "ArrowLeft")
    assert "said twice" in tab.locator("#current").text_content()
    tab.locator("main span", has_text="w-w-").click()
    tab.click("#reject")
    press(tab, "k r u")
    save(tab)
    expected = VTT.replace("Uh, we", "We")
    assert "um" not in output.read_text() and "w-w-wasn't" in output.read_text()
    assert output.read_text().splitlines()[:7] == expected.splitlines()[:7] and path.read_text() == VTT
    first, second = read_labelled(path.with_name("talk.vtt.decisions.jsonl"), "en")
    assert first.labels["disfluency"] == ["filler", None, None, None, None, None]
    assert second.labels["disfluency"][:4] == [None, None, "_", None]

    counts = tab.locator("#counts").text_content()
    process.kill()
    process.wait()
    press(tab, "a")
    tab.locator("#fault", has_text="not recorded").wait_for()
    assert tab.locator("#counts").text_content() == counts
    opened(tab, review(path)[1])
    assert tab.locator("#counts").text_content() == counts and tab.locator(".current").text_content() == "um,"

    tab.click("summary")
    tab.select_option("[name=speaker]", "Ben")
    tab.select_option("[name=kind]", "filler")
    assert tab.locator("#counts").text_content().startswith("1 edit and 0 suggestions of 4")
    assert tab.locator("section:visible").count() == 1
    tab.select_option("[name=below]", "0.5")
    assert tab.locator("#current").text_content() == "Nothing fits the filter."
    tab.select_option("[name=below]", "")
    tab.click("#reject-all")
    save(tab)
    assert output.read_text() == expected
    opened(tab, tab.url)
    assert tab.locator("main .stays").all_text_contents() == ["the", "um,", "w-w-"]


def test_a_place_is_played_with_and_without_its_cut(review, write, tab, tmp_path):
    with wave.open(str(tmp_path / "talk.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000 * 2))
    words = [("we", 0.1, 0.4), ("uh", 0.6, 1.4), ("left", 1.6, 1.9)]
    path = write("talk.jsonl", json.dumps({"words": [{"text": t, "start": s, "end": e} for t, s, e in words]}))
    _, url = review(path, "--audio", tmp_path / "talk.wav", "--cuts", "audacity", "--cuts", "otio")
    opened(tab, url)

    def played():
        tab.wait_for_function("() => document.querySelector('audio').ended")
        return tab.eval_on_selector("audio", "a => [...Array(a.played.length).keys()].map(i => a.played.start(i))")

    tab.click("main .gone")
    assert played() == pytest.approx([0, 1.5], abs=0.05)
    opened(tab, url)
    press(tab, "o")
    assert played() == pytest.approx([0], abs=0.05)
    save(tab)
    assert (tmp_path / "talk.reviewed.labels.txt").read_text() == "0.500000\t1.500000\tuh\n"
    assert (tmp_path / "talk.wav").as_uri() in (tmp_path / "talk.reviewed.otio").read_text()
    press(tab, "r")
    save(tab)
    assert (tmp_path / "talk.reviewed.labels.txt").read_text() == ""


def test_the_page_is_private(review, write, ask):
    _, url = review(write("talk.txt", "we uh left"))
    assert ask(f"{url}transcript")[0] == 200
    assert ask(f"{url.rsplit('/', 2)[0]}/transcript")[0] == ask(f"{url}audio")[0] == 404
    assert ask(f"{url}transcript", Host="site.test")[0] == ask(f"{url}save", {}, Origin="http://site.test")[0] == 403
    assert ask(f"{url}decisions", {"accepted": {"a": "yes"}})[0] == 400


def test_nothing_is_replaced_by_surprise(cli, write):
    path = write("talk.txt", "we uh left")
    assert "is an input" in cli("review", path, "-o", path).stderr
    assert "each word's start and end" in cli("review", path, "--cuts", "otio").stderr
    assert "cannot write" in cli("review", path, "-o", path.parent / "no" / "talk.txt").stderr
    write("talk.reviewed.txt", "someone's work")
    assert "no review of this file wrote it" in cli("review", path).stderr
    state = write("talk.txt.review.json", '{"format": 1, "acc')
    assert "cannot read the decisions" in cli("review", path).stderr and state.read_text().endswith("acc")


def test_two_reviews_keep_each_others_decisions(tmp_path):
    first, second = Decisions(tmp_path / "state.json"), Decisions(tmp_path / "state.json")
    first.change({"a": True, "b": False})
    second.change({"c": False, "a": None})
    assert Decisions(tmp_path / "state.json").accepted == {"b": False, "c": False}


def test_decisions_hold_when_other_turns_change(nlp, tmp_path):
    before, _ = reviewed(nlp, [Turn("we uh left"), Turn("we uh left"), Turn("it um sank")], tmp_path)
    before.decisions.change({mark["name"]: False for mark in marks(before)[1:]})
    after, saved = reviewed(
        nlp, [Turn("uh hello"), Turn("we uh left"), Turn("we uh left"), Turn("we um won")], tmp_path
    )
    after.save()
    assert [analysis.text for analysis in saved[0]] == ["hello", "we left", "we uh left", "we won"]
    assert [[decision["text"] for decision in turn["decisions"]] for turn in saved[1]] == [["uh"]]


@pytest.mark.parametrize(
    "sentence", ["So uh we sold the the boat for {} pounds. ", "Thank you for watching this short film. "]
)
def test_a_long_turn_is_shown_from_the_top_with_all_its_edits(tmp_path, sentence):
    nlp, text = screen.load("en-fast"), "".join(map(sentence.format, range(180)))
    review, _ = reviewed(nlp, [Turn(text), Turn(""), Turn("uh")], tmp_path)
    assert "".join(words for paragraph in review.marked for words, _ in paragraph["text"]) == text + "uh"
    assert [p["first"] for p in review.marked] == [p["first"] for p in review.unmarked] and len(review.marked) > 9
    assert [mark["text"] for mark in marks(review) if mark["made"]] == [edit.text for edit in nlp(text).edits] + ["uh"]


def test_an_accepted_suggestion_is_made_and_labelled(tmp_path, monkeypatch):
    monkeypatch.setattr("screen.results.edits.SUGGESTED", 0)  # every word that stays is in doubt
    review, saved = reviewed(screen.load("en-fast"), [Turn("ships uh sink"), Turn("boats float")], tmp_path)
    doubt, filler, _ = marks(review)
    assert (doubt["text"], doubt["made"], filler["made"]) == ("ships uh sink", False, True)
    review.decisions.change({doubt["name"]: True})
    review.save()
    assert [analysis.text for analysis in saved[0]] == ["", "boats float"]
    (labelled,) = saved[1]
    assert [word["disfluency"] for word in labelled["words"]] == ["reparandum", "filler", "reparandum"]
