"""Our own JSON Lines: a turn on each line, with `text` or `words`, and perhaps `speaker` and `after`."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from screen.analysis import FORMAT, Analysis
from screen.errors import ScreenError
from screen.formats.base import Format, Source, in_dialogue
from screen.registry import FORMATS
from screen.words import Turn, Word, as_turn


class Record(NamedTuple):
    fields: dict[str, Any]


def loads(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise ScreenError(f"{where}: the JSON is nested too deeply. Is this the right file?") from None
    except ValueError as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        raise ScreenError(f"{where}: this is not valid JSON: {cause}. Is the line cut off?") from None


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda number: number.item()) + "\n"


def records(source: Source) -> Iterator[tuple[str, Any]]:
    return ((where, loads(line, where)) for where, line in source.lines() if line.strip())


def word_of(row: Any) -> str | Word:
    if not isinstance(row, dict):
        return Word(row).text
    return Word(row.get("text"), row.get("start"), row.get("end"), row.get("score"), row.get("speaker"))  # type: ignore[arg-type]


def turn_of(record: Any, where: str) -> Turn:
    try:
        if not isinstance(record, dict) or not (isinstance(record.get("words"), list) or isinstance(record.get("text"), str)):
            raise ScreenError(f'a turn is an object with "text" or a list of "words", but found {record!r:.60}.')
        if record.get("format", FORMAT) != FORMAT:
            raise ScreenError(f"this is format {record['format']!r:.20}, and this release reads {FORMAT}. Upgrade.")
        rows, speaker = record.get("words"), record.get("speaker")
        words = list(map(word_of, rows)) if isinstance(rows, list) and (rows or "text" not in record) else record["text"]
        return as_turn(Turn(words, None if speaker is None else str(speaker), record.get("after"), Record(record)))
    except ScreenError as error:
        raise ScreenError(f"{where}: {error}") from None


@FORMATS("jsonl")
class JsonLines(Format):
    suffixes = (".jsonl", ".ndjson")

    @staticmethod
    def recognises(head: bytes) -> bool:
        return bool(re.match(rb'\s*\{\s*"', head))

    def read(self, source: Source) -> Iterator[Turn]:
        return in_dialogue(turn_of(record, where) for where, record in records(source))

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        for analysis in analyses:
            turn = analysis.turn
            if isinstance(turn.origin, Record):
                record = dict(turn.origin.fields)
                record.pop("utterances", None)  # they index the words before cleaning
            elif not analysis.pieces:
                continue
            else:
                record = {"speaker": turn.speaker} if turn.speaker else {}
            if not isinstance(turn.words, str):
                rows = record.get("words") or [w if isinstance(w, str) else _fields(w) for w in turn.words]
                pairs = ((row, piece.strip()) for row, piece in zip(rows, analysis.pieces, strict=True) if piece)
                record["words"] = [{**row, "text": text} if isinstance(row, dict) else text for row, text in pairs]
            yield dumps({**record, "text": analysis.text})


def _fields(word: Word) -> dict[str, Any]:
    return {key: value for key, value in word.to_dict().items() if value is not None}
