import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

pytest.importorskip("livekit.agents")

from livekit import rtc
from livekit.agents import AgentSession, llm, stt
from livekit.agents.types import TimedString
from livekit.agents.voice import io

from screen.integrations.guard import Guard
from screen.integrations.livekit import ScreenAgent, TurnDetector, cleaned

KINDS = stt.SpeechEventType


def event(text, kind=KINDS.FINAL_TRANSCRIPT):
    return stt.SpeechEvent(kind, alternatives=[stt.SpeechData("eng", text)])


class Recogniser(stt.STT):
    def __init__(self):
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=True))
        self.events = asyncio.Queue()

    async def _recognize_impl(self, buffer, **options):
        raise NotImplementedError

    def stream(self, *, conn_options, **options):
        return Results(stt=self, conn_options=conn_options)


class Results(stt.RecognizeStream):
    async def _run(self):
        while True:
            self._event_ch.send_nowait(await self._stt.events.get())


class Speaker(io.AudioOutput):
    """It plays until it is told to stop."""

    def __init__(self):
        super().__init__(label="speaker", capabilities=io.AudioOutputCapabilities(pause=False))

    async def capture_frame(self, frame):
        await super().capture_frame(frame)
        self.on_playback_started(created_at=0)

    def flush(self):
        super().flush()

    def clear_buffer(self):
        self.on_playback_finished(playback_position=0, interrupted=True)


class Agent(ScreenAgent):
    def __init__(self, **options):
        super().__init__(instructions="", **options)
        self.turns = asyncio.Queue()

    async def on_user_turn_completed(self, turn_ctx, new_message):
        await super().on_user_turn_completed(turn_ctx, new_message)
        self.turns.put_nowait(new_message.text_content)


async def each(*items):
    for item in items:
        yield item


@asynccontextmanager
async def call(agent, detection="stt"):
    """A session, and a function that has the user say something and gives what the session heard."""
    recogniser, heard = Recogniser(), asyncio.Queue()
    handling = {"turn_detection": detection, "endpointing": {"min_delay": 0.01, "max_delay": 600}}
    session = AgentSession(stt=recogniser, vad=None, turn_handling=handling, aec_warmup_duration=None)
    session.output.audio = Speaker()
    session.on("user_input_transcribed", lambda found: heard.put_nowait(found.transcript))

    async def say(*events):
        """Each must be a transcript that the session reports."""
        for one in events:
            recogniser.events.put_nowait(one)
        return await heard.get()

    await session.start(agent)
    try:
        async with asyncio.timeout(30):
            yield session, say
    finally:
        await session.aclose()


async def speak(session, *parts):
    session.say(each(*parts), audio=each(rtc.AudioFrame.create(16000, 1, 1600)))
    while session.agent_state != "speaking":
        await asyncio.sleep(0.01)


def test_example(example):
    assert example("livekit_agent.py").splitlines() == [
        "'Mm-hmm.' -> ''",
        "'Uh, move it to the the ninth.' -> 'Move it to the ninth.'",
    ]


def test_a_string_becomes_an_event(nlp):
    async def events():
        return [found async for found in cleaned(each("uh we we go"), Guard(nlp))]

    (found,) = asyncio.run(events())
    assert (found.type, found.alternatives[0].text) == (KINDS.FINAL_TRANSCRIPT, "we go")


def test_options_are_used():
    async def script():
        async with call(Agent(pipeline="en-fast", keep=["filler"])) as (_, say):
            assert await say(event("uh we we go")) == "uh we go"

    asyncio.run(script())


def test_a_repair_spans_two_finals(nlp, threads):
    async def script():
        async with call(agent := Agent(pipeline=nlp)) as (_, say):
            assert await say(event("Uh, send the")) == "Send the"
            await say(event("the form."), stt.SpeechEvent(KINDS.END_OF_SPEECH))
            assert await agent.turns.get() == "Send the form."

    asyncio.run(script())
    assert threads and threading.main_thread() not in threads


@pytest.mark.parametrize("noise", ["", "uh"])
def test_a_stray_interim_swallows_no_reply(nlp, noise):
    async def script():
        async with call(Agent(pipeline=nlp)) as (session, say):
            await speak(session, "It is on its way.")
            assert await say(event(noise, KINDS.INTERIM_TRANSCRIPT)) == ""
            await session.interrupt()
            assert await say(event("Okay.")) == "Okay."

    asyncio.run(script())


@pytest.mark.parametrize(
    ("parts", "heard"),
    [
        (["The terms go on and on. " * 100, "Shall I book it?"], ""),
        ([TimedString("It is free. ", start_time=0), TimedString("Shall I book it?", start_time=100)], ""),
        ([TimedString("Shall I book it? ", start_time=0), TimedString("It is free.", start_time=100)], "yeah"),
        (["Ready? ", "It is free."], "yeah"),
    ],
)
def test_only_what_has_been_spoken_is_answered(nlp, parts, heard):
    async def script():
        async with call(Agent(pipeline=nlp)) as (session, say):
            await speak(session, *parts)
            assert await say(event("yeah", KINDS.INTERIM_TRANSCRIPT)) == heard

    asyncio.run(script())


def test_an_answer_counts_once_the_sound_has_stopped(nlp):
    async def script():
        async with call(Agent(pipeline=nlp)) as (session, say):
            await speak(session, "The terms go on and on. " * 100, "Shall I book it?")
            assert await say(event("yes", KINDS.INTERIM_TRANSCRIPT)) == ""
            session.output.audio.on_playback_finished(playback_position=0.1, interrupted=False)
            while session.agent_state == "speaking":
                await asyncio.sleep(0.01)
            assert await say(event("Yes.")) == "Yes."

    asyncio.run(script())


def test_the_voices_pace_is_measured(nlp, monkeypatch):
    async def voice(agent, text, settings):
        async for _ in text:
            yield rtc.AudioFrame.create(16000, 1, 16000)

    async def script():
        return [frame async for frame in agent.tts_node(each("a" * 10, "b" * 30), None)]

    monkeypatch.setattr(Agent.default, "tts_node", voice)
    agent = Agent(pipeline=nlp)
    assert (len(asyncio.run(script())), agent._playout.pace) == (2, 20)


def test_the_detector_holds_an_unfinished_turn(nlp):
    async def script():
        agent = Agent(pipeline=nlp)
        async with call(agent, agent.turn_detector(threshold=0.2)) as (_, say):
            await say(event("I want to cancel my"))
            await asyncio.sleep(0.2)
            assert agent.turns.empty()
            await say(event("order."))
            assert await agent.turns.get() == "I want to cancel my order."

    asyncio.run(script())


def test_the_detector_in_another_language_and_after_a_failure(failing):
    detector, chat = TurnDetector(failing), llm.ChatContext()
    chat.add_message(role="user", content="I want to")
    assert [asyncio.run(detector.supports_language(code)) for code in ("eng", "fr", None)] == [True, False, True]
    assert asyncio.run(detector.unlikely_threshold("fr")) is None
    assert asyncio.run(detector.predict_end_of_turn(chat)) == 1
