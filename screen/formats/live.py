"""Live messages, applied to streams: our own, Vosk's and Deepgram's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from screen.core.errors import ScreenError, at, nearest
from screen.core.files import decode
from screen.core.turn import Turn, as_turn
from screen.core.words import Word
from screen.formats.deepgram import words_in
from screen.formats.json_values import loads, objects, timed_word
from screen.formats.jsonl import word_of
from screen.formats.nbest import listed
from screen.runtime.pipeline import Pipeline
from screen.runtime.stream import Stream

Answer = dict[str, Any]
_ACTIONS = ("add", "revoke", "update", "hypothesize", "commit")


def answers(nlp: Pipeline, lines: Iterable[bytes]) -> Iterator[Answer]:
    """An answer for each message. Turns that are still open at the end are committed."""
    channels: dict[int, Channel] = {}
    for number, data in _messages(lines):
        try:
            text = decode(data, "<stdin>", number).strip()
            message = (
                loads(text, "<stdin>", number) if text[:1] == "{" else {"update": text} if text else {"commit": True}
            )
            index = (
                next(iter(found), 0)
                if isinstance(found := message.get("channel_index", message.get("channel")), list)
                else 0
            )
            index = index if isinstance(index, int) and 0 <= index < 64 else 0
            if index not in channels:
                channels[index] = Channel(nlp, nlp.stream())
            with at(f"<stdin>:{number}"):
                yield channels[index].take(message) | ({"channel": index} if index else {})
        except ScreenError as error:
            yield {"error": str(error)}
    for index, channel in channels.items():
        if len(channel.stream):
            yield channel.commit() | ({"channel": index} if index else {})


def _messages(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """A message is a line, or the indented lines between `{` and `}`, as Vosk prints them."""
    held: list[bytes] = []
    number = 0
    for number, line in enumerate(lines, 1):
        if held and line[:1] not in b" \t}]":  # the message was cut off
            yield number - len(held), b"".join(held)
            held = []
        if held or line.strip() == b"{":
            held.append(line)
            if line.rstrip() == b"}":
                yield number - len(held) + 1, b"".join(held)
                held = []
        else:
            yield number, line
    if held:
        yield number - len(held) + 1, b"".join(held)


@dataclass
class Channel:
    nlp: Pipeline
    stream: Stream
    fixed: list[Word] = field(default_factory=list)
    """The words of Deepgram's finished spans."""

    def take(self, message: dict[str, Any]) -> Answer:
        if "type" in message or "channel" in message:
            return self._deepgram(message)
        if message.keys() & {"partial", "text", "alternatives", "nbest"}:
            return self._vosk(message)
        return self._own(message)

    def commit(self) -> Answer:
        self.fixed = []
        return {"analysis": self.stream.commit().to_dict()}

    def _deepgram(self, message: dict[str, Any]) -> Answer:
        update = self.stream.revoke(0)
        if message.get("type", "Results") == "Results":
            words = self.fixed + words_in(message.get("channel"))
            update = self.stream.update(words)
            self.fixed = words if message.get("is_final") else self.fixed
        ended = message.get("speech_final") or message.get("type") == "UtteranceEnd"
        return self.commit() if ended and len(self.stream) else update.to_dict()

    def _vosk(self, message: dict[str, Any]) -> Answer:
        if lattice := listed(message):
            analysis = self.nlp(Turn([], after=self.stream.after, lattice=lattice))
            self.commit()
            return {"analysis": analysis.to_dict()}
        key = "partial_result" if "partial" in message else "result"
        words = [timed_word(row, "word") for row in objects(message, key)] if message.get(key) else None
        update = self.stream.update(words or message.get("partial", message.get("text", "")))
        return self.commit() if "partial" not in message and len(self.stream) else update.to_dict()

    def _own(self, message: dict[str, Any]) -> Answer:
        stream, keys = self.stream, [*_ACTIONS, "after"]
        if unknown := sorted(message.keys() - keys):
            raise ScreenError(f"the key {unknown[0]!r} is unknown. {nearest(unknown[0], keys)}")
        if len(message.keys() & _ACTIONS) > 1:
            raise ScreenError(f"a line has only one of {', '.join(_ACTIONS)}. Send them one by one.")
        after = as_turn("", message.get("after", stream.after)).after
        if "add" in message:
            update = stream.add(word_of(message["add"]))
        elif "hypothesize" in message:
            update = stream.hypothesize(word_of(message["hypothesize"]))  # type: ignore[arg-type]
        elif "update" in message:
            partial = message["update"]
            update = stream.update(list(map(word_of, partial)) if isinstance(partial, list) else partial)
        else:
            update = stream.revoke(message.get("revoke", 0))
        stream.after = after
        return self.commit() if message.get("commit") else update.to_dict()
