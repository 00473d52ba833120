"""Our own JSON: a turn is an object with `text`, `words` or `nbest`, and perhaps `speaker` and `after`."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, ClassVar

from screen.core.errors import ScreenError, at
from screen.core.text import split
from screen.core.turn import Turn, as_turn
from screen.core.words import Word, written
from screen.formats.base import Writer, in_dialogue
from screen.formats.json_paths import Place
from screen.formats.json_values import Record, dumps, loads, speaker_in, styled, timed_word, values
from screen.formats.layout import Layout
from screen.formats.limits import JSON_SIZE, check_turn
from screen.formats.nbest import listed
from screen.formats.parts import Parts, by_speaker
from screen.formats.source import Source
from screen.formats.write_back import Said
from screen.registry import FORMATS
from screen.results.analysis import FORMAT, Analysis

_COPIES = Layout(
    words="words.* result.* chunks.* utterances.* sentences.*",
    word="text word .",
    start="start timestamp.0",
    end="end timestamp.1",
)
_OF_ANALYSIS = ("said", "utterances", "edits", "suggestions")  # they describe the words before cleaning


@dataclass(slots=True)
class Origin:
    """The origin of one object's turns, of which there are several if its speaker changes."""

    fields: Record
    line: str = ""
    turns: int = 1
    spelt: list[Word] | None = None
    """The words, if they are those of a `text` that differs from its rows."""

    @property
    def span(self) -> tuple[float, float] | None:
        """The times of the whole object."""
        start, end = self.fields.get("start"), self.fields.get("end")
        timed = isinstance(start, int | float) and isinstance(end, int | float) and 0 <= start <= end < 1e9
        return (start, end) if timed else None  # type: ignore[return-value]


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


def turn_of(record: object, where: str) -> Turn:
    with at(where):
        fields = record if isinstance(record, dict) else {}
        rows, text = fields.get("words"), fields.get("text")
        lattice = None if rows else listed(fields)
        if not (isinstance(rows, list) or isinstance(text, str) or lattice):
            raise ScreenError(
                f'a turn is an object with "text", "words" or "nbest", but found {record!r:.60}. '
                "It is no known recogniser's JSON either."
            )
        if fields.get("format", FORMAT) != FORMAT:
            raise ScreenError(f"this is format {fields['format']!r:.20}, and this release reads {FORMAT}. Upgrade.")
        check_turn(given := rows if isinstance(rows, list) and rows else text if isinstance(text, str) else [])
        words = given if isinstance(given, str) else list(map(word_of, given))
        return as_turn(Turn(words, speaker_in(fields), fields.get("after"), Origin(fields), lattice))


def turns_in(fields: Any, where: str, line: str = "") -> list[Turn]:
    """A turn for each speaker of an object."""
    turn = turn_of(fields, where)
    record: Origin = turn.origin
    record.line, text = line, fields.get("text")
    if "format" in fields:
        turn.words = _as_said(turn, fields.get("said", text))
    elif isinstance(text, str) and not turn.lattice and _has_other_copy(turn, fields):
        with at(where):
            turn.words = record.spelt = [word for parts in _COPIES.read(fields) for p in parts for word in p.words]
    runs = [] if isinstance(turn.words, str) else by_speaker(turn.words)
    record.turns = len(runs) or 1
    return [
        replace(turn, words=words, speaker=speaker or turn.speaker, after=None if i else turn.after)
        for i, (speaker, words) in enumerate(runs)
    ] or [turn]


def _has_other_copy(turn: Turn, fields: Record) -> bool:
    if isinstance(turn.words, str):
        return Place(fields).get("result.0.word chunks.0.text utterances.0.text sentences.0.text") is not None
    return bool(fields["text"].strip()) and fields["text"].split() != " ".join(_texts(turn.words)).split()


def _texts(words: Iterable[str | Word]) -> list[str]:
    return [word if isinstance(word, str) else word.text for word in words]


def _as_said(turn: Turn, text: object) -> str | Sequence[str | Word]:
    """A saved analysis of text has its symbols only in that text, which counts unless the words were corrected."""
    plain = all(isinstance(w, Word) and w == Word(w.text, speaker=turn.speaker) for w in turn.words)
    return (
        text
        if plain and isinstance(text, str) and list(map(written, split(text))) == _texts(turn.words)
        else turn.words
    )


def _cleaned(analyses: Iterable[Analysis]) -> Iterator[tuple[Record, Origin | None]]:
    """Each object without its removed words, and the record that it was."""
    rest = iter(analyses)
    for first in rest:
        if isinstance(record := first.turn.origin, Origin):
            yield _rewritten(record, [first, *islice(rest, record.turns - 1)]), record
        elif first.pieces:
            yield _converted(first), None


def _rewritten(record: Origin, analyses: list[Analysis]) -> Record:
    pieces = [piece.strip() for analysis in analyses for piece in analysis.pieces]
    if record.spelt is not None:
        fields = deepcopy(record.fields)
        _COPIES.clean(fields, [[Said(word, text, None) for word, text in zip(record.spelt, pieces, strict=True)]])
        return fields
    fields = {
        key: value for key, value in record.fields.items() if "format" not in record.fields or key not in _OF_ANALYSIS
    }
    turn, text = analyses[0].turn, " ".join(filter(None, (analysis.text for analysis in analyses)))
    if rows := fields.get("words") or (turn.hypotheses and _rows(turn)):
        fields["words"] = [_respelt(row, piece) for row, piece in zip(rows, pieces, strict=True) if piece]
    same = not isinstance(turn.words, str) and str(fields.get("text")).split() == text.split() and "text" in fields
    return fields if same else {**fields, "text": text}


def _respelt(row: object, text: str) -> str | Record:
    if not isinstance(row, dict):
        return text
    key = "text" if "text" in row else "word"
    return row if row[key].strip() == text else {**row, key: " " * row[key].startswith(" ") + text}


def _converted(analysis: Analysis) -> Record:
    turn = analysis.turn
    fields: Record = {"speaker": turn.speaker} if turn.speaker else {}
    if isinstance(turn.origin, Parts):
        span = {"start": turn.origin[0].start, "end": turn.origin[-1].end}
        fields |= {key: time for key, time in span.items() if time is not None}
    if not isinstance(turn.words, str):
        pairs = zip(_rows(turn), analysis.pieces, strict=True)
        fields["words"] = [_respelt(row, piece.strip()) for row, piece in pairs if piece]
    return {**fields, "text": analysis.text}


def _rows(turn: Turn) -> list[str | Record]:
    return [
        word if isinstance(word, str) else {key: value for key, value in word.to_dict().items() if value is not None}
        for word in turn.words
    ]


@FORMATS("jsonl")
class JsonLines(Writer):
    """A turn on each line."""

    suffixes: ClassVar[tuple[str, ...]] = (".jsonl", ".ndjson")
    general = True

    @classmethod
    def fits(cls, source: Source) -> bool:
        return source.json_line is not None

    def read(self, source: Source) -> Iterator[Turn]:
        return in_dialogue(
            turn
            for number, (where, line) in enumerate(source.lines(), 1)
            if line.strip()
            for turn in turns_in(loads(line, source.name, number), where, line)
        )

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        for fields, record in _cleaned(analyses):
            if record is None or not record.line:
                yield dumps(fields)
            elif fields == record.fields:
                yield record.line
            else:
                yield styled(fields, body := record.line.rstrip()) + record.line[len(body) :]


@FORMATS("nbest")
class NBest(JsonLines):
    """Another name for JSON Lines, whose turns can be n-best lists."""

    suffixes = (".nbest",)


@FORMATS("json")
class Json(Writer):
    """One turn, or a list of them as `analyze --to json` writes it."""

    suffixes = (".json",)
    general = True

    def __init__(self) -> None:
        self._text = ""
        self._values: list[tuple[int, int, Any]] | None = None

    @classmethod
    def fits(cls, source: Source) -> bool:
        return source.json is not None and source.json_line is None

    def read(self, source: Source) -> Iterator[Turn]:
        self._text = source.text(JSON_SIZE)
        self._values = list(values(self._text, source.name))
        objects = [each for _, _, value in self._values for each in (value if isinstance(value, list) else [value])]
        source.hold(3 * len(objects))
        return in_dialogue(
            turn
            for number, fields in enumerate(objects, 1)
            for turn in turns_in(fields, f"{source.name}: turn {number}")
        )

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        cleaned, done = iter([fields for fields, _ in _cleaned(analyses)]), 0
        if self._values is None:
            yield "[" + ",".join("\n" + dumps(fields).rstrip() for fields in cleaned) + "\n]\n"
            return
        for start, stop, old in self._values or ():
            new = list(islice(cleaned, len(old))) if isinstance(old, list) else next(cleaned)
            if new != old:
                yield self._text[done:start] + styled(new, self._text[start:stop])
                done = stop
        yield self._text[done:]
