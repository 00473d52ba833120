"""The JSON of Whisper, faster-whisper and WhisperX, which timed turns of any format can become."""

import json
from collections.abc import Iterable, Iterator

from screen.formats.json_paths import Place
from screen.formats.json_values import Record
from screen.formats.layout import Layout
from screen.formats.parts import Part, check_order, cleaned_parts, timed
from screen.formats.recognised import Recognised
from screen.formats.source import Source
from screen.registry import FORMATS
from screen.results.analysis import Analysis


@FORMATS("whisper")
class Whisper(Recognised):
    converts, signs = True, ("segments",)
    layout = Layout(passages="segments.*", whole=("text", "word_segments.*.word", "words.*.word"), stale=("tokens",))

    @classmethod
    def fits(cls, source: Source) -> bool:
        return isinstance(Place(source.json).get("segments"), list)

    def check(self, record: Record) -> None:
        latest: dict[str, float | None] = {}  # speakers may overlap
        for number, segment in enumerate(Place(record).find("segments.*"), 1):
            speaker, start = str(segment.get("speaker")), segment.get("start")
            if isinstance(start, int | float):
                latest[speaker] = check_order(latest.get(speaker), start, f"segment {number}")

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        if self.source or self._text:
            yield from super().write(analyses)
            return
        segments = [_segment(i, *part) for i, part in enumerate(timed(cleaned_parts(analyses), "Whisper JSON"))]
        text = " ".join(segment["text"].strip() for segment in segments)
        yield json.dumps({"text": text, "segments": segments}, ensure_ascii=False, indent=1) + "\n"


def _segment(number: int, part: Part, start: float, end: float) -> Record:
    speaker = {"speaker": part.speaker} if part.speaker else {}
    rows = ({"word": f" {text}", "start": w.start, "end": w.end, "probability": w.score} for w, text in part.kept)
    words = [{key: value for key, value in row.items() if value is not None} for row in rows]
    return {"id": number, "start": start, "end": end, "text": f" {part.text}", **speaker, "words": words}
