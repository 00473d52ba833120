"""A recogniser's JSON described as data: where its words, times and speakers are, and where it repeats them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from screen.core.errors import ScreenError, at
from screen.core.words import Word
from screen.formats.copies import matched, pieces_in, spaced
from screen.formats.json_paths import Place
from screen.formats.json_values import Record
from screen.formats.limits import check_turn
from screen.formats.parts import TURN_GAP, Part, part_of
from screen.formats.write_back import Said, WriteBack

_NOTATION = re.compile(r"\[_\w+\]|<\|[^|]*\|>")  # whisper.cpp's special tokens
_LONG_PART = 5_000  # words


@dataclass(frozen=True)
class Layout:
    """Every string is a path, as `json_paths` has them.

    A record holds passages, and a passage has a text, rows of timed words, or both. The text is what is analysed, since
    it is what people read and correct. The rows give it times and speakers.
    """

    passages: str = "."
    text: str = "text"
    words: str = "words.*"
    word: str = "word text"
    start: str = "start"
    end: str = "end"
    duration: str = ""
    per_second: int = 1
    score: str = "score probability confidence conf"
    speaker: str = "speaker"
    channel: str = ""
    """The path of a channel's name; `#` if it is the passage's place in its list."""
    tags: str = ""
    """Rows elsewhere in the record, which name the speaker of the word that starts when they do."""
    copies: tuple[str, ...] = ()
    """Further copies of a passage's words, within it."""
    whole: tuple[str, ...] = ()
    """Copies of all the record's words."""
    stale: tuple[str, ...] = ()
    """Keys that would spell the old words, and which an object loses when its text changes."""
    is_passage: Callable[[Place], bool] = lambda place: True
    finish: Callable[[Place], None] = lambda record: None
    """What else a changed record needs."""

    def read(self, record: Record) -> Iterator[list[Part]]:
        """The parts of each passage."""
        root = Place(record)
        tags = {str(start): _name(tag.inherited(self.speaker)) for start, tag in self._tags(root)}
        for number, passage in enumerate(self._passages(root), 1):
            if self.passages == ".":
                yield self._parts(passage, tags)
            else:
                with at(f"segment {number}"):
                    yield self._parts(passage, tags)

    def clean(self, record: Record, passages: Sequence[Sequence[Said]]) -> None:
        """Take the removed words out of every copy in the record."""
        root, edit = Place(record), WriteBack(self.stale)
        for passage, said in zip(self._passages(root), passages, strict=True):
            for cells in (passage.find(self.text), self._cells(passage), *map(passage.find, self.copies)):
                edit.clean(cells, said)
        everything = [each for said in passages for each in said]
        for path in self.whole:
            for cells, said in self._by_channel(root.find(path), everything):
                edit.clean(cells, said)
        gone = {each.word.start for each in everything} - {each.word.start for each in everything if each.cleaned}
        edit.dropped += [tag for start, tag in self._tags(root) if start in gone]
        edit.apply()
        self.finish(root)

    def _tags(self, root: Place) -> list[tuple[float, Place]]:
        return [(start, tag) for tag in root.find(self.tags) if isinstance(start := self._span(tag)[0], int | float)]

    def _passages(self, root: Place) -> list[Place]:
        return list(filter(self.is_passage, root.find(self.passages)))

    def _cells(self, passage: Place) -> list[Place]:
        """The text of each row."""
        cells = []
        for row in passage.find(self.words):
            found = row.find(self.word)
            if found and isinstance(found[0].value, str):
                cells += [] if _NOTATION.fullmatch(found[0].value) else found
            elif found or row.get("type") is None:
                raise ScreenError(f"a word needs its text, but found {row.value!r:.60}. Is this the right format?")
        return cells

    def _parts(self, passage: Place, tags: dict[str, str | None]) -> list[Part]:
        text, cells = passage.get(self.text), self._cells(passage)
        if not isinstance(text, str | None) or not isinstance(passage.value, dict):
            raise ScreenError(f"expected an object with text or words, but found {passage.value!r:.60}. Mend it.")
        if text is None and not cells and not passage.value.keys() & re.split(r"[. ]", f"{self.text} {self.words}"):
            raise ScreenError(f"found no text and no words in {passage.value!r:.60}. Is this the right format?")
        span = Word("segment", *self._span(passage))
        speaker = _name(passage.get(self.speaker))
        channel = _name(passage.key if self.channel == "#" and passage.key != "channel" else self._channel(passage))
        heard = list(self._heard(passage, cells, tags, speaker, channel))
        if text and text.strip():
            check_turn(text if not cells else "")
            heard = _spelt(pieces_in(text), heard, speaker, channel)
        parts = list(_grouped(heard))
        for part in parts:
            if span.start is not None and (len(parts) == 1 or part.start is None):
                part.start, part.end = span.start, part.end if span.end is None else span.end
        return parts

    def _heard(
        self, passage: Place, cells: list[Place], tags: dict[str, str | None], speaker: str | None, channel: str | None
    ) -> Iterator["_Heard"]:
        """The words of the rows. A row may be a piece of a word, or hold several."""
        strings = spaced([cell.value for cell in cells])
        ends, offset, spans = list(accumulate(map(len, strings))), 0, []
        for piece in (pieces := pieces_in("".join(strings))):
            letters = [match.span() for match in re.finditer(r"\w+", piece)]
            spans.append([bisect_right(ends, offset + i) // 2 for i in (letters[0][0], letters[-1][1] - 1)])
            offset += len(piece)
        rows = [cell.item() or cell for cell in cells]
        for i, (piece, (first, last)) in enumerate(zip(pieces, spans, strict=True)):
            opens, closes = not i or spans[i - 1][1] < first, i + 1 == len(spans) or last < spans[i + 1][0]
            row, (start, end) = rows[first], self._span(rows[first])
            end = end if last == first else self._span(rows[last])[1]
            speaker = _name(row.inherited(self.speaker, below=passage)) or tags.get(str(start)) or speaker
            score = _number(row.get(self.score))
            word = Word(piece.strip(), start if opens else None, end if closes else None, score, speaker)
            yield _Heard(word, self._channel(row) or channel, opens and not closes and piece != piece.rstrip())

    def _channel(self, place: Place) -> str | None:
        return _name(place.inherited("channel_index.0" if self.channel == "#" else self.channel))

    def _span(self, place: Place) -> tuple[Any, Any]:
        start, end, duration = (self._seconds(place.get(path)) for path in (self.start, self.end, self.duration))
        if end is None and isinstance(start, float) and isinstance(duration, float):
            end = round(start + duration, 6)
        return start, end

    def _seconds(self, value: Any) -> Any:
        value = _number(value)
        scales = self.per_second != 1 and type(value) in (int, float) and abs(value) < 1e300
        return round(value / self.per_second, 6) if scales else value

    def _by_channel(self, cells: list[Place], said: list[Said]) -> Iterator[tuple[list[Place], list[Said]]]:
        """A copy of several channels names them, or has them one after another, or in the order of time."""
        channels: dict[str | None, list[Said]] = defaultdict(list)
        for each in said:
            channels[each.channel].append(each)
        if len(channels) < 2:
            yield cells, said
            return
        groups: dict[str | None, list[Place]] = defaultdict(list)
        name = None
        for cell in cells:
            name = _name(cell.inherited("channel" if self.channel == "#" else self.channel)) or name
            groups[name].append(cell)
        for name, group in groups.items():
            if name in channels:
                yield group, channels[name]
            else:
                copy = pieces_in("".join(spaced([str(cell.value) for cell in group])))
                by_time = sorted(said, key=lambda each: each.word.start or 0)
                yield group, max(said, by_time, key=lambda order: _agreement(copy, order))


class _Heard(NamedTuple):
    word: Word
    channel: str | None
    opens_part: bool = False


def _spelt(pieces: list[str], heard: list[_Heard], speaker: str | None, channel: str | None) -> list[_Heard]:
    """The text's words, with what the rows know of them."""
    texts = [piece.strip() for piece in pieces]
    if texts == (rows := [each.word.text for each in heard]):
        return heard
    found: list[_Heard | None] = [None] * len(texts)
    for left, right in matched(texts, rows) if heard else ():
        first, last = heard[right[0]], heard[right[-1]].word
        for i in left:
            start, end = first.word.start if i == left[0] else None, last.end if i == left[-1] else None
            found[i] = first._replace(word=Word(texts[i], start, end, first.word.score, first.word.speaker))
    spelt: list[_Heard] = []
    for text, each in zip(texts, found, strict=True):
        before = each or next(iter(spelt[-1:] or heard), None)
        speaker, channel = (before.word.speaker, before.channel) if before else (speaker, channel)
        spelt.append(each or _Heard(Word(text, speaker=speaker), channel))
    return spelt


def _grouped(heard: list[_Heard]) -> Iterator[Part]:
    """A part ends with its speaker, its channel, its row of several words, or a silence."""
    for (speaker, channel), group in groupby(heard, lambda each: (each.word.speaker, each.channel)):
        run = list(group)
        cuts = [i for i, (a, b) in enumerate(pairwise(run), 1) if b.opens_part or _is_apart(a.word, b.word)]
        cuts = sorted({*cuts, *_long_cuts(run)})
        for start, stop in pairwise([0, *cuts, len(run)]):
            part = part_of([each.word for each in run[start:stop]], speaker)
            part.channel = channel
            yield part


def _long_cuts(run: list[_Heard]) -> Iterator[int]:
    """Hours of speech without a pause are cut at the ends of sentences, so that a turn can end there."""
    for start in range(_LONG_PART, len(run), _LONG_PART):
        later = range(start, min(start + _LONG_PART, len(run)))
        yield next((i for i in later if run[i - 1].word.text.endswith((".", "?", "!"))), start)


def _is_apart(word: Word, following: Word) -> bool:
    return word.end is not None and following.start is not None and following.start - word.end > TURN_GAP


def _agreement(copy: list[str], said: list[Said]) -> int:
    words = [each.word.text for each in said]
    return sum(words[left[0]] == copy[right[0]].strip() for left, right in matched(words, copy))


def _name(value: object) -> str | None:
    return None if value in (None, "") else f"{value:g}" if isinstance(value, float) else str(value)


def _number(value: Any) -> Any:
    """A number may be written "0.49", "0.5s" or {"seconds": "1", "nanos": 5}. `Word` refuses the rest."""
    try:
        if isinstance(value, dict):
            return float(value.get("seconds") or 0) + float(value.get("nanos") or 0) / 1e9
        return float(value.removesuffix("s")) if isinstance(value, str) else value
    except (ValueError, TypeError, OverflowError):
        return value
