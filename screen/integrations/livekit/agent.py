"""A wrapper for `stt_node`, and an agent that uses it."""

from asyncio import to_thread
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from typing import Any

from livekit import rtc
from livekit.agents import Agent, AgentStateChangedEvent, LanguageCode, ModelSettings, llm, stt

from screen.integrations.guard import Guard
from screen.integrations.livekit.detector import TurnDetector
from screen.integrations.livekit.playout import Playout
from screen.runtime.pipeline import Pipeline

_FINAL = stt.SpeechEventType.FINAL_TRANSCRIPT
_TRANSCRIPTS = (stt.SpeechEventType.INTERIM_TRANSCRIPT, stt.SpeechEventType.PREFLIGHT_TRANSCRIPT, _FINAL)


async def cleaned(
    events: AsyncIterable[stt.SpeechEvent | str], guard: Guard, agent_talks: Callable[[], bool] = lambda: False
) -> AsyncIterator[stt.SpeechEvent]:
    """The events with cleaned transcripts, and the raw text in each alternative's `metadata["raw_text"]`.

    A backchannel while the agent talks becomes empty, so it neither interrupts nor joins the next turn. A string is a
    final transcript.
    """
    async for event in events:
        if isinstance(event, str):
            language = LanguageCode(await to_thread(lambda: guard.language))
            event = stt.SpeechEvent(_FINAL, alternatives=[stt.SpeechData(language, event)])
        if event.type in _TRANSCRIPTS and event.alternatives:
            event = await to_thread(_cleaned, event, guard, agent_talks())
        elif event.type == stt.SpeechEventType.START_OF_SPEECH:
            guard.hear_voice()
        yield event


def _cleaned(event: stt.SpeechEvent, guard: Guard, agent_talks: bool) -> stt.SpeechEvent:
    best, final = event.alternatives[0], event.type == _FINAL
    ignored = guard.ignores(best.text, best.language, agent_talks, final)
    alternatives = [
        replace(
            each,
            text="" if ignored else guard.clean(each.text, each.language, final and each is best),
            metadata={**(each.metadata or {}), "raw_text": each.text},
        )
        for each in event.alternatives
    ]
    return replace(event, alternatives=alternatives)


class ScreenAgent(Agent):
    """An agent that hears cleaned turns, and talks on through backchannels."""

    def __init__(
        self,
        *,
        pipeline: str | Path | Pipeline = "en",
        keep: Iterable[str] = (),
        remove: Iterable[str] = (),
        protect: Iterable[str] = (),
        **options: Any,
    ) -> None:
        super().__init__(**options)
        cleaning = {"keep": keep, "remove": remove, "protect": protect}
        self.guard = Guard(pipeline, **{name: words for name, words in cleaning.items() if words})
        self._playout = Playout()

    def turn_detector(self, *, threshold: float = 0.5) -> TurnDetector:
        """A detector for the session that this agent runs in."""
        return TurnDetector(self.guard, threshold=threshold)

    async def stt_node(
        self, audio: AsyncIterable[rtc.AudioFrame], model_settings: ModelSettings
    ) -> AsyncIterator[stt.SpeechEvent]:
        session = self.session

        def follow(event: AgentStateChangedEvent) -> None:
            self._playout.follow(event.new_state == "speaking")

        def agent_talks() -> bool:
            self.guard.agent_said = self._playout.spoken()
            return session.agent_state == "speaking"

        self._playout.follow(session.agent_state == "speaking")
        session.on("agent_state_changed", follow)
        try:
            async with aclosing(Agent.default.stt_node(self, audio, model_settings)) as events:
                async for event in cleaned(events, self.guard, agent_talks):
                    yield event
        finally:
            session.off("agent_state_changed", follow)

    async def on_user_turn_completed(self, turn_ctx: llm.ChatContext, new_message: llm.ChatMessage) -> None:
        """Clean the turn whole, since a repair may span its transcripts."""
        said = self.guard.as_said(new_message.text_content or "")
        if said and (whole := await to_thread(self.guard.clean, said)):
            new_message.content = [whole, *(part for part in new_message.content if not isinstance(part, str))]

    async def transcription_node(self, text: AsyncIterable[str], model_settings: ModelSettings) -> AsyncIterator[str]:
        self._playout.begin()
        async for part in Agent.default.transcription_node(self, text, model_settings):
            start = getattr(part, "start_time", None)
            self._playout.add(part, start if isinstance(start, int | float) else None)
            yield part

    async def tts_node(self, text: AsyncIterable[str], model_settings: ModelSettings) -> AsyncIterator[rtc.AudioFrame]:
        """Measures the voice's pace."""
        characters, seconds = 0, 0.0

        async def counted() -> AsyncIterator[str]:
            nonlocal characters
            async for part in text:
                characters += len(part)
                yield part

        async with aclosing(Agent.default.tts_node(self, counted(), model_settings)) as frames:
            async for frame in frames:
                seconds += frame.duration
                yield frame
        if seconds:
            self._playout.pace = characters / seconds
