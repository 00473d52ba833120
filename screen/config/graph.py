"""Nodes wired by their signals, checked and put in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from screen.config.document import complaints
from screen.config.spec import NodeSpec, Spec
from screen.config.weights import load, save
from screen.core.errors import ScreenError, nearest
from screen.core.module import Learned, Lookup, Module, Summary
from screen.core.signals import GIVEN, Signal
from screen.core.words import Word
from screen.registry import MODULES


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

    @property
    def file(self) -> str:
        return f"{self.name}.npz" if self.name == self.module.name else f"{self.name}.{self.module.name}.npz"

    def record(self) -> dict[str, Any]:
        """What the node's weights must have been trained for."""
        inputs = {f"input {port!r}": signal.describe() for port, signal in self.module.inputs.items()}
        inventory = [list(signal.labels) for signal in self.module.writes.values()][:1]
        return {"module": self.module.name, "inputs": list(self.module.inputs), **inputs, "labels": inventory}


@dataclass
class Graph:
    spec: Spec
    nodes: dict[str, Node] = field(default_factory=dict)
    """In an order in which every signal is written before it is read."""
    signals: dict[str, Signal] = field(default_factory=lambda: dict(GIVEN))
    writers: dict[str, Node] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.faults += self.spec.faults
        nodes = [node for name, spec in self.spec.nodes.items() if (node := self._create(name, spec))]
        for node in nodes:
            self._claim_outputs(node)
        self.nodes = {node.name: node for node in self._ordered(nodes)}
        whole = len(nodes) == len(self.spec.nodes)  # otherwise a missing signal is only an echo of another fault
        for node in self.nodes.values():
            if self._inputs_fit(node, whole):
                self._bind(node)

    def check(self, trained: bool = True) -> "Graph":
        """Raise all the faults as one error."""
        faults = self.faults + [node.untrained for node in self.nodes.values() if node.untrained and trained]
        if faults:
            raise ScreenError("\n".join(faults))
        return self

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

    def _create(self, name: str, spec: NodeSpec) -> Node | None:
        if spec.module not in MODULES:
            self.faults.append(
                f"{spec.places.get(('module',), spec.where)}: node {name!r} names the module {spec.module!r}, "
                f"which is not registered. {nearest(spec.module, MODULES)}"
            )
            return None
        kind = MODULES[spec.module]
        try:
            module = kind(kind.Settings.model_validate(spec.settings))
        except ValidationError as error:
            for keys, complaint in complaints(error, kind.Settings):
                where = spec.places.get(("settings", *keys[:1]), spec.where)
                self.faults.append(f"{where}: in the settings of node {name!r}, {complaint}")
            return None
        for side, renamed, ports in (("reads", spec.reads, module.reads), ("writes", spec.writes, module.writes)):
            for port in sorted(renamed.keys() - ports.keys()):
                where = spec.places.get((side, port), spec.where)
                self.faults.append(f"{where}: node {name!r} {side} no {port!r}. {nearest(port, ports)}")
        reads = [spec.reads.get(port, port) for port in module.reads]
        return Node(name, module, spec.where, reads, [spec.writes.get(port, port) for port in module.writes])

    def _claim_outputs(self, node: Node) -> None:
        for signal in node.writes:
            if signal in self.writers or signal in GIVEN or signal in ("index", "norm", "removed", *vars(Word("-"))):
                other = f"node {self.writers[signal].name!r}" if signal in self.writers else "the engine"
                self.faults.append(
                    f"{node.where}: node {node.name!r} writes {signal!r}, which {other} writes too. "
                    f"Remove one, or rename it with `writes: {{{signal}: another_name}}`."
                )
            else:
                self.writers[signal] = node

    def _ordered(self, nodes: list[Node]) -> Iterator[Node]:
        place = {node.name: i for i, node in enumerate(nodes)}
        edges = [(self.writers[s].name, node.name) for node in nodes for s in node.reads if s in self.writers]
        if all(place[writer] < place[reader] for writer, reader in edges):
            yield from nodes  # importing networkx would double the start-up time
            return
        import networkx as nx

        network: nx.DiGraph[str] = nx.DiGraph(edges)
        network.add_nodes_from(place)
        while not nx.is_directed_acyclic_graph(network):
            cycle = nx.find_cycle(network)
            last = max((edge[0] for edge in cycle), key=lambda name: _is_own(self.spec, name))
            names = " -> ".join([cycle[0][0], *(edge[1] for edge in cycle)])
            self.faults.append(f"{nodes[place[last]].where}: the nodes form a cycle: {names}. Rewire one of them.")
            network.remove_edges_from(cycle)
        yield from (nodes[place[name]] for name in nx.lexicographical_topological_sort(network, place.__getitem__))

    def _inputs_fit(self, node: Node, whole: bool) -> bool:
        before = len(self.faults)
        for signal, kinds in zip(node.reads, node.module.reads.values(), strict=True):
            accepted = (kinds,) if isinstance(kinds, str) else kinds
            start = f"{node.where}: node {node.name!r} reads {signal!r}"
            if signal not in self.writers and signal not in GIVEN:
                if whole or _is_own(self.spec, node.name):
                    self.faults.append(f"{start}, which no node writes. {nearest(signal, [*self.writers, *GIVEN])}")
            elif signal in self.signals and (found := self.signals[signal].kind) not in accepted:
                self.faults.append(f"{start} as a {' or '.join(accepted)}, but its type is {found}. Wire another.")
            elif isinstance(node.module, Lookup):
                self.faults.append(f"{start}, but a lookup reads only the word's form. Make it a step.")
            elif signal in self.writers and isinstance(self.writers[signal].module, Summary):
                self.faults.append(f"{start}, which belongs to a whole utterance. Wire a signal of words.")
        return len(self.faults) == before and all(signal in self.signals for signal in node.reads)

    def _bind(self, node: Node) -> None:
        module = node.module
        try:
            module.bind({port: self.signals[signal] for port, signal in zip(module.reads, node.reads, strict=True)})
        except ValueError as error:
            self.faults.append(f"{node.where}: node {node.name!r} cannot take its inputs: {error}.")
            return
        if isinstance(module, Learned):
            self._load(node, module)
        for signal, kind in zip(node.writes, module.writes.values(), strict=True):
            if self.writers.get(signal) is node:
                opaque = kind.kind == "vector" or len(kind.labels) > 64
                self.signals[signal] = replace(kind, stamp=node.stamp) if opaque and kind.window == 1 else kind

    def _load(self, node: Node, module: Learned) -> None:
        advice = f"Train it: screen-nlp train {self.spec.path} --node {node.name} DATA"
        path = next((folder / node.file for folder in self.spec.folders if (folder / node.file).is_file()), None)
        if path is None:
            node.untrained = f"{node.where}: node {node.name!r} has no weights in {self.spec.folders[0]}. {advice}"
            return
        try:
            arrays, record = load(path)
            node.stamp = record.get("stamp", "")
            for key, value in node.record().items():
                if record.get(key) != value:
                    raise ValueError(f"they were trained for {key} {record.get(key)}, but the node has {value}")
            module.load(arrays)
        except (ValueError, KeyError) as error:
            node.untrained = f"{node.where}: the weights {path} do not fit node {node.name!r}: {error}. {advice}"

    def save(self, node: Node, arrays: dict[str, Any], stamp: str) -> Path:
        path = self.spec.folders[0] / node.file
        save(path, arrays, {**node.record(), "stamp": stamp})
        return path


def _is_own(spec: Spec, node: str) -> bool:
    """Whether the file that the user named declares the node, rather than one that it extends."""
    return spec.nodes[node].where.startswith(f"{spec.path}:")
