"""What a live call needs of us. If our code fails, the error is logged and the call goes on.

What takes a transcript or a language may wait for the pipeline or run a large network, so hosts call it in a thread.
"""

import logging
import time
from collections import deque
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TypeVar, Unpack

from screen.integrations.loading import Cleaning, loading
from screen.runtime.pipeline import Pipeline
from screen.runtime.stream import Stream

log = logging.getLogger("screen")
T = TypeVar("T")

_REMEMBERED = 400  # characters of what the agent said
_FINALS = 200  # the most final transcripts that one turn is put together from
_LATE = 2.0  # seconds that a final transcript may lag behind its last interim one
_ANY_LANGUAGE = ("", "multi", "auto", "mul", "und", "unknown")
_CODES = {"eng": "en", "english": "en", "deu": "de", "ger": "de", "german": "de", "deutsch": "de"}


class Guard:
    """One call's pipeline, with what the agent has said."""

    def __init__(self, pipeline: str | Path | Pipeline = "en", **cleaning: Unpack[Cleaning]) -> None:
        self._loaded = loading(pipeline, **cleaning)
        self.agent_said = ""
        self._lock = Lock()
        self._finals: deque[tuple[str, str]] = deque(maxlen=_FINALS)
        self._ignored = "", 0.0
        self._other_languages: set[str] = set()

    @property
    def nlp(self) -> Pipeline:
        """It may still be loading, so ask for it in a thread."""
        return self._loaded()

    @property
    def language(self) -> str:
        """The pipeline's, or none if that could not be loaded."""
        try:
            return self.nlp.graph.spec.language
        except Exception:
            log.exception("The pipeline could not be loaded, so transcripts pass through.")
            return ""

    @cached_property
    def _stream(self) -> Stream:
        """One for the whole call, since partial results share their beginnings."""
        return self.nlp.stream()

    def hear_agent(self, text: str) -> None:
        self.agent_said = (self.agent_said + text)[-_REMEMBERED:]

    def hear_voice(self) -> None:
        """The user has begun to speak anew, so no earlier backchannel's transcript is still to come."""
        self._ignored = "", 0.0

    def clean(self, text: str, language: object = None, final: bool = False) -> str:
        """The cleaned text. It is unchanged if it is in another language, or if we fail."""
        cleaned = self._read(text, language, "", lambda stream: stream.peek().text, text)
        if final and self.understands(language):
            self._finals.append((unspaced(cleaned), text))
        return cleaned

    def as_said(self, turn: str) -> str | None:
        """The raw text of the latest run of final transcripts that a host has joined into this turn."""
        finals, wanted = list(self._finals), unspaced(turn)
        for stop in range(len(finals), 0, -1):
            start, rest = stop, wanted
            while start and rest and rest.endswith(finals[start - 1][0]):
                start, rest = start - 1, rest.removesuffix(finals[start - 1][0])
            if wanted and not rest:
                return " ".join(raw for _, raw in finals[start:stop])
        return None

    def is_backchannel(self, text: str, language: object = None) -> bool:
        """Whether the agent can go on talking. In doubt, and if we fail, the user gets the floor."""
        return self._read(text, language, self.agent_said, lambda stream: not stream.floor().stop, False)

    def ignores(self, text: str, language: object, agent_talks: bool, final: bool) -> bool:
        """Whether a transcript is a backchannel to the agent's speech, which may have ended since its first words."""
        begun, when = self._ignored
        lags = time.monotonic() - when < _LATE
        overlaps = agent_talks or bool(begun and lags and _letters(text).startswith(begun))
        ignored = overlaps and self.is_backchannel(text, language)
        if final or text.strip():
            self._ignored = _letters(self.clean(text)) if ignored and not final else "", time.monotonic()
        return ignored

    def finished(self, text: str, after: str, language: object = None) -> float | None:
        """The probability that the turn is over. None in another language, or if we fail."""
        return self._read(text, language, after, lambda stream: stream.floor().finished, None)

    def understands(self, language: object) -> bool:
        name = str(getattr(language, "value", language) or "").strip().lower().replace("_", "-").partition("-")[0]
        if not (ours := self.language):
            return False
        if name in _ANY_LANGUAGE or _CODES.get(name, name) == ours:
            return True
        if name not in self._other_languages:
            self._other_languages.add(name)
            log.warning("Transcripts that are marked %r pass through, since the pipeline is for %r.", name, ours)
        return False

    def _read(self, text: str, language: object, after: str, question: Callable[[Stream], T], default: T) -> T:
        try:
            if self.understands(language):
                with self._lock:
                    self._stream.after = after
                    self._stream.update(text)
                    return question(self._stream)
        except Exception:
            log.exception("Reading a transcript failed, so it passes through, and the user gets the floor.")
        return default


def unspaced(text: str) -> str:
    """Hosts differ in how they join transcripts."""
    return "".join(text.split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
