import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def tab(browser):
    """A phone's screen. A script's error or a dialog fails the test."""
    tab, faults = browser.new_page(viewport={"width": 360, "height": 640}), []
    for event in ("pageerror", "dialog"):
        tab.on(event, lambda fault: faults.append(fault))
    yield tab
    tab.close()
    assert faults == []
