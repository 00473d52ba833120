"""WebVTT and SRT. Whatever cleaning does not touch is written back byte for byte, which the usual parsers cannot do."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.formats.base import Writer
from screen.formats.cue_text import TIME, Run, is_blank, seconds
from screen.formats.parts import Part, cleaned_parts, timed, turns_of
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_TIMING = re.compile(rf"\s*{TIME}\s*-->\s*{TIME}(?:\s.*)?", re.DOTALL)
_MEANT_AS_TIMING = re.compile(r"\s*\d+:\d\d[:.,]\S*\s*(-.*|$)|\s*\S*\d\S*\s*-->\s*\S*\d", re.DOTALL)
_BLOCK = re.compile(r"(NOTE|STYLE|REGION)\b")


@dataclass
class Cue:
    name: str
    """The lines from its number or identifier up to its timing."""
    timing: str
    lines: list[tuple[list[Run], list[Run], str]] = field(default_factory=list)
    """For each line: its runs, the runs whose words it shows, and its line end."""
    rest: str = ""
    """Blank lines and notes, up to the next cue."""

    def text(self) -> str | None:
        """None if cleaning has left no words."""
        shown = [run for _, sources, _ in self.lines for run in sources if run.plain.strip()]
        if shown and all(run.part.changed and not run.part.text for run in shown):
            return None
        text, carried = "", ""
        for runs, sources, end in self.lines:
            line = "".join(run.rewritten(source.part) for run, source in zip(runs, sources, strict=True))
            if is_blank(line) and any(source.part.changed for source in sources):
                carried += line.strip()  # a blank line would end the cue, but its tags must stay
            else:
                text, carried = text + carried + line + end, ""
        body = text.rstrip("\r\n")
        return body + carried + text[len(body) :]


class Subtitles(Writer):
    header: ClassVar[str]
    decimal: ClassVar[str]

    def __init__(self) -> None:
        self._opening = ""
        self._cues: list[Cue] | None = None

    def read(self, source: Source) -> Iterator[Turn]:
        places, lines = [], []
        for where, line in source.lines():
            if (
                _MEANT_AS_TIMING.match(line)
                and not _TIMING.fullmatch(line)
                and ("-->" in line or not line.endswith(("\n", "\r")))
            ):
                raise ScreenError(f"{where}: found {line.strip()!r:.60}, not `start --> end`. Is it cut off?")
            places.append(where)
            lines.append(line)
        timings = [i for i, line in enumerate(lines) if "-->" in line and _TIMING.fullmatch(line)]
        if not timings and "".join(lines).strip() and not "".join(lines).strip().upper().startswith("WEBVTT"):
            raise ScreenError(
                f"{source.name}:1: found no cue, with its line `start --> end`. Is this the right format?"
            )
        starts = [self._name_line(lines, previous, i) for previous, i in pairwise([-1, *timings])]
        self._opening, self._cues = "".join(lines[: starts[0]] if starts else lines), []
        rolling = any(re.search(f"<{TIME}><c", line) for line in lines)  # YouTube shows each line in several cues
        for start, timing, stop in zip(starts, timings, [*starts[1:], len(lines)], strict=False):
            cue = Cue("".join(lines[start:timing]), lines[timing])
            self._fill(
                cue, lines[timing + 1 : stop], places[timing], self._cues[-1] if rolling and self._cues else None
            )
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

    def _fill(self, cue: Cue, lines: list[str], where: str, previous: Cue | None) -> None:
        times = _TIMING.fullmatch(cue.timing).groups()  # type: ignore[union-attr]
        start, end = seconds(*times[:4]), seconds(*times[4:])
        if end < start:
            raise ScreenError(f"{where}: the times run backwards: this cue ends before it starts. Mend them.")
        notes = (i for i in range(1, len(lines)) if self.header and _BLOCK.match(lines[i]) and not lines[i - 1].strip())
        stop = next(notes, len(lines))
        while stop and not lines[stop - 1].strip():
            stop -= 1
        cue.rest, speaker = "".join(lines[stop:]), None
        echoes = {_plain(runs): sources for runs, sources, _ in previous.lines} if previous else {}
        for line in lines[:stop]:
            body, runs = line.rstrip("\r\n"), []
            for raw in filter(None, re.split(r"(?=<v[ .])", body)):
                runs.append(run := Run(raw, bool(self.header), Part([], start, end, speaker)))
                speaker = None if "</v>" in raw else run.part.speaker
            echoed = echoes.pop(_plain(runs), runs) if not re.search(f"<{TIME}>", body) else runs
            cue.lines.append((runs, echoed if len(echoed) == len(runs) else runs, line[len(body) :]))

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        parts = cleaned_parts(analyses)
        if self._cues is None:
            yield self.header
            for number, (part, start, end) in enumerate(sorted(timed(parts, self.name), key=lambda cue: cue[1]), 1):
                yield f"{number}\n{self._clock(start)} --> {self._clock(end)}\n{self._line(part)}\n\n"
            return
        yield self._opening
        dropped = 0
        for cue in self._cues:
            if (text := cue.text()) is None:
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


def _plain(runs: list[Run]) -> str:
    return "".join(run.plain for run in runs).strip()


@FORMATS("vtt")
class WebVtt(Subtitles):
    suffixes = (".vtt",)
    header, decimal = "WEBVTT\n\n", "."

    @staticmethod
    def recognises(head: bytes) -> bool:
        return head.lstrip().upper().startswith(b"WEBVTT")


@FORMATS("srt")
class Srt(Subtitles):
    suffixes = (".srt",)
    header, decimal = "", ","

    @staticmethod
    def recognises(head: bytes) -> bool:
        return bool(re.match(rb"\s*(\d+\s+)?\d+:\d\d:\d\d[,.]\d+\s*-->", head))
