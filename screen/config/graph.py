"""Nodes wired by their signals, checked and put in order.

Weights always get the inputs that they were trained on. Where those have changed since, the earlier nodes that wrote
them run beside the current ones, under names such as `context@format-1`.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import ValidationError

from screen.config.blame import blame
from screen.config.conventions import misuse, unrevisable
from screen.config.document import complaints
from screen.config.releases import keep, release_of, with_trained_variants
from screen.config.spec import BUILT_IN, NodeSpec, Spec, read_spec
from screen.config.weights import load, save, stamp
from screen.core.conventions import DISFLUENCY
from screen.core.errors import ScreenError, nearest
from screen.core.module import Learned, Lookup, Module, Reviser, Summary
from screen.core.signals import GIVEN, Signal, Weights
from screen.core.words import Word
from screen.registry import MODULES

_OF_WORDS, _OF_UTTERANCES = ("index", "norm", "removed", *vars(Word("-"))), ("first", "last", "span", "text", "words")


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
    trained_in: "Graph | None" = field(default=None, repr=False, compare=False)
    """The earlier graph that its settings or inputs were taken from, if this one's did not fit its weights."""

    @property
    def file(self) -> str:
        return f"{self.name}.npz" if self.name == self.module.name else f"{self.name}.{self.module.name}.npz"

    def record(self, runs: Mapping[str, str] = {}) -> dict[str, object]:
        """What the node's weights must have been trained for. `runs` name the new runs of some of its inputs."""
        inputs = {
            f"input {port!r}": _stamped(kind, runs.get(signal, kind.stamp)).describe()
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
class Graph:
    spec: Spec
    anew: Collection[str] = ()
    """Nodes that are about to be trained, and so take this pipeline's inputs whatever their weights were trained on."""
    earlier: dict[tuple[Path, Path, str], "Graph"] = field(default_factory=dict, repr=False)
    """The graphs that weights were trained in, each built once."""
    nodes: dict[str, Node] = field(default_factory=dict, init=False)
    """In an order in which every signal is written before it is read."""
    signals: dict[str, Signal] = field(default_factory=lambda: dict(GIVEN), init=False)
    writers: dict[str, Node] = field(default_factory=dict, init=False)
    faults: list[str] = field(default_factory=list, init=False)
    notes: list[str] = field(default_factory=list, init=False)
    """What is no fault, but worth knowing."""

    def __post_init__(self) -> None:
        self.spec = with_trained_variants(self.spec)
        self.earlier[_key(self.spec)] = self
        self.faults += self.spec.faults
        nodes = [node for name, spec in self.spec.nodes.items() if (node := self._create(name, spec))]
        whole = len(nodes) == len(self.spec.nodes)  # otherwise a missing signal is only an echo of another fault
        nodes = self._workable(nodes)
        for node in nodes:
            self._claim_outputs(node)
        for node in list(self._ordered(nodes)):
            if self._inputs_fit(node, whole):
                self._bind(node)
            self.nodes[node.name] = node
        self._check_conventions()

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

    def _check_conventions(self) -> None:
        for signal, node in self.writers.items():
            borrowed = signal not in node.module.writes and MODULES.is_packaged(node.module.name)
            if signal in self.signals and (wanted := misuse(signal, self.signals[signal], borrowed)):
                self.faults.append(
                    f"{node.where}: {signal!r} must be {wanted}, but node {node.name!r} writes it as "
                    f"{self.signals[signal].describe()}. Give that output another name."
                )
        if not self.faults and (reasons := unrevisable(self.signals)):
            for node in (node for node in self.nodes.values() if isinstance(node.module, Reviser)):
                self.faults.append(f"{node.where}: node {node.name!r} cannot revise, because {reasons[0]}. Remove it.")
        renamers = [node for node in self.nodes.values() if DISFLUENCY in node.module.writes]
        if renamers and DISFLUENCY not in self.writers:
            self.faults.append(
                f"{renamers[0].where}: node {renamers[0].name!r} renames {DISFLUENCY!r}, so nothing would be cleaned. "
                "Keep that name. To turn cleaning off, write `remove: []`."
            )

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
        except ValueError as error:
            self.faults.append(f"{spec.where}: node {name!r} cannot take its settings: {error}.")
            return None
        for side, renamed, ports in (("reads", spec.reads, module.reads), ("writes", spec.writes, module.writes)):
            for port in sorted(renamed.keys() - ports.keys()):
                where = spec.places.get((side, port), spec.where)
                self.faults.append(f"{where}: node {name!r} {side} no {port!r}. {nearest(port, ports)}")
        reads = [spec.reads.get(port, port) for port in module.reads]
        return Node(name, module, spec.where, reads, [spec.writes.get(port, port) for port in module.writes])

    def _workable(self, nodes: list[Node]) -> list[Node]:
        """The nodes without the optional ones that lack an input, or whose output another node writes."""
        taken = {signal for node in nodes if not self.spec.nodes[node.name].optional for signal in node.writes}
        written = GIVEN | {
            s: kind for node in nodes for s, kind in zip(node.writes, node.module.writes.values(), strict=True)
        }
        for node in (node for node in nodes if self.spec.nodes[node.name].optional):
            reasons = [f"no node writes {signal!r}" for signal in node.reads if signal not in written]
            reasons += [f"another node writes {signal!r}" for signal in node.writes if signal in taken]
            reasons += unrevisable(written) if isinstance(node.module, Reviser) else []
            if reasons:
                self.notes.append(f"The optional node {node.name!r} is left out, because {reasons[0]}.")
                return self._workable([other for other in nodes if other is not node])
        return nodes

    def _claim_outputs(self, node: Node) -> None:
        for signal in node.writes:
            if (
                signal in self.writers
                or signal in GIVEN
                or signal in (_OF_UTTERANCES if isinstance(node.module, Summary) else _OF_WORDS)
            ):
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
        try:
            node.module.bind(self._inputs(node))
        except (ValueError, LookupError) as error:
            self.faults.append(f"{node.where}: node {node.name!r} cannot take its inputs: {error}.")
            return
        near = [node.name, *(self.writers[signal].name for signal in node.reads if signal in self.writers)]
        if not all(self.spec.nodes[name].shipped for name in near):
            blame(node.module, f"{node.where}: node {node.name!r}")
        if isinstance(node.module, Learned):
            self._load(node)
        for signal, kind in zip(node.writes, node.module.writes.values(), strict=True):
            if self.writers.get(signal) is node:
                self.signals[signal] = _stamped(kind, node.stamp)

    def _inputs(self, node: Node) -> dict[str, Signal]:
        return {port: self.signals[signal] for port, signal in zip(node.module.reads, node.reads, strict=True)}

    def _load(self, node: Node) -> None:
        advice = f"Train it: screen-nlp train {self.spec.path} --node {node.name} DATA"
        path = next((folder / node.file for folder in self.spec.folders if (folder / node.file).is_file()), None)
        if path is None:
            node.untrained = f"{node.where}: node {node.name!r} has no weights in {self.spec.folders[0]}. {advice}"
            return
        node.weights = path
        try:
            arrays, record = load(path)
            node.stamp = record.get("stamp", "")
            try:
                node.load(arrays, record)
            except (ValueError, KeyError):
                if not self._restore(node, path, record.get("release")):
                    raise
                if path.parent in self.spec.shipped:
                    node.module.bind(self._inputs(node))
                    node.load(arrays, record)
        except (ValueError, KeyError) as error:
            node.untrained = f"{node.where}: the weights {path} do not fit node {node.name!r}: {error}. {advice}"

    def _restore(self, node: Node, path: Path, release: str | None) -> bool:
        """Wire a node as it was when its weights were trained, unless the user's own changes are what differs."""
        graph = None if node.name in self.anew else self._trained_in(node, path, release)
        then = graph and graph.nodes.get(node.name)
        if not graph or not then or then.untrained or then.weights != path or then.writes != node.writes:
            return False
        if path.parent not in self.spec.shipped:
            node.module = then.module
        elif then.reads != node.reads or not (self.spec.nodes[node.name].optional or self._only_retrained(node, graph)):
            return False
        node.reads, node.trained_in = [self._adopt(graph, signal) for signal in then.reads], graph
        self.notes.append(f"Node {node.name!r} runs as it was trained, on {', '.join(node.reads)}.")
        return True

    def _only_retrained(self, node: Node, graph: "Graph") -> bool:
        """Whether only learned inputs differ. Any other change under built-in weights asks for training."""
        return all(self.signals[signal].stamp or self._shares(graph, signal) for signal in node.reads)

    def _trained_in(self, node: Node, path: Path, release: str | None) -> "Graph | None":
        """For built-in weights their own pipeline, and for a user's this one on the release of that day."""
        try:
            if path.parent in self.spec.shipped:
                if path.parent.parent != self.spec.release or self.spec.folders[0] in self.spec.shipped:
                    return None
                spec = read_spec(self.spec.release / self.spec.shipped[0].with_suffix(".yaml").name, self.spec.release)
            else:
                spec = read_spec(self.spec.path, release_of(path, release))
        except ScreenError:  # the copy of the release is gone, so the weights are reported as not fitting
            return None
        shipped = list(dict.fromkeys(spec.shipped + self.spec.shipped))  # what is not kept may still be the same run
        own = [] if path.parent in self.spec.shipped else [f for f in self.spec.folders if f not in shipped]
        spec = replace(spec, folders=own + shipped, shipped=shipped)
        if node.name in spec.nodes:
            spec = spec.with_node(node.name, spec.nodes[node.name].swapped(node.module.name))
        return self.earlier.get(_key(spec)) or Graph(spec, earlier=self.earlier)

    def _shares(self, graph: "Graph", signal: str) -> bool:
        """Whether a signal means here what it meant in an earlier graph."""
        now, then = self.signals.get(signal), graph.signals[signal]
        if now is None or now.describe() != then.describe():
            return False
        if then.stamp or then.labels or signal in GIVEN:
            return True
        ours, theirs = self.writers[signal].module, graph.writers[signal].module
        return (ours.name, dict(ours.settings)) == (theirs.name, dict(theirs.settings))

    def _adopt(self, graph: "Graph", signal: str) -> str:
        """The name of an earlier graph's signal here, once the nodes that it needs have been added."""
        if self._shares(graph, signal):
            return signal
        writer = graph.writers[signal]
        tag = "@built-in" if graph.spec.release == BUILT_IN else f"@{graph.spec.release.name}"
        if writer.name + tag not in self.nodes:
            reads, writes = [self._adopt(graph, s) for s in writer.reads], [s + tag for s in writer.writes]
            self.nodes[writer.name + tag] = node = replace(writer, name=writer.name + tag, reads=reads, writes=writes)
            self.signals |= {s + tag: graph.signals[s] for s in writer.writes}
            self.writers |= dict.fromkeys(writes, node)
        return signal + tag

    def save(self, trained: Mapping[str, Weights]) -> list[Path]:
        """Write the weights of nodes that were trained together, with a copy of the built-in ones that they need."""
        folder, paths = self.spec.folders[0], []
        stamps = {name: stamp(arrays) for name, arrays in trained.items()}
        runs = {signal: run for name, run in stamps.items() for signal in self.nodes[name].writes}
        for name, arrays in trained.items():
            node = self.nodes[name]
            record = {**node.record(runs), "stamp": stamps[name]}
            if folder not in self.spec.shipped:
                graph = node.trained_in if node.trained_in and node.trained_in.spec.path == self.spec.path else self
                upstream = [other.weights for other in graph.needed(graph.nodes[name].reads) if other.weights]
                record["release"] = keep(graph.spec, upstream, folder)
            save(folder / node.file, arrays, record)
            paths.append(folder / node.file)
        return paths


def _stamped(signal: Signal, run: str) -> Signal:
    """A learned vector or word id means something only in its own training run. Labels and their scores keep theirs."""
    opaque = (signal.kind == "vector" or len(signal.labels) > 64) and signal.window == 1
    return replace(signal, stamp=run) if opaque else signal


def _key(spec: Spec) -> tuple[Path, Path, str]:
    return spec.path, spec.release, " ".join(node.module for node in spec.nodes.values())


def _is_own(spec: Spec, node: str) -> bool:
    """Whether the file that the user named declares the node, rather than one that it extends."""
    return spec.nodes[node].where.startswith(f"{spec.path}:")
