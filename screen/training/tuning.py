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
from screen.config.wiring import Node
from screen.core.conventions import DISFLUENCY
from screen.core.example import Example
from screen.registry import CORPORA
from screen.runtime.pipeline import Pipeline
from screen.scoring.counts import Confusion
from screen.scoring.forms import bare
from screen.scoring.gold import is_labelled, labels_of, signal_of
from screen.scoring.labels import predicted, score_turns
from screen.training.schedule import Schedule

HELD_OUT, LEAST_TURNS = 0.2, 10
PROBED = 600  # turns of general speech
MOST_CHANGED = 0.2
"""How much of general speech may get other labels, as a share of the words that do not have the commonest one."""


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
        parts.setdefault(key, (graph.spec, [], signals))[1].append(node.name)
    for spec, names, signals in parts.values():
        yield from _checked(replace(schedule, spec=spec, named=names), signals, probe, report)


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
    for share in (schedule.general_share, 4 * schedule.general_share):
        with _aside(replace(schedule, general_share=share)) as (new, paths):
            if not paths:
                return []
            if (
                not held_out
                and not _is_no_worse(old, new, signals, learned, f"{title}: training", report)
                and not is_new
            ):
                report(f"{title}: the old weights are kept, because they are better.")
                return []
            if is_new or _changes_little(old, new, signals, probe, title, report):
                shutil.copytree(paths[0].parent, schedule.spec.folders[0], dirs_exist_ok=True)
                return [schedule.spec.folders[0] / path.name for path in paths]
    report(f"{title}: the old weights are kept, because general speech changes too much. See --no-guard.")
    return []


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


def _changes_little(
    old: Pipeline, new: Pipeline, signals: list[str], turns: list[Example], title: str, report: Callable[[str], None]
) -> bool:
    signals = [signal for signal in signals if turns and _can_give(old, signal) and _can_give(new, signal)]
    if not signals:
        return True
    before, after, most = predicted(old, turns, signals), predicted(new, turns, signals), 0.0
    for signal in signals:
        confusion = Confusion.of(chain(*before[signal]), chain(*after[signal]))
        changed = confusion.errors / max(1, confusion.total() * (1 - confusion.majority))
        report(f"{title}: {signal} of general speech changes by {changed:.0%}.")
        most = max(most, changed)
    return most <= MOST_CHANGED
