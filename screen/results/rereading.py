"""One stretch through the revisers, and again without what they removed, so that cleaning twice changes nothing."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from screen.config.wiring import Node
from screen.core.conventions import HESITATIONS, REPAIR
from screen.core.module import Reviser
from screen.core.signals import Array
from screen.core.stretch import Stretch, Verdict
from screen.core.text import END, Form
from screen.results.render import mend

_GOING = frozenset((*REPAIR, *HESITATIONS))


def revised(
    stretch: Stretch, revisers: Sequence[Node], columns: Mapping[str, Array], categories: Sequence[str | None]
) -> list[Verdict]:
    said, verdicts = list(stretch.forms), list(stretch.verdicts)
    part, places, rows, gone = stretch, list(range(len(said))), columns, set[int]()
    while True:
        forms, judged = list(part.forms), list(part.verdicts)
        part = Stretch(forms, judged, part.own, part.opens)
        for node in revisers:
            assert isinstance(node.module, Reviser)
            for k, verdict in node.module.revise(part, *map(rows.__getitem__, node.reads)).items():
                if not verdicts[i := places[k]].certain:
                    verdicts[i] = judged[k] = verdict._replace(stutter=0) if verdict.stutter else verdict
                    if verdict.stutter:  # the later revisers read the word without it
                        said[i], forms[k] = (form.without_stutter(verdict.stutter) for form in (said[i], forms[k]))
        going = {i for i in range(stretch.own.stop) if verdicts[i].disfluency in _GOING}
        if going <= gone:
            break
        gone |= going
        part, places = without(Stretch(said, verdicts, stretch.own, stretch.opens), gone, categories)
        index = np.array(places, np.intp)
        rows = {signal: column[index] for signal, column in columns.items()}
    return [
        verdict if old is new else verdict._replace(stutter=len(old.core) - len(new.core))
        for verdict, old, new in zip(verdicts, stretch.forms, said, strict=True)
    ]


def without(
    stretch: Stretch, gone: Collection[int], categories: Sequence[str | None] = ()
) -> tuple[Stretch, list[int]]:
    """The stretch as it reads without these words, and the place that each of its words had."""
    size, forms = len(stretch.forms), list(stretch.forms)
    if gone:
        spaced, removed = [*forms, END], np.zeros(size + 1, bool)
        removed[list(gone)] = True
        for i in {i + step for i in gone for step in (-1, 0, 1)} - {-1, size}:
            before, core, after, norm = forms[i]
            spaced[i] = Form(before, core, after + " ", norm)
        labels = [verdict.disfluency for verdict in stretch.verdicts]
        for i, form in mend(spaced, removed, labels, [*(categories or [None] * size), None]).items():
            forms[i] = form.alone()
    places = [i for i in range(size) if i not in gone]
    own = range(bisect_left(places, stretch.own.start), bisect_left(places, stretch.own.stop))
    return Stretch([forms[i] for i in places], [stretch.verdicts[i] for i in places], own, stretch.opens), places
