"""Each adapter runs against the real host, which the `hosts` extra installs."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

import screen
from screen.integrations.loading import preload


@pytest.fixture
def examples():
    return Path(__file__).parents[3] / "examples"


@pytest.fixture
def example(examples):
    def run(name):
        command = [sys.executable, examples / name]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=300).stdout

    return run


@pytest.fixture
def failing(write):
    write("fails.py", 'from screen import rule\n@rule("fails", writes="failed")\ndef fails(word):\n    return 1 / 0')
    return screen.load(write("p.yaml", "extends: en-fast\nimports: [fails.py]\nnodes:\n  fails: {module: fails}"))


@pytest.fixture
def threads(nlp, monkeypatch):
    """The threads in which a stream is updated."""
    found, update = set(), screen.Stream.update
    preload(nlp)
    monkeypatch.setattr(screen.Stream, "update", lambda *args: found.add(threading.current_thread()) or update(*args))
    return found
