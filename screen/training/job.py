"""What a node learns from: examples, as its upstream nodes really hear them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from screen.config.spec import Stage
from screen.config.wiring import Node
from screen.core.errors import ScreenError
from screen.core.example import Example
from screen.core.module import Learned, Module
from screen.core.signals import Weights
from screen.networks.network import Network
from screen.registry import LEARNERS
from screen.results.table import Table
from screen.runtime.pipeline import Pipeline
from screen.training.variation import draw

ROUND = 60_000  # words that are drawn and run upstream at a time


@dataclass
class TrainingJob:
    node: Node
    stage: Stage
    data: Sequence[tuple[Sequence[Example], float]]
    """Each corpus with its share of the words."""
    pipelines: Sequence[Pipeline]
    """The pipeline, then its variants. Rounds take turns among them, so a swap needs no retraining."""
    seed: int
    fit_networks: Callable[["TrainingJob", Sequence[Node]], dict[str, Weights]]
    resume: bool = False
    """Whether to go on from the weights that nodes have."""
    progress: Callable[[float], None] = field(default=lambda share: None)
    anchored: bool = False
    """Whether taggers keep to their old scores wherever the data has no label."""
    own: bool = False
    """Whether the data is a user's files, and not the recipe's corpora."""

    def __post_init__(self) -> None:
        self.random = np.random.default_rng(self.seed)

    def examples(self) -> Iterator[Example]:
        """Every example once, as it is."""
        return (example for examples, _ in self.data for example in examples)

    def learn(self) -> Weights:
        """The node's weights by the learner of its module or of a base class, or else by the stage's learning rule."""
        if learner := _learner(self.node.module):
            return learner(self)
        if not isinstance(self.node.module, Network):
            raise ScreenError(f"The module {self.node.module.name!r} cannot learn. Give it a method `fit(job)`.")
        return self.fit_networks(self, [self.node])[self.node.name]

    def known(self, node: Node) -> Weights | None:
        """The weights to go on from."""
        return getattr(node.module, "weights", None) if self.resume and not node.untrained else None

    def rounds(self) -> Iterator[tuple[Table, list[Example], float]]:
        """The stage's words in shuffled parts, each with the share of the stage that is done before it."""
        rng, stage = Random(self.seed), self.stage
        total = sum(share for _, share in self.data)
        sources = [(draw(examples, rng, stage), share / total) for examples, share in self.data]
        count = max(8, round(stage.words / ROUND))
        for number in range(count):
            examples = []
            for source, share in sources:
                wanted = stage.words / count * share
                while wanted > 0:
                    examples.append(next(source))
                    wanted -= len(examples[-1])
            rng.shuffle(examples)
            variant = 1 + number // 4 % (len(self.pipelines) - 1) if number % 4 == 1 and self.pipelines[1:] else 0
            yield Table(self.pipelines[variant], [example.turn() for example in examples]), examples, number / count
            self.progress((number + 1) / count)


def has_own_fit(module: Module) -> bool:
    return isinstance(module, Learned) and type(module).fit is not Learned.fit


def can_learn(module: Module) -> bool:
    return (
        isinstance(module, Network) or has_own_fit(module) or (isinstance(module, Learned) and bool(_learner(module)))
    )


def _learner(module: Module) -> Callable[[TrainingJob], Weights] | None:
    names = (vars(kind).get("name", "") for kind in type(module).__mro__)
    return next((LEARNERS[name] for name in names if name in LEARNERS), None)
