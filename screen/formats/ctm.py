"""CTM: `recording channel start duration word [confidence [type speaker]]` on each line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from sys import intern

from screen.core.errors import ScreenError, at
from screen.core.turn import Turn
from screen.core.words import Word
from screen.formats.base import Writer
from screen.formats.parts import Part, check_order, cleaned_parts, fill, spoken, timed, turns_of_channels
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_WORD = re.compile(r"\s*(?:\S+\s+){4}(\S+)")
_LINE = re.compile(rb"\s*\S+\s+\S+\s+\d*\.\d+\s+\d*\.\d+\s+\S+(\s+([-\d.]+\S*|NA|<NA>)(\s+\S+){0,2})?\s*")
_NOTHING = ("NA", "<NA>", "*", "NULL", "UNKNOWN")
_TYPES = ("LEX", "FRAG", "FP", "UN-LEX", "FOR-LEX", "NON-LEX", "MISC", "NOSCORE")


@FORMATS("ctm")
class Ctm(Writer):
    """A channel is a speaker, unless one is named.

    Of the alternatives in a block the first is analysed, and all are written back.
    """

    suffixes = (".ctm",)

    def __init__(self) -> None:
        self._lines: list[tuple[str, Part | None]] | None = None

    @staticmethod
    def recognises(head: bytes) -> bool:
        return bool(_LINE.fullmatch(head[:500]))

    def read(self, source: Source) -> Iterator[Turn]:
        self._lines = []
        recordings: dict[str, list[Part]] = defaultdict(list)
        latest: dict[tuple[str, ...], float | None] = {}
        alternative, opened = 0, ""  # which alternative of a block this line is in, from 1
        for number, line in enumerate(source.held_lines(), 1):
            where, fields, part = f"{source.name}:{number}", line.split(maxsplit=20), None
            if fields and not fields[0].startswith(";;"):
                if len(fields) < 5:
                    raise ScreenError(
                        f"{where}: found {line.strip()!r:.60}, not the five fields of CTM. Is it cut off?"
                    )
                token = fields[4].upper()
                if token in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
                    alternative, opened = {"<ALT_BEGIN>": 1, "<ALT>": 2, "<ALT_END>": 0}[token], where
                elif (text := spoken(fields[4])) and alternative < 2:
                    named = (field for field in fields[6:8][::-1] if field.upper() not in _NOTHING + _TYPES)
                    word, voice = _word(text, fields, where), (*fields[:2], next(named, fields[1]))
                    latest[voice] = check_order(latest.get(voice), word.start, where)
                    part = Part([word], word.start, word.end, intern(voice[2]), channel=intern(fields[1]))
                    recordings[fields[0]].append(part)
            self._lines.append((line, None if alternative else part))
        if alternative:
            raise ScreenError(f"{opened}: this block of alternatives has no <ALT_END>. Is the file cut off?")
        for parts in recordings.values():
            yield from turns_of_channels(parts)

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        if self.source is None and self._lines is None:
            yield from _rows(cleaned_parts(analyses))
            return
        fill(analyses)
        for line, part in self._lines or ():
            if part is None or not part.changed:
                yield line
            elif part.text and (word := _WORD.match(line)):
                yield line[: word.start(1)] + part.text + line[word.end(1) :]


def _word(text: str, fields: list[str], where: str) -> Word:
    try:
        start, duration = (None if field == "*" else float(field) for field in fields[2:4])
        score = float(fields[5]) if fields[5:] and fields[5].upper() not in _NOTHING else None
    except ValueError:
        raise ScreenError(
            f"{where}: start, duration and confidence are numbers, but found {' '.join(fields[2:6])!r:.60}."
        ) from None
    with at(where):
        return Word(text, start, None if start is None or duration is None else round(start + duration, 6), score)


def _rows(parts: list[Part]) -> Iterator[str]:
    """Words without times of their own share their part's time evenly."""
    for part, start, end in timed(parts, "CTM"):
        channel, step = "_".join((part.speaker or "A").split()), (end - start) / len(part.words)
        clock = start
        for i, (word, text) in enumerate(zip(part.words, part.cleaned or (), strict=True)):
            later = (w.start for w in part.words[i + 1 : i + 2] if w.start is not None)
            begins = clock if word.start is None else word.start
            clock = max(begins, next(later, begins + step)) if word.end is None else word.end
            if text:
                score = "" if word.score is None else f" {word.score:.4g}"
                yield f"speech {channel} {begins:.3f} {clock - begins:.3f} {'_'.join(text.split())}{score}\n"
