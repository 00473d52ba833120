"""How much of its text the agent has spoken. The text is there long before the sound has played."""

import time

_AHEAD = 0.3  # seconds: in doubt a question has been asked, so that its answer gets the floor


class Playout:
    def __init__(self) -> None:
        self.pace = 16.0
        """Characters a second, for text without times."""
        self._parts: list[tuple[str, float | None]] = []
        self._played = 0.0
        self._since: float | None = None

    def begin(self) -> None:
        """The agent has something new to say."""
        self._parts, self._played = [], 0.0
        self._since = self._since and time.monotonic()

    def add(self, text: str, start: float | None = None) -> None:
        self._parts.append((text, start))

    def follow(self, playing: bool) -> None:
        self._played, self._since = self._seconds(), time.monotonic() if playing else None

    def spoken(self) -> str:
        """All of it once the sound has stopped, so that no estimate hides a last question from its answer."""
        text, seconds = "".join(text for text, _ in self._parts), self._seconds() + _AHEAD
        if not self._since:
            return text
        if self._parts and self._parts[0][1] is not None:
            return "".join(text for text, start in self._parts if start is None or start <= seconds)
        head, rest = text[: int(seconds * self.pace)], text[int(seconds * self.pace) :]
        return head + rest.partition(" ")[0]

    def _seconds(self) -> float:
        return self._played + (time.monotonic() - self._since if self._since else 0.0)
