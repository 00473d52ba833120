"""The engine's one loop: the steps that some wanted signals need, over a batch of rows."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from operator import itemgetter

import numpy as np

from screen.config.graph import Graph
from screen.config.wiring import Node
from screen.core.errors import ScreenError
from screen.core.many_words import word_by_word
from screen.core.module import Lookup, Step
from screen.core.signals import Array, State
from screen.core.words import Word
from screen.results.word_types import WordTypes

States = Sequence[State]


class Plan:
    def __init__(self, graph: Graph, wanted: Collection[str], given: Collection[str] = ()) -> None:
        """`given` signals come from the caller, so their writers need not run."""
        self.nodes = graph.needed(wanted, given)
        if faults := [node.untrained for node in self.nodes if node.untrained]:
            raise ScreenError("\n".join(faults))
        steps = _steps(self.nodes)
        self.reads = {signal for _, reads, _ in steps for signal in reads} | set(wanted)
        used = self.reads.difference(given)
        self._steps = [
            (module.step, _fetcher(reads), [(i, signal) for i, signal in enumerate(writes) if signal in used])
            for module, reads, writes in steps
        ]
        self._takes_many = [module.takes_many_words for module, _, _ in steps]
        self.start: States = [module.start() for module, _, _ in steps]
        looked_up = [s for node in self.nodes if isinstance(node.module, Lookup) for s in node.writes]
        self._lexical = [s for s in ("turn_end", "protected", *looked_up) if s in used]

    def inputs(
        self, types: WordTypes, ids: Array | slice, gaps: Array, words: Callable[[], Sequence[Word | None]]
    ) -> dict[str, Array]:
        """What the engine and the lookups say of each row's word. `words` is called only if a node reads them."""
        values = types.rows(self._lexical, ids)
        values["gap"] = gaps
        if "word" in self.reads:
            values["word"] = np.fromiter(words(), object)[:, None]
        return values

    def step(self, states: States, values: dict[str, Array]) -> States:
        """Take each row one word on. `values` holds the inputs and the given signals, and gains the rest."""
        following = []
        for (step, fetch, writes), state in zip(self._steps, states, strict=True):
            state, outputs = step(state, *fetch(values))
            following.append(state)
            for i, signal in writes:
                values[signal] = outputs[i]
        return following

    def step_many(self, states: States, values: dict[str, Array], words: int) -> States:
        """`step` for so many words of each row, which follow each other in the arrays of `values`."""
        if words == 1:
            return self.step(states, values)
        following = []
        for (step, fetch, writes), many, state in zip(self._steps, self._takes_many, states, strict=True):
            state, outputs = (step if many else partial(word_by_word, step, words))(state, *fetch(values))
            following.append(tuple([array[words - 1 :: words] for array in state]) if many else state)
            for i, signal in writes:
                values[signal] = outputs[i]
        return following


def _steps(nodes: Sequence[Node]) -> list[tuple[Step, list[str], list[str]]]:
    """Each step with what it reads and writes. Steps that read the same signals are merged where they can be."""
    steps: list[tuple[Step, list[str], list[str]]] = []
    for node in nodes:
        if isinstance(node.module, Step):
            for i, (earlier, reads, writes) in enumerate(steps):
                if reads == node.reads and (merged := earlier.merged(node.module)):
                    steps[i] = merged, reads, writes + node.writes
                    break
            else:
                steps.append((node.module, node.reads, node.writes))
    return steps


def _fetcher(signals: list[str]) -> Callable[[dict[str, Array]], Iterable[Array]]:
    if len(signals) > 1:
        return itemgetter(*signals)
    return lambda values: map(values.__getitem__, signals)


def select(states: States, rows: Array | slice) -> States:
    """Some of the rows. Naming a row twice forks it."""
    return [tuple([array[rows] for array in state]) for state in states]


def stack(batches: Sequence[States]) -> States:
    """The rows of several batches as one."""
    return [tuple(map(np.concatenate, zip(*states, strict=True))) for states in zip(*batches, strict=True)]
