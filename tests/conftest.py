from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

import screen
from screen.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def nlp():
    return screen.load("en")


@pytest.fixture(scope="session")
def data():
    return Path(__file__).with_name("data")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def cli():
    return lambda *arguments, stdin=None: CliRunner().invoke(
        main, list(map(str, arguments)), stdin, catch_exceptions=False
    )
