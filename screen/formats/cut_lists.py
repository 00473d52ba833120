"""What to cut from the recording, for sound and video editors: OpenTimelineIO, Audacity's labels and CSV."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from screen.core.errors import needs_extra
from screen.formats.base import Writer
from screen.formats.cuts import cut_list
from screen.registry import FORMATS
from screen.results.analysis import Analysis

_RATE = 1000  # a timeline counts milliseconds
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
            import opentimelineio as otio

        def span(start: float, end: float) -> object:
            times = (otio.opentime.RationalTime(round(time * _RATE), _RATE) for time in (start, end))
            return otio.opentime.range_from_start_end_time(*times)

        cuts, last = cut_list(analyses)
        track, name = (
            otio.schema.Track("Speech", kind=otio.schema.TrackKind.Audio),
            self.media.name if self.media else "recording",
        )
        for cut, end in zip([None, *cuts], [*(cut.start for cut in cuts), last], strict=True):
            if end > (start := cut.end if cut else 0):
                media = otio.schema.ExternalReference(self.media.resolve().as_uri()) if self.media else None
                track.append(clip := otio.schema.Clip(name, media, span(start, end)))
                if cut:
                    text = cut.text.encode(errors="replace").decode()
                    clip.markers.append(otio.schema.Marker(f"Cut: {text}", span(start, start)))
        yield otio.core.serialize_json_to_string(otio.schema.Timeline("Cleaned", [track])) + "\n"


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a cell for a formula."""
    return _FORMULA.sub("'", " ".join(text.split()))
