"""What to cut from the recording, for sound and video editors: OpenTimelineIO, Audacity's labels and CSV."""

import codecs
import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from screen.core.errors import needs_extra
from screen.formats.base import Writer
from screen.formats.cuts import cut_list
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_RATE = 50  # frames a second: editors' formats take only the rates of video, and this one fits Whisper's times
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")  # some spreadsheets also part cells at semicolons


@FORMATS("audacity")
class AudacityLabels(Writer):
    def name_for(self, input: Path) -> str:
        return f"{input.stem}.labels.txt"

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        return (f"{cut.start:.6f}\t{cut.end:.6f}\t{cut.text}\n" for cut in cut_list(analyses).cuts)


@FORMATS("cuts")
class CutTable(Writer):
    def encoded(self, analyses: Iterable[Analysis]) -> Iterator[bytes]:
        yield codecs.BOM_UTF8  # by which Excel knows UTF-8
        yield from super().encoded(analyses)

    def name_for(self, input: Path) -> str:
        return f"{input.stem}.cuts.csv"

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        table = csv.writer(text := io.StringIO())
        table.writerow(("start", "end", "speaker", "kind", "reason", "confidence", "text"))
        for cut in cut_list(analyses).cuts:
            lists = cut.speakers, [edit.kind for edit in cut.edits], [edit.reason for edit in cut.edits]
            speaker, kind, reason = (", ".join(dict.fromkeys(names)) for names in lists)
            confidence = min(edit.confidence for edit in cut.edits)
            table.writerow(
                (f"{cut.start:.3f}", f"{cut.end:.3f}", _inert(speaker), kind, reason, confidence, _inert(cut.text))
            )
        yield text.getvalue()


@FORMATS("otio")
class Timeline(Writer):
    """One track, with a clip for each stretch that stays. A marker at its start says what was cut before it."""

    suffixes = (".otio",)
    media: Path | None = None
    """The recording. Without it, the editing program asks for one."""

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        with needs_extra("otio"):
            from opentimelineio import core, opentime, schema

        def span(start: int, end: int) -> object:
            return opentime.TimeRange(*(opentime.RationalTime(each, _RATE) for each in (start, end - start)))

        cuts, seconds = cut_list(analyses)
        last, name = _frame(seconds, math.ceil), self.media.name if self.media else "recording"
        # Rounded inwards, a cut still touches no word that stays.
        frames = [(_frame(cut.start, math.ceil), _frame(cut.end, math.floor), cut.text) for cut in cuts]
        frames = [(start, end, text) for start, end, text in frames if end > start]
        media = schema.ExternalReference(self.media.resolve().as_uri()) if self.media else schema.MissingReference()
        media.name, media.available_range = name, span(0, last)  # the converters to editors' formats need both
        track = schema.Track("Speech", kind=schema.TrackKind.Audio)
        for (_, start, text), (end, _, _) in pairwise([(0, 0, ""), *frames, (last, last, "")]):
            if end > start:
                track.append(clip := schema.Clip(name, media.clone(), span(start, end)))
                if text:
                    said = text.encode(errors="replace").decode()
                    clip.markers.append(schema.Marker(f"Cut: {said}", span(start, start)))
        yield core.serialize_json_to_string(schema.Timeline("Cleaned", [track])) + "\n"


def _frame(seconds: float, whole: Callable[[float], int]) -> int:
    return whole(round(seconds * _RATE, 6))


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a cell for a formula."""
    return _FORMULA.sub("'", " ".join(text.split()))
