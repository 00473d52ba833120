"""Our own JSON: a turn is an object with `text`, `words` or `nbest`, and perhaps `speaker` and `after`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, NamedTuple

from screen.core.errors import ScreenError, at
from screen.core.turn import Turn, as_turn
from screen.core.words import Word
from screen.formats.base import Format, Writer, in_dialogue
from screen.formats.json_values import dumps, loads, speaker_in, timed_word
from screen.formats.nbest import listed
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import FORMAT, Analysis


class Record(NamedTuple):
    fields: dict[str, Any]


def records(source: Source) -> Iterator[tuple[str, Any]]:
    for number, (where, line) in enumerate(source.lines(), 1):
        if line.strip():
            yield where, loads(line, source.name, number)


def word_of(row: Any) -> str | Word:
    return (
        timed_word(row, "word" if "word" in row and "text" not in row else "text")
        if isinstance(row, dict)
        else Word(row).text
    )


def turn_of(record: Any, where: str) -> Turn:
    with at(where):
        fields = record if isinstance(record, dict) else {}
        rows, text = fields.get("words"), fields.get("text")
        lattice = None if rows else listed(fields)
        if not (isinstance(rows, list) or isinstance(text, str) or lattice):
            raise ScreenError(f'a turn is an object with "text", "words" or "nbest", but found {record!r:.60}.')
        if fields.get("format", FORMAT) != FORMAT:
            raise ScreenError(f"this is format {fields['format']!r:.20}, and this release reads {FORMAT}. Upgrade.")
        words = list(map(word_of, rows)) if isinstance(rows, list) and rows else text if isinstance(text, str) else []
        return as_turn(Turn(words, speaker_in(fields), fields.get("after"), Record(fields), lattice))


@FORMATS("jsonl")
class JsonLines(Writer):
    """A turn on each line."""

    suffixes: ClassVar[tuple[str, ...]] = (".jsonl", ".ndjson")

    @staticmethod
    def recognises(head: bytes) -> bool:
        foreign = re.search(rb'"(segments|channels)"\s*:\s*\[|"channel"\s*:\s*\{', head)
        return bool(re.match(rb'\s*\{[ \t]*"', head)) and b"\n" not in head.strip() and not foreign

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


@FORMATS("nbest")
class NBest(JsonLines):
    """Another name for JSON Lines, whose turns can be n-best lists."""

    suffixes = (".nbest",)


@FORMATS("json")
class Json(Format):
    """One turn, or a list of them as `analyze --to json` writes it."""

    suffixes = (".json",)
    general = True

    @staticmethod
    def recognises(head: bytes) -> bool:
        return bool(re.match(rb'\s*(\[\s*)?\{\s*"', head))

    def read(self, source: Source) -> Iterator[Turn]:
        document = loads(source.text(), source.name)
        turns = document if isinstance(document, list) else [document]
        return in_dialogue(turn_of(turn, f"{source.name}: turn {number}") for number, turn in enumerate(turns, 1))


def _fields(word: Word) -> dict[str, Any]:
    return {key: value for key, value in word.to_dict().items() if value is not None}
