"""Whether the user's turn is over."""

from asyncio import to_thread, wait_for
from pathlib import Path

from livekit.agents import llm

from screen.integrations.guard import Guard
from screen.runtime.pipeline import Pipeline


class TurnDetector:
    """For `turn_detection`. Below `threshold`, the session waits its `max_delay` in place of its `min_delay`."""

    model, provider = "end-of-turn", "screen-nlp"

    def __init__(self, pipeline: str | Path | Pipeline | Guard = "en", *, threshold: float = 0.5) -> None:
        """With an agent's guard, it also hears what cleaning removed, such as a last "um"."""
        self._guard = pipeline if isinstance(pipeline, Guard) else Guard(pipeline)
        self._threshold = threshold

    async def supports_language(self, language: str | None) -> bool:
        return await to_thread(self._guard.understands, language)

    async def unlikely_threshold(self, language: str | None) -> float | None:
        return self._threshold if await self.supports_language(language) else None

    async def predict_end_of_turn(self, chat_ctx: llm.ChatContext, *, timeout: float | None = None) -> float:
        """If we fail it is 1, so the session waits as it would without a detector."""
        messages = [item for item in chat_ctx.items if item.type == "message" and item.text_content]
        said = messages[-1].text_content or "" if messages and messages[-1].role == "user" else ""
        asked = next((each.text_content or "" for each in reversed(messages) if each.role == "assistant"), "")
        finished = await wait_for(to_thread(self._guard.finished, self._guard.as_said(said) or said, asked), timeout)
        return 1.0 if finished is None else finished
