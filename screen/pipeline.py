"""A loaded pipeline. It holds no state of any turn, so streams and threads can share it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

import numpy as np

from screen.analysis import Analysis
from screen.errors import ScreenError
from screen.graph import Graph
from screen.lexis import CAPACITY, Lexis
from screen.module import Search, Summary
from screen.plan import Plan
from screen.prefixes import Prefixes
from screen.spec import Removable, Spec, built_in, locate, read_spec
from screen.stream import Stream
from screen.table import Table
from screen.text import parse, split
from screen.words import Speech, Turn, as_turn

WORD_SIGNALS = ("basic_syn", "abstract_syn", "basic_sem", "abstract_sem", "phrase_start", "disfluency")
BATCH = 100_000  # words that `pipe` reads ahead, once it is under way


class Pipeline:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        nodes, signals = graph.nodes.values(), graph.signals
        self.summaries = {node.writes[0]: node for node in nodes if isinstance(node.module, Summary)}
        read = {signal for node in nodes for signal in node.reads}
        leaves = [node.writes[0] for node in nodes if read.isdisjoint(node.writes)]
        self.outputs = [
            s for s in dict.fromkeys([*WORD_SIGNALS, *leaves]) if s in signals and signals[s].kind == "label"
        ]
        """The labels that words carry and updates report. Other signals are computed when they are looked up."""
        self.wanted = list(dict.fromkeys([*self.outputs, *(s for node in self.summaries.values() for s in node.reads)]))
        kinds = {*graph.spec.remove, *(("reparandum", "cue") if "repair" in graph.spec.remove else ())}
        self.removes = np.array([label in kinds for label in getattr(signals.get("disfluency"), "labels", ())])
        self._plans: dict[tuple[frozenset[str], frozenset[str]], Plan] = {}
        self._lexis: Lexis | None = None

    def __call__(self, speech: Speech, after: str | None = None) -> Analysis:
        """Analyse one speaker's turn. `after` is what the other party said last."""
        return Analysis(self.table([as_turn(speech, after)]), 0)

    def pipe(self, turns: Iterable[Speech], workers: int = 1) -> Iterator[Analysis]:
        """Analyse many turns, lazily and in order. Batches start small, so the first results come at once."""
        if isinstance(turns, str | bytes) or not isinstance(turns, Iterable):
            raise ScreenError(f"`pipe` takes many turns, but found {turns!r:.60}. Call the pipeline itself for one.")
        if not isinstance(workers, int) or workers < 1:
            raise ScreenError(f"`workers` is a number of processes, but found {workers!r:.40}.")
        tables: Iterator[Table] = map(self.table, _batches(turns))
        if workers > 1:
            from screen.parallel import in_workers

            tables = in_workers(self, _batches(turns), workers)
        return (Analysis(table, number) for table in tables for number in range(len(table.turns)))

    def stream(self, after: str | None = None, speaker: str | None = None) -> Stream:
        """A stream for one speaker's words as they are heard."""
        return Stream(self, after, speaker)

    def plan(self, wanted: Collection[str], given: Collection[str] = ()) -> Plan:
        key = frozenset(wanted), frozenset(given)
        if key not in self._plans:
            self._plans[key] = Plan(self.graph, *key)
        return self._plans[key]

    def lexis(self) -> Lexis:
        if self._lexis is None or len(self._lexis.forms) > CAPACITY:
            protected = {parse(piece).norm for words in self.graph.spec.protect for piece in split(words)}
            self._lexis = Lexis([node for node in self.graph.nodes.values() if not node.untrained], protected)
        return self._lexis

    def table(self, turns: Sequence[Turn]) -> Table:
        table = Table(self, [self._searched(turn) if turn.lattice else turn for turn in turns])
        table.fill(self.wanted)
        return table

    def searcher(self) -> tuple[Search, Prefixes]:
        """The module that chooses among hypotheses, and a new tree of the word sequences that it tries."""
        for node in self.graph.nodes.values():
            if isinstance(node.module, Search):
                return node.module, Prefixes(self, node.reads[0])
        raise ScreenError(f"{self.graph.spec.path} has no node that searches competing hypotheses. Add one.")

    def _searched(self, turn: Turn) -> Turn:
        search, prefixes = self.searcher()
        assert turn.lattice
        hypotheses = search.search(turn.lattice, prefixes)
        return replace(turn, words=hypotheses[0].words, lattice=None, hypotheses=hypotheses)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the pipeline anew."""
        return _restored, (self.graph.spec,)

    def _repr_html_(self) -> str:
        from screen.views.page import node_table

        return node_table(self.graph)

    def __repr__(self) -> str:
        return f"Pipeline({self.graph.spec.path.stem!r}, nodes={list(self.graph.nodes)})"


def _restored(spec: Spec) -> Pipeline:
    read_spec(spec.path)  # which imports its modules
    return Pipeline(Graph(spec).check())


def _batches(turns: Iterable[Speech]) -> Iterator[list[Turn]]:
    batch: list[Turn] = []
    size, limit = 0, 1
    try:
        for speech in turns:
            batch.append(turn := as_turn(speech))
            size += 1 + len(turn.words) // (5 if isinstance(turn.words, str) else 1)
            size += len(turn.lattice.links) if turn.lattice else 0
            if size >= limit:
                full, batch, size, limit = batch, [], 0, min(BATCH, max(1500, limit * 70))
                yield full
    except ScreenError:  # the turns before a bad one are not lost
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def load(
    pipeline: str | Path = "en", *, keep: Iterable[str] = (), remove: Iterable[str] = (), protect: Iterable[str] = ()
) -> Pipeline:
    """Load a built-in pipeline by name, or a YAML file.

    `keep` and `remove` change which kinds of disfluency go: filler, pause, repair or marker. Words in `protect` are
    never removed, nor is a repair that holds one.
    """
    spec = read_spec(locate(pipeline))
    keep, remove, protect = _names(keep), _names(remove), _names(protect)
    for kind in (*keep, *remove):
        if kind not in get_args(Removable):
            raise ScreenError(f"{kind!r} is no kind of disfluency. The kinds are: {', '.join(get_args(Removable))}.")
        if kind in keep and kind in remove:
            raise ScreenError(f"{kind!r} is to be both kept and removed. Choose one.")
    kinds = [kind for kind in get_args(Removable) if kind in (*spec.remove, *remove) and kind not in keep]
    return Pipeline(Graph(replace(spec, remove=kinds, protect=[*spec.protect, *protect])).check())


def clean(
    text: Speech, lang: str = "en", *, keep: Iterable[str] = (), remove: Iterable[str] = (), protect: Iterable[str] = ()
) -> str:
    """The text without hesitations and self-repairs. Each line is a turn. The options are those of `load`."""
    if not isinstance(lang, str):
        raise ScreenError(f"`lang` is a language's code, but found {lang!r:.60}.")
    nlp = _for_language(lang, _names(keep), _names(remove), _names(protect))
    if not isinstance(text, str):
        return nlp(text).text
    parts = re.split(r"([\r\n]+)", text)
    parts[::2] = [analysis.text for analysis in nlp.pipe(parts[::2])]
    return "".join(parts)


@lru_cache(maxsize=8)
def _for_language(lang: str, keep: tuple[str, ...], remove: tuple[str, ...], protect: tuple[str, ...]) -> Pipeline:
    languages = [name for name in built_in() if len(name) == 2]
    code = lang.replace("_", "-").partition("-")[0].lower()
    if code not in languages:
        raise ScreenError(f"There is no pipeline for the language {lang!r}. The languages are: {', '.join(languages)}.")
    return load(code, keep=keep, remove=remove, protect=protect)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    found = tuple(names) if isinstance(names, Iterable) and not isinstance(names, str) else (names,)
    if not all(isinstance(name, str) for name in found):
        raise ScreenError(f"Expected a list of words, but found {names!r:.60}.")
    return found
