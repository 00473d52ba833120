"""What the head should say about a labelled turn, and how far its scores are from that."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from screen.core.conventions import ANSWERS
from screen.core.example import UNKNOWN, Example
from screen.core.signals import Array
from screen.core.text import parse
from screen.networks.layers import Namespace
from screen_modules.reading.exchange import as_answer, as_open_turn
from screen_modules.reading.head import FINISHED, TAGS, Scores
from screen_modules.reading.pieces import Pieces, Speller

_UNKNOWN, _NO_EDIT = -2, -1
_GOES = ("reparandum", "cue")


class Targets(NamedTuple):
    """A row for each word that is no filler."""

    tags: Array
    firsts: Array
    """The first word of the edit that ends with this one."""
    turn: Array
    """For an exchange: its kind of answer, and whether the turn is over."""

    @classmethod
    def of(cls, example: Example) -> "Targets":
        said = [pair for pair in zip(example.words, example.column("disfluency"), strict=True) if pair[1] != "filler"]
        marks = _conventional([parse(word).norm for word, _ in said], [mark for _, mark in said])
        tags, firsts, start = np.full((len(marks), len(TAGS)), _UNKNOWN), np.full(len(marks), _NO_EDIT), 0
        for i, mark in enumerate(marks):
            if mark != UNKNOWN:
                tags[i] = (1, mark == "cue", _UNKNOWN) if mark in _GOES else (0, _UNKNOWN, mark == "marker")
        for doubted, group in groupby(marks, lambda mark: mark in (*_GOES, UNKNOWN)):
            stop = start + len(run := list(group))
            if UNKNOWN in run:
                firsts[start:stop] = _UNKNOWN
            elif doubted:
                firsts[stop - 1] = start
            start = stop
        return cls(tags, firsts, np.full(2, _UNKNOWN))

    @classmethod
    def of_exchange(cls, example: Example) -> "Targets":
        answer, finished = example.column("answer")[-1], example.column("finished")[-1]
        turn = [_UNKNOWN if answer == UNKNOWN else ANSWERS.index(answer), _UNKNOWN if finished == UNKNOWN else finished]
        return cls(np.full((1, len(TAGS)), _UNKNOWN), np.full(1, _UNKNOWN), np.array(turn, int))

    @classmethod
    def stacked(cls, rows: Sequence["Targets"]) -> "Targets":
        return cls(*(padded(arrays, _UNKNOWN) for arrays in zip(*rows, strict=True)))


class Row(NamedTuple):
    pieces: Pieces
    targets: Targets


def row_of(example: Example, speller: Speller) -> Row:
    if "answer" in example.labels or "finished" in example.labels:
        read = as_answer if "answer" in example.labels else as_open_turn
        return Row(read(speller, example.after, list(map(parse, example.words))), Targets.of_exchange(example))
    fillers = [mark == "filler" for mark in example.column("disfluency")]
    return Row(speller(list(map(parse, example.words)), fillers), Targets.of(example))


def padded(arrays: Sequence[Array], blank: int = 0) -> Array:
    rows = np.full((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), blank, arrays[0].dtype)
    for row, array in zip(rows, arrays, strict=True):
        row[: len(array)] = array
    return rows


def _conventional(norms: list[str], marks: list[str | None]) -> list[str | None]:
    """Corpora differ in which copy of a repeat goes, and in whether a marker after a reparandum is its cue."""
    for i in range(1, len(marks)):
        if marks[i] == "marker" and marks[i - 1] in _GOES:
            marks[i] = "cue"
    for stop in range(1, len(marks)):
        if marks[stop - 1] == "reparandum" and marks[stop] is None:
            start = next((i + 1 for i in range(stop - 1, -1, -1) if marks[i] != "reparandum"), 0)
            while start and marks[start - 1] is None and norms[start - 1] == norms[stop - 1]:
                start, stop = start - 1, stop - 1
                marks[start], marks[stop] = "reparandum", None
    return marks


def loss(xp: Namespace, scores: Scores, targets: Targets) -> Any:
    """The sum of the cross-entropies of the tags, and of each word's choice among the edits that end with it."""
    tags, firsts = xp.asarray(targets.tags), xp.asarray(targets.firsts)
    tagging = (xp.logaddexp(scores.tags * 0, scores.tags) - scores.tags * tags) * (tags != _UNKNOWN)
    top = xp.clip(xp.amax(scores.edits, -1), 0, None)
    total = top + xp.log(xp.exp(-top) + xp.exp(scores.edits - top[..., None]).sum(-1))
    chosen = (scores.edits * (firsts[..., None] == xp.arange(firsts.shape[-1]))).sum(-1)
    return tagging.sum() + ((total - chosen) * (firsts != _UNKNOWN)).sum()


def turn_loss(xp: Namespace, scores: Array, targets: Targets) -> Any:
    answer, finished = xp.asarray(targets.turn).T
    kinds, odds = scores[:, :FINISHED], scores[:, FINISHED]
    answering = xp.log(xp.exp(kinds).sum(-1)) - (kinds * (answer[:, None] == xp.arange(FINISHED))).sum(-1)
    ending = xp.logaddexp(odds * 0, odds) - odds * finished
    return (answering * (answer != _UNKNOWN) + ending * (finished != _UNKNOWN)).sum()
