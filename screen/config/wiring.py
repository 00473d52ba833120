"""Nodes, and the signals that join them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from screen.config.spec import Spec
from screen.core.errors import ScreenError, nearest
from screen.core.module import Learned, Module
from screen.core.signals import GIVEN, Signal, Weights


@dataclass
class Node:
    """A module placed in a pipeline."""

    name: str
    module: Module
    where: str
    reads: list[str]
    writes: list[str]
    stamp: str = ""
    untrained: str = ""
    """Why the node has no weights, where it needs them."""
    weights: Path | None = None
    trained_in: "Wiring | None" = field(default=None, repr=False, compare=False)
    """The earlier graph that its settings or inputs were taken from, if this one's did not fit its weights."""

    @property
    def file(self) -> str:
        return f"{self.name}.npz" if self.name == self.module.name else f"{self.name}.{self.module.name}.npz"

    def record(self, runs: Mapping[str, str] = {}) -> dict[str, object]:
        """What the node's weights must have been trained for. `runs` name the new runs of some of its inputs."""
        inputs = {
            f"input {port!r}": stamped(kind, runs.get(signal, kind.stamp)).describe()
            for signal, (port, kind) in zip(self.reads, self.module.inputs.items(), strict=True)
        }
        inventory = [list(signal.labels) for signal in self.module.writes.values()][:1]
        return {"module": self.module.name, "inputs": list(self.module.inputs), **inputs, "labels": inventory}

    def load(self, arrays: Weights, record: Mapping[str, object]) -> None:
        assert isinstance(self.module, Learned)
        for key, value in self.record().items():
            if record.get(key) != value:
                raise ValueError(f"they were trained for {key} {record.get(key)}, but the node has {value}")
        self.module.load(arrays)


@dataclass
class Wiring:
    spec: Spec
    nodes: dict[str, Node] = field(default_factory=dict, init=False)
    """In an order in which every signal is written before it is read."""
    signals: dict[str, Signal] = field(default_factory=lambda: dict(GIVEN), init=False)
    writers: dict[str, Node] = field(default_factory=dict, init=False)
    notes: list[str] = field(default_factory=list, init=False)
    """What is no fault, but worth knowing."""

    def node(self, name: str) -> Node:
        if name not in self.nodes:
            raise ScreenError(f"{self.spec.path} has no node {name!r}. {nearest(name, self.nodes)}")
        return self.nodes[name]

    def needed(self, wanted: Iterable[str], given: Iterable[str] = ()) -> list[Node]:
        """The nodes that the wanted signals depend on, in order."""
        given = set(given)
        missing, nodes = set(wanted) - given, []
        for node in reversed(self.nodes.values()):
            if missing.intersection(node.writes):
                nodes.append(node)
                missing |= set(node.reads) - given
        return nodes[::-1]

    def inputs(self, node: Node) -> dict[str, Signal]:
        return {port: self.signals[signal] for port, signal in zip(node.module.reads, node.reads, strict=True)}


def stamped(signal: Signal, run: str) -> Signal:
    """A learned vector or word id means something only in its own training run. Labels and their scores keep theirs."""
    opaque = (signal.kind == "vector" or len(signal.labels) > 64) and signal.window == 1
    return replace(signal, stamp=run) if opaque else signal
