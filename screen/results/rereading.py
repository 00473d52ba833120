"""One stretch through the revisers, and again without what they removed, so that cleaning twice changes nothing."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from screen.config.wiring import Node
from screen.core.conventions import HESITATIONS, REPAIR
from screen.core.module import Reviser
from screen.core.signals import Array
from screen.core.stretch import Stretch, Verdict
from screen.core.text import END
from screen.results.render import mend


def revised(
    stretch: Stretch, revisers: Sequence[Node], columns: Mapping[str, Array], categories: Sequence[str | None]
) -> list[Verdict]:
    said, verdicts = list(stretch.forms), list(stretch.verdicts)
    part, places, gone = stretch, list(range(len(said))), set[int]()
    while True:
        for node in revisers:
            assert isinstance(node.module, Reviser)
            forms = list(part.forms)
            part = part._replace(forms=forms, verdicts=[verdicts[i] for i in places])
            for k, verdict in node.module.revise(part, *(columns[s][places] for s in node.reads)).items():
                if not verdicts[i := places[k]].certain:
                    verdicts[i] = verdict._replace(stutter=0)
                    if verdict.stutter:  # the later revisers read the word without it
                        said[i], forms[k] = (form.without_stutter(verdict.stutter) for form in (said[i], forms[k]))
        going = {i for i in range(stretch.own.stop) if verdicts[i].disfluency in (*REPAIR, *HESITATIONS)}
        if going <= gone:
            break
        gone |= going
        part, places = without(stretch._replace(forms=said, verdicts=verdicts), gone, categories)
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
        spaced = [*(form._replace(after=form.after + " ") for form in forms), END]
        removed = np.array([i in gone for i in range(size + 1)])
        labels = [verdict.disfluency for verdict in stretch.verdicts]
        for i, form in mend(spaced, removed, labels, [*(categories or [None] * size), None]).items():
            forms[i] = form.alone()
    places = [i for i in range(size) if i not in gone]
    own = range(*np.searchsorted(places, (stretch.own.start, stretch.own.stop)).tolist())
    return Stretch([forms[i] for i in places], [stretch.verdicts[i] for i in places], own, stretch.opens), places
