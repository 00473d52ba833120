import pytest

from screen.cli import options


@pytest.fixture(autouse=True)
def _load_once(nlp, monkeypatch):
    """These tests run many commands, nearly all with the default pipeline."""
    load = options.load
    monkeypatch.setattr(
        options, "load", lambda name, **more: load(name, **more) if name != "en" or any(more.values()) else nlp
    )
