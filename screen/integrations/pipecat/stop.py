"""When the user's turn is over."""

import time
from asyncio import Task, sleep, to_thread
from pathlib import Path

from pipecat.frames.frames import (
    Frame,
    InterimTranscriptionFrame,
    ProposedUserStartedSpeakingFrame,
    ProposedUserStoppedSpeakingFrame,
    STTMetadataFrame,
    TranscriptionFrame,
    UserStartedSpeakingFrame,
    UserStoppedSpeakingFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.turns.user_stop.base_user_turn_stop_strategy import BaseUserTurnStopStrategy

from screen.core.errors import ScreenError
from screen.integrations.guard import Guard
from screen.integrations.pipecat.cleaner import raw_text
from screen.integrations.waiting import LONGEST, SURE, wait_for
from screen.runtime.pipeline import Pipeline

_UNJUDGED = 0.8  # seconds of silence that end a turn which we cannot read


class EndOfTurnStrategy(BaseUserTurnStopStrategy):
    """Ends the turn once its words and the silence after them make that `sure`, or after `longest` seconds.

    `context` is the conversation, whose last assistant message is what the user answers.
    """

    def __init__(
        self,
        pipeline: str | Path | Pipeline = "en",
        *,
        context: LLMContext | None = None,
        sure: float = SURE,
        longest: float = LONGEST,
        name: str | None = None,
    ) -> None:
        if not (0 < sure < 1 and 0 < longest <= 60):
            raise ScreenError(f"`sure` is between 0 and 1, and `longest` at most 60 s, but found {sure} and {longest}.")
        super().__init__(name=name)
        self._guard, self._context, self._sure, self._longest = Guard(pipeline), context, sure, longest
        self._latency = 0.0  # how long after the voice the STT service may take
        self._open = self._speaking = self._more_to_come = self._finalized = False
        self._text = ""
        self._language: object = None
        self._silent_since: float | None = None
        self._decision: Task[None] | None = None

    @property
    def decision_scheduled(self) -> bool:
        return self._decision is not None

    async def cleanup(self) -> None:
        await self._cancel()
        await super().cleanup()  # type: ignore[no-untyped-call]

    async def handle_user_turn_started(self) -> None:
        self._open, self._text = True, ""

    async def handle_user_turn_stopped(self) -> None:
        self._open, self._text, self._silent_since = False, "", None
        await self._cancel()

    async def process_frame(self, frame: Frame) -> None:
        if isinstance(frame, STTMetadataFrame):
            self._latency = frame.ttfs_p99_latency
            return
        if isinstance(frame, VADUserStartedSpeakingFrame | UserStartedSpeakingFrame | ProposedUserStartedSpeakingFrame):
            self._speaking, self._finalized, self._silent_since = True, False, None
        elif isinstance(frame, VADUserStoppedSpeakingFrame):
            self._speaking, self._silent_since = False, frame.timestamp - frame.stop_secs
        elif isinstance(frame, UserStoppedSpeakingFrame | ProposedUserStoppedSpeakingFrame):  # these follow the words
            self._speaking, self._finalized, self._silent_since = False, True, self._silent_since or time.time()
        elif isinstance(frame, TranscriptionFrame):
            self._text, self._language = f"{self._text} {raw_text(frame)}".strip(), frame.language
            self._more_to_come, self._finalized = False, self._finalized or frame.finalized
        elif isinstance(frame, InterimTranscriptionFrame) and raw_text(frame).strip():
            self._more_to_come, self._finalized = True, False
        else:
            return
        await self._cancel()
        if self._open and self._text and not self._speaking and not self._decision:
            self._decision = self.create_task(self._decide(self._silent_since or time.time()))

    async def _decide(self, since: float) -> None:
        wait = self._longest
        if not self._more_to_come:
            finished = await to_thread(self._guard.finished, self._text, self._asked(), self._language)
            wait = min(wait, _UNJUDGED) if finished is None else wait_for(finished, self._sure, wait)
        await sleep(since + max(wait, 0 if self._finalized else self._latency) - time.time())
        self._decision = None
        await self.report_user_turn_stopped()

    async def _cancel(self) -> None:
        decision, self._decision = self._decision, None
        if decision:
            await self.cancel_task(decision)

    def _asked(self) -> str:
        for message in reversed(self._context.messages if self._context else []):
            if isinstance(message, dict) and message["role"] == "assistant" and (content := message.get("content")):
                return content if isinstance(content, str) else " ".join(str(part.get("text", "")) for part in content)
        return ""
