"""One channel's live messages, applied to its stream: our own, Vosk's and Deepgram's."""

from screen.core.conventions import FLOOR
from screen.core.errors import ScreenError, nearest
from screen.core.text import split
from screen.core.turn import Turn, as_turn
from screen.core.words import Word
from screen.formats.json_values import Record, objects, timed_word
from screen.formats.jsonl import word_of
from screen.formats.limits import check_turn
from screen.formats.live_copy import LiveCopy
from screen.formats.nbest import listed
from screen.formats.voices import Voices
from screen.runtime.floor import evidence_of
from screen.runtime.pipeline import Pipeline
from screen.runtime.stream import Update

_ACTIONS = ("add", "revoke", "update", "hypothesize", "commit")
_WORDS, _RUNS = 1000, 20  # of an open turn whose every update repeats its text


def _heard(result: Record) -> list[Word]:
    """The words of one of Deepgram's results."""
    if not result.get("words"):
        check_turn(text := str(result.get("transcript") or ""))
        return [Word(piece.strip()) for piece in split(text)]
    return [
        timed_word(row, "punctuated_word" if "punctuated_word" in row else "word") for row in objects(result, "words")
    ]


class Channel:
    def __init__(self, nlp: Pipeline, quick: bool) -> None:
        self.nlp, self.stream = nlp, Voices(nlp)
        self._quick, self._brief, self._copy = quick, False, LiveCopy()
        self._fixed: list[Word] = []  # the words of Deepgram's finished spans

    def take(self, message: Record) -> Record:
        if message.get("type") == "TurnInfo":
            return self._flux(message)
        if "type" in message or "channel" in message:
            return self._deepgram(message)
        if message.keys() & {"partial", "text", "alternatives", "nbest"}:
            return self._vosk(message)
        return self._own(message)

    def commit(self) -> Record:
        self._fixed, self._copy = [], LiveCopy()
        return {"analysis": self.stream.commit()}

    def _open(self, update: Update, paused: bool, said: object = None, silence: float | None = None) -> Record:
        """An update, with what the open turn says so far."""
        self._copy.follow(update, said if isinstance(said, str) else None)
        if self._brief:
            return update.to_dict()
        streams, is_full = self.stream.streams, paused or not self._quick
        text, answer, floor = None, None, None
        if len(self.stream) <= _WORDS and len(streams) <= _RUNS:
            runs = [stream.peek() for stream in streams if is_full]
            text = " ".join(run.text for run in runs if run.text) if is_full else self._copy.text()
            answer = runs[0].answer if is_full and streams[0].after else None
        if FLOOR in self.nlp.summaries and (is_full or streams[0].after):
            found = streams[-1].floor(silence)
            floor = {
                "claim": found.claim,
                "stop": found.stop,
                "finished": round(found.finished, 4) if is_full else None,
            }
        return update.to_dict() | {"text": text, "floor": floor, "answer": answer and answer._asdict()}

    def _flux(self, message: Record) -> Record:
        """Every event restates the turn. After `EagerEndOfTurn` it may still go on."""
        words, text = _heard(message), message.get("transcript")
        if isinstance(text, str) and len(spelt := text.split()) == len(words):
            words = [Word(new, w.start, w.end, w.score, w.speaker) for new, w in zip(spelt, words, strict=True)]
        elif text:
            words = _heard({"transcript": text})
        update = self.stream.update(words)
        event = message.get("event")
        return self.commit() if event == "EndOfTurn" and words else self._open(update, event == "EagerEndOfTurn")

    def _deepgram(self, message: Record) -> Record:
        update = self.stream.revoke(0)
        if message.get("type", "Results") == "Results":
            words = self._fixed + _heard(next(iter(objects(message.get("channel"), "alternatives")), {}))
            update = self.stream.update(words)
            self._fixed = words if message.get("is_final") else self._fixed
        ended = message.get("speech_final") or message.get("type") == "UtteranceEnd"
        return self.commit() if ended and len(self.stream) else self._open(update, bool(message.get("is_final")))

    def _vosk(self, message: Record) -> Record:
        if lattice := listed(message):
            analysis = self.nlp(Turn([], after=self.stream.streams[0].after, lattice=lattice))
            self.commit()
            return {"analysis": analysis.to_dict()}
        key = "partial_result" if "partial" in message else "result"
        words = [timed_word(row, "word") for row in objects(message, key)] if message.get(key) else None
        said = words or message.get("partial", message.get("text")) or ""
        update = self.stream.update(said)
        return self.commit() if "partial" not in message and len(self.stream) else self._open(update, False, said)

    def _own(self, message: Record) -> Record:
        stream, keys = self.stream, [*_ACTIONS, "after", "silence", "brief"]
        if unknown := sorted(message.keys() - keys):
            raise ScreenError(f"the key {unknown[0]!r} is unknown. {nearest(unknown[0], keys)}")
        if len(message.keys() & _ACTIONS) > 1:
            raise ScreenError(f"a line has only one of {', '.join(_ACTIONS)}. Send them one by one.")
        after = as_turn("", message.get("after", stream.streams[0].after)).after
        evidence_of(silence := message.get("silence"))  # a bad message changes nothing
        if not isinstance(brief := message.get("brief", self._brief), bool):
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
        stream.streams[0].after, self._brief = after, brief
        self._quick = self._quick and "brief" not in message
        paused = silence is not None or not message.keys() & _ACTIONS
        return self.commit() if message.get("commit") else self._open(update, paused, message.get("update"), silence)
