"""Pipecat: the agent talks on through "mm-hmm", stops for an interruption, and waits until that is complete.

Scripted frames stand in for a call.
"""

import asyncio

from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    TranscriptionFrame,
    TTSTextFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator, LLMUserAggregatorParams
from pipecat.tests.utils import SleepFrame, run_test
from pipecat.turns.user_turn_strategies import UserTurnStrategies

from screen.integrations.pipecat import EndOfTurnStrategy, FloorStrategy, TranscriptCleaner, preload


def call():
    yield from (BotStartedSpeakingFrame(), TTSTextFrame("Your table is booked for Monday and", "sentence"))
    for said in ("Mm-hmm.", "Uh, move it to the", "the ninth, please."):
        yield from (SleepFrame(0.3), VADUserStartedSpeakingFrame(), SleepFrame(0.3))
        yield VADUserStoppedSpeakingFrame(stop_secs=0.2)
        yield TranscriptionFrame(said, "caller", "", finalized=True)
    yield SleepFrame(3)


async def main():
    floor, context = FloorStrategy(), LLMContext()
    strategies = UserTurnStrategies(start=[floor], stop=[EndOfTurnStrategy(context=context)])
    user = LLMUserAggregator(context, params=LLMUserAggregatorParams(user_turn_strategies=strategies))
    # In a call: transport.input(), stt, TranscriptCleaner(), user, llm, tts, transport.output(), floor.agent_listener()
    pipeline = Pipeline([TranscriptCleaner(), user, floor.agent_listener()])
    await run_test(pipeline, frames_to_send=call(), start_timeout=30)
    for message in context.messages:
        print(message["content"])


if __name__ == "__main__":
    preload("en")
    asyncio.run(main())
