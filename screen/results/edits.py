"""What cleaning removed from a turn, and what it nearly removed, as spans of words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from screen.core.conventions import DISFLUENCY, HESITATIONS, KIND_OF, REPAIR, SLIP, SURENESS
from screen.core.errors import ScreenError
from screen.core.stretch import Verdict
from screen.core.words import Word
from screen.results.table import Table

SUGGESTED = 0.3  # the probability of a slip from which a kept word is pointed out
_REASONS = {"filler": "hesitation", "pause": "pause or noise", "marker": "filler phrase"}
STUTTER = "stutter"


class Edit(NamedTuple):
    """A span of words. That of a stutter is the word which stays, and its text is the part that goes."""

    text: str
    kind: str
    confidence: float
    first: int
    last: int
    start: float | None
    end: float | None
    reason: str


def edits(table: Table, offset: int, words: Sequence[Word]) -> list[Edit]:
    """The edits of the turn that begins at this position."""
    kinds = [KIND_OF[word.disfluency] if word.removed and word.disfluency else None for word in words]
    found = [_edit(table, offset, words, kind, span, SURENESS) for kind, span in _spans(kinds)]
    for i, word in enumerate(words):
        if size := table.stutters.get(offset + i):
            text = table.word_types.forms[table.ids[offset + i]].core[:size]
            found.append(Edit(text, "repair", 1.0, i, i, word.start, word.start, STUTTER))
    return sorted(found, key=lambda edit: edit.first)


def suggestions(table: Table, offset: int, words: Sequence[Word]) -> list[Edit]:
    if SLIP not in table.signals or "repair" not in table.engine.graph.spec.remove:
        return []
    slips = table.column(SLIP)[offset : offset + len(words), 0].tolist()
    kinds = [
        "filler" if word.disfluency in HESITATIONS else "repair" if slip >= SUGGESTED and not word.removed else None
        for word, slip in zip(words, slips, strict=True)
    ]
    return [_edit(table, offset, words, kind, span, SLIP) for kind, span in _spans(kinds) if kind == "repair"]


def edited(table: Table, number: int, chosen: Iterable[Edit]) -> Table:
    """A table of one of the turns, in which exactly these edits are made."""
    start, stop = table.starts[number], table.stops[number]
    copy = table.of([table.turns[number]])
    copy.columns = {signal: column[start : stop + 1] for signal, column in table.columns.items()}
    going, stutters = np.zeros(stop - start + 1, bool), {}
    for edit in chosen:
        if not isinstance(edit, Edit) or not 0 <= edit.first <= edit.last < stop - start:
            raise ScreenError(f"{edit!r:.80} is no edit of this turn. Take it from `edits` or `suggestions`.")
        if edit.reason == STUTTER:
            stutters[edit.first] = len(edit.text)
        else:
            going[edit.first : edit.last + 1] = True
    if DISFLUENCY in table.signals:
        labels = map(table.signals[DISFLUENCY].labels.__getitem__, table.column(DISFLUENCY)[start:stop].tolist())
        decided = zip(labels, table.removed[start:stop].tolist(), going.tolist(), strict=False)
        copy.verdicts = {
            i: Verdict(label if gone == goes else "reparandum" if goes else None, float(goes), True)
            for i, (label, gone, goes) in enumerate(decided)
        }
    copy.removed, copy.stutters = going, {i: size for i, size in stutters.items() if not going[i]}
    return copy


def _spans(kinds: Sequence[str | None]) -> Iterator[tuple[str, range]]:
    """The runs of one kind. A repair takes in the hesitations inside it."""
    start = 0
    for marked, group in groupby(kinds, bool):
        run = list(group)
        if "repair" in run:
            first, stop = run.index("repair"), len(run) - run[::-1].index("repair")
            run[first:stop] = ["repair"] * (stop - first)
        for kind, same in groupby(run):
            span = range(start, start := start + len(list(same)))
            if marked and kind:
                yield kind, span


def _edit(table: Table, offset: int, words: Sequence[Word], kind: str, span: range, belief: str) -> Edit:
    own = [i for i in span if kind != "repair" or words[i].disfluency not in HESITATIONS]
    confidence = float(table.column(belief)[[offset + i for i in own]].min()) if belief in table.signals else 1.0
    text, first, last = " ".join(words[i].text for i in span), span[0], span[-1]
    reason = _REASONS.get(kind) or _reason([words[i] for i in own], words[last + 1 : last + len(span) + 4])
    return Edit(text, kind, round(confidence, 4), first, last, words[first].start, words[last].end, reason)


def _reason(repair: Sequence[Word], following: Sequence[Word]) -> str:
    again = [word.norm for word in following if word.disfluency not in HESITATIONS]
    if any(word.disfluency == REPAIR[1] for word in repair):
        return "corrected"
    if set(again) >= {word.norm for word in repair}:
        return "said twice"
    return "broken off" if len(repair) == 1 and repair[0].text.endswith("-") else "false start"
