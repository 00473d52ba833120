"""The one reader and writer of recognisers' JSON. Whatever cleaning does not touch is written back as it was."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import ClassVar

from screen.core.errors import ScreenError, at
from screen.core.turn import Turn
from screen.formats.base import Writer
from screen.formats.json_paths import Place
from screen.formats.json_values import Record, loads, records_of, styled, values
from screen.formats.layout import Layout
from screen.formats.limits import JSON_SIZE
from screen.formats.parts import Part, fill, turns_of_channels
from screen.formats.source import Source
from screen.formats.write_back import Said
from screen.results.analysis import Analysis


class Recognised(Writer):
    """A file is one record, a list of them, or one after another, as in a log."""

    suffixes = (".json",)
    converts: ClassVar[bool] = False
    layout: ClassVar[Layout]
    signs: ClassVar[tuple[str, ...]]
    """The first record is of this format if it has all the paths in one of these."""
    is_log: ClassVar[bool] = False
    """Whether the records are of one recording, so that a turn can go on in the next."""

    def __init__(self) -> None:
        self._text = ""
        self._values: list[tuple[int, int, list[list[list[Part]]]]] = []
        """Each value's place in the text, and the parts of each passage of each of its records."""

    @classmethod
    def fits(cls, source: Source) -> bool:
        first = Place(source.json)
        return any(all(first.get(path) is not None for path in sign.split()) for sign in cls.signs)

    def finals(self, records: Sequence[Record]) -> Iterable[bool]:
        """Which records count. The others are a recogniser's earlier guesses, and stay as they are."""
        return (True for _ in records)

    def ends_turn(self, record: Record) -> bool:
        return False

    def check(self, record: Record) -> None:
        """Refuse a record that cannot be right."""

    def read(self, source: Source) -> Iterator[Turn]:
        self._text = source.text(JSON_SIZE)
        found = [
            (start, stop, records_of(value, source.name)) for start, stop, value in values(self._text, source.name)
        ]
        records = [record for _, _, own in found for record in own]
        passages: list[list[list[Part]]] = []
        for number, (record, final) in enumerate(zip(records, self.finals(records), strict=True), 1):
            passages.append([])
            for parts in self._passages(
                record, final, f"{source.name}: record {number}" if len(records) > 1 else source.name
            ):
                passages[-1].append(parts)
                source.hold(1 + sum(map(_weight, parts)))
        if not any(passages) and records and not self._has_sign(records):
            raise ScreenError(f"{source.name}: found no transcript where {self.name} has it. Is this the right format?")
        rest = iter(passages)
        self._values = [(start, stop, list(islice(rest, len(own)))) for start, stop, own in found]
        if self.is_log:
            self._mark_turns(records, passages)
        recordings = [passages] if self.is_log else [[own] for own in passages]
        return (
            turn
            for recording in recordings
            for turn in turns_of_channels(part for own in recording for parts in own for part in parts)
        )

    def _passages(self, record: Record, final: bool, where: str) -> Iterator[list[Part]]:
        with at(where):
            self.check(record)
            yield from self.layout.read(record) if final else ()

    def _has_sign(self, records: Sequence[Record]) -> bool:
        return any(Place(record).get(sign.split()[0]) is not None for record in records for sign in self.signs)

    def _mark_turns(self, records: Sequence[Record], passages: list[list[list[Part]]]) -> None:
        ended: dict[str, bool] = defaultdict(bool)
        for record, own in zip(records, passages, strict=True):
            channel = str(Place(record).get("channel_index.0 channel.0") or 0)
            if parts := [part for parts in own for part in parts]:
                parts[0].opens_turn, ended[channel] = ended[channel], False
            ended[channel] |= self.ends_turn(record)

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        fill(analyses)
        done = 0
        for start, stop, records in self._values:
            if any(part.changed for passages in records for parts in passages for part in parts):
                value = loads(raw := self._text[start:stop], self.name)
                for record, passages in zip(records_of(value, self.name), records, strict=True):
                    if any(part.changed for parts in passages for part in parts):
                        self.layout.clean(record, [_said(parts) for parts in passages])
                yield self._text[done:start] + styled(value, raw)
                done = stop
        yield self._text[done:]


def _weight(part: Part) -> int:
    """In words. One with a row of its own takes four times the memory."""
    return 2 + sum(1 if word.start is None else 4 for word in part.words)


def _said(parts: list[Part]) -> list[Said]:
    return [Said(word, text, part.channel) for part in parts for word, text in zip(part.words, part.texts, strict=True)]
