"""Live messages, each answered with one."""

from collections.abc import Iterator
from typing import BinaryIO

from screen.core.errors import ScreenError, at
from screen.core.files import decode
from screen.formats.json_values import Record, loads
from screen.formats.limits import MESSAGE_BYTES
from screen.formats.live_channel import Channel
from screen.runtime.pipeline import Pipeline

_CHANNELS = 64


class Conversation:
    """One client's messages. If it is `quick`, an update costs about what its words do, unless the speaker pauses."""

    def __init__(self, nlp: Pipeline, name: str, quick: bool = False) -> None:
        self._nlp, self._name, self._quick = nlp, name, quick
        self._channels: dict[int, Channel] = {}

    def answer(self, data: bytes, number: int) -> Record:
        try:
            message = _parsed(data, self._name, number)
            with at(f"{self._name}:{number}"):
                if (index := _channel_of(message)) not in self._channels:
                    self._channels[index] = Channel(self._nlp, self._quick)
                return _on(index, self._channels[index].take(message))
        except ScreenError as error:
            return {"error": str(error)}

    def close(self) -> list[Record]:
        """Commit the turns that are still open."""
        return [_on(index, channel.commit()) for index, channel in self._channels.items() if len(channel.stream)]


def answers(nlp: Pipeline, file: BinaryIO) -> Iterator[Record]:
    """An answer for each message of standard input, and for each turn that is open at its end."""
    conversation = Conversation(nlp, "<stdin>")
    for number, data in _messages(file):
        yield conversation.answer(data, number)
    yield from conversation.close()


def _on(channel: int, answer: Record) -> Record:
    return answer | {"channel": channel} if channel else answer


def _parsed(data: bytes, name: str, number: int) -> Record:
    if len(data) > MESSAGE_BYTES:
        raise ScreenError(f"{name}:{number}: this message is over {MESSAGE_BYTES >> 20} MB, the limit. Send less.")
    text = decode(data, name, number).strip()
    return dict(loads(text, name, number)) if text[:1] == "{" else {"update": text} if text else {"commit": True}


def _channel_of(message: Record) -> int:
    found = message.get("channel_index", message.get("channel"))
    index = found[0] if isinstance(found, list) and found else 0
    if not isinstance(index, int) or not 0 <= index < _CHANNELS:
        raise ScreenError(f"a channel is a number from 0 to {_CHANNELS - 1}, but found {index!r:.40}.")
    return index


def _messages(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """A message is a line, or the indented lines between `{` and `}`, as Vosk prints them."""
    held, first = bytearray(), 0
    for number, line in enumerate(_lines(file), 1):
        if held and line[:1] not in b" \t}]":  # the message was cut off
            yield first, bytes(held)
            held.clear()
        if held or line.strip() == b"{":
            first = first if held else number
            held += line[: MESSAGE_BYTES + 1 - len(held)]
            if line.rstrip() == b"}":
                yield first, bytes(held)
                held.clear()
        else:
            yield number, line
    if held:
        yield first, bytes(held)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only as much as shows that."""
    while line := file.readline(MESSAGE_BYTES + 1):
        yield line
        while len(line) > MESSAGE_BYTES and not line.endswith(b"\n"):
            line = file.readline(MESSAGE_BYTES + 1)
