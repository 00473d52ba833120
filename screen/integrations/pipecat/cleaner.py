"""Each transcript cleaned as it comes, and then the whole turn."""

from asyncio import to_thread
from pathlib import Path
from typing import Unpack

from pipecat.frames.frames import (
    EagerTranscriptionFrame,
    Frame,
    InterimTranscriptionFrame,
    LLMContextFrame,
    LLMContextUserTurnFrame,
    ProposedUserStoppedSpeakingFrame,
    TextFrame,
    TranscriptionFrame,
)
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameCallback, FrameDirection, FrameProcessor, FrameProcessorSetup

from screen.integrations.guard import Guard, log, unspaced
from screen.integrations.loading import Cleaning
from screen.runtime.pipeline import Pipeline

Transcript = TranscriptionFrame | InterimTranscriptionFrame | EagerTranscriptionFrame


def raw_text(frame: TextFrame) -> str:
    return str(frame.metadata.get("raw_text", frame.text))


class TranscriptCleaner(FrameProcessor):
    """Goes between the STT service and the user aggregator. A frame's raw text is in `metadata["raw_text"]`."""

    def __init__(
        self, pipeline: str | Path | Pipeline = "en", *, name: str | None = None, **cleaning: Unpack[Cleaning]
    ) -> None:
        super().__init__(name=name)
        self._guard = Guard(pipeline, **cleaning)
        self._wholes: dict[str, str] = {}
        """For the open turn as the aggregator may join it, the same turn cleaned whole."""

    async def setup(self, setup: FrameProcessorSetup) -> None:  # type: ignore[override]
        await super().setup(setup)
        user = self.next
        while user and not isinstance(user, LLMUserAggregator):
            user = user.next
        if user:
            user.add_event_handler("on_before_process_frame", self._clean_turn)
            user.add_event_handler("on_before_push_frame", self._replace_turn)
        else:
            log.warning("No user aggregator follows %s, so a repair that spans two transcripts stays.", self)

    async def queue_frame(
        self, frame: Frame, direction: FrameDirection = FrameDirection.DOWNSTREAM, callback: FrameCallback | None = None
    ) -> None:
        if isinstance(frame, TranscriptionFrame | ProposedUserStoppedSpeakingFrame):
            frame.interruptible = False  # the interruption that their first words cause would drop them while they wait
        await super().queue_frame(frame, direction, callback)

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, Transcript):
            raw, final = frame.text, isinstance(frame, TranscriptionFrame)
            frame.metadata["raw_text"] = raw
            frame.text = await to_thread(self._guard.clean, raw, frame.language, final)
            if final and raw and not frame.text:
                frame.text = " "  # with no text, stop strategies wait for more; the aggregator skips blanks
            elif isinstance(frame, EagerTranscriptionFrame) and not frame.text:
                return
        await self.push_frame(frame, direction)

    async def _clean_turn(self, user: LLMUserAggregator, frame: Frame) -> None:
        """Done ahead, because ending a turn must not wait: the user's voice would cancel it half way."""
        if isinstance(frame, TranscriptionFrame | EagerTranscriptionFrame):
            if not (held := user.aggregation_string()):
                self._wholes.clear()
            elif frame.text.strip() and (earlier := self._guard.as_said(held)):
                whole = await to_thread(self._guard.clean, f"{earlier} {raw_text(frame)}", frame.language)
                self._wholes[unspaced(held + frame.text)] = whole

    async def _replace_turn(self, user: LLMUserAggregator, frame: Frame) -> None:
        if isinstance(frame, LLMContextUserTurnFrame):
            frame.text = self._wholes.get(unspaced(frame.text)) or frame.text
        if isinstance(frame, LLMContextFrame | LLMContextUserTurnFrame):
            for message in (frame.context if isinstance(frame, LLMContextFrame) else user.context).messages[-1:]:
                if isinstance(message, dict) and message["role"] == "user" and isinstance(message["content"], str):
                    message["content"] = self._wholes.get(unspaced(message["content"])) or message["content"]
