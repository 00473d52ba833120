"""Live messages, applied to streams: our own, Vosk's and Deepgram's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from screen.core.conventions import FLOOR
from screen.core.errors import ScreenError, at, nearest
from screen.core.files import decode
from screen.core.text import split
from screen.core.turn import Turn, as_turn
from screen.core.words import Word
from screen.formats.json_values import loads, objects, timed_word
from screen.formats.jsonl import word_of
from screen.formats.limits import MESSAGE_BYTES, check_turn
from screen.formats.nbest import listed
from screen.formats.voices import Voices
from screen.runtime.floor import evidence_of
from screen.runtime.pipeline import Pipeline
from screen.runtime.stream import Update

Answer = dict[str, Any]
_ACTIONS = ("add", "revoke", "update", "hypothesize", "commit")
_CHANNELS = 64
_WORDS, _RUNS = 1000, 20  # of an open turn whose every update repeats its text


def answers(nlp: Pipeline, file: BinaryIO) -> Iterator[Answer]:
    """An answer for each message. Turns that are still open at the end are committed."""
    channels: dict[int, Channel] = {}
    for number, data in _messages(file):
        try:
            message = _parsed(data, number)
            with at(f"<stdin>:{number}"):
                if (index := _channel_of(message)) not in channels:
                    channels[index] = Channel(nlp, Voices(nlp))
                yield channels[index].take(message) | ({"channel": index} if index else {})
        except ScreenError as error:
            yield {"error": str(error)}
    for index, channel in channels.items():
        if len(channel.stream):
            yield channel.commit() | ({"channel": index} if index else {})


def _parsed(data: bytes, number: int) -> Any:
    if len(data) > MESSAGE_BYTES:
        raise ScreenError(f"<stdin>:{number}: this message is over {MESSAGE_BYTES >> 20} MB, the limit. Send less.")
    text = decode(data, "<stdin>", number).strip()
    return loads(text, "<stdin>", number) if text[:1] == "{" else {"update": text} if text else {"commit": True}


def _channel_of(message: dict[str, Any]) -> int:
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


def _heard(result: dict[str, Any]) -> list[Word]:
    """The words of one of Deepgram's results."""
    if not result.get("words"):
        check_turn(text := str(result.get("transcript") or ""))
        return [Word(piece.strip()) for piece in split(text)]
    return [
        timed_word(row, "punctuated_word" if "punctuated_word" in row else "word") for row in objects(result, "words")
    ]


@dataclass
class Channel:
    nlp: Pipeline
    stream: Voices
    fixed: list[Word] = field(default_factory=list)
    """The words of Deepgram's finished spans."""
    brief: bool = False

    def take(self, message: dict[str, Any]) -> Answer:
        if message.get("type") == "TurnInfo":
            return self._flux(message)
        if "type" in message or "channel" in message:
            return self._deepgram(message)
        if message.keys() & {"partial", "text", "alternatives", "nbest"}:
            return self._vosk(message)
        return self._own(message)

    def commit(self) -> Answer:
        self.fixed = []
        return {"analysis": self.stream.commit()}

    def _open(self, update: Update, silence: float | None = None) -> Answer:
        """An update, with what the open turn says so far."""
        if self.brief:
            return update.to_dict()
        streams, text, floor, answer = self.stream.streams, None, None, None
        if len(self.stream) <= _WORDS and len(streams) <= _RUNS:
            runs = [stream.peek() for stream in streams]
            text = " ".join(run.text for run in runs if run.text)
            answer = runs[0].answer if streams[0].after else None
        if FLOOR in self.nlp.summaries:
            found = streams[-1].floor(silence)
            floor = {"claim": found.claim, "stop": found.stop, "finished": round(found.finished, 4)}
        return update.to_dict() | {"text": text, "floor": floor, "answer": answer and answer._asdict()}

    def _flux(self, message: dict[str, Any]) -> Answer:
        """Every event restates the turn. After `EagerEndOfTurn` it may still go on."""
        words, text = _heard(message), message.get("transcript")
        if isinstance(text, str) and len(spelt := text.split()) == len(words):
            words = [Word(new, w.start, w.end, w.score, w.speaker) for new, w in zip(spelt, words, strict=True)]
        elif text:
            words = _heard({"transcript": text})
        update = self.stream.update(words)
        return self.commit() if message.get("event") == "EndOfTurn" and words else self._open(update)

    def _deepgram(self, message: dict[str, Any]) -> Answer:
        update = self.stream.revoke(0)
        if message.get("type", "Results") == "Results":
            words = self.fixed + _heard(next(iter(objects(message.get("channel"), "alternatives")), {}))
            update = self.stream.update(words)
            self.fixed = words if message.get("is_final") else self.fixed
        ended = message.get("speech_final") or message.get("type") == "UtteranceEnd"
        return self.commit() if ended and len(self.stream) else self._open(update)

    def _vosk(self, message: dict[str, Any]) -> Answer:
        if lattice := listed(message):
            analysis = self.nlp(Turn([], after=self.stream.streams[0].after, lattice=lattice))
            self.commit()
            return {"analysis": analysis.to_dict()}
        key = "partial_result" if "partial" in message else "result"
        words = [timed_word(row, "word") for row in objects(message, key)] if message.get(key) else None
        update = self.stream.update(words or message.get("partial", message.get("text", "")))
        return self.commit() if "partial" not in message and len(self.stream) else self._open(update)

    def _own(self, message: dict[str, Any]) -> Answer:
        stream, keys = self.stream, [*_ACTIONS, "after", "silence", "brief"]
        if unknown := sorted(message.keys() - keys):
            raise ScreenError(f"the key {unknown[0]!r} is unknown. {nearest(unknown[0], keys)}")
        if len(message.keys() & _ACTIONS) > 1:
            raise ScreenError(f"a line has only one of {', '.join(_ACTIONS)}. Send them one by one.")
        after = as_turn("", message.get("after", stream.streams[0].after)).after
        evidence_of(silence := message.get("silence"))  # a bad message changes nothing
        if not isinstance(brief := message.get("brief", self.brief), bool):
            raise ScreenError(f"`brief` is true or false, but found {brief!r:.40}.")
        if "add" in message:
            update = stream.add(word_of(message["add"]))
        elif "hypothesize" in message:
            update = stream.hypothesize(word_of(message["hypothesize"]))  # type: ignore[arg-type]
        elif "update" in message:
            partial = message["update"]
            update = stream.update(list(map(word_of, partial)) if isinstance(partial, list) else partial)
        else:
            update = stream.revoke(message.get("revoke", 0))
        stream.streams[0].after, self.brief = after, brief
        return self.commit() if message.get("commit") else self._open(update, silence)
