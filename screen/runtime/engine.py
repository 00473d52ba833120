"""A checked graph, made ready to run: what batches, streams and the search share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from screen.config.graph import Graph
from screen.core.conventions import BASIC_SYN, DISFLUENCY, DOUBT, KIND_OF, WORD_LABELS
from screen.core.errors import ScreenError
from screen.core.module import Listener, Search, Summary
from screen.core.signals import Array
from screen.core.text import parse, split
from screen.core.turn import Turn
from screen.results.revision import SecondPass
from screen.results.table import Table
from screen.results.word_types import CAPACITY, WordTypes
from screen.runtime.batch import BatchRun
from screen.runtime.deferred import Deferred
from screen.runtime.plan import Plan
from screen.runtime.prefixes import PrefixTree


class Engine:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        nodes, signals = graph.nodes.values(), graph.signals
        self.summaries = {node.writes[0]: node for node in nodes if isinstance(node.module, Summary)}
        listeners = (node.module for node in nodes if isinstance(node.module, Listener) and not node.untrained)
        self.listener = next((module for module in listeners if module.listens), None)
        self.second_pass = SecondPass(graph)
        read = {DOUBT, *(signal for node in nodes for signal in node.reads)}
        leaves = [node.writes[0] for node in nodes if node.writes and read.isdisjoint(node.writes)]
        self.outputs = [
            s for s in dict.fromkeys([*WORD_LABELS, *leaves]) if s in signals and signals[s].kind == "label"
        ]
        """The labels that words carry and updates report. Other signals are computed when they are looked up."""
        summed = [signal for node in self.summaries.values() for signal in node.reads]
        self._reported = [*self.outputs, *summed]
        self.wanted = list(dict.fromkeys([*self._reported, *self.second_pass.reads]))
        self.cleaning = [s for s in dict.fromkeys([DISFLUENCY, BASIC_SYN, *self.second_pass.reads]) if s in signals]
        """The signals that the cleaned text needs."""
        labels = signals[DISFLUENCY].labels if DISFLUENCY in signals else ()
        self.removes = np.array([KIND_OF.get(label) in graph.spec.remove for label in labels], bool)
        self._plans: dict[tuple[frozenset[str], frozenset[str]], Plan] = {}
        self._word_types: WordTypes | None = None

    def plan(self, wanted: Collection[str], given: Collection[str] = ()) -> Plan:
        key = frozenset(wanted), frozenset(given)
        if key not in self._plans:
            self._plans[key] = Plan(self.graph, *key)
        return self._plans[key]

    @cached_property
    def deferred(self) -> Deferred:
        return Deferred(self.graph, self.second_pass.reads, self._reported)

    def word_types(self) -> WordTypes:
        if self._word_types is None or len(self._word_types.forms) > CAPACITY:
            protected = {parse(piece).norm for words in self.graph.spec.protect for piece in split(words)}
            self._word_types = WordTypes([node for node in self.graph.nodes.values() if not node.untrained], protected)
        return self._word_types

    def table(self, turns: Sequence[Turn], wanted: Collection[str] | None = None) -> Table:
        table = Table(self, [self._searched(turn) if turn.lattice else turn for turn in turns])
        table.fill(self.wanted if wanted is None else wanted)
        return table

    def trace(self, table: Table, wanted: Collection[str], given: Mapping[str, Array]) -> dict[str, Array]:
        return BatchRun(self.plan(wanted, given), table, wanted, given).run()

    def searcher(self) -> tuple[Search, PrefixTree]:
        """The module that chooses among hypotheses, and a new tree of the word sequences that it tries."""
        for node in self.graph.nodes.values():
            if isinstance(node.module, Search):
                (signal,) = node.reads
                width = self.graph.signals[signal].width
                return node.module, PrefixTree(self.plan([signal]), self.word_types, signal, width)
        raise ScreenError(f"{self.graph.spec.path} has no node that searches competing hypotheses. Add one.")

    def _searched(self, turn: Turn) -> Turn:
        search, prefixes = self.searcher()
        assert turn.lattice
        hypotheses = search.search(turn.lattice, prefixes)
        return replace(turn, words=hypotheses[0].words, lattice=None, hypotheses=hypotheses)
