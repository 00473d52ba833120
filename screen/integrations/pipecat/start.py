"""When the user's turn starts."""

from asyncio import Event, to_thread, wait_for
from contextlib import suppress
from pathlib import Path

from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    BotStoppedSpeakingFrame,
    Frame,
    MetricsFrame,
    ProposedUserStartedSpeakingFrame,
    TranscriptionFrame,
    TTSTextFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.metrics.metrics import TurnMetricsData
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.turns.user_start.base_user_turn_start_strategy import BaseUserTurnStartStrategy

from screen.integrations.guard import Guard
from screen.integrations.pipecat.cleaner import Transcript, raw_text
from screen.runtime.pipeline import Pipeline


class FloorStrategy(BaseUserTurnStartStrategy):
    """Starts the user's turn on their voice or, while the agent talks, on any words but a backchannel."""

    def __init__(
        self, pipeline: str | Path | Pipeline = "en", *, enable_interruptions: bool = True, name: str | None = None
    ) -> None:
        super().__init__(enable_interruptions=enable_interruptions, name=name)
        self._guard = Guard(pipeline)
        self._agent_talks = self._users_turn = False
        self._pause: VADUserStoppedSpeakingFrame | None = None
        """The silence that the user is in, unless the host has judged that it ends what they said."""
        self._paused = Event()

    def agent_listener(self) -> FrameProcessor:
        """A processor for after the transport's output, which tells the strategy what the agent has said."""
        return _AgentListener(self._guard)

    @property
    def resolves_proposed_turn_start_frames(self) -> bool:
        return True

    async def handle_user_turn_started(self) -> None:
        self._users_turn, self._guard.agent_said = True, ""
        self._guard.hear_voice()

    async def handle_user_turn_stopped(self) -> None:
        self._users_turn, self._pause = False, None

    async def process_frame(self, frame: Frame) -> None:
        if isinstance(frame, BotStartedSpeakingFrame | BotStoppedSpeakingFrame):
            self._agent_talks = isinstance(frame, BotStartedSpeakingFrame)
        elif isinstance(frame, VADUserStartedSpeakingFrame | ProposedUserStartedSpeakingFrame):
            self._pause = None
            self._guard.hear_voice()
            if not self._agent_talks:
                await self.report_user_turn_started()
        elif isinstance(frame, VADUserStoppedSpeakingFrame):
            self._pause = frame
            self._paused.set()
        elif isinstance(frame, MetricsFrame):
            if any(isinstance(verdict, TurnMetricsData) and verdict.is_complete for verdict in frame.data):
                self._pause = None
        elif isinstance(frame, Transcript) and not self._users_turn:
            await self._judge(frame)

    async def _judge(self, frame: Transcript) -> None:
        final = isinstance(frame, TranscriptionFrame)
        frame.interruptible = not final  # the stop strategies have yet to see it
        if await to_thread(self._guard.ignores, raw_text(frame), frame.language, self._agent_talks, final):
            if not self._users_turn:
                await self.trigger_reset_aggregation()  # type: ignore[no-untyped-call]
        elif frame.text.strip() and not self._users_turn:
            await self.report_user_turn_started()
            await self._repeat_pause()

    async def _repeat_pause(self) -> None:
        """A turn's start makes stop strategies forget the silence before it, and they would take the turn for over."""
        if pause := self._pause:
            self._paused.clear()
            await self.push_frame(VADUserStoppedSpeakingFrame(stop_secs=pause.stop_secs, timestamp=pause.timestamp))
            with suppress(TimeoutError):  # they must get it before the transcript, but a muted user's never arrives
                await wait_for(self._paused.wait(), 0.5)


class _AgentListener(FrameProcessor):
    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self._guard = guard

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, TTSTextFrame):
            self._guard.hear_agent(frame.text if frame.includes_inter_frame_spaces else f" {frame.text}")
        await self.push_frame(frame, direction)
