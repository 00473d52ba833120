"""Pipecat: a processor that cleans transcripts, and a strategy that starts the user's turn."""

from typing import Any

from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    BotStoppedSpeakingFrame,
    Frame,
    InterimTranscriptionFrame,
    TranscriptionFrame,
    TTSTextFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.turns.user_start.base_user_turn_start_strategy import BaseUserTurnStartStrategy

from screen.integrations.guard import Guard
from screen.runtime.pipeline import Pipeline


class TranscriptCleaner(FrameProcessor):
    """Goes after the STT service. A frame's raw text is kept in `frame.metadata["raw_text"]`."""

    def __init__(self, pipeline: str | Pipeline = "en", **options: Any) -> None:
        super().__init__(**options)
        self._guard = Guard(pipeline)

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, TranscriptionFrame | InterimTranscriptionFrame):
            frame.metadata["raw_text"] = frame.text
            frame.text = self._guard.clean(frame.text, frame.language)
        await self.push_frame(frame, direction)


class FloorStrategy(BaseUserTurnStartStrategy):
    """Starts the user's turn on any words, except a backchannel while the agent is talking."""

    def __init__(self, pipeline: str | Pipeline = "en", **options: Any) -> None:
        super().__init__(**options)
        self._guard = Guard(pipeline)
        self._agent_talks = self._overlaps = self._users_turn = False

    def agent_listener(self) -> FrameProcessor:
        """A processor for after the transport's output, which tells the strategy what the agent has said."""
        return _AgentListener(self._guard)

    async def handle_user_turn_started(self) -> None:
        self._users_turn, self._overlaps = True, False

    async def handle_user_turn_stopped(self) -> None:
        self._users_turn = False

    async def process_frame(self, frame: Frame) -> None:
        if isinstance(frame, BotStartedSpeakingFrame | BotStoppedSpeakingFrame):
            self._agent_talks = isinstance(frame, BotStartedSpeakingFrame)
        elif isinstance(frame, TranscriptionFrame | InterimTranscriptionFrame) and not self._users_turn:
            # A backchannel's final result may come after the agent has stopped.
            overlaps = self._agent_talks or self._overlaps
            self._overlaps = overlaps and isinstance(frame, InterimTranscriptionFrame)
            if not frame.text.strip():
                return
            if overlaps and self._guard.is_backchannel(frame.text, frame.language):
                await self.trigger_reset_aggregation()  # type: ignore[no-untyped-call]
            else:
                await self.report_user_turn_started()


class _AgentListener(FrameProcessor):
    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self._guard = guard

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, TTSTextFrame):
            self._guard.hear_agent(frame.text if frame.includes_inter_frame_spaces else f" {frame.text}")
        await self.push_frame(frame, direction)
