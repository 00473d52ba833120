"""The module contract: five kinds of module, any of which may also learn."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict

from screen.core.conventions import DOUBT
from screen.core.example import Example, Label
from screen.core.lattice import Hypothesis, Lattice
from screen.core.many_words import is_many_words
from screen.core.protocols import EMPTY, Columns, Prefixes, Training
from screen.core.signals import Array, Kind, Signal, State, Weights
from screen.core.stretch import Stretch, Verdict
from screen.core.text import Form


class Settings(BaseModel):
    """The base of every model that YAML is checked against."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


class Module:
    """Reads signals and writes signals. It holds settings and weights, never the state of a turn."""

    name: ClassVar[str]
    Settings: ClassVar[type[Settings]] = Settings
    neural: ClassVar[bool] = False

    reads: Mapping[str, Kind | tuple[Kind, ...]] = {}
    """The inputs in the order that the module takes them, each with the kinds of signal that it accepts."""
    writes: Mapping[str, Signal] = {}
    """The outputs in the order that the module returns them."""

    def __init__(self, settings: Any) -> None:
        self.settings = settings

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        """Learn the exact types of the inputs. Raise `ValueError` to refuse them."""
        self.inputs = inputs

    def gold(self, example: Example, signal: str) -> Sequence[Label]:
        """The right values of the first output, which the pipeline calls `signal`."""
        return example.column(signal)


class Lookup(Module, ABC):
    """A function of the written word alone. The engine calls it once for each word type."""

    @abstractmethod
    def lookup(self, forms: Sequence[Form]) -> Sequence[Array]:
        """One array for each output, with a row for each form."""


class Step(Module, ABC):
    """One step over a batch of rows. It changes nothing in place."""

    def start(self) -> State:
        """The state of one row before its first word."""
        return ()

    @abstractmethod
    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        """The new state, and one array for each output."""

    @property
    def takes_many_words(self) -> bool:
        """Whether `step` can take many words at once: it has inputs and no state, or is declared `@many_words`."""
        return is_many_words(type(self).step) or bool(self.reads and not self.start())

    def merged(self, other: "Step") -> "Step | None":
        """One step that gives this one's outputs and then those of another with the same inputs, if that is faster."""
        return None


class Reviser(Module, ABC):
    """Reads a stretch of doubtful words whole, and revises their `disfluency`. It writes no signal of its own.

    Revisers run in the order of the file. Words, summaries and cleaning get their verdicts; steps get the first pass's.
    """

    reads: Mapping[str, Kind | tuple[Kind, ...]] = {DOUBT: "label"}

    @abstractmethod
    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        """New verdicts, by the word's place in the stretch. Each input has a row for each word, or a label's number."""


class Spans(NamedTuple):
    """Utterances, as ranges of a table's positions."""

    table: Columns
    starts: Array
    stops: Array
    turns: Array
    """The number of each utterance's turn."""


class Summary(Module, ABC):
    """A function of finished labels, computed on demand. Its inputs are whole columns, and it has one output."""

    def ends(self, table: Columns, *inputs: Array) -> Array | None:
        """For each position, whether an utterance ends there. Most summaries leave that to another."""
        return None

    @abstractmethod
    def summarise(self, utterances: Spans, *inputs: Array) -> Sequence[object]:
        """One value for each utterance."""


class Answer(NamedTuple):
    """What a whole turn says to the other party's question."""

    kind: str
    """`yes`, `no`, `conditional` or `unsure`. Only `yes` is a go-ahead, for exactly what was asked."""
    confidence: float


class Listener(Module, ABC):
    """Beside another kind: a module that also judges whole turns, given what the other party said last."""

    listens = True
    """Whether this one has learned to."""

    @abstractmethod
    def answer(self, after: str, said: Sequence[Form]) -> Answer: ...

    @abstractmethod
    def finished(self, after: str, said: Sequence[Form]) -> float:
        """The log-odds that a turn which ends with these words is over."""


class Search(Module, ABC):
    """Chooses among a recogniser's hypotheses. It drives the nodes that its one input needs, and is not a step."""

    @abstractmethod
    def search(self, lattice: Lattice, prefixes: Prefixes, prefix: int = EMPTY) -> list[Hypothesis]:
        """The best sentence hypotheses that follow a prefix, the best first."""


class Learned(Module):
    """A module with weights."""

    weights: Weights
    supervised: ClassVar[bool] = True
    """Whether it learns from labels. One that does not keeps its weights unless it is named for training."""

    def load(self, weights: Weights) -> None:
        """Take weights, after `bind`. Raise `ValueError` if they do not fit."""
        self.weights = weights

    def fit(self, job: Training) -> Weights:
        """New weights, learned from the job's examples. Override it, or register a `learner` for the module."""
        return job.learn()
