"""Deepgram's JSON: a file's transcription, or saved live messages."""

import re
from collections.abc import Iterator
from typing import Any

from screen.core.errors import at
from screen.core.text import split
from screen.core.turn import Turn
from screen.core.words import Word
from screen.formats.base import Format, in_dialogue
from screen.formats.json_values import loads, objects, timed_word
from screen.formats.parts import Part, turns_of
from screen.formats.source import Source
from screen.registry import FORMATS


def words_in(channel: Any, speaker: str | None = None) -> list[Word]:
    """The words of a channel's first alternative."""
    best = next(iter(objects(channel, "alternatives")), {})
    if not best.get("words"):
        return [Word(piece.strip(), speaker=speaker) for piece in split(str(best.get("transcript") or ""))]
    return [
        timed_word(row, "punctuated_word" if "punctuated_word" in row else "word", speaker)
        for row in objects(best, "words")
    ]


@FORMATS("deepgram")
class Deepgram(Format):
    suffixes = (".json",)

    @staticmethod
    def recognises(head: bytes) -> bool:
        return head.lstrip()[:1] in (b"{", b"[") and bool(re.search(rb'"channels"\s*:\s*\[|"channel"\s*:\s*\{', head))

    def read(self, source: Source) -> Iterator[Turn]:
        document = loads(source.text(), source.name)
        with at(source.name):
            if isinstance(document, dict) and "channel" not in document:
                channels = objects(document.get("results"), "channels")
                heard = [words_in(each, f"channel {i}" if channels[1:] else None) for i, each in enumerate(channels)]
            else:
                messages = objects({"messages": document if isinstance(document, list) else [document]}, "messages")
                finals = (m for m in messages if isinstance(m.get("channel"), dict) and m.get("is_final", True))
                heard = [[word for message in finals for word in words_in(message["channel"])]]
        turns = [
            Turn(turn.words, turn.speaker)
            for words in heard
            for turn in turns_of(Part([word], word.start, word.end, word.speaker) for word in words)
        ]
        return in_dialogue(sorted(turns, key=lambda turn: getattr(turn.words[0], "start", 0) or 0))
