"""Fine-tuning that does no harm. New weights are made in a folder aside, and kept only once they have been checked."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from screen.config.graph import Graph
from screen.config.spec import Spec
from screen.config.weights import load
from screen.config.wiring import Node
from screen.core.conventions import DISFLUENCY, REPAIR
from screen.core.example import Example, Label
from screen.core.signals import Weights
from screen.registry import CORPORA
from screen.runtime.pipeline import Pipeline
from screen.scoring.counts import Confusion
from screen.scoring.forms import bare
from screen.scoring.gold import is_labelled, labels_of, signal_of
from screen.scoring.labels import predicted, score_node, score_turns
from screen.training.schedule import Schedule

HELD_OUT, LEAST_TURNS = 0.2, 10
PROBED = 600  # turns of general speech
MOST_CHANGED = 0.2
"""How much of general speech may get other labels, as a share of the words that do not have the commonest one."""
STEPS_BACK = (0.75, 0.5, 0.25)
"""The shares of the way from the old weights to the new that are tried, if the whole way changes too much."""


def fine_tune(schedule: Schedule, report: Callable[[str], None]) -> Iterator[Path]:
    """Train the nodes that are due, those that are judged by the same signals together."""
    language = schedule.spec.language
    schedule = replace(schedule, general=_general(language, "train"))
    probe = _general(language, "dev")
    probe = [
        bare(turn) if i % 3 == 0 else turn for i, turn in enumerate(Random(0).sample(probe, min(PROBED, len(probe))))
    ]
    parts: dict[tuple[object, ...], tuple[Spec, list[str], list[str]]] = {}
    for graph, (node, *_) in schedule.due():
        signals = _judged_by(node, graph, schedule.own)
        key = id(graph.spec), bool(node.writes), bool(node.untrained), *signals
        spec = _unrevised(graph) if node.writes and DISFLUENCY in signals else graph.spec
        parts.setdefault(key, (spec, [], signals))[1].append(node.name)
    for spec, names, signals in parts.values():
        yield from _checked(replace(schedule, spec=spec, named=names), signals, probe, report)


def _unrevised(graph: Graph) -> Spec:
    """The first pass is judged by its own labels: revisers that have not learned yet would hide what it has."""
    nodes = {name: node for name, node in graph.spec.nodes.items() if graph.nodes[name].writes}
    return replace(graph.spec, nodes=nodes)


@cache
def _general(language: str, split: str) -> list[Example]:
    return list(CORPORA[name](Path(), split)) if (name := f"general-{language}") in CORPORA else []


def _judged_by(node: Node, graph: Graph, examples: Sequence[Example]) -> list[str]:
    """The node's own signal if the data names it, or else the named signals that depend on it."""
    named = {signal for example in examples for signal in example.labels}
    if signal_of(node) not in named:
        labelled = [
            signal for signal in graph.writers if signal in named and is_labelled(graph.writers[signal], examples)
        ]
        if dependent := [s for s in labelled if node.name in (other.name for other in graph.needed([s]))]:
            return dependent
    return [signal_of(node)] if labels_of(node) else []


def _checked(schedule: Schedule, signals: list[str], probe: list[Example], report: Callable[[str], None]) -> list[Path]:
    """Try the nodes on part of the data and score them on the rest. If they pass, they learn from all of it."""
    title, old = ", ".join(schedule.named), Pipeline(Graph(schedule.spec))
    is_new = any(old.graph.nodes[name].untrained for name in schedule.named)
    learned, held_out = split(schedule.own, [old.graph.writers[signal] for signal in signals], schedule.seed)
    if held_out:
        with _aside(replace(schedule, own=learned)) as (trial, paths):
            if not paths:
                return []
            if not _is_no_worse(old, trial, signals, held_out, f"{title}: held-out", report) and not is_new:
                report(f"{title}: the old weights are kept, because they are better on the held-out turns.")
                return []
    with _aside(schedule) as (new, paths):
        if not paths:
            return []
        if not held_out:
            _is_no_worse(old, new, signals, learned, f"{title}: training", report)
        signals = [signal for signal in signals if _can_give(old, signal) and _can_give(new, signal)]
        if signals and not is_new:
            cost = _Cost(old, signals, schedule.own, probe)
            if not any(cost.pays(nlp, title + way, report) for nlp, way in _stepping_back(old, new, schedule.named)):
                report(
                    f"{title}: the old weights are kept, because the new change more than they mend. See --no-guard."
                )
                return []
        shutil.copytree(paths[0].parent, schedule.spec.folders[0], dirs_exist_ok=True)
        return [schedule.spec.folders[0] / path.name for path in paths]


def split(examples: list[Example], nodes: Sequence[Node], seed: int) -> tuple[list[Example], list[Example]]:
    """The turns to learn from, and those that are held out. A turn's copies stay together."""
    texts = sorted({tuple(turn.words) for turn in examples if any(is_labelled(node, [turn]) for node in nodes)})
    held = set(Random(seed).sample(texts, round(HELD_OUT * len(texts)) if len(texts) >= LEAST_TURNS else 0))
    return [e for e in examples if tuple(e.words) not in held], [e for e in examples if tuple(e.words) in held]


@contextmanager
def _aside(schedule: Schedule) -> Iterator[tuple[Pipeline, list[Path]]]:
    with TemporaryDirectory() as name:
        (folder := Path(name, "weights")).mkdir()
        spec = replace(schedule.spec, folders=[folder, *schedule.spec.folders])
        paths = list(replace(schedule, spec=spec).run())
        yield Pipeline(Graph(spec)), paths


def _can_give(nlp: Pipeline, signal: str) -> bool:
    nodes = nlp.graph.needed([signal])
    if any(DISFLUENCY in node.writes for node in nodes):
        nodes += [node for node in nlp.graph.nodes.values() if not node.writes]
    return not any(node.untrained for node in nodes)


def _is_no_worse(
    old: Pipeline, new: Pipeline, signals: list[str], turns: list[Example], title: str, report: Callable[[str], None]
) -> bool:
    """Whether the new pipeline has no more errors than the old, as far as so few turns can show."""
    gains = np.zeros(len(turns))
    for signal in signals:
        if _can_give(new, signal) and is_labelled(writer := new.graph.writers[signal], turns):
            after = score_turns(new, writer.name, turns)
            line = f"{_total(after).accuracy:.3f} after"
            if _can_give(old, signal):
                before = score_turns(old, writer.name, turns)
                line = f"{_total(before).accuracy:.3f} before, {line}"
                gains += [then.errors - now.errors for then, now in zip(before, after, strict=True)]
            report(f"{title} accuracy of {signal} on {len(turns)} turns: {line}.")
    by_chance = np.sqrt(gains @ gains)  # the standard deviation of the sum, if gains and losses are as likely
    if -by_chance < gains.sum() < 0:
        report(f"{title} loss is within chance.")
    return bool(gains.sum() >= 0 or gains.sum() > -by_chance)


def _total(parts: Sequence[Confusion]) -> Confusion:
    return Confusion(sum(parts, Counter()))


class _Cost:
    """What new weights mend in the user's turns, against what they change in general speech."""

    def __init__(self, old: Pipeline, signals: list[str], own: list[Example], general: list[Example]) -> None:
        self._signals, self._own, self._general = signals, own, general
        self._errors_before, self._labels_before = self._errors(old), self._labels(old)

    def pays(self, new: Pipeline, title: str, report: Callable[[str], None]) -> bool:
        mended = (self._errors_before - self._errors(new)) / max(1, self._errors_before)
        confusions = map(Confusion.of, self._labels_before, self._labels(new))
        changed = max((each.errors / max(1, each.total() * (1 - each.majority)) for each in confusions), default=0)
        report(f"{title}: {mended:.0%} of the errors in your turns go, and general speech changes by {changed:.0%}.")
        return changed < 2 * mended and changed <= MOST_CHANGED

    def _errors(self, nlp: Pipeline) -> int:
        writers = (nlp.graph.writers[signal] for signal in self._signals)
        return sum(score_node(nlp, node.name, self._own).errors for node in writers if is_labelled(node, self._own))

    def _labels(self, nlp: Pipeline) -> list[list[Label]]:
        """Of disfluencies only repairs count: fillers never change, and would hide the rest."""
        found = predicted(nlp, self._general, self._signals) if self._general else {}
        return [
            [label in REPAIR if signal == DISFLUENCY else label for label in chain(*turns)]
            for signal, turns in found.items()
        ]


def _stepping_back(old: Pipeline, new: Pipeline, names: Sequence[str]) -> Iterator[tuple[Pipeline, str]]:
    """The new pipeline, then ever nearer ones to the old. Each one's weights replace the last one's on disk."""
    yield new, ""
    paths = {name: (old.graph.nodes[name].weights, new.graph.nodes[name].weights) for name in names}
    pairs = {name: (_read(then), _read(now)) for name, (then, now) in paths.items() if then and now and then != now}
    if all(_can_mix(*pair) for pair in pairs.values()):
        for share in STEPS_BACK:
            new.graph.save({name: _mixed(*pair, share) for name, pair in pairs.items()})
            yield Pipeline(Graph(new.graph.spec)), f", {share:.0%} of the way"


def _read(path: Path) -> Weights:
    return {name: np.array(array) for name, array in load(path)[0].items()}  # not mapped, as the file is replaced


def _can_mix(then: Weights, now: Weights) -> bool:
    return then.keys() == now.keys() and all(
        array.shape == then[name].shape if array.dtype.kind == "f" else np.array_equal(array, then[name])
        for name, array in now.items()
    )


def _mixed(then: Weights, now: Weights, share: float) -> Weights:
    return {
        name: then[name] + share * (array - then[name]) if array.dtype.kind == "f" else array
        for name, array in now.items()
    }
