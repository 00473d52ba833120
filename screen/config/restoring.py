"""Weights always get the inputs that they were trained on.

Where those have changed since, the earlier nodes that wrote them run beside the current ones, under names such as
`context@format-1`.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from screen.config.releases import release_of
from screen.config.spec import BUILT_IN, Spec, read_spec
from screen.config.wiring import Node, Wiring
from screen.core.errors import ScreenError
from screen.core.signals import GIVEN


def restore(now: Wiring, node: Node, weights: Path, release: str | None, build: Callable[[Spec], Wiring]) -> bool:
    """Wire a node as it was when its weights were trained, unless the user's own changes are what differs."""
    if (spec := _trained_in(now.spec, node, weights, release)) is None:
        return False
    then = build(spec)
    trained = then.nodes.get(node.name)
    if not trained or trained.untrained or trained.weights != weights or trained.writes != node.writes:
        return False
    if weights.parent not in now.spec.shipped:
        node.module = trained.module
    elif trained.reads != node.reads or not (now.spec.nodes[node.name].optional or _only_retrained(now, then, node)):
        return False
    node.reads, node.trained_in = [_adopt(now, then, signal) for signal in trained.reads], then
    now.notes.append(f"Node {node.name!r} runs as it was trained, on {', '.join(node.reads)}.")
    return True


def _trained_in(now: Spec, node: Node, weights: Path, release: str | None) -> Spec | None:
    """For built-in weights their own pipeline, and for a user's this one on the release of that day."""
    is_built_in = weights.parent in now.shipped
    if is_built_in and (weights.parent.parent != now.release or now.folders[0] in now.shipped):
        return None
    try:
        if is_built_in:
            then = read_spec(now.release / now.shipped[0].with_suffix(".yaml").name, now.release)
        else:
            then = read_spec(now.path, release_of(weights, release))
    except ScreenError:  # the copy of the release is gone, so the weights are reported as not fitting
        return None
    shipped = list(dict.fromkeys(then.shipped + now.shipped))  # what is not kept may still be the same run
    own = [] if is_built_in else [folder for folder in now.folders if folder not in shipped]
    then = replace(then, folders=own + shipped, shipped=shipped)
    if node.name in then.nodes:
        then = then.with_node(node.name, then.nodes[node.name].swapped(node.module.name))
    return then


def _only_retrained(now: Wiring, then: Wiring, node: Node) -> bool:
    """Whether only learned inputs differ. Any other change under built-in weights asks for training."""
    return all(now.signals[signal].stamp or _means_the_same(now, then, signal) for signal in node.reads)


def _means_the_same(now: Wiring, then: Wiring, signal: str) -> bool:
    kind = then.signals[signal]
    if signal not in now.signals or now.signals[signal].describe() != kind.describe():
        return False
    if kind.stamp or kind.labels or signal in GIVEN:
        return True
    ours, theirs = now.writers[signal].module, then.writers[signal].module
    return (ours.name, dict(ours.settings)) == (theirs.name, dict(theirs.settings))


def _adopt(now: Wiring, then: Wiring, signal: str) -> str:
    """The name that an earlier graph's signal has now, once the nodes that it needs have been added."""
    if _means_the_same(now, then, signal):
        return signal
    writer = then.writers[signal]
    tag = "@built-in" if then.spec.release == BUILT_IN else f"@{then.spec.release.name}"
    if writer.name + tag not in now.nodes:
        reads, writes = [_adopt(now, then, s) for s in writer.reads], [s + tag for s in writer.writes]
        now.nodes[writer.name + tag] = node = replace(writer, name=writer.name + tag, reads=reads, writes=writes)
        now.signals |= {s + tag: then.signals[s] for s in writer.writes}
        now.writers |= dict.fromkeys(writes, node)
    return signal + tag
