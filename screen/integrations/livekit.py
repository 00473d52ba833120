"""LiveKit Agents: a wrapper for `stt_node`, and an agent that uses it."""

from collections.abc import AsyncIterable, AsyncIterator, Callable
from dataclasses import replace
from typing import Any

from livekit import rtc
from livekit.agents import Agent, ModelSettings, stt

from screen.integrations.guard import Guard
from screen.runtime.pipeline import Pipeline

_FINAL = stt.SpeechEventType.FINAL_TRANSCRIPT
_TRANSCRIPTS = (stt.SpeechEventType.INTERIM_TRANSCRIPT, stt.SpeechEventType.PREFLIGHT_TRANSCRIPT, _FINAL)


async def cleaned(
    events: AsyncIterable[stt.SpeechEvent | str], guard: Guard, agent_talks: Callable[[], bool] = lambda: False
) -> AsyncIterator[stt.SpeechEvent | str]:
    """The events with cleaned transcripts, and the raw text in each alternative's `metadata["raw_text"]`.

    A backchannel while the agent talks becomes empty, so it neither interrupts nor joins the next turn.
    """
    overlaps = False
    async for event in events:
        if isinstance(event, str):
            yield guard.clean(event)
        elif event.type in _TRANSCRIPTS and event.alternatives:
            best, overlaps = event.alternatives[0], overlaps or agent_talks()
            ignored = overlaps and guard.is_backchannel(best.text, best.language)
            overlaps = ignored and event.type != _FINAL  # its final result may come after the agent has stopped
            alternatives = [
                replace(
                    each,
                    text="" if ignored else guard.clean(each.text, each.language),
                    metadata={**(each.metadata or {}), "raw_text": each.text},
                )
                for each in event.alternatives
            ]
            yield replace(event, alternatives=alternatives)
        else:
            yield event


class ScreenAgent(Agent):
    """An agent that hears cleaned transcripts, and talks on through backchannels."""

    def __init__(self, *, pipeline: str | Pipeline = "en", **options: Any) -> None:
        super().__init__(**options)
        self.guard = Guard(pipeline)

    def stt_node(
        self, audio: AsyncIterable[rtc.AudioFrame], model_settings: ModelSettings
    ) -> AsyncIterator[stt.SpeechEvent | str]:
        events = Agent.default.stt_node(self, audio, model_settings)
        return cleaned(events, self.guard, lambda: self.session.agent_state == "speaking")

    async def transcription_node(self, text: AsyncIterable[str], model_settings: ModelSettings) -> AsyncIterator[str]:
        self.guard.agent_said = ""
        async for part in Agent.default.transcription_node(self, text, model_settings):
            self.guard.hear_agent(part)
            yield part
