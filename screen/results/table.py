"""Some turns laid end to end, with a column for each signal. Whatever is missing is computed when it is asked for."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

import numpy as np

from screen.config.graph import Graph
from screen.config.wiring import Node
from screen.core.conventions import ACT, BASIC_SYN, DISFLUENCY, DOUBT, REPAIR, SLIP, SURENESS
from screen.core.example import Label
from screen.core.module import Answer, Listener, Spans, Summary
from screen.core.signals import NO_GAP, Array, Signal
from screen.core.stretch import Verdict
from screen.core.text import Form
from screen.core.turn import Turn
from screen.core.words import Word, gap, pieces_of, placed, written
from screen.results.answers import NO_ANSWER, agreeing, asks
from screen.results.render import mend
from screen.results.revision import Revision, SecondPass, latest
from screen.results.word_types import WordTypes


class Source(Protocol):
    """What computes a table's columns."""

    graph: Graph
    summaries: dict[str, Node]
    outputs: list[str]
    removes: Array
    second_pass: SecondPass
    listener: Listener | None

    def word_types(self) -> WordTypes: ...

    def trace(self, table: "Table", wanted: Collection[str], given: Mapping[str, Array]) -> dict[str, Array]: ...


class Table:
    """A position is a word, or the step after a turn's last word: turn k has its words at `starts[k]:stops[k]`."""

    pieces: list[str]
    starts: list[int]
    stops: list[int]
    word_types: WordTypes
    ids: Array
    """Each position's row among the word types."""

    def __init__(self, engine: Source, turns: Sequence[Turn]) -> None:
        self.engine, self.turns = engine, turns
        self.signals: Mapping[str, Signal] = engine.graph.signals
        self.columns: dict[str, Array] = {}
        self.summaries: dict[str, Sequence[Any]] = {}
        self.begun: dict[int, list[Revision]] = {}
        """The revisions that a stream has already made of a turn."""
        self._revised: dict[str, Array] = {}
        self._acts: dict[int, Sequence[str]] = {}
        self._answers: dict[int, Answer] = {}

    def __getattr__(self, name: str) -> Any:
        """The text is split on first use, which a table that a worker has filled may never see."""
        if name not in self.__annotations__:
            raise AttributeError(name)
        pieces: list[str] = []
        starts, stops, word_types = [], [], self.engine.word_types()
        for turn in self.turns:
            starts.append(len(pieces))
            pieces += pieces_of(turn.words)
            stops.append(len(pieces))
            pieces.append("")
        vars(self).update(
            pieces=pieces,
            starts=starts,
            stops=stops,
            word_types=word_types,
            ids=np.array(word_types.ids(pieces), np.intp),
        )
        return vars(self)[name]

    def of(self, turns: Sequence[Turn]) -> "Table":
        return Table(self.engine, turns)

    def trace(self, wanted: Collection[str], given: Mapping[str, Array] = {}) -> dict[str, Array]:
        """What each signal was at each step, window and all. `given` traces stand in for their nodes."""
        return self.engine.trace(self, wanted, given)

    def fill(self, wanted: Collection[str], given: Mapping[str, Array] = {}) -> None:
        """Compute columns: each word's value when it was last in its signal's window."""
        for signal in self.word_types.signals.keys() & wanted:
            self.word_types.column(signal)
        if missing := [s for s in wanted if s not in self.columns and s not in self.word_types.signals]:
            for name, trace in self.trace(missing, given).items():
                self.columns[name] = self._final(trace, self.signals[name].window)

    def _final(self, trace: Array, window: int) -> Array:
        if window == 1:
            return trace
        positions = np.arange(len(trace))
        ages = np.minimum(self._turn_stops - positions, window - 1)
        return trace.reshape(len(trace) * window, -1).take((positions + ages + 1) * window - 1 - ages, 0)

    def first_pass(self, signal: str) -> Array:
        """A signal's values as its node left them: a row for each position, or for labels a number."""
        if signal not in self.columns:
            self.fill([signal])
        rows = self.columns[signal] if signal in self.columns else self.word_types.column(signal).take(self.ids, 0)
        return rows[:, 0] if self.signals[signal].kind == "label" else rows

    def column(self, signal: str) -> Array:
        """A signal's final values, which the revisers have had their say on."""
        if signal not in (DISFLUENCY, SURENESS, SLIP):
            return self.first_pass(signal)
        if signal not in self._revised:
            if signal != DISFLUENCY:  # whoever wants one wants both, and one run gives them
                self.fill([belief for belief in (SURENESS, SLIP) if belief in self.signals])
            column = self._revised[signal] = self.first_pass(signal).copy()
            labels = self.signals[DISFLUENCY].labels
            for position, verdict in self.verdicts.items():
                if signal == DISFLUENCY:
                    column[position] = labels.index(verdict.disfluency)
                elif verdict.slip is not None and verdict.disfluency in (None, *REPAIR):
                    column[position] = verdict.slip if signal == SLIP or verdict.disfluency else 1 - verdict.slip
                elif signal == SURENESS and verdict.disfluency is None and self.first_pass(DISFLUENCY)[position]:
                    column[position] = 1 - column[position]  # it stays, although the first pass was so sure
        return self._revised[signal]

    @cached_property
    def revisions(self) -> dict[int, list[Revision]]:
        """For each turn that has a doubt, what came of its stretches."""
        second, found = self.engine.second_pass, {}
        if second.revisers:
            self.fill(second.reads)
            columns, doubts = cache(self.first_pass), self.first_pass(DOUBT).nonzero()[0]
            numbers = np.array(self.stops).searchsorted(doubts).tolist()
            for k, group in groupby(zip(numbers, doubts.tolist(), strict=True), itemgetter(0)):
                start, done = self.starts[k], self.begun.get(k, [])
                turn, places = _Turn(self, columns, start), [position - start for _, position in group]
                found[k] = done + second.due(turn, places, done, self.stops[k] - start, ended=True)
        return found

    @cached_property
    def verdicts(self) -> dict[int, Verdict]:
        """The revisers' verdicts, by position."""
        turns = self.revisions.items()
        return {self.starts[k] + i: verdict for k, revisions in turns for i, verdict in latest(revisions).items()}

    @cached_property
    def stutters(self) -> dict[int, int]:
        """For each word that stays but loses its stutter, the characters that go."""
        found = {position: verdict.stutter for position, verdict in self.verdicts.items() if verdict.stutter}
        return {
            i: size for i, size in found.items() if "repair" in self.engine.graph.spec.remove and not self.removed[i]
        }

    def labels(self, signal: str) -> list[Any]:
        return list(map(self.signals[signal].labels.__getitem__, self.column(signal).tolist()))

    def given(self, turn: int) -> Sequence[str | Word]:
        """A turn's words as the user gave them."""
        words = self.turns[turn].words
        return (
            list(map(written, self.pieces[self.starts[turn] : self.stops[turn]])) if isinstance(words, str) else words
        )

    @cached_property
    def outputs(self) -> dict[str, Sequence[Label]]:
        """The labels that every word carries."""
        return {**{signal: self.labels(signal) for signal in self.engine.outputs}, "removed": self.removed.tolist()}

    @cached_property
    def traces(self) -> dict[str, Array]:
        return self.trace(self.engine.outputs)

    @cached_property
    def removed(self) -> Array:
        if DISFLUENCY not in self.signals:
            return np.zeros(len(self.ids), bool)
        removed: Array = self.engine.removes.take(self.column(DISFLUENCY)) & (self.ids != 0)
        return removed

    @cached_property
    def cleaned(self) -> list[str]:
        """The pieces of the cleaned text, which are empty for removed words."""
        if not self.removed.any() and not self.stutters:
            return self.pieces
        forms = list(map(self.word_types.forms.__getitem__, self.ids.tolist()))
        changed = {i: forms[i].without_stutter(size) for i, size in self.stutters.items()}
        for i, form in changed.items():
            forms[i] = form
        categories = self.labels(BASIC_SYN) if BASIC_SYN in self.signals else [None] * len(forms)
        changed |= mend(forms, self.removed, self.labels(DISFLUENCY), categories)
        pieces = ["" if gone else piece for piece, gone in zip(self.pieces, self.removed.tolist(), strict=True)]
        for i, form in changed.items():
            pieces[i] = form.before + form.core + form.after
        return pieces

    @property
    def utterances(self) -> Spans:
        """Never kept, since it refers to the table, and a cycle would wait for the collector."""
        return Spans(self, *self.bounds)

    @cached_property
    def bounds(self) -> tuple[Array, Array, Array]:
        ends = np.zeros(len(self.ids), bool)
        for node in self.engine.summaries.values():
            assert isinstance(node.module, Summary)
            if type(node.module).ends is not Summary.ends:
                ends = ends | node.module.ends(self, *map(self.column, node.reads))
        return self.cut(ends)[1:]

    def cut(self, ends: Array) -> Spans:
        """The utterances that end at these positions, and with each turn."""
        is_word = self.ids != 0
        last = is_word & ends
        last[:-1] |= is_word[:-1] & ~is_word[1:]
        first = is_word.copy()
        first[1:] &= last[:-1] | ~is_word[:-1]
        starts = first.nonzero()[0]
        return Spans(self, starts, last.nonzero()[0] + 1, np.array(self.stops).searchsorted(starts))

    @cached_property
    def spans(self) -> tuple[list[int], list[int], list[int]]:
        """The utterances' starts and stops, and the number of each turn's first utterance."""
        starts, stops, turns = self.bounds
        return starts.tolist(), stops.tolist(), turns.searchsorted(np.arange(len(self.turns) + 1)).tolist()

    def summary(self, signal: str) -> Sequence[Any]:
        """A value for each utterance."""
        if signal not in self.summaries:
            node = self.engine.summaries[signal]
            assert isinstance(node.module, Summary)
            self.summaries[signal] = node.module.summarise(self.utterances, *map(self.column, node.reads))
        return self.summaries[signal]

    def answer(self, turn: int) -> Answer | None:
        """Judged on the words as they were said, so that a yes which was taken back is still seen."""
        if self.engine.listener and turn not in self._answers:
            said = [self.word_types.alone[i] for i in self.ids[self.starts[turn] : self.stops[turn]].tolist()]
            self._answers[turn] = self.engine.listener.answer(self.turns[turn].after or "", said) if said else NO_ANSWER
        return self._answers.get(turn)

    def acts(self, turn: int) -> Sequence[str]:
        """The acts of a turn's utterances, which never contradict its answer to a question."""
        if turn not in self._acts:
            acts, after = self.summary(ACT)[slice(*self.spans[2][turn : turn + 2])], self.turns[turn].after
            asked = self.engine.listener and acts and after and asks(after, self._acts_before[turn])
            self._acts[turn] = agreeing(acts, self.answer(turn) or NO_ANSWER) if asked else acts
        return self._acts[turn]

    @cached_property
    def _acts_before(self) -> list[str | None]:
        """For each turn, the act of the other party's last utterance, where no question mark shows it."""
        before = self.of(
            [
                Turn(turn.after[-200:] if turn.after and turn.after.rstrip()[-1:].isalnum() else "")
                for turn in self.turns
            ]
        )
        before.revisions = {}
        acts, firsts = before.summary(ACT), before.spans[2]
        return [acts[stop - 1] if stop > start else None for start, stop in pairwise(firsts)]

    @cached_property
    def _turn_stops(self) -> Array:
        stops = np.array(self.stops)
        return stops.repeat(stops - self.starts + 1)

    @cached_property
    def gaps(self) -> Array:
        gaps = np.full((len(self.ids), 1), NO_GAP, np.float32)
        for turn, start, stop in zip(self.turns, self.starts, self.stops, strict=True):
            if not isinstance(turn.words, str) and Word in map(type, turn.words):
                gaps[start + 1 : stop, 0] = [gap(*pair) for pair in pairwise(turn.words)]
        return gaps

    def words_at(self, positions: Array) -> list[Word | None]:
        return [self._words[position] for position in positions.tolist()]

    @cached_property
    def _words(self) -> list[Word | None]:
        words: list[Word | None] = []
        for k, turn in enumerate(self.turns):
            words += [*(placed(word, i, turn.speaker) for i, word in enumerate(self.given(k))), None]
        return words


class _Turn(NamedTuple):
    """One of a table's turns, as the second pass reads it."""

    table: Table
    columns: Callable[[str], Array]
    offset: int

    def forms(self, start: int, stop: int) -> list[Form]:
        ids = self.table.ids[self.offset + start : self.offset + stop]
        return list(map(self.table.word_types.alone.__getitem__, ids.tolist()))

    def rows(self, signal: str, start: int, stop: int) -> Array:
        return self.columns(signal)[self.offset + start : self.offset + stop]
