"""The JSON of Whisper, faster-whisper and WhisperX."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from screen.core.errors import ScreenError, at
from screen.core.text import split
from screen.core.turn import Turn
from screen.core.words import Word
from screen.formats.base import Writer
from screen.formats.json_values import loads, objects, speaker_in, timed_word
from screen.formats.parts import Part, check_order, cleaned_parts, part_of, timed, turns_of
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis

Row = dict[str, Any]


@FORMATS("whisper")
class Whisper(Writer):
    suffixes = (".json",)

    def __init__(self) -> None:
        self._document: Row | None = None
        self._segments: list[tuple[Row, list[Part]]] = []

    @staticmethod
    def recognises(head: bytes) -> bool:
        return head.lstrip()[:1] == b"{" and bool(re.search(rb'"segments"\s*:\s*\[', head))

    def read(self, source: Source) -> Iterator[Turn]:
        self._document = loads(source.text(), source.name)
        with at(source.name):
            segments = objects(self._document, "segments")
        latest: dict[str | None, float | None] = {}  # speakers may overlap
        for number, segment in enumerate(segments, 1):
            with at(where := f"{source.name}: segment {number}"):
                span = Word("segment", segment.get("start"), segment.get("end"))
                self._segments.append((segment, list(_parts(segment, span))))
            latest[speaker_in(segment)] = check_order(latest.get(speaker_in(segment)), span.start, where)
        return turns_of(part for _, parts in self._segments for part in parts)

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        parts = cleaned_parts(analyses)
        if self._document is None:
            segments = [_segment(number, *part) for number, part in enumerate(timed(parts, "Whisper JSON"))]
            document: Row = {"text": "", "segments": segments}
        else:
            segments = [new for old, own in self._segments if (new := _cleaned(old, own)) is not None]
            document = {**self._document, "segments": segments}
        if "text" in document and (self._document is None or any(part.changed for part in parts)):
            document["text"] = " " * str(document["text"]).startswith(" ") + " ".join(
                s.get("text", "").strip() for s in segments
            )
        if "word_segments" in document and any(part.changed for part in parts):
            document["word_segments"] = [word for segment in segments for word in segment.get("words") or ()]
        yield json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _key(row: Row) -> str:
    return "word" if "word" in row else "text"


def _rows(segment: Row) -> list[Row]:
    rows = objects(segment, "words") if segment.get("words") else []
    return [row for row in rows if not isinstance(text := row.get(_key(row)), str) or text.strip()]


def _parts(segment: Row, span: Word) -> Iterator[Part]:
    speaker, text = speaker_in(segment), segment.get("text", "" if segment.get("words") else None)
    if not isinstance(text, str):
        raise ScreenError(f'its "text" is {text!r:.40}. A segment needs text or words.')
    words: list[Word] = []
    for row in _rows(segment):
        words.append(timed_word(row, _key(row), words[-1].speaker if words else speaker))
    if not words:
        yield Part([Word(piece.strip()) for piece in split(text)], span.start, span.end, speaker)
    for speaker, run in groupby(words, lambda word: word.speaker):
        part = part_of(list(run), speaker)
        if len(part.words) == len(words) or part.start is None:
            part.start, part.end = (part.start, part.end) if span.start is None else (span.start, span.end)
        yield part


def _cleaned(segment: Row, parts: list[Part]) -> Row | None:
    """The segment with its surviving words. It loses `tokens`, which would spell the old text."""
    if not any(part.changed for part in parts):
        return segment
    texts = [text for part in parts for text in part.cleaned or ()]
    if not any(texts):
        return None
    new = {key: value for key, value in segment.items() if key != "tokens"}
    if not (rows := _rows(segment)):
        return new | {"text": " " * segment["text"].startswith(" ") + parts[0].text}
    words = [
        {**row, _key(row): " " * row[_key(row)].startswith(" ") + text}
        for row, text in zip(rows, texts, strict=True)
        if text
    ]
    # Where words carry their own spaces, one without a space continues the word before: "well" "-known".
    glue = "" if any(row[_key(row)].startswith(" ") for row in rows) else " "
    text = glue.join(word[_key(word)] for word in words).strip()
    return new | {"text": " " * segment.get("text", "").startswith(" ") + text, "words": words}


def _segment(number: int, part: Part, start: float, end: float) -> Row:
    speaker = {"speaker": part.speaker} if part.speaker else {}
    rows = ({"word": f" {text}", "start": w.start, "end": w.end, "probability": w.score} for w, text in part.kept)
    words = [{key: value for key, value in row.items() if value is not None} for row in rows]
    return {"id": number, "start": start, "end": end, "text": f" {part.text}", **speaker, "words": words}
