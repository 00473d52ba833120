"""Utterances, and a case frame for each."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Literal, cast

import numpy as np

from screen import Clause, Settings, Signal, Summary, Turn, register
from screen.core.conventions import FRAME
from screen.core.module import Spans
from screen.core.protocols import Columns
from screen.core.signals import Array
from screen.core.text import parse, split
from screen.results.table import Table
from screen_modules.case_roles.clauses import Part, clauses
from screen_modules.case_roles.frame import Frame, Framer
from screen_modules.case_roles.kept import Kept, changed_turns, kept_words, relabelled, wired
from screen_modules.case_roles.language import language
from screen_modules.case_roles.phrases import phrases
from screen_modules.case_roles.proposals import with_proposals
from screen_modules.lexical.word_shape import FULL_STOP, QUESTION_MARK

_ORDINAL = re.compile(r"\s*(\d\d?\.){1,2}\s*")
_REREAD = 64  # words; a stream cuts its turn at every word, which must not cost more and more


class SegmentParserSettings(Settings):
    threshold: float = 0.0
    """The log-odds above which an utterance ends."""
    full_stop: float = 2.0
    """What a full stop or a question mark adds to them."""
    unframed: list[str] = ["IG", "CG"]
    """Phrase categories that fill no slot."""
    language: Literal["en", "de"] = "en"
    """Whose dates, times and linking words it knows."""


@register("segment-parser")
class SegmentParser(Summary):
    """Splits a turn into utterances, and fills a frame for each from its kept words alone."""

    Settings = SegmentParserSettings
    reads = {
        "utterance_end_scores": "vector",
        "disfluency": "label",
        "phrase_start": "label",
        "abstract_syn": "label",
        "abstract_sem": "label",
        "shape": "vector",
    }
    writes = {"frame": Signal("summary")}

    def ends(self, table: Columns, *inputs: Array) -> Array:
        """Fillers or a repair never make an utterance of their own: they go with the words after them, or before."""
        kept = (~table.removed & (table.ids != 0)).cumsum()
        ends = (self._log_odds(cast(Table, table)) > self.settings.threshold).nonzero()[0]
        if self.settings.language == "de":
            ends = ends[[not _is_inner_ordinal(cast(Table, table).cleaned[i : i + 2]) for i in ends.tolist()]]
        stops = np.array(table.stops)
        turns = stops.searchsorted(ends)
        before = np.maximum(np.concatenate(([0], kept[stops]))[turns], np.concatenate(([0], kept[ends][:-1])))
        found = np.zeros(len(kept), bool)
        found[ends] = (kept[ends] > before) & (kept[ends] < kept[stops[turns]])
        return found

    def _log_odds(self, table: Table) -> Array:
        """That an utterance ends at each word. In a turn of ordinary length, the removed words have no say."""
        kept = ~table.removed
        turns = [k for k in changed_turns(table, kept) if kept[table.starts[k] : table.stops[k]].sum() <= _REREAD]
        signals = [wired(port, self.inputs, table) or port for port in ("utterance_end_scores", "shape")]
        scores, shapes = relabelled(table, kept, turns, signals, timed=True)
        for k in turns:
            turn = slice(table.starts[k], table.stops[k])
            scores[turn][~kept[turn]] = -np.inf
        log_odds: Array = scores[:, 0] + self.settings.full_stop * (shapes[:, FULL_STOP] + shapes[:, QUESTION_MARK])
        return log_odds

    def summarise(self, utterances: Spans, *inputs: Array) -> Sequence[Frame]:
        table, known = cast(Table, utterances.table), language(self.settings.language)
        # A phrase belongs to the utterance in which it starts.
        numbers = (utterances.starts.searchsorted(np.arange(len(table.ids)), "right") - 1).tolist()
        frames = [Frame() for _ in utterances.starts]
        for turn, words in zip(table.turns, self._fluent_words(table), strict=True):
            heard = cache(partial(self._clauses_of, turn.after, table))
            framer = Framer(known.words, self.settings.unframed, turn.now, heard)
            found = with_proposals(list(phrases(words, known)), heard, known.words)
            for k, (number, group) in enumerate(groupby(found, lambda phrase: numbers[phrase.words[0].position])):
                frames[number] = Frame(list(map(framer.clause, clauses(list(group), known.words, opens_turn=not k))))
        return frames

    def _fluent_words(self, table: Table) -> Iterator[list[Kept]]:
        fluent = ~table.removed & (table.column(wired("disfluency", self.inputs, table) or "disfluency") == 0)
        for i in (~table.removed & ~fluent).nonzero()[0].tolist():  # an "or" that repairs nothing still joins
            fluent[i] = parse(table.cleaned[i]).norm in language(self.settings.language).words["joining"]
        return kept_words(table, fluent, self.inputs)

    def _clauses_of(self, text: str | None, table: Table) -> list[Part]:
        """Those at the end of what the other party said."""
        if not text:
            return []
        known = language(self.settings.language)
        (words,) = self._fluent_words(table.of([Turn("".join(split(text)[-_REREAD:]))]))
        return list(clauses(list(with_proposals(list(phrases(words, known)), list, known.words)), known.words, True))


def _is_inner_ordinal(texts: Sequence[str]) -> bool:
    """Whether the first word's full stop only makes it an ordinal, as in "vom 5. bis 9. Mai"."""
    if len(texts) < 2 or not _ORDINAL.fullmatch(texts[0]):
        return False
    following = parse(texts[1])
    return not following.core[:1].isupper() or following.norm in language("de").words["months"]


@register("clauses")
class Clauses(Summary):
    """Each utterance's clauses, as the segment parser has found them."""

    reads = {"phrase_start": "label"}
    writes = {"clauses": Signal("summary")}

    def summarise(self, utterances: Spans, *inputs: Array) -> Sequence[Sequence[Clause]]:
        table = utterances.table
        frames = cast(Table, table).summary(FRAME) if FRAME in table.signals else [[]] * len(utterances.starts)
        return [
            frame.clauses if isinstance(frame, Frame) else [Clause("".join(table.cleaned[a:b]).strip(), None, frame)]
            for frame, a, b in zip(frames, utterances.starts, utterances.stops, strict=True)
        ]
