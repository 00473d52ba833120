"""What cleaning removes and what it nearly removed, why, and how sure the modules are."""

from collections.abc import Iterable, Iterator

from screen.results.analysis import Analysis
from screen.views.figure import printable
from screen.views.plain import speaker_name, sure
from screen.views.running_text import Mark, marks_of, stretches


def diffs(analyses: Iterable[Analysis]) -> Iterator[str]:
    """For each turn that has any: the turn with `[-edits-]` and `[?suggestions?]`, then a line for each."""
    for number, analysis in enumerate(analyses, 1):
        if marks := marks_of(analysis):
            speaker = f" ({name})" if (name := speaker_name(analysis.turn.speaker)) else ""
            lines = [f"turn {number}{speaker}: {''.join(_marked(analysis, marks)).strip()}", *map(_reason, marks)]
            yield "".join(printable(line) + "\n" for line in lines)


def _marked(analysis: Analysis, marks: list[Mark]) -> Iterator[str]:
    before: tuple[Mark, ...] = ()
    for text, inside, _ in [*stretches(analysis, marks), ("", (), None)]:
        yield from ("-]" if mark.made else "?]" for mark in reversed(before) if mark not in inside)
        yield from ("[-" if mark.made else "[?" for mark in inside if mark not in before)
        yield text
        before = inside


def _reason(mark: Mark) -> str:
    edit = mark.edit
    return (
        f"    {edit.reason:15} {sure(edit.confidence) if mark.made else f'kept, {edit.confidence:.0%}':10} {edit.text}"
    )
