"""WebVTT and SRT. Whatever cleaning does not touch is written back byte for byte, which the usual parsers cannot do."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from screen.core.errors import ScreenError, at
from screen.core.turn import Turn
from screen.formats.base import Writer
from screen.formats.cue_text import HIGHLIGHT, TIME, Run, is_blank
from screen.formats.limits import check_turn
from screen.formats.names import seconds
from screen.formats.parts import Part, cleaned_parts, fill, timed, turns_of
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_TIMING = re.compile(rf"\s*({TIME})\s*-->\s*({TIME})(?:\s.*)?", re.DOTALL)
_MEANT_AS_TIMING = re.compile(
    r"\s*+\S{0,20}\d\S{0,20}\s*+-->\s*+(\S*\d|$)|\s*+\d+:\d\d(:\d\d)?[.,]\d{3}\s*+([-–—=>→]|\d+:\d\d)"
    r"|\s*+\d+:\d\d[:.,]\S*+\s*+([-–—=]+>|→|(-.*)?\Z)(?<![\r\n])"
)
_HAS_CUE = re.compile(
    rf"(?:\A|[\r\n])[ \t]*+(?:\d+:\d\d:\d\d[,.]\d+ *-->|\d+[\r\n]+\d+:\d\d:\d\d,\d+ *[-–—>]|{TIME} --> )"
)
_BLOCK = re.compile(r"(NOTE|STYLE|REGION)\b")
_INLINE_TIME = re.compile(f"<{TIME}>")
_SAME_MOMENT = 0.05  # seconds


@dataclass(slots=True)
class Cue:
    name: str
    """The lines from its number or identifier up to its timing."""
    timing: str
    start: float
    end: float
    lines: list[tuple[list[Run], list[Run], str]] = field(default_factory=list)
    """For each line: its runs, the runs whose words it shows, and its line end."""
    rest: str = ""
    """Blank lines and notes, up to the next cue."""
    marks_a_word: bool = False
    """Whether it is one of several cues that differ only in the word that they highlight."""

    @property
    def raw(self) -> str:
        return "\n".join(run.raw for runs, _, _ in self.lines for run in runs)

    def text(self, label: str) -> tuple[str | None, str]:
        """Its text, or None if cleaning has left nothing to show.

        A name or dash that has lost its words is handed on, to the next words of its speaker.
        """
        text, carried, emptied = "", "", False
        for runs, sources, end in self.lines:
            line = ""
            for run, source in zip(runs, sources, strict=True):
                gone, unnamed = source.part.changed and not source.part.text, not run.start and "<v" not in run.raw
                line += run.rewritten(source.part, label if unnamed and run.part.words and not gone else "")
                if run is source and (run.part.words or not unnamed):
                    label = "" if not gone else label if unnamed else run.label
            if is_blank(line) and any(source.part.changed for source in sources):
                carried, emptied = carried + line.strip(), True  # a blank line would end the cue, but its tags stay
            else:
                text, carried = text + carried + line + end, ""
        if (emptied and is_blank(text)) or (self.marks_a_word and not HIGHLIGHT.search(text)):
            voice = re.search(r"<v[ .][^<>]*>(?!.*(<v|</v>))", self.raw, re.DOTALL)
            return None, label or (voice[0] if voice and emptied and not self.marks_a_word else "")
        body = text.rstrip("\r\n")
        return body + carried + text[len(body) :], label


class Subtitles(Writer):
    header: ClassVar[str]
    decimal: ClassVar[str]

    def __init__(self) -> None:
        self._opening = ""
        self._speaker: str | None = None
        """Who was last named in the text, and speaks until another is."""
        self._cues: list[Cue] | None = None

    def read(self, source: Source) -> Iterator[Turn]:
        lines, timings = source.held_lines(), []
        for i, line in enumerate(lines):
            if "-->" in line and _TIMING.fullmatch(line):
                timings.append(i)
            elif _MEANT_AS_TIMING.match(line) or (i > 1 and _is_next_number(lines, i - 1, timings) and line.strip()):
                raise ScreenError(f"{source.name}:{i + 1}: found {line.strip()!r:.60}, not `start --> end`. Mend it.")
        if not timings and any(map(str.strip, lines)) and not WebVtt.recognises(source.head):
            raise ScreenError(
                f"{source.name}:1: found no cue, with its line `start --> end`. Is this the right format?"
            )
        starts = [self._name_line(lines, previous, i) for previous, i in pairwise([-1, *timings])]
        self._opening, self._cues = "".join(lines[: starts[0]] if starts else lines), []
        rolling = any(re.search(f"<{TIME}><c", line) for line in lines)  # YouTube shows each line in several cues
        for start, timing, stop in zip(starts, timings, [*starts[1:], len(lines)], strict=False):
            times = map(seconds, _TIMING.findall(lines[timing])[0])
            cue = Cue("".join(lines[start:timing]), lines[timing], *times)  # type: ignore[arg-type]
            with at(f"{source.name}:{timing + 1}"):
                self._fill(cue, lines[timing + 1 : stop])
            source.hold(sum(3 + len(run.part.words) for runs, _, _ in cue.lines for run in runs))
            if self._cues:
                _find_echoes(self._cues[-1], cue, rolling)
            self._cues.append(cue)
        return turns_of(
            run.part for cue in self._cues for runs, sources, _ in cue.lines if runs is sources for run in runs
        )

    def _name_line(self, lines: list[str], previous: int, timing: int) -> int:
        """Where a cue begins: at its number or identifier, if it has one."""
        i = next((i for i in range(timing - 1, previous, -1) if lines[i].strip()), None)
        if i is None:
            return timing
        numbered = lines[i].strip().isdecimal() and (i == timing - 1 or not self.header)
        return i if numbered or (i == timing - 1 > 0 and not lines[i - 1].strip("\r\n") and self.header) else timing

    def _fill(self, cue: Cue, lines: list[str]) -> None:
        check_turn("".join(lines))
        if cue.end < cue.start:
            raise ScreenError("the times run backwards: this cue ends before it starts. Mend them.")
        notes = (i for i in range(1, len(lines)) if self.header and _BLOCK.match(lines[i]) and not lines[i - 1].strip())
        stop = next(notes, len(lines))
        while stop and not lines[stop - 1].strip():
            stop -= 1
        cue.rest, speaker = "".join(lines[stop:]), self._speaker
        for line in lines[:stop]:
            body, runs = line.rstrip("\r\n"), []
            for raw in filter(None, re.split(r"(?=<v[ .])", body)):
                runs.append(run := Run(raw, bool(self.header), Part([], cue.start, cue.end, speaker)))
                speaker = None if "</v>" in raw else run.part.speaker
                self._speaker = speaker if run.start else None if "<v" in raw else self._speaker
            cue.lines.append((runs, runs, line[len(body) :]))

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        if self.source is None and self._cues is None:
            parts = cleaned_parts(analyses)
            yield self.header
            for number, (part, start, end) in enumerate(sorted(timed(parts, self.name), key=lambda cue: cue[1]), 1):
                yield f"{number}\n{self._clock(start)} --> {self._clock(end)}\n{self._line(part)}\n\n"
            return
        fill(analyses)
        yield self._opening
        dropped, label = 0, ""
        for cue in self._cues or ():
            text, label = cue.text(label)
            if text is None:
                dropped += 1
                yield cue.rest.lstrip()
            else:
                name = cue.name
                if dropped and not self.header and name.strip().isdecimal() and len(name) < 20:
                    name = name.replace(name.strip(), str(max(1, int(name) - dropped)))
                yield name + cue.timing + text + cue.rest

    def _clock(self, time: float) -> str:
        whole, milliseconds = divmod(round(max(time, 0) * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{self.decimal}{milliseconds:03}"

    def _line(self, part: Part) -> str:
        speaker = " ".join((part.speaker or "").split())
        if self.header:
            return (f"<v {html.escape(speaker, quote=False)}>" if speaker else "") + html.escape(part.text, quote=False)
        # SRT has no escapes, so what a player would take for markup gets an invisible joiner.
        return re.sub(r"(<|\{(?=\\)|--(?=>))", "\\1\u2060", f"[{speaker}]: " * bool(speaker) + part.text)


def _is_next_number(lines: list[str], i: int, timings: list[int]) -> bool:
    """Whether this line is the number that the next cue would have."""
    last = lines[timings[-1] - 1].strip() if timings and not lines[i - 1].strip() and i > timings[-1] + 2 else ""
    return last.isdecimal() and len(last) < 10 and lines[i].strip() == str(int(last) + 1)


def _find_echoes(previous: Cue, cue: Cue, rolling: bool) -> None:
    """A line that only shows the words of the cue before again is not heard again."""
    before, now = ([_plain(runs) for runs, _, _ in each.lines] for each in (previous, cue))
    if before == now and previous.raw != cue.raw and abs(cue.start - previous.end) < _SAME_MOMENT:
        for each in (previous, cue):
            each.marks_a_word = bool(HIGHLIGHT.search(each.raw))
    if not (rolling or (before == now and (cue.marks_a_word or previous.marks_a_word))):
        return
    echoes = {text: sources for text, (_, sources, _) in zip(before, previous.lines, strict=True)}
    for i, (runs, _, end) in enumerate(cue.lines):
        sources = echoes.pop(now[i], runs) if not any(_INLINE_TIME.search(run.raw) for run in runs) else runs
        if [len(run.part.words) for run in sources] == [len(run.part.words) for run in runs]:
            cue.lines[i] = runs, sources, end
            for source in sources if not rolling else ():
                source.part.end = cue.end


def _plain(runs: list[Run]) -> str:
    return " ".join("".join(run.plain for run in runs).split())


@FORMATS("vtt")
class WebVtt(Subtitles):
    suffixes = (".vtt",)
    header, decimal = "WEBVTT\n\n", "."

    @staticmethod
    def recognises(head: bytes) -> bool:
        return head.lstrip().upper().startswith(b"WEBVTT")

    @classmethod
    def fits(cls, source: Source) -> bool:
        return cls.recognises(source.head) or (source.suffix in cls.suffixes and bool(_HAS_CUE.search(source.sample)))


@FORMATS("srt")
class Srt(Subtitles):
    suffixes = (".srt",)
    header, decimal = "", ","

    @classmethod
    def fits(cls, source: Source) -> bool:
        return bool(_HAS_CUE.search(source.sample[:2000])) and not WebVtt.recognises(source.head)
