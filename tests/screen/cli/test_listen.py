import json
import shutil
import struct
import subprocess

import numpy as np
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


def test_a_file_that_is_no_sound(cli, write, spoken):
    playlist = f"ffconcat version 1.0\nfile {spoken.name}\n"
    (spoken.parent / "list.txt").write_text(playlist)
    for path in (
        write("a.wav", "hello"),
        write("b.wav", ""),
        write("c.wav", b"RIFF\0\0\0\0WAVE"),
        spoken.parent / "list.txt",
    ):
        assert "cannot read it as sound" in cli("listen", path).stderr
    assert "no sound" in cli("listen", write("a.srt", "1\n00:00:00,000 --> 00:00:01,000\nHello\n")).stderr


def test_an_extensible_wav_file_of_floats_in_stereo_is_read(write):
    data = np.sin(np.arange(48_000) * 2 * np.pi * 440 / 48_000).repeat(2).astype("<f4") / 2
    floats = bytes.fromhex("0300000000001000800000aa00389b71")
    form = struct.pack("<HHIIHHHHI", 0xFFFE, 2, 48_000, 8 * 48_000, 8, 32, 22, 32, 3) + floats
    body = b"WAVEfmt " + struct.pack("<I", 40) + form + b"data" + struct.pack("<I", data.nbytes) + data.tobytes()
    sound = b"".join(audio.samples(write("a.wav", b"RIFF" + struct.pack("<I", len(body)) + body)))
    spectrum = abs(np.fft.rfft(np.frombuffer(sound, "<i2")))
    assert (len(sound), spectrum.argmax()) == (audio.SECOND, 440)


def test_turns_hold_all_the_speech_and_little_silence(spoken):
    speech, silence = b"".join(audio.samples(spoken)), bytes(5 * audio.SECOND)
    found = [(start, bytes(sound)) for start, sound, ended in audio.turns([silence, speech] * 2) if ended]
    assert len(found) == 2 and 4 <= found[0][0] < 5
    assert all(speech.strip(b"\0") in sound and len(sound) < len(speech) + 2 * audio.SECOND for _, sound in found)
    assert list(audio.turns([silence])) == []


def test_whisper_gives_timed_words(cli, spoken):
    pytest.importorskip("transformers")
    sound = bytes(3 * audio.SECOND) + b"".join(audio.samples(spoken))
    words = json.loads(cli("listen", "--whisper", "tiny", "--to", "jsonl", stdin=sound).stdout)["words"]
    assert (
        "morning" in words[-1]["text"] and 2 <= words[0]["start"] < words[-1]["end"] <= len(sound) / audio.SECOND + 0.1
    )


def test_an_unknown_whisper_model(cli, spoken, tmp_path):
    pytest.importorskip("transformers")
    assert "Cannot load the Whisper model" in cli("listen", spoken, "--whisper", tmp_path).stderr
