"""A turn while it is being spoken: words are added and taken back, and each change is answered with an update."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

import numpy as np

from screen.core.conventions import DISFLUENCY, FLOOR, UTTERANCE_END_SCORES
from screen.core.errors import ScreenError
from screen.core.lattice import Hypothesis
from screen.core.signals import NO_GAP
from screen.core.text import split
from screen.core.turn import Turn, as_turn
from screen.core.words import Word, gap, placed, written
from screen.results.analysis import Analysis
from screen.results.table import Table
from screen.runtime.deferred import Backlog
from screen.runtime.engine import Engine
from screen.runtime.floor import CLAIMING, ENDING, Floor, evidence_of
from screen.runtime.live_revision import LiveRevision
from screen.runtime.live_search import LiveSearch
from screen.runtime.plan import States

RECENT, INTERVAL = 12, 64  # states are kept for the last few words, and at intervals before them
_UNTIMED = np.full((1, 1), NO_GAP, np.float32)


class Update(NamedTuple):
    """How to bring a copy of the turn up to date: drop `revoked` words from its end, then put `words` in place."""

    revoked: int
    words: list[Word]
    """The words that are new or relabelled, in order."""
    settled: int
    """How many leading words keep their labels, unless the recogniser takes words back."""

    def to_dict(self) -> dict[str, Any]:
        return {"revoked": self.revoked, "words": [word.to_dict() for word in self.words], "settled": self.settled}


Heard = tuple[str | Word, "Heard | None"]
"""A word and all before it. An update holds one, so it stays true whatever is revoked later."""
Snapshot = tuple[tuple[States, Backlog], list[list[Any]]]
"""The modules' states after a word, and the newest values of each wanted signal."""


class Stream:
    """One speaker's open turn. Use a stream from one thread at a time."""

    def __init__(
        self, engine: Engine, after: str | None = None, speaker: str | None = None, now: datetime | None = None
    ) -> None:
        as_turn("", after, now)
        self.after, self.speaker, self.now = after, speaker, now
        """`after` is what the other party said last. Set it for each turn: `commit` clears it."""
        self._engine, signals = engine, engine.graph.signals
        looked_up = engine.word_types().signals
        self._deferred = deferred = engine.deferred
        self._at_once = [s for s in engine.wanted if s in engine.outputs or s not in (*looked_up, *deferred.writes)]
        self._wanted = [*self._at_once, *deferred.writes]
        self._plan = engine.plan([*self._at_once, *deferred.reads])
        self._start = self._plan.start, deferred.start
        self._outputs = [(signal, signals[signal].labels) for signal in engine.outputs]
        self._widths = [signals[signal].width for signal in self._wanted]
        self._hindsight = max((signals[signal].window for signal in engine.outputs), default=1) - 1
        labels = dict(self._outputs).get(DISFLUENCY, ())
        self._removed = {label for label, removes in zip(labels, engine.removes, strict=True) if removes}
        self._reset()

    def _reset(self) -> None:
        self._words: list[str | Word] = []
        self._heard: list[Heard | None] = [None]
        self._columns: list[list[Any]] = [[] for _ in self._wanted]
        self._snapshots: dict[int, Snapshot] = {0: (self._start, [[] for _ in self._wanted])}
        self._revision = LiveRevision(self._engine, self._words, dict(zip(self._wanted, self._columns, strict=True)))
        self._text: str | None = None  # the last partial result, while nothing else has changed the turn
        self._pieces: list[str] = []
        self._search: LiveSearch | None = None  # while nothing but `hypothesize` has changed the turn
        self._ending: list[list[Any]] = []  # the windows if the turn ended now, and the last peek, until a word changes
        self._peeked: Table | None = None
        self._claimed: tuple[Heard | None, str | None, str] = None, None, ""

    def __len__(self) -> int:
        return len(self._words)

    def add(self, word: str | Word) -> Update:
        """One more word."""
        if not isinstance(word, Word) and not (type(word) is str and word.strip()):
            word = Word(word)
        return self._replace(len(self._words), [word])

    def revoke(self, count: int = 1) -> Update:
        """Take back the last words."""
        if not isinstance(count, int | np.integer) or not 0 <= count <= len(self):
            raise ScreenError(f"Cannot revoke {count!r:.40} words: the turn has {len(self)}. Give 0 to {len(self)}.")
        return self._replace(len(self) - int(count), [])

    def update(self, partial: str | Iterable[str | Word]) -> Update:
        """The whole turn so far, as the recogniser now hears it. Only the difference is computed."""
        words = text = as_turn(partial).words
        known = 0
        if isinstance(text, str):
            known, cut = self._unchanged(text)
            pieces = split(text[cut:])
            words = list(map(written, pieces))
        update = self._follow(known, words)
        if isinstance(text, str):
            self._text, self._pieces[known:] = text, pieces
        return update

    def hypothesize(self, word: Word, *more: Word) -> Update:
        """Competing words, with their times and scores. The update follows the best path, which each call searches."""
        search = self._search or LiveSearch(self._engine, self._words)
        update = self._follow(*search.add([word, *more]))
        self._search = search
        return update

    @property
    def hypotheses(self) -> list[Hypothesis]:
        """The best sentence hypotheses of the words that compete, the best first."""
        return self._search.hypotheses() if self._search else []

    def peek(self) -> Analysis:
        """The analysis that `commit` would give now. The turn stays open."""
        table = self._table(len(self))
        revised = vars(self._peeked).get("revisions") if self._peeked else None
        table.begun, self._peeked = revised or {0: self._revision.done.copy()}, table
        return Analysis(table, 0)

    def _table(self, length: int) -> Table:
        """The first pass over so many words. If they are all, it is as if the turn ended now."""
        whole = length == len(self)
        text = self._text if whole and self._text is not None else self._words[:length]
        turn = Turn(text, self.speaker, self.after, hypotheses=self.hypotheses if whole else (), now=self.now)
        table = Table(self._engine, [as_turn(turn)])
        if whole and not self._ending:
            self._ending = self._step(self._snapshots[length][0], None, None, length)[1]
        for i, (signal, width) in enumerate(zip(self._wanted, self._widths, strict=True)):
            column = self._columns[i][: (length + 1) * width]
            if whole:
                _put(column, self._ending[i], (length + 1) * width)
            table.columns[signal] = np.array(column).reshape(-1, width)
        return table

    def floor(self, silence: float | None = None) -> Floor:
        """Should the agent stop talking, and is the turn over? Set `after` to what the agent has said so far.

        `silence` is the seconds since the last word. The cost is the same at any length of turn.
        """
        engine = self._engine
        if FLOOR not in engine.summaries or UTTERANCE_END_SCORES not in self._wanted:
            raise ScreenError(f"{engine.graph.spec.path} needs `floor` and `utterance_end` for this. Add them.")
        waited = evidence_of(silence)
        if not self._words:
            return Floor("backchannel", lambda: -math.inf)
        claim, listener, after = self._claim(), engine.listener, self.after or ""
        if listener:
            said = self._revision.forms(max(0, len(self) - ENDING), len(self))
            return Floor(claim, lambda: listener.finished(after, said) + waited)
        log_odds = self._columns[self._wanted.index(UTTERANCE_END_SCORES)][-1]
        return Floor(claim, lambda: log_odds + waited)

    def _claim(self) -> str:
        """That of the turn as a whole. It is judged anew only while a word can change the labels that it rests on."""
        heard = self._heard[min(len(self), CLAIMING + self._hindsight + 1)]
        if self._claimed[0] is not heard or self._claimed[1] != self.after:
            table = self._table(min(len(self), CLAIMING))
            table.revisions = {}  # an agent cannot wait for the second pass
            table.bounds = table.cut(np.zeros(len(table.ids), bool))[1:]
            self._claimed = heard, self.after, table.summary(FLOOR)[-1]
        return self._claimed[2]

    def commit(self) -> Analysis:
        """End the turn. The stream is then ready for the next."""
        analysis = self.peek()
        self.after = None
        self._reset()
        return analysis

    def _unchanged(self, text: str) -> tuple[int, int]:
        """How many words, and characters, are surely as in the last partial result. It spares splitting them again."""
        back = 4
        while self._text is not None and back < len(self._pieces):
            known, cut = len(self._pieces) - back, len(self._text) - sum(map(len, self._pieces[-back:]))
            if text.startswith(self._text[: cut + len(self._pieces[known])]):
                return known, cut
            back *= 4
        return 0, 0

    def _follow(self, known: int, words: Sequence[str | Word]) -> Update:
        """Make these the words after the first `known`, computing only from where they differ."""
        same = known
        for old, new in zip(self._words[known:], words, strict=False):
            if old is not new and old != new:
                break
            same += 1
        return self._replace(same, words[same - known :])

    def _step(
        self, states: tuple[States, Backlog], previous: str | Word | None, word: str | Word | None, index: int
    ) -> Snapshot:
        types, silence = self._engine.word_types(), gap(previous, word)
        (row,) = types.ids(["" if word is None else (word if isinstance(word, str) else word.text).strip() + " "])
        gaps = _UNTIMED if silence == NO_GAP else np.full((1, 1), silence, np.float32)
        values = self._plan.inputs(
            types, slice(row, row + 1), gaps, lambda: [None if word is None else placed(word, index, self.speaker)]
        )
        following = self._plan.step(states[0], values)
        backlog, blocks = self._deferred.step(states[1], values, ended=word is None)
        return (following, backlog), [values[signal].tolist()[0] for signal in self._at_once] + blocks

    def _replace(self, keep: int, words: Sequence[str | Word]) -> Update:
        """Keep so many words, and follow them with these."""
        # The steps come first, so that if one fails the stream is as it was.
        start = keep if keep in self._snapshots else keep - keep % INTERVAL
        snapshots, previous = [self._snapshots[start]], self._words[start - 1] if start else None
        for index, word in enumerate([*self._words[start:keep], *words], start):
            snapshots.append(self._step(snapshots[-1][0], previous, word, index))
            if len(snapshots) > RECENT + 1 and (index - RECENT) % INTERVAL:
                snapshots[-RECENT - 2] = self._start, snapshots[-RECENT - 2][1]  # its states are not kept
            previous = word

        revoked, length, low = len(self._words) - keep, keep + len(words), max(0, keep - self._hindsight)
        before = [column[low:keep] for column in self._columns[: len(self._outputs)]]
        for count in range(length + 1, keep + revoked + 1):
            self._snapshots.pop(count, None)
        for count, snapshot in enumerate(snapshots, start):
            if count > start or revoked:
                for column, window, width in zip(self._columns, snapshot[1], self._widths, strict=True):
                    _put(column, window, count * width)
                self._snapshots[count] = snapshot
                if (count - RECENT - 1) % INTERVAL:
                    self._snapshots.pop(count - RECENT - 1, None)
        old = self._words[keep:], self._text, self._search
        if revoked or words:
            self._text, self._search, self._words[keep:] = None, None, words
            self._ending, self._peeked = [], None
        del self._heard[keep + 1 :]
        for word in words:
            self._heard.append((word, self._heard[-1]))

        try:
            changed = self._revision.follow(keep)
        except ScreenError:  # a reviser has failed
            self._replace(keep, old[0])
            _, self._text, self._search = old
            raise
        for labels, column in zip(before, self._columns, strict=False):
            if labels != (now := column[low:keep]):
                changed.update(compress(range(low, keep), map(ne, labels, now)))
        lookup = partial(_replay, self._engine, self._heard[-1], {})
        labelled = [self._word(i, lookup) for i in (*sorted(changed), *range(keep, length))]
        final = length - self._hindsight
        return Update(revoked, labelled, min(final, self._revision.settled()) if final > 0 else 0)

    def _word(self, index: int, lookup: Callable[[str, int], object]) -> Word:
        word = placed(self._words[index], index, self.speaker)
        fields = word.__dict__
        for (signal, labels), column in zip(self._outputs, self._columns, strict=False):
            fields[signal] = labels[column[index]]
        if index in self._revision.labels:
            fields[DISFLUENCY] = self._revision.labels[index]
        fields["removed"], fields["_lookup"] = fields.get(DISFLUENCY) in self._removed, lookup
        return word


def _put(column: list[Any], window: list[Any], length: int) -> None:
    """Make a column so long, with the window at its end. An empty window never makes it longer."""
    start = length - len(window)
    column[max(start, 0) :] = window if start >= 0 else window[-start:]


def _replay(engine: Engine, heard: Heard | None, memo: dict[None, Analysis], signal: str, index: int) -> object:
    """A signal that updates do not carry, from an analysis of the words that had been heard."""
    if not memo:
        words = []
        while heard:
            word, heard = heard
            words.append(word)
        memo[None] = Analysis(engine.table([Turn(words[::-1])]), 0)
    return memo[None].signal(signal, index)
