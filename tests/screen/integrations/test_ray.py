import subprocess
import sys

import numpy as np
import pytest

from screen.integrations.ray import Analyzer


def test_example(example, monkeypatch, write):
    pytest.importorskip("ray")
    # Unless it finds this file, Ray asks the clouds' metadata addresses where it runs, even with reporting off.
    monkeypatch.setenv("HOME", str(write("ray_bootstrap_config.yaml", "max_workers: 0").parent))
    printed = example("ray_corpus.py")
    assert "so we could meet on friday |" in printed and "what is the fee | query" in printed


def test_the_example_brings_that_file_itself(examples, monkeypatch, tmp_path):
    pytest.importorskip("ray")
    monkeypatch.setenv("HOME", str(tmp_path))
    # Only imported, so Ray does not start.
    code = "import os, ray_corpus; assert os.path.exists(os.path.expanduser('~/ray_bootstrap_config.yaml'))"
    subprocess.run([sys.executable, "-B", "-c", code], cwd=examples, check=True)


def test_batches_with_missing_values():
    batch = Analyzer(after="asked")({"text": np.array(["uh yeah", None], object), "asked": ["shall i book it", np.nan]})
    assert (batch["cleaned"].tolist(), batch["acts"].tolist()) == (["yeah", None], ["accept", ""])


def test_options():
    assert Analyzer("en-fast", keep=["filler"])({"text": ["uh we we go"]})["cleaned"].tolist() == ["uh we go"]
