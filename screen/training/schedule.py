"""Which nodes learn, in what order, and from what."""

import logging
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random

from screen.config.graph import Graph
from screen.config.spec import Spec, Stage
from screen.config.wiring import Node
from screen.core.conventions import UTTERANCE_END
from screen.core.errors import MissingExtra, ScreenError
from screen.core.example import Example
from screen.core.module import Learned
from screen.networks.encoder import Encoder
from screen.networks.network import Network
from screen.runtime.pipeline import Pipeline
from screen.scoring.gold import is_labelled, labels_of, signal_of
from screen.scoring.labels import predicted
from screen.training.data import read_corpus
from screen.training.job import TrainingJob, can_learn, has_own_fit
from screen.training.networks import fit_networks
from screen.training.slips import slipped

log = logging.getLogger("screen")
EPOCHS, LEAST_WORDS = 20, 200_000  # on a user's own data
GENERAL_SHARE, SLIPS_SHARE = 6, 2  # words for each of the user's
SLIPPED = 1000  # turns of the user's, with slips put in
SELF_LABELLED = 1000  # turns of general speech, for a node that needs labels to keep to


@dataclass
class Schedule:
    spec: Spec
    own: list[Example]
    """The user's examples, which replace the recipe's corpora."""
    root: Path = Path()
    named: Sequence[str] = ()
    fresh: bool = False
    seed: int = 0
    words: int | None = None
    progress: Callable[[str, float], None] = field(default=lambda node, share: None)
    general: list[Example] = field(default_factory=list)
    """Unlabelled speech, on which a node that has weights learns to stay as it was."""
    corpora: dict[str, list[Example]] = field(default_factory=dict)

    def run(self) -> Iterator[Path]:
        for graph, group in self.due():
            yield from self.train(graph, group)

    def due(self) -> Iterator[tuple[Graph, list[Node]]]:
        """The nodes that learn together, in order. Each graph is built when it is asked for, with what is on disk."""
        done: set[str] = set()
        nodes = Graph(self.spec).nodes
        order = [name for name in nodes if name in self.spec.nodes]
        for i, name in enumerate(order):
            own = [self.spec] if isinstance(nodes[name].module, Learned) else []
            for spec in (*own, *_variants(self.spec, [name])):
                if self.named and (name if spec is self.spec else spec.nodes[name].module) not in self.named:
                    continue
                graph = self._graph(spec, order[i:])
                if graph and graph.nodes[name].file not in done and self._is_due(graph.nodes[name]):
                    group = self._group(graph.nodes[name], graph)
                    stage = self.stage(group[0])  # a member with a later stage of its own is trained again there
                    done.update(node.file for node in group if self.stage(node) == stage)
                    yield graph, group

    def _graph(self, spec: Spec, names: Sequence[str]) -> Graph | None:
        """The graph in which the first of these nodes learns, if it can. The others come after it."""
        graph = Graph(spec, anew=names if self.fresh else names[1:])
        if (earlier := graph.nodes[names[0]].trained_in) and earlier.spec.path != spec.path:
            # Built-in weights cannot go on under the user's encoder, and a little data is too little to start anew.
            return Graph(spec, anew=names) if self.named or not self.own else None
        return graph

    def _is_due(self, node: Node) -> bool:
        if not isinstance(node.module, Learned) or not (can_learn(node.module) or node.untrained or self.named):
            return False
        if self.fresh and self.own and not (node.writes or node.untrained or self.named):
            return False  # a reviser rests on a pretrained encoder, which a user's data cannot replace
        if not (node.untrained or self.named or (self.fresh and node.module.supervised)):
            return bool(labels_of(node)) and self._has_labels(node)
        if self._has_labels(node):
            return True
        if node.untrained or self.named:
            raise ScreenError(f"Node {node.name!r} learns {signal_of(node)!r}, but no word of the data has that label.")
        return False

    def _has_labels(self, node: Node) -> bool:
        return not self.own or not labels_of(node) or is_labelled(node, self.own)

    def _group(self, node: Node, graph: Graph) -> list[Node]:
        """An encoder learns together with the networks of its stage that read it."""
        group, stage = [node], self.stage(node)
        for other in graph.nodes.values():
            reads_group = any(isinstance(m.module, Encoder) and m.writes[0] in other.reads for m in group)
            if (
                reads_group
                and other.name in stage.nodes
                and isinstance(other.module, Network)
                and self._has_labels(other)
            ):
                group.append(other)
        if isinstance(group[-1].module, Encoder):
            raise ScreenError(f"Node {node.name!r} learns from the taggers of its stage, and the data labels none.")
        return group

    def stage(self, node: Node) -> Stage:
        stages = [stage for stage in self.spec.training if node.name in stage.nodes]
        stage = stages[-1] if stages else Stage(nodes=[node.name])
        if self.own:
            words = min(stage.words, max(LEAST_WORDS, EPOCHS * sum(map(len, self.own))))
            stage = stage.model_copy(update={"words": words, "rows": min(stage.rows, 16)})
        elif not stage.data and getattr(node.module, "supervised", True):
            raise ScreenError(f"{self.spec.path}: no stage of `training` has data for node {node.name!r}. Add one.")
        return stage.model_copy(update={"words": self.words}) if self.words else stage

    def train(self, graph: Graph, group: list[Node]) -> list[Path]:
        first, stage, pipelines = group[0], self.stage(group[0]), _pipelines(graph, group)
        assert isinstance(first.module, Learned)
        data = [(self.own, 1.0)] if self.own else [(self._corpus(name), share) for name, share in stage.data.items()]
        if general := self._general(group, pipelines[0]):
            slips = slipped(self.own, SLIPPED, Random(self.seed))
            data += [(slips, SLIPS_SHARE)] * is_labelled(group[-1], slips) + [(general, GENERAL_SHARE)]
        report = partial(self.progress, first.file.removesuffix(".npz"))
        job = TrainingJob(
            first,
            stage,
            data,
            pipelines,
            self.seed,
            fit_networks,
            not self.fresh,
            report,
            bool(general),
            bool(self.own),
        )
        try:
            trained = fit_networks(job, group) if group[1:] else {first.name: first.module.fit(job)}
        except MissingExtra as error:
            if first.writes or first.untrained or not self.own or (self.named and not self.general):
                raise
            log.warning("Node %r stays as it is. %s", first.name, error)  # a second reader's tools are heavy
            return []
        report(1.0)
        return graph.save(trained)

    def _corpus(self, name: str) -> list[Example]:
        if name not in self.corpora:
            self.progress(f"reading {name}", 0.0)
            self.corpora[name] = read_corpus(self.root, name, "train")
            self.progress(f"reading {name}", 1.0)
        return self.corpora[name]

    def _general(self, group: list[Node], nlp: Pipeline) -> list[Example]:
        """A network keeps to its own scores and needs no labels. Other learners get those that the pipeline gives."""
        node = group[-1]
        if (
            not self.general
            or has_own_fit(node.module)
            or not labels_of(node)
            or any(member.untrained for member in group)
        ):
            return []
        if isinstance(node.module, Network):
            return self.general
        if (name := f"general speech for {node.file}") not in self.corpora:
            turns = Random(self.seed).sample(self.general, min(SELF_LABELLED, len(self.general)))
            columns = predicted(nlp, turns, [signal_of(node), UTTERANCE_END])
            labels = ({signal: rows[i] for signal, rows in columns.items()} for i in range(len(turns)))
            self.corpora[name] = [replace(turn, labels=each) for turn, each in zip(turns, labels, strict=True)]
        return self.corpora[name]


def _variants(spec: Spec, names: Sequence[str]) -> list[Spec]:
    nodes = {name: spec.nodes[name] for name in names if name in spec.nodes}
    return [spec.with_node(name, node.swapped(module)) for name, node in nodes.items() for module in node.variants]


def _pipelines(graph: Graph, group: Sequence[Node]) -> list[Pipeline]:
    """The pipeline, and each variant of it that gives the group other inputs."""
    names, reads = {node.name for node in group}, {signal for node in group for signal in node.reads}
    upstream = [node.name for node in graph.needed(reads) if node.name not in names]
    graphs = [graph]
    for variant in (Graph(spec, graph.anew) for spec in _variants(graph.spec, upstream)):
        untrained = {node.name for node in variant.needed(reads) if node.untrained} - names
        if not variant.faults and not untrained and reads <= variant.signals.keys():
            graphs.append(variant)
    return [Pipeline(_first_pass(each) if group[0].writes else each) for each in graphs]


def _first_pass(graph: Graph) -> Graph:
    """The graph without its revisers, which are far too slow for millions of words."""
    graph = copy(graph)
    graph.nodes = {name: node for name, node in graph.nodes.items() if node.writes}
    return graph
