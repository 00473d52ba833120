"""What cleaning removes, why, and how sure the modules are."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from screen.results.analysis import Analysis
from screen.views.figure import printable


def diffs(analyses: Iterable[Analysis]) -> Iterator[str]:
    """For each turn that changes: the turn with `[-removed words-]`, then a line for each removal."""
    for number, analysis in enumerate(analyses, 1):
        if all(analysis.pieces):
            continue
        marked, reasons = [], []
        for kind, group in groupby(analysis.words, lambda word: word.removed and word.disfluency):
            words = list(group)
            text = printable(" ".join(word.text.strip() for word in words))
            marked.append(f"[-{text}-]" if kind else text)
            if kind:
                sureness = [getattr(word, "sureness", 1.0) for word in words]
                how = "by rule" if min(sureness) == 1 else f"{min(sum(sureness) / len(words), 0.99):.0%} sure"
                reasons.append(f"    {kind:11} {how:9} {text}\n")
        speaker = f" ({printable(analysis.turn.speaker)})" if analysis.turn.speaker else ""
        yield f"turn {number}{speaker}: {' '.join(marked)}\n{''.join(reasons)}"
