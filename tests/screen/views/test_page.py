import shutil

import pytest

from screen import Lattice, Turn
from screen.views.page import page

HOSTILE = "<img src=x onerror=alert(1)> </script> ' \" &amp;"


def test_notebooks_show_text_as_text(nlp):
    shown = nlp(Turn(HOSTILE, speaker=HOSTILE))._repr_html_()
    assert "<img" not in shown and "&lt;img" in shown
    assert "<td>abs-syn-cat.static</td>" in nlp._repr_html_()


def test_history_ends_in_the_final_labels(nlp):
    analysis = nlp("uh meet on monday no on tuesday")
    last = {(index, signal): label for _, index, signal, label in analysis.history()}
    assert last == {(word.index, signal): word[signal] for word in analysis.words for signal in nlp.outputs}


def test_the_slider_replays_a_turn_in_a_browser(nlp, write):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    listed = Lattice.of_list([("we meet here".split(), 0), ("we eat here".split(), -1)])
    path = write(
        "page.html", "".join(page(nlp.pipe(["we meet on monday no on tuesday", HOSTILE, Turn([], lattice=listed)])))
    )
    with playwright.sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=chromium).new_page()
        events = []
        for event in ("request", "pageerror", "dialog"):
            tab.on(event, events.append)
        tab.goto(path.as_uri())
        first, hostile, lattice = tab.locator("section").all()
        struck = first.locator(".removed span")
        assert struck.all_inner_texts() == ["on", "monday", "no"]
        first.locator("input").fill("5")
        assert (struck.count(), first.locator(".word:not(.unheard)").count()) == (0, 5)
        first.locator("input").fill("8")
        assert struck.count() == 3
        assert hostile.locator("h2").text_content() == HOSTILE
        lattice.locator("input").fill("2")
        assert lattice.locator("td:first-child").all_text_contents() == ["we meet", "we eat"]
        assert [event.url for event in events] == [path.as_uri()]
