import asyncio
import threading

import pytest

pytest.importorskip("pipecat")

from pipecat.audio.turn.base_turn_analyzer import BaseTurnAnalyzer, BaseTurnParams, EndOfTurnState
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameDirection
from pipecat.tests.utils import run_test
from pipecat.turns import user_turn_strategies as turns
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy, TurnAnalyzerUserTurnStopStrategy

from screen.integrations.pipecat import EndOfTurnStrategy, FloorStrategy, TranscriptCleaner

VOICE, SILENCE = frames.VADUserStartedSpeakingFrame, frames.VADUserStoppedSpeakingFrame
AGENT, AGENT_DONE = frames.BotStartedSpeakingFrame, frames.BotStoppedSpeakingFrame


def final(text, language=None):
    return frames.TranscriptionFrame(text, "caller", "", language, finalized=True)


def interim(text):
    return frames.InterimTranscriptionFrame(text, "caller", "")


class Analyzer(BaseTurnAnalyzer):
    """Stands in for the host's model of the voice."""

    speech_triggered, params, verdict = False, BaseTurnParams(), EndOfTurnState.COMPLETE

    def append_audio(self, buffer, is_speech):
        return EndOfTurnState.INCOMPLETE

    async def analyze_end_of_turn(self):
        return self.verdict, None

    def clear(self):
        pass


class Call:
    """The documented pipeline in the host's harness. The host's own timeout never ends a turn here."""

    def __init__(self, nlp, stop=None, context=None, merge=turns.MergeMode.REPLACE):
        self.context, self.asked, self._done = context or LLMContext(), asyncio.Queue(), asyncio.Queue()
        floor, stop = FloorStrategy(nlp), stop or SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.01)
        params = LLMUserAggregatorParams(
            user_turn_strategies=turns.UserTurnStrategies(start=[floor], stop=[stop]),
            user_turn_strategies_params=turns.UserTurnStrategiesParams(stop_merge_mode=merge),
            user_turn_stop_timeout=600,
        )
        self.cleaner, self.user = TranscriptCleaner(nlp), LLMUserAggregator(self.context, params=params)
        self.listener = floor.agent_listener()
        self.user.add_event_handler("on_after_process_frame", lambda _, frame: self._done.put_nowait(frame))
        self.listener.add_event_handler("on_before_process_frame", self._as_llm)

    def _as_llm(self, _, frame):
        if isinstance(frame, frames.LLMContextFrame):
            self.asked.put_nowait(frame.context.messages[-1]["content"])

    async def send(self, *sent):
        """One by one, since system frames would overtake the others."""
        for frame in sent:
            await self.cleaner.queue_frame(frame)
            while await self._done.get() is not frame:
                pass

    async def is_quiet(self):
        await asyncio.sleep(0.2)
        return self.asked.empty()

    def run(self, script):
        """The kinds of frame that came out."""

        async def play():
            try:
                while not isinstance(await self._done.get(), frames.StartFrame):
                    pass
                await asyncio.wait_for(script(), 30)
            finally:
                await self.cleaner.push_frame(frames.EndWorkerFrame(), FrameDirection.UPSTREAM)

        async def both():
            pipeline = Pipeline([self.cleaner, self.user, self.listener])
            host = run_test(pipeline, frames_to_send=[], send_end_frame=False, start_timeout=60)
            return await asyncio.gather(host, play(), return_exceptions=True)  # a cancelled host would not end

        received, failure = asyncio.run(both())
        if failure:
            raise failure
        return [type(frame) for frame in received[0]]

    def hears(self, *sent):
        """What the language model is first asked."""
        found = []

        async def script():
            await self.send(*sent)
            found.append(await self.asked.get())

        self.kinds = self.run(script)
        return found[0]


def test_example(example):
    assert example("pipecat_agent.py").strip() == "Move it to the ninth, please."


def test_the_raw_text_is_kept(nlp, failing):
    for pipeline, expected in ((nlp, "we go"), (failing, "uh we we go")):
        sent = [interim("uh we we go"), frames.EagerTranscriptionFrame("uh we we go", "", ""), final("uh we we go")]
        received, _ = asyncio.run(run_test(TranscriptCleaner(pipeline), frames_to_send=sent, start_timeout=30))
        assert [(frame.text, frame.metadata["raw_text"]) for frame in received] == [(expected, "uh we we go")] * 3


def test_options_are_used_or_refused():
    cleaner = TranscriptCleaner("en-fast", keep=["filler"])
    received, _ = asyncio.run(run_test(cleaner, frames_to_send=[final("uh we we go", "eng")], start_timeout=30))
    assert received[0].text == "uh we go"
    with pytest.raises(TypeError, match="keep"):
        FloorStrategy("en-fast", keep=["filler"])


def test_a_backchannel_neither_interrupts_nor_joins_the_next_turn(nlp, threads):
    call = Call(nlp)
    said = [VOICE(), interim("mm-hmm"), SILENCE(), AGENT_DONE(), final("Mm-hmm."), VOICE(), final("Bye."), SILENCE()]
    assert call.hears(AGENT(), *said) == "Bye."
    assert call.kinds.count(frames.InterruptionFrame) == 1
    assert threads and threading.main_thread() not in threads


@pytest.mark.parametrize("noise", ["", "uh"])
def test_a_stray_interim_swallows_no_reply(nlp, noise):
    assert Call(nlp).hears(AGENT(), interim(noise), AGENT_DONE(), final("Okay.")) == "Okay."


def test_an_answer_stops_the_agent(nlp):
    asked = frames.TTSTextFrame("Shall I book it? It only takes", "sentence")
    assert Call(nlp).hears(AGENT(), asked, interim(""), final("Yes.")) == "Yes."


def test_a_final_survives_the_interruption_that_its_interim_causes(nlp):
    call = Call(nlp)

    async def script():
        await call.send(AGENT())
        for frame in (interim("wait"), interim("wait a"), final("Wait a moment.")):
            await call.cleaner.queue_frame(frame)
        assert await call.asked.get() == "Wait a moment."

    call.run(script)


def test_a_repair_spans_two_finals(nlp):
    call = Call(nlp)
    assert call.hears(VOICE(), final("Uh, send the"), final("the form."), SILENCE()) == "Send the form."
    assert call.context.messages == [{"role": "user", "content": "Send the form."}]


def test_a_last_filler_does_not_stall_the_turn(nlp):
    call = Call(nlp, TurnAnalyzerUserTurnStopStrategy(turn_analyzer=Analyzer()))
    assert call.hears(VOICE(), final("Book it."), final("Um."), SILENCE()) == "Book it."


@pytest.mark.parametrize("overlaps", [False, True])
def test_a_late_transcript_keeps_the_verdict_that_more_will_come(nlp, overlaps):
    analyzer = Analyzer()
    call = Call(nlp, TurnAnalyzerUserTurnStopStrategy(turn_analyzer=analyzer))

    async def script():
        analyzer.verdict = EndOfTurnState.INCOMPLETE
        await call.send(AGENT() if overlaps else AGENT_DONE(), VOICE(), SILENCE(), final("I would like"))
        assert await call.is_quiet()
        analyzer.verdict = EndOfTurnState.COMPLETE
        await call.send(VOICE(), final("a refund."), SILENCE())
        assert await call.asked.get() == "I would like a refund."

    call.run(script)


def test_the_recognisers_eager_turn_is_kept_and_answered_once(nlp):
    call = Call(nlp, EndOfTurnStrategy(nlp, longest=0.01), merge=turns.MergeMode.EXTEND)
    advice = turns.EagerUserTurnStrategies()

    async def script():
        await call.send(frames.STTMetadataFrame("stt", 0.0, user_turn_strategies=advice))
        await call.send(
            frames.ProposedUserStartedSpeakingFrame(), frames.EagerTranscriptionFrame("Uh, we we go", "", "")
        )
        assert await call.asked.get() == "We go"
        await call.send(final("Uh, we we go."), frames.ProposedUserStoppedSpeakingFrame())
        while not call.context.messages:
            await asyncio.sleep(0.01)

    assert call.run(script).count(frames.LLMContextFrame) == 1
    assert call.context.messages == [{"role": "user", "content": "We go."}]


def test_the_turn_ends_when_its_words_are_complete(nlp):
    context = LLMContext([{"role": "assistant", "content": "How can I help?"}])
    call = Call(nlp, EndOfTurnStrategy(nlp, context=context, longest=60), context)

    async def script():
        await call.send(VOICE(), SILENCE(stop_secs=0.2), final("I want to cancel my"))
        assert await call.is_quiet()
        await call.send(VOICE(), final("order."), SILENCE(stop_secs=0.2))
        assert await call.asked.get() == "I want to cancel my order."

    call.run(script)


def test_an_unfinished_or_unreadable_turn_ends_too(nlp, failing):
    for pipeline in (nlp, failing):
        call = Call(nlp, EndOfTurnStrategy(pipeline, longest=0.05))
        assert call.hears(VOICE(), final("I want to"), SILENCE()) == "I want to"
