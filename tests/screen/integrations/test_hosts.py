"""Each adapter against the real host, which the `hosts` extra installs."""

import asyncio
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import screen
from screen.integrations.guard import Guard
from screen.integrations.ray import Analyzer


def example(host, name):
    pytest.importorskip(host)
    script = Path(__file__).parents[3] / "examples" / name
    return subprocess.run([sys.executable, script], capture_output=True, text=True, check=True, timeout=150).stdout


@pytest.fixture
def failing(write):
    write("fails.py", 'from screen import rule\n@rule("fails", writes="failed")\ndef fails(word):\n    return 1 / 0')
    return screen.load(write("p.yaml", "extends: en\nimports: [fails.py]\nnodes:\n  fails: {module: fails}"))


def test_a_failure_is_logged_and_the_user_gets_the_floor(failing, caplog):
    guard = Guard(failing)
    assert (guard.clean("uh yes"), guard.is_backchannel("mm-hmm")) == ("uh yes", False)
    assert "ZeroDivisionError" in caplog.text


def test_another_language_passes_through(nlp):
    assert (Guard(nlp).clean("um acht", "de-DE"), Guard(nlp).clean("um eight", "en-GB")) == ("um acht", "eight")


def test_pipecat_drops_the_backchannel_from_the_next_turn():
    assert example("pipecat", "pipecat_agent.py").strip() == "[{'role': 'user', 'content': 'Move it to Friday.'}]"


def test_pipecat_keeps_the_raw_text(nlp, failing):
    frames = pytest.importorskip("pipecat.frames.frames")
    from pipecat.tests.utils import run_test

    from screen.integrations.pipecat import TranscriptCleaner

    for pipeline, expected in ((nlp, "we go"), (failing, "uh we we go")):
        sent = [kind("uh we we go", "u", "") for kind in (frames.InterimTranscriptionFrame, frames.TranscriptionFrame)]
        received, _ = asyncio.run(run_test(TranscriptCleaner(pipeline), frames_to_send=sent, start_timeout=30))
        assert [(frame.text, frame.metadata["raw_text"]) for frame in received] == [(expected, "uh we we go")] * 2


def test_livekit_example():
    assert example("livekit.agents", "livekit_agent.py").splitlines() == [
        "'Mm-hmm.' -> ''",
        "'Uh, move it to Tuesday, no, to Friday.' -> 'Move it to Friday.'",
    ]


def test_livekit_agent_in_a_session(nlp):
    agents = pytest.importorskip("livekit.agents")
    from livekit.agents import stt

    from screen.integrations.livekit import ScreenAgent

    class Results(stt.RecognizeStream):
        async def _run(self):
            said = [stt.SpeechData("en", "uh we we go")]
            self._event_ch.send_nowait(stt.SpeechEvent(stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=said))
            await asyncio.Event().wait()

    class Recogniser(stt.STT):
        async def _recognize_impl(self, buffer, **options):
            raise NotImplementedError

        def stream(self, *, conn_options, **options):
            return Results(stt=self, conn_options=conn_options)

    async def call():
        recogniser = Recogniser(capabilities=stt.STTCapabilities(streaming=True, interim_results=True))
        session, heard = (
            agents.AgentSession(stt=recogniser, vad=None, turn_handling={"turn_detection": "stt"}),
            asyncio.Queue(),
        )
        session.on("user_input_transcribed", heard.put_nowait)
        await session.start(ScreenAgent(pipeline=nlp, instructions=""))
        try:
            return (await asyncio.wait_for(heard.get(), 30)).transcript
        finally:
            await session.aclose()

    assert asyncio.run(call()) == "we go"


def test_retico_example():
    lines = example("retico_core", "retico_network.py").splitlines()
    assert lines[-3:] == ["commit meet", "commit on", "commit tuesday"]
    assert {"revoke know", "revoke monday"} <= set(lines) and "add uh" not in lines


def test_retico_units_are_grounded(nlp):
    retico = pytest.importorskip("retico_core")
    from screen.integrations.retico import ScreenModule

    module = ScreenModule(nlp)
    source = retico.text.TextIU(creator=module, iuid=1, payload="uh on friday")
    message = module.process_update(retico.UpdateMessage.from_iu(source, retico.UpdateType.COMMIT))
    (last, kind), *_ = reversed(list(message))
    assert (kind.value, last.grounded_in, last.word.basic_sem, last.analysis.text) == (
        "commit",
        source,
        "time",
        "on friday",
    )


def test_ray_example(monkeypatch, write):
    # Unless it finds this file, Ray asks the clouds' metadata addresses where it runs, even with reporting off.
    monkeypatch.setenv("HOME", str(write("ray_bootstrap_config.yaml", "max_workers: 0").parent))
    printed = example("ray", "ray_corpus.py")
    assert "so we could meet on friday |" in printed and "what is the fee | query" in printed


def test_ray_batches_with_missing_values():
    batch = Analyzer(after="asked")({"text": np.array(["uh yeah", None], object), "asked": ["shall i book it", np.nan]})
    assert (batch["cleaned"].tolist(), batch["acts"].tolist()) == (["yeah", None], ["accept", ""])
