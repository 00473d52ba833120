"""How a stream's removals behave over time. docs/accuracy.md has the formulas."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from screen.core.example import Label
from screen.core.words import Word
from screen.runtime.pipeline import Pipeline


@dataclass
class Incremental:
    edits: int = 0
    """Words that were added or revoked, or whose `removed` changed."""
    words: int = 0
    shown_removed: int = 0
    came_back: int = 0
    repairs: int = 0
    delay: int = 0

    @property
    def edit_overhead(self) -> float:
        return 1 - self.words / max(1, self.edits)

    @property
    def come_back_rate(self) -> float:
        return self.came_back / max(1, self.shown_removed)

    @property
    def time_to_detection(self) -> float:
        return self.delay / max(1, self.repairs)

    def replay(
        self, nlp: Pipeline, changes: Iterable[tuple[int, Sequence[str | Word]]], gold: Sequence[Label] = ()
    ) -> None:
        """Count one turn. A change is how many words are revoked, and the words that follow.

        Without `gold` disfluencies, the delay is measured for the repairs of the final analysis.
        """
        stream = nlp.stream()
        removed: list[bool] = []
        first: dict[int, int] = {}  # how many words had been heard when each word was first shown as removed
        for revoked, words in changes:
            for update in chain([stream.revoke(revoked)], map(stream.add, words)):
                self.edits += update.revoked
                for _ in range(update.revoked):
                    removed.pop()
                    first.pop(len(removed), None)
                self._show(update.words, removed, first, len(stream))
        final = stream.commit().words
        shown = set(first)
        self._show(final, removed, first, len(final) + 1)
        self.words += len(final)
        self.shown_removed += len(shown)
        self.came_back += sum(not removed[i] for i in shown)
        self._time(gold or [word.disfluency for word in final], first)

    def _show(self, words: Iterable[Word], removed: list[bool], first: dict[int, int], heard: int) -> None:
        for word in words:
            self.edits += removed[word.index : word.index + 1] != [word.removed]
            removed[word.index : word.index + 1] = [word.removed]
            if word.removed:
                first.setdefault(word.index, heard)

    def _time(self, marks: Sequence[Label], first: dict[int, int]) -> None:
        for disfluent, run in groupby(range(len(marks)), lambda i: marks[i] is not None):
            span = list(run)
            found = [first[i] for i in span if marks[i] == "reparandum" and i in first]
            if disfluent and found:
                self.repairs += 1
                self.delay += max(0, min(found) - span[-1] - 1)


def changes(partials: Iterable[Sequence[str]]) -> Iterable[tuple[int, Sequence[str]]]:
    """Partial results that restate the turn, as changes."""
    last: Sequence[str] = ()
    for words in partials:
        same = next(
            (i for i, pair in enumerate(zip(last, words, strict=False)) if pair[0] != pair[1]),
            min(len(last), len(words)),
        )
        yield len(last) - same, words[same:]
        last = words
