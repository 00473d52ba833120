"""Pipecat: the agent talks on through "mm-hmm" and stops for an interruption. Scripted frames stand in for a call."""

import asyncio

from pipecat.frames.frames import BotStartedSpeakingFrame, TranscriptionFrame, TTSTextFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator, LLMUserAggregatorParams
from pipecat.tests.utils import SleepFrame, run_test
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies

from screen.integrations.pipecat import FloorStrategy, TranscriptCleaner


async def main():
    floor, context = FloorStrategy(), LLMContext()
    strategies = UserTurnStrategies(start=[floor], stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.05)])
    user = LLMUserAggregator(context, params=LLMUserAggregatorParams(user_turn_strategies=strategies))
    # In a call: transport.input(), stt, TranscriptCleaner(), user, llm, tts, transport.output(), floor.agent_listener()
    pipeline = Pipeline([TranscriptCleaner(), user, floor.agent_listener()])
    call = [BotStartedSpeakingFrame(), TTSTextFrame("Your table is booked for Monday and", "sentence"), SleepFrame(0.3)]
    for said in ("Mm-hmm.", "Uh, move it to Tuesday, no, to Friday."):
        call += [TranscriptionFrame(said, "caller", ""), SleepFrame(0.3)]
    await run_test(pipeline, frames_to_send=call, start_timeout=30)
    print(context.messages)


if __name__ == "__main__":
    asyncio.run(main())
