"""Utterances, and a case frame for each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from screen import Settings, Signal, Slot, Summary, register
from screen.core.module import Spans
from screen.core.protocols import Columns
from screen.core.signals import Array
from screen_modules.lexical.word_shape import FULL_STOP, QUESTION_MARK


class SegmentParserSettings(Settings):
    threshold: float = 0.0
    """The log-odds above which an utterance ends."""
    full_stop: float = 2.0
    """What a full stop or a question mark adds to them."""
    unframed: list[str] = ["IG", "CG"]
    """Phrase categories that fill no slot."""


@register("segment-parser")
class SegmentParser(Summary):
    """Splits a turn into utterances, and fills a frame for each from the phrases that are kept."""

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
        closed = inputs[-1][:, FULL_STOP] + inputs[-1][:, QUESTION_MARK]
        ends = (inputs[0][:, 0] + self.settings.full_stop * closed > self.settings.threshold).nonzero()[0]
        stops = np.array(table.stops)
        turns = stops.searchsorted(ends)
        before = np.maximum(np.concatenate(([0], kept[stops]))[turns], np.concatenate(([0], kept[ends][:-1])))
        found = np.zeros(len(kept), bool)
        found[ends] = (kept[ends] > before) & (kept[ends] < kept[stops[turns]])
        return found

    def summarise(self, utterances: Spans, *inputs: Array) -> Sequence[list[Slot]]:
        table = utterances.table
        _, disfluency, phrase_start, abstract_syn, abstract_sem, _ = inputs
        unframed = np.array([label in self.settings.unframed for label in self.inputs["abstract_syn"].labels])
        framed = (~table.removed & (disfluency == 0) & ~unframed[abstract_syn]).tolist()
        roles = [self.inputs["abstract_sem"].labels[i] for i in abstract_sem.tolist()]
        # A correction opens a phrase only if what it replaces did: "on the left, no, the right side" is one phrase.
        labels = self.inputs["disfluency"].labels
        repaired = np.array([label in ("reparandum", "cue") for label in labels])[disfluency] & table.removed
        replaced = _first_removed(table.removed)
        opens = np.where(repaired[replaced], phrase_start[replaced], phrase_start).tolist()
        frames = []
        for start, stop in zip(utterances.starts.tolist(), utterances.stops.tolist(), strict=True):
            words = [i for i in range(start, stop) if framed[i]]
            frames.append(list(_slots(words, [opens[i] for i in words], roles, table.cleaned)))
        return frames


def _first_removed(removed: Array) -> Array:
    """For each word, where the removed words just before it begin; its own position if there are none."""
    positions = np.arange(len(removed))
    return np.maximum.accumulate(np.where(np.roll(removed, 1), 0, positions))


def _slots(words: list[int], opens: list[int], roles: list[str], pieces: list[str]) -> Iterator[Slot]:
    cuts = [k for k, starts in enumerate(opens) if starts or not k]
    for start, stop in pairwise([*cuts, len(words)]):
        text = "".join(pieces[i] for i in words[start:stop]).strip().rstrip(",;:?!…")
        # The last word has the phrase's role, since by then all of the phrase has been heard.
        yield Slot(roles[words[stop - 1]], text if text.count(".") > 1 else text.removesuffix("."))
