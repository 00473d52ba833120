"""Test one module alone, and check that it keeps the contract that the engine relies on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from screen.config import weights
from screen.config.graph import Graph, Node
from screen.config.spec import NodeSpec, locate, read_spec
from screen.core.errors import ScreenError, nearest
from screen.core.lattice import Lattice
from screen.core.module import Learned, Lookup, Search, Spans, Step, Summary
from screen.core.signals import Array, State
from screen.core.turn import Speech, as_turn
from screen.registry import MODULES
from screen.results.table import Table
from screen.runtime.pipeline import Pipeline
from screen.scoring.gold import windows

TURNS = (
    "so uh we could we could meet on friday",
    "Meet on Monday, no, on Tuesday. Is that okay?",
    "yeah",
    "the zorblat's conf- configuration <sil> is five five two",
)


def feed(
    module: str, speech: Speech, pipeline: str | Path = "en", settings: Mapping[str, Any] = {}, **inputs: Sequence[Any]
) -> list[Any]:
    """A module's first output for each word, or for each utterance if it is a summary.

    Keyword arguments give input signals, one value a word. Any other input comes from the pipeline.
    """
    nlp, node = place(module, pipeline, settings)
    table, signal = Table(nlp, [as_turn(speech)]), node.writes[0]
    given = {name: _trace(table, node, name, values) for name, values in inputs.items()}
    if isinstance(node.module, Summary):
        table.fill(node.reads, given)
        return list(table.summary(signal))
    table.fill([signal], given)
    return [table.signals[signal].decode(np.ravel(value)) for value in table.column(signal)[:-1]]


def check_module(module: str, pipeline: str | Path = "en", settings: Mapping[str, Any] = {}) -> None:
    """Raise `AssertionError` unless the module keeps its contract on the inputs that the pipeline gives it."""
    nlp, node = place(module, pipeline, settings)
    table = Table(nlp, [as_turn(turn) for turn in TURNS])
    outputs = _outputs(nlp, node, table)
    alone = [_outputs(nlp, node, Table(nlp, [turn])) for turn in table.turns]
    _require(_same(outputs, [row for rows in alone for row in rows]), node, "a batch differs from its rows one by one")
    _require(_same(outputs, _outputs(nlp, node, table)), node, "it keeps something between calls")
    if isinstance(node.module, Learned):
        with TemporaryDirectory() as folder:
            weights.save(Path(folder, node.file), node.module.weights, {})
            node.module.load(weights.load(Path(folder, node.file))[0])
        _require(_same(outputs, _outputs(nlp, node, table)), node, "saving and loading changes its outputs")


def place(module: str, pipeline: str | Path = "en", settings: Mapping[str, Any] = {}) -> tuple[Pipeline, Node]:
    """The pipeline with the module in it: at the node that has it or writes its signal, or else at a new one."""
    spec = read_spec(locate(pipeline))
    kind = MODULES.find(module)
    name = next((name for name, node in spec.nodes.items() if module in (node.module, *node.variants)), module)
    node = spec.nodes[name].swapped(module) if name in spec.nodes else NodeSpec(module, module)
    spec = spec.with_node(name, replace(node, settings={**node.settings, **settings}))
    if name == module and isinstance(kind.writes, Mapping):
        rivals = {other.name for other in Graph(spec).nodes.values() if kind.writes.keys() & set(other.writes)}
        spec = replace(spec, nodes={key: value for key, value in spec.nodes.items() if key not in rivals - {name}})
    graph = Graph(spec).check(trained=False)
    return Pipeline(graph), graph.nodes[name]


def _trace(table: Table, node: Node, name: str, values: Sequence[Any]) -> Array:
    if name not in node.reads:
        raise ScreenError(f"The module {node.module.name!r} reads no {name!r}. {nearest(name, node.reads)}")
    signal, words = table.signals[name], len(table.ids) - 1
    if len(values) != words or (signal.labels and not all(value in signal.labels for value in values)):
        raise ScreenError(f"{name} needs a value for each of the {words} words. Its type is {signal.describe()}.")
    rows = np.zeros((words + 2, signal.width), np.float32 if signal.kind == "vector" else np.intp)
    rows[:words] = np.reshape([signal.labels.index(v) for v in values] if signal.labels else values, (words, -1))
    return rows[windows(table, np.arange(words + 1), signal.window)].reshape(words + 1, -1)


def _outputs(nlp: Pipeline, node: Node, table: Table) -> list[Any]:
    """The module's results for each position or utterance. Inputs and states are read-only, so a change raises."""
    module = node.module
    try:
        if isinstance(module, Summary):
            columns = [_frozen(table.column(signal)) for signal in node.reads]
            return list(module.summarise(Spans(table, *map(_frozen, table.utterances[1:])), *columns))
        if isinstance(module, Search):
            lattices = (
                Lattice.of_list([(words, 0), (words[1:], -1)])
                for words in (str(turn.words).split() for turn in table.turns)
            )
            return [module.search(lattice, nlp.searcher()[1])[0].text for lattice in lattices]
        if isinstance(module, Lookup):
            outputs = module.lookup([table.word_types.forms[i].alone() for i in table.ids])
            return list(zip(*_typed(node, outputs, len(table.ids)), strict=True))
        assert isinstance(module, Step)
        return _steps(node, module, table)
    except ValueError as error:
        _require("read-only" not in str(error), node, "it changes its inputs or its state in place")
        raise


def _steps(node: Node, module: Step, table: Table) -> list[Any]:
    traces, starts, stops = table.trace(node.reads or ["turn_end"]), np.array(table.starts), np.array(table.stops)
    state: State = tuple(_frozen(array.repeat(len(starts), 0)) for array in module.start())
    results: dict[int, Any] = {}
    for t in range(max(stops - starts) + 1):
        positions = np.minimum(starts + t, stops)
        inputs = [_frozen(traces[signal][positions]) for signal in node.reads]
        first = [array.copy() for array in module.step(state, *inputs)[1]]
        module.step(state, *(_frozen(traces[signal][starts]) for signal in node.reads))  # a word that is then revoked
        state, outputs = module.step(state, *inputs)
        _require(_same(first, outputs), node, "adding a word and revoking it differs from never adding it")
        state = tuple(map(_frozen, state))
        _require(all(len(array) == len(starts) for array in state), node, "a state needs a row for each row of input")
        for position, row in zip(
            positions.tolist(), zip(*_typed(node, outputs, len(starts)), strict=True), strict=True
        ):
            results.setdefault(position, row)
    return [results[position] for position in sorted(results)]


def _typed(node: Node, outputs: Sequence[Array], rows: int) -> Sequence[Array]:
    _require(len(outputs) == len(node.writes), node, f"it declares {len(node.writes)} outputs")
    for array, (name, signal) in zip(outputs, node.module.writes.items(), strict=True):
        shape = rows, signal.window * signal.width
        _require(array.shape == shape, node, f"{name} has shape {array.shape}, not {shape}")
        if signal.labels:
            fits = array.dtype.kind in "iu" and array.min() >= 0 and array.max() < len(signal.labels)
            _require(fits, node, f"{name} must hold the indices of its labels")
    return outputs


def _frozen(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, np.ndarray):
        return bool(np.allclose(one, other, atol=1e-3))
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other)


def _require(holds: bool, node: Node, fault: str) -> None:
    if not holds:
        raise AssertionError(f"The module {node.module.name!r} breaks its contract: {fault}.")
