"""Nodes wired by their signals, checked and put in order."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from screen.config.blame import blame
from screen.config.conventions import misuse, unrevisable
from screen.config.document import complaints
from screen.config.releases import keep, with_trained_variants
from screen.config.restoring import restore
from screen.config.spec import NodeSpec, Spec
from screen.config.weights import load, save, stamp
from screen.config.wiring import Node, Wiring, stamped
from screen.core.conventions import DISFLUENCY
from screen.core.errors import ScreenError, nearest
from screen.core.module import Learned, Lookup, Reviser, Summary
from screen.core.signals import GIVEN, Weights
from screen.core.words import Word
from screen.registry import MODULES

_OF_WORDS, _OF_UTTERANCES = ("index", "norm", "removed", *vars(Word("-"))), ("first", "last", "span", "text", "words")


@dataclass
class Graph(Wiring):
    anew: Collection[str] = ()
    """Nodes that are about to be trained, and so take this pipeline's inputs whatever their weights were trained on."""
    built: dict[tuple[Path, Path, str], Wiring] = field(default_factory=dict, repr=False)
    """This graph and those that its weights were trained in, each built once."""
    faults: list[str] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self.spec = with_trained_variants(self.spec)
        self.built[_key(self.spec)] = self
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
            node.module.bind(self.inputs(node))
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
                self.signals[signal] = stamped(kind, node.stamp)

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
                if node.name in self.anew or not restore(self, node, path, record.get("release"), self._earlier):
                    raise
                if path.parent in self.spec.shipped:
                    node.module.bind(self.inputs(node))
                    node.load(arrays, record)
        except (ValueError, KeyError) as error:
            node.untrained = f"{node.where}: the weights {path} do not fit node {node.name!r}: {error}. {advice}"

    def _earlier(self, spec: Spec) -> Wiring:
        return self.built.get(_key(spec)) or Graph(spec, built=self.built)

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


def _key(spec: Spec) -> tuple[Path, Path, str]:
    return spec.path, spec.release, " ".join(node.module for node in spec.nodes.values())


def _is_own(spec: Spec, node: str) -> bool:
    """Whether the file that the user named declares the node, rather than one that it extends."""
    return spec.nodes[node].where.startswith(f"{spec.path}:")
