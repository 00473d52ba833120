import shutil
import subprocess

import pytest

from screen.formats import audio


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng speaks the test's sentence")
    path = tmp_path_factory.mktemp("sound") / "speech.wav"
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "130", "-w", path, "what time is it in the morning"], check=True)
    return path


def test_partial_results_grow_into_a_final_one(spoken):
    results = list(audio.recognise(audio.samples(spoken)))
    assert len(results) > 3 and results[-1][1] and not results[0][1]
    assert {"what", "time", "is", "it", "in", "the", "morning"} & {word.text for word in results[-1][0]}


def test_a_file_and_raw_sound_give_the_same_analysis(cli, spoken):
    shown = cli("listen", spoken).stdout
    assert "basic syn" in shown and shown == cli("listen", stdin=b"".join(audio.samples(spoken))).stdout


def test_a_file_that_is_no_sound(cli, write):
    assert "no 16-bit PCM WAV" in cli("listen", write("a.wav", "hello")).stderr
