"""Training a pipeline: which nodes learn, in what order, and from what."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from screen.config.graph import Graph, Node
from screen.config.spec import Spec, Stage, read_spec
from screen.core.errors import ScreenError
from screen.core.example import Example
from screen.core.module import Learned
from screen.networks.encoder import Encoder
from screen.networks.network import Network
from screen.runtime.pipeline import Pipeline
from screen.scoring.gold import is_labelled
from screen.training.data import read_corpus, read_labelled
from screen.training.job import TrainingJob
from screen.training.networks import fit_networks

log = logging.getLogger("screen")
EPOCHS, LEAST_WORDS = 20, 200_000  # on a user's own data


def train(
    pipeline: str | Path,
    data: Sequence[str | Path] = (),
    *,
    corpora: str | Path | None = None,
    nodes: Sequence[str] = (),
    fresh: bool = False,
    seed: int = 0,
    words: int | None = None,
    progress: Callable[[str, float], None] = lambda node, share: None,
) -> list[Path]:
    """Train the pipeline in a YAML file, and return the weight files that were written beside it.

    It learns from labelled files, or from the corpora that its `training` section names. Unless `fresh`, nodes go on
    from the weights that they have, and what all nodes share (encoders and the lexicon) stays as it is.
    """
    if bool(data) == bool(corpora):
        raise ScreenError("Training needs labelled files, or else the folder of the corpora (--corpora). Give one.")
    spec = read_spec(Path(pipeline))
    graph = Graph(spec).check(trained=False)
    for name in nodes:
        if not any(name in node.variants for node in spec.nodes.values()) and not isinstance(
            graph.node(name).module, Learned
        ):
            raise ScreenError(f"Node {name!r} has nothing to learn. See which nodes do with `screen-nlp modules`.")
    own = [example for path in data for example in read_labelled(Path(path), spec.language)]
    trainer = Trainer(spec, own, Path(corpora or ""), list(nodes), fresh, seed, words, progress)
    if not (paths := list(trainer.run())):
        raise ScreenError("The data has no labels for these nodes, so nothing was trained. See docs/training.md.")
    for node in Graph(spec).nodes.values():
        if node.untrained:
            log.warning("Still to be trained: %s", node.name)
    return paths


@dataclass
class Trainer:
    spec: Spec
    own: list[Example]
    """The user's examples, which replace the recipe's corpora."""
    root: Path = Path()
    named: Sequence[str] = ()
    fresh: bool = False
    seed: int = 0
    words: int | None = None
    progress: Callable[[str, float], None] = field(default=lambda node, share: None)
    corpora: dict[str, list[Example]] = field(default_factory=dict)

    def run(self) -> Iterator[Path]:
        done: set[str] = set()
        order = [name for name in Graph(self.spec).nodes if name in self.spec.nodes]
        for i, name in enumerate(order):
            for spec in (self.spec, *self._variants(self.spec, [name])):
                if not self.named or (name if spec is self.spec else spec.nodes[name].module) in self.named:
                    graph = Graph(spec, anew=order[i + (not self.fresh) :])
                    if graph.nodes[name].file not in done and self._is_due(graph.nodes[name], graph):
                        group = self._group(graph.nodes[name], graph)
                        stage = self._stage(group[0])  # a member with a later stage of its own is trained again there
                        done.update(node.file for node in group if self._stage(node) == stage)
                        yield from self._train(group, graph)

    def _variants(self, spec: Spec, names: Sequence[str]) -> list[Spec]:
        return [
            spec.with_node(n, spec.nodes[n].swapped(module))
            for n in names
            if n in spec.nodes
            for module in spec.nodes[n].variants
        ]

    def _is_due(self, node: Node, graph: Graph) -> bool:
        if not isinstance(node.module, Learned):
            return False
        if not (node.untrained or self.named or (self.fresh and node.module.supervised)):
            return bool(next(iter(node.module.writes.values())).labels) and self._has_labels(node)
        if self._has_labels(node):
            return True
        if node.untrained or self.named:
            raise ScreenError(f"Node {node.name!r} learns {node.writes[0]!r}, but no word of the data has that label.")
        return False

    def _has_labels(self, node: Node) -> bool:
        if not self.own or not next(iter(node.module.writes.values())).labels:
            return True
        return is_labelled(node, self.own)

    def _group(self, node: Node, graph: Graph) -> list[Node]:
        """An encoder learns together with the networks of its stage that read it."""
        group, stage = [node], self._stage(node)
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

    def _stage(self, node: Node) -> Stage:
        stages = [stage for stage in self.spec.training if node.name in stage.nodes]
        stage = stages[-1] if stages else Stage(nodes=[node.name])
        if self.own:
            words = min(stage.words, max(LEAST_WORDS, EPOCHS * sum(map(len, self.own))))
            stage = stage.model_copy(update={"words": words, "rows": min(stage.rows, 16)})
        elif not stage.data:
            raise ScreenError(f"{self.spec.path}: no stage of `training` has data for node {node.name!r}. Add one.")
        return stage.model_copy(update={"words": self.words}) if self.words else stage

    def _corpus(self, name: str) -> list[Example]:
        if name not in self.corpora:
            self.progress(f"reading {name}", 0.0)
            self.corpora[name] = read_corpus(self.root, name, "train")
            self.progress(f"reading {name}", 1.0)
        return self.corpora[name]

    def _train(self, group: list[Node], graph: Graph) -> Iterator[Path]:
        first, stage = group[0], self._stage(group[0])
        data = [(self.own, 1.0)] if self.own else [(self._corpus(name), share) for name, share in stage.data.items()]
        names, reads = {node.name for node in group}, {signal for node in group for signal in node.reads}
        upstream = [node.name for node in graph.needed(reads) if node.name not in names]
        variants = [Graph(spec, graph.anew) for spec in self._variants(graph.spec, upstream)]
        variants = [variant for variant in variants if not variant.faults and reads <= variant.signals.keys()]
        graphs = [
            graph,
            *(v for v in variants if not any(node.untrained for node in v.needed(reads) if node.name not in names)),
        ]
        report = partial(self.progress, first.file.removesuffix(".npz"))
        job = TrainingJob(
            first, stage, data, list(map(Pipeline, graphs)), self.seed, fit_networks, not self.fresh, report
        )
        assert isinstance(first.module, Learned)
        trained = fit_networks(job, group) if group[1:] else {first.name: first.module.fit(job)}
        yield from graph.save(trained)
        report(1.0)
