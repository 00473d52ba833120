"""All the figures that some labelled speech allows, and their layout as text."""

from collections.abc import Callable, Sequence
from pathlib import Path

from screen.core.conventions import ABSTRACT_SEM, BASIC_SYN, DISFLUENCY
from screen.core.errors import ScreenError
from screen.core.example import Example
from screen.core.text import parse
from screen.runtime.pipeline import Pipeline
from screen.scoring.baselines import repeat_rule
from screen.scoring.counts import Confusion, Detection
from screen.scoring.incremental import Incremental
from screen.scoring.labels import EDIT_TERMS, score
from screen.scoring.partials import read_partials

Figures = dict[str, dict[str, float]]


def figures(
    nlp: Pipeline,
    examples: Sequence[Example],
    incremental: bool = False,
    partials: Path | None = None,
    progress: Callable[[str, float], None] = lambda name, share: None,
) -> Figures:
    found: Figures = {}
    for signal, confusion in score(nlp, examples).items() if examples else ():
        found[signal] = agreement(confusion)
        if signal == DISFLUENCY:
            found |= _cleaning(nlp, examples, confusion)
        if (
            signal == ABSTRACT_SEM
            and any("slot" in example.labels for example in examples)
            and BASIC_SYN in nlp.graph.signals
        ):
            found["time roles"] = detection(_time_roles(nlp, examples))
            del found[signal]  # slots label nothing but times
    if incremental:
        counts = Incremental()
        for done, example in enumerate(examples, 1):
            counts.replay(nlp, [(0, example.turn().words)], example.labels.get(DISFLUENCY, ()))
            progress("streaming", done / len(examples))
        found["incremental"] = _over_time(counts)
    if partials:
        counts = Incremental()
        for changes in read_partials(partials):
            counts.replay(nlp, changes)
        found["partial results"] = _over_time(counts)
    if not found:
        raise ScreenError(
            "The data has no labels for any signal of this pipeline. See docs/training.md for the formats."
        )
    return found


def agreement(confusion: Confusion) -> dict[str, float]:
    overall = {"count": confusion.total(), "accuracy": confusion.accuracy, "majority": confusion.majority}
    if set(confusion.gold) <= {False, True}:
        return overall | detection(confusion.detection([True]))
    return overall | {"macro F1": confusion.macro_f1}


def detection(counts: Detection) -> dict[str, float]:
    return {"precision": counts.precision, "recall": counts.recall, "F1": counts.f1}


def _cleaning(nlp: Pipeline, examples: Sequence[Example], confusion: Confusion) -> Figures:
    gold = [example.column(DISFLUENCY) for example in examples]
    rule = (mark for example in examples for mark in repeat_rule([parse(word).norm for word in example.words]))
    baseline = Confusion.of((mark for marks in gold for mark in marks), rule)
    exact: dict[bool, list[bool]] = {False: [], True: []}
    for example, marks, analysis in zip(examples, gold, nlp.pipe(e.turn() for e in examples), strict=True):
        meant = [parse(w).norm for w, mark in zip(example.words, marks, strict=True) if mark in (None, "marker")]
        if "_" not in marks:
            exact[len(meant) < len(marks)].append(meant == [parse(piece).norm for piece in analysis.pieces if piece])
    return {
        "reparandum": detection(confusion.detection(["reparandum"])),
        "reparandum, repeat rule": detection(baseline.detection(["reparandum"])),
        "edit terms": detection(confusion.detection(EDIT_TERMS)),
        "disfluent turns": {"count": len(exact[True]), "mended exactly": sum(exact[True]) / max(1, len(exact[True]))},
        "fluent turns": {"count": len(exact[False]), "changed": exact[False].count(False) / max(1, len(exact[False]))},
    }


def _time_roles(nlp: Pipeline, examples: Sequence[Example]) -> Detection:
    """Time roles against slots. A slot may leave out the small words that open its phrase, so those are not scored."""
    confusion = Confusion()
    for example, analysis in zip(examples, nlp.pipe(e.turn() for e in examples), strict=True):
        inside = [role.startswith("time") for role in example.column(ABSTRACT_SEM)]
        opens = False
        for word, is_time in zip(reversed(analysis.words), reversed(inside), strict=True):
            opens = is_time or (opens and word.basic_syn in ("R", "D"))
            if is_time or not opens:
                confusion[is_time, word.abstract_sem.startswith("time")] += 1
    return confusion.detection([True])


def _over_time(counts: Incremental) -> dict[str, float]:
    return {
        "time to detection": counts.time_to_detection,
        "edit overhead": counts.edit_overhead,
        "came back": counts.come_back_rate,
    }


def listing(found: Figures) -> str:
    rows = (
        (name, (f"{key} {value:{',' if isinstance(value, int) else '.3f'}}" for key, value in row.items()))
        for name, row in found.items()
    )
    return "".join(f"{name:24} {'   '.join(cells)}\n" for name, cells in rows)


def confusion_table(confusion: Confusion) -> str:
    """A row for each right label, and a column for each predicted one."""
    labels = list(
        dict.fromkeys([*(label for label, _ in confusion.gold.most_common()), *(given for _, given in confusion)])
    )
    rows = [["gold \\ predicted", *map(str, labels), "F1"]]
    for right in labels:
        cells = (str(confusion[right, given] or ".") for given in labels)
        rows.append([str(right), *cells, f"{confusion.detection([right]).f1:.3f}"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.rjust, row, widths)) + "\n" for row in rows)
