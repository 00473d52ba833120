"""A transcript under review. It is analysed in the background, from the top, while the editor reads."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from threading import Event, Lock, Thread

from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.core.words import pieces_of
from screen.formats.json_values import Record
from screen.results.analysis import Analysis
from screen.results.edits import STUTTER
from screen.runtime.pipeline import Pipeline
from screen.server.decisions import Decisions, labelled
from screen.views.paragraphs import LONGEST, Paragraph, marked, unmarked
from screen.views.running_text import Mark, marks_of

FIRST, LARGEST = 600, 3000  # words that are analysed at once
HINDSIGHT = 200  # words, beyond which nothing that is said later changes a finished edit

Save = Callable[[list[Analysis], list[Record]], list[str]]
"""It writes the reviewed turns and the labelled ones, and names the files."""


class Review:
    def __init__(self, nlp: Pipeline, turns: Sequence[Turn], decisions: Decisions, save: Save) -> None:
        self.decisions = decisions
        self.unmarked = [paragraph for number, turn in enumerate(turns) for paragraph in unmarked(number, turn)]
        self.marked: list[Paragraph] = []
        """It only grows."""
        self.fault = ""
        self.finished = Event()
        self._nlp, self._turns, self._save, self._saving = nlp, turns, save, Lock()
        self._names = list(_names(turns))
        self._analysed: list[tuple[Analysis, dict[Mark, str]]] = []
        Thread(target=self._analyse, daemon=True).start()

    def save(self) -> list[str]:
        """What nobody has decided is as `clean` has it."""
        self.finished.wait()
        if self.fault:
            raise ScreenError(self.fault)
        with self._saving:
            accepted, reviewed, examples = self.decisions.accepted, [], []
            for analysis, names in self._analysed:
                verdicts = {mark.edit: accepted.get(name) for mark, name in names.items()}
                if any(verdict is not None for verdict in verdicts.values()):
                    analysis = analysis.with_edits(
                        mark.edit for mark, name in names.items() if accepted.get(name, mark.made)
                    )
                    examples.append(labelled(analysis, verdicts))
                reviewed.append(analysis)
            return self._save(reviewed, examples)

    def _analyse(self) -> None:
        self.fault = "The analysis failed. The terminal says where."
        try:
            for batch in _batches(self._turns):
                shown = self._preview(batch[0])
                for analysis in self._nlp.pipe(batch):
                    names = self._named(analysis)
                    self.marked += marked(len(self._analysed), analysis, names)[shown:]
                    self._analysed.append((analysis, names))
                    shown = 0
            self.fault = ""
        except ScreenError as error:
            self.fault = str(error)
        finally:
            self.finished.set()

    def _preview(self, turn: Turn) -> int:
        """Show the beginning of a very long turn from an analysis of that alone. How many paragraphs are shown."""
        pieces, size, shown = pieces_of(turn.words), FIRST, 0
        while 2 * size < len(pieces):
            words = "".join(pieces[:size]) if isinstance(turn.words, str) else turn.words[:size]
            analysis = self._nlp(replace(turn, words=words))
            names, end = self._named(analysis), size - HINDSIGHT
            end = min([end, *(mark.edit.first for mark in names if mark.edit.last >= end)])  # a loop may go on
            settled = [each for each in marked(len(self._analysed), analysis, names) if each["first"] + LONGEST <= end]
            self.marked += settled[shown:]
            size, shown = size * 5, max(shown, len(settled))
        return shown

    def _named(self, analysis: Analysis) -> dict[Mark, str]:
        turn = self._names[len(self._analysed)]
        return {
            mark: f"{turn}:{mark.edit.first}-{STUTTER if mark.edit.reason == STUTTER else mark.edit.last}"
            for mark in marks_of(analysis)
        }


def _names(turns: Sequence[Turn]) -> Iterator[str]:
    """A turn is known by what is said in it, so its decisions hold when other turns are changed or added."""
    seen: Counter[str] = Counter()
    for turn in turns:
        said = ascii((turn.speaker, pieces_of(turn.words)))
        seen[digest := sha256(said.encode()).hexdigest()[:12]] += 1
        yield f"{digest}.{seen[digest]}"


def _batches(turns: Sequence[Turn]) -> Iterator[list[Turn]]:
    batch: list[Turn] = []
    size, limit = 0, FIRST
    for turn in turns:
        words = len(turn.lattice.links if turn.lattice else pieces_of(turn.words))
        if batch and size + words > limit:
            yield batch
            batch, size, limit = [], 0, min(2 * limit, LARGEST)
        batch.append(turn)
        size += words
    if batch:
        yield batch
