"""Text with words taken out. Punctuation and capitals are mended only where a deletion touches them."""

import re
from collections.abc import Sequence

import numpy as np

from screen.core.protocols import Columns
from screen.core.text import END, Form

_PAIRS = {"(": ")", "[": "]", "{": "}", "“": "”", "„": "“", "«": "»", "»": "«", "‘": "’", '"': '"'}
_CLOSERS = set(_PAIRS.values()) - {"’"}
_STOP = re.compile(r"(?<!\.)[.?!]+(?<!\.\.)")
_SYMBOLS = re.compile(r"(?<=\s)[^\s.,;:?!…—–\-\"“”()\[\]]+")
_LEAD = re.compile(r"(.*\s|)(\S*)", re.DOTALL)
_NEEDS_A_FOLLOWER = ("D", "R", "C", "V", "O")  # basic categories that no comma follows in a fluent sentence


def mend(table: Columns, pieces: list[str], forms: list[Form]) -> list[str]:
    """The table's pieces, with those of removed words empty and their neighbours mended."""
    pieces, forms, removed = pieces.copy(), forms.copy(), table.removed
    edges = (removed != np.concatenate(([False], removed[:-1]))).nonzero()[0].tolist()
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        run, previous, following = forms[start:stop], forms[start - 1], forms[stop]
        pieces[start:stop] = [""] * len(run)
        if following is not END and all(
            form.after == " " and not form.before and form.core == form.norm for form in run
        ):
            continue
        hesitation = "reparandum" not in _labels(table, "disfluency", start, stop)
        around = [*_labels(table, "basic_syn", start - 1, start), *_labels(table, "basic_syn", stop, stop + 1)]
        unbroken = len(around) == 2 and (around[0] in _NEEDS_A_FOLLOWER or around in (["U", "V"], ["J", "N"]))
        previous, following = _bridge(previous, run, following, hesitation, unbroken)
        for i, form in ((start - 1, previous), (stop, following)):
            if form is not END:
                forms[i], pieces[i] = form, form.before + form.core + form.after
    return pieces


def _labels(table: Columns, signal: str, start: int, stop: int) -> list[object]:
    if signal not in table.signals:
        return []
    return [table.signals[signal].labels[i] for i in table.column(signal)[start:stop].tolist()]


def _bridge(
    previous: Form, run: Sequence[Form], following: Form, hesitation: bool, unbroken: bool
) -> tuple[Form, Form]:
    """The words on either side of a removed run, once it is gone."""
    lead = _LEAD.fullmatch(run[0].before)[1]  # type: ignore[index]  # an indent or a bullet
    opened, closed = _unpaired(run)
    symbols = "".join(f"{symbol} " for form in run if hesitation for symbol in _SYMBOLS.findall(form.after))
    marks, space = _marks_and_space(previous.after)
    last_marks, last_space = _marks_and_space(run[-1].after)
    breaks = max((space, *(_marks_and_space(form.after)[1] for form in run)), key=lambda white: white.count("\n"))
    opens_sentence = previous is END or bool(_STOP.search(marks)) or "\n" in space or opened.startswith(('"', "“", "„"))

    stop = _STOP.search(last_marks)
    closes_sentence = following is END or (hesitation and (following.core[:1].isupper() or "\n" in last_space))
    if stop and closes_sentence and not _STOP.search(marks):
        marks = marks.rstrip(",;:—–-… ") + stop[0]
    elif marks == "," and (closed or (unbroken and hesitation and last_marks == "," and following is not END)):
        marks = ""
    elif marks and marks == last_marks and not marks.strip("—–- "):
        marks, breaks = "", breaks or " "
    if closed and not opens_sentence:
        closed += last_marks.rpartition(closed[-1])[2].strip(".?!")

    if following is END:
        tail = f" {symbols.rstrip()}" if symbols else ""
        return _with_after(previous, marks + closed + tail + last_space), END
    core = following.core
    if opens_sentence and run[0].core[:1].isupper() and core.islower() and not re.search("[@/_.]", core):
        core = core[0].title() + core[1:]
    following = following._replace(before=lead + symbols + opened + following.before, core=core)
    return _with_after(previous, marks + closed + (breaks or last_space)), following


def _with_after(form: Form, after: str) -> Form:
    return form if form is END else form._replace(after=after)


def _marks_and_space(after: str) -> tuple[str, str]:
    marks = after.rstrip()
    return marks, after[len(marks) :]


def _unpaired(run: Sequence[Form]) -> tuple[str, str]:
    """The quotes and brackets that the run opens for later words, and those that it closes for earlier ones."""
    opened, closed = "", ""
    for form in run:
        opened += "".join(mark for mark in form.before if mark in _PAIRS)
        for mark in form.after:
            if opened and _PAIRS[opened[-1]] == mark:
                opened = opened[:-1]
            elif mark in _CLOSERS:
                closed += mark
    return opened, closed
