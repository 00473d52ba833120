"""What a live call needs of us. If our code fails, the error is logged and the call goes on."""

import logging

from screen.runtime.pipeline import Pipeline, load

log = logging.getLogger("screen")
_REMEMBERED = 400  # characters of what the agent said


class Guard:
    def __init__(self, pipeline: str | Pipeline = "en") -> None:
        self.nlp = pipeline if isinstance(pipeline, Pipeline) else load(pipeline)
        self.agent_said = ""
        self._stream = self.nlp.stream()  # partial results share their beginnings

    def hear_agent(self, text: str) -> None:
        self.agent_said = (self.agent_said + text)[-_REMEMBERED:]

    def clean(self, text: str, language: object = None) -> str:
        """The cleaned text. It is unchanged if it is in another language, or if we fail."""
        try:
            if self._understands(language):
                self._stream.update(text)
                return self._stream.peek().text
        except Exception:
            log.exception("Cleaning failed, so the transcript passes through.")
        return text

    def is_backchannel(self, text: str, language: object = None) -> bool:
        """Whether the agent can go on talking. In doubt, and if we fail, the user gets the floor."""
        try:
            if self._understands(language):
                self._stream.after = self.agent_said
                self._stream.update(text)
                return not self._stream.floor().stop
        except Exception:
            log.exception("Judging the transcript failed, so the user gets the floor.")
        return False

    def _understands(self, language: object) -> bool:
        code = str(getattr(language, "value", language) or "").lower().replace("_", "-").partition("-")[0]
        return code in ("", "multi", self.nlp.graph.spec.language)
