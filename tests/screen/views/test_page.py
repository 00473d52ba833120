import re

import pytest

import screen
from screen import Lattice, Turn, Word
from screen.views.page import page
from screen.views.passages import LONGEST
from screen.views.plain import clock

HOSTILE = "<img src=x onerror=alert(1)> </script> ' \" &amp;"
OWN = """
    import screen

    @screen.rule("page-shout", writes="shouted")
    def shout(word) -> bool:
        return word.text.isupper()

    @screen.rule("page-letters", writes="letters")
    def letters(word) -> float:
        return len(word.text)

    @screen.register("page-mood")
    class Mood(screen.Summary):
        reads = {"shouted": "label"}
        writes = {"mood": screen.Signal("summary")}

        def summarise(self, utterances, shouted):
            return ["<cross>" if shouted[a:b].any() else "calm" for a, b in zip(utterances.starts, utterances.stops)]
"""


@pytest.fixture
def show(tab, write):
    def show(analyses, title=""):
        tab.goto(write("page.html", "".join(page(analyses, title))).as_uri())
        return tab.locator("section")

    return show


def test_notebooks_show_text_as_text(nlp):
    shown = nlp(Turn(HOSTILE, speaker=HOSTILE))._repr_html_()
    assert "<img" not in shown and "&lt;img" in shown
    assert "<td>abs-syn-cat.context</td>" in nlp._repr_html_()


def test_history_ends_in_the_final_labels(nlp):
    analysis = nlp("uh meet on monday no on tuesday")
    last = {(index, signal): label for _, index, signal, label in analysis.history()}
    assert last == {(word.index, signal): word[signal] for word in analysis.words for signal in nlp.outputs}


def test_clocks():
    assert [clock(time) for time in (0, 59.96, 61.24, 3725)] == ["0:00.0", "1:00.0", "1:01.2", "1:02:05.0"]


def test_the_slider_replays_a_turn(nlp, tab, show):
    listed = Lattice.of_list([("we meet here".split(), 0), ("we eat here".split(), -1)])
    timed = [Word(text, 60 + i, 60.5 + i) for i, text in enumerate("we sold the the boat".split())]
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    turns = [Turn(timed, speaker="0"), HOSTILE, Turn([], lattice=listed), "salt & pepper = 2 €"]
    first, hostile, lattice, symbols = show(nlp.pipe(turns), HOSTILE).all()
    assert first.locator("h2").text_content() == "1:00.0 Speaker 0 we sold the boat"
    assert re.fullmatch(r"said twice\n(certain|\d\d% sure)", first.locator("em").text_content())
    struck = first.locator(".removed span")
    assert struck.all_inner_texts() == ["the"]
    first.locator("input").fill("3")
    assert (struck.count(), first.locator(".word:not(.unheard)").count()) == (0, 3)
    assert first.locator("output").text_content() == "Word 3 of 5, at 1:02.5"
    first.locator("input").fill("6")
    assert struck.count() == 1
    assert hostile.locator("h2").text_content() == tab.locator("h1").text_content() == tab.title() == HOSTILE
    lattice.locator("input").fill("2")
    assert lattice.locator("td:first-child").all_text_contents() == ["we meet", "we eat"]
    assert " ".join(symbols.locator(".word span").all_text_contents()) == "salt & pepper = 2 €"
    assert requests == [tab.url]


@pytest.mark.parametrize("options", [{}, {"keep": ["filler"]}, {"remove": ["marker"]}])
def test_each_step_strikes_what_a_stream_has_removed(options, show):
    nlp, words = screen.load("en-fast", **options), "well uh you know we sold the the boat um today".split()
    section, stream, removed = show([nlp(words)]), nlp.stream(), {}
    for step, word in enumerate(words, 1):
        removed |= {word.index: word.removed for word in stream.add(word).words}
        section.locator("input").fill(str(step))
        struck = section.locator(".removed:not(.unheard) span").all_text_contents()
        assert struck == [words[i] for i in sorted(removed) if removed[i]]


def test_what_the_end_of_a_turn_revises_lights_up(nlp, show):
    turns = ["we sold the the", "it is a a", "on monday no tuesday", "i saw the um", "what is that"]
    analyses = list(nlp.pipe(turns))
    lit = []
    for analysis, section in zip(analyses, show(analyses).all(), strict=True):
        end = len(analysis.words) + 1
        for step in (1, end):
            section.locator("input").fill(str(step))
        late = [row for row in analysis.history() if row[0] == end and row[2] != "phrase_start"]
        lit.append(section.locator(".revised").count())
        assert lit[-1] == len(late)
    assert any(lit)


def test_a_long_turn_is_cut_into_passages_that_follow_the_word(tab, show):
    sections = show([screen.load("en-fast")("".join(map("and we sold the the boat for {} ".format, range(60))))])
    sizes = [section.locator(".word").count() for section in sections.all()]
    assert sum(sizes) == 480 and max(sizes) <= LONGEST
    section = sections.nth(3)
    for step in (sizes[3], 1):
        section.locator("input").fill(str(step))
        slider, word = (section.locator(part).bounding_box() for part in ("input", ".now"))
        assert -1 <= slider["y"] < word["y"] <= 640 - word["height"]
    assert section.locator("output").text_content() == f"Word {sum(sizes[:3]) + 1} of 480"


def test_nothing_is_out_of_reach_on_a_phone(nlp, tab, show):
    sections = show(
        nlp.pipe([Turn([], lattice=Lattice.of_list([(["we", "meet"], 0), (["we", "eat"], -1)])), "x" * 200])
    )
    for selector in ("th:last-child", ".word span"):
        (element := sections.locator(selector).last).scroll_into_view_if_needed()
        box = element.bounding_box()
        assert box["x"] + box["width"] <= 360
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_users_own_signals_are_shown(write, show):
    write("own.py", OWN)
    nodes = "{shout: {module: page-shout}, letters: {module: page-letters}, mood: {module: page-mood}}"
    nlp = screen.load(write("own.yaml", f"extends: en\nimports: [own.py]\nnodes: {nodes}"))
    section = show([nlp("stop NOW")])
    for _ in range(2):
        assert section.locator('[data-signal="shouted"]').all_text_contents() == ["", "yes"]
        assert section.locator('[data-signal="letters"]').all_text_contents() == ["4", "3"]
        section.locator("input").fill("2")
    assert section.locator(".summary").last.text_content() == "mood <cross>"
