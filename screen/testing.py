"""Test one module alone, and check that it keeps the contract that the engine relies on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from screen.config import weights
from screen.config.graph import Graph
from screen.config.spec import NodeSpec, locate, read_spec
from screen.config.wiring import Node
from screen.core.conventions import DISFLUENCY
from screen.core.errors import ScreenError, nearest
from screen.core.lattice import Lattice
from screen.core.module import Learned, Lookup, Reviser, Search, Spans, Step, Summary
from screen.core.signals import Array, State
from screen.core.stretch import Stretch, Verdict
from screen.core.turn import Speech, as_turn
from screen.registry import MODULES
from screen.results.table import Table
from screen.runtime.pipeline import Pipeline
from screen.scoring.gold import signal_of, windows

TURNS = (
    "so uh we could we could meet on friday",
    "Meet on Monday, no, on Tuesday. Is that okay?",
    "yeah",
    "the zorblat's conf- configuration <sil> is five five two",
)


def feed(
    module: str,
    speech: Speech,
    pipeline: str | Path = "en",
    settings: Mapping[str, object] = {},
    **inputs: Sequence[object],
) -> list[Any]:
    """A module's first output for each word, or for each utterance if it is a summary.

    A reviser gives each word's revised `disfluency`, with no other reviser at work, and a search gives its texts.

    Keyword arguments give input signals, one value a word. Any other input comes from the pipeline.
    """
    nlp, node = place(module, pipeline, settings)
    turn, signal = as_turn(speech), signal_of(node)
    if isinstance(node.module, Search):
        return [hypothesis.text for hypothesis in nlp(turn).hypotheses]
    table = Table(nlp, [turn])
    given = {name: _trace(table, node, name, values) for name, values in inputs.items()}
    if isinstance(node.module, Summary):
        table.fill(node.reads, given)
        return list(table.summary(signal))
    table.fill([signal, *nlp.second_pass.reads] if isinstance(node.module, Reviser) else [signal], given)
    column = table.column(signal) if isinstance(node.module, Reviser) else table.first_pass(signal)
    return [table.signals[signal].decode(np.ravel(value)) for value in column[:-1]]


def check_module(module: str, pipeline: str | Path = "en", settings: Mapping[str, object] = {}) -> None:
    """Raise `AssertionError` unless the module keeps its contract on the inputs that the pipeline gives it."""
    nlp, node = place(module, pipeline, settings)
    table = Table(nlp, [as_turn(turn) for turn in TURNS])
    outputs = _outputs(nlp, node, table)
    alone = [_outputs(nlp, node, Table(nlp, [turn])) for turn in table.turns]
    _require(_same(outputs, [row for rows in alone for row in rows]), node, "a batch differs from its rows one by one")
    _require(_same(outputs, _outputs(nlp, node, table)), node, "it keeps something between calls")
    if isinstance(node.module, Learned):
        copy = replace(node, module=_reloaded(node, node.module))
        _require(_same(outputs, _outputs(nlp, copy, table)), node, "saving and loading changes its outputs")


def _reloaded(node: Node, module: Learned) -> Learned:
    """A new instance, which knows only what the first one's `weights` hold."""
    copy = type(module)(module.settings)
    copy.bind(module.inputs)
    with TemporaryDirectory() as folder:
        try:
            weights.save(Path(folder, node.file), module.weights, {})
            copy.load(weights.load(Path(folder, node.file))[0])
        except (AttributeError, KeyError, ValueError) as error:
            _require(False, node, f"its `weights` are not plain arrays that `load` takes back ({error!r})")
    return copy


def place(module: str, pipeline: str | Path = "en", settings: Mapping[str, object] = {}) -> tuple[Pipeline, Node]:
    """The pipeline with the module in it: at the node that has it or writes its signal, or else at a new one."""
    spec = read_spec(locate(pipeline))
    kind = MODULES.find(module)
    name = next((name for name, node in spec.nodes.items() if module in (node.module, *node.variants)), module)
    node = spec.nodes[name].swapped(module) if name in spec.nodes else NodeSpec(module, module)
    spec = spec.with_node(name, replace(node, settings={**node.settings, **settings}, optional=False))
    if name == module and isinstance(kind.writes, Mapping):
        rivals = {other.name for other in Graph(spec).nodes.values() if kind.writes.keys() & set(other.writes)}
        spec = replace(spec, nodes={key: value for key, value in spec.nodes.items() if key not in rivals - {name}})
    if issubclass(kind, Reviser):
        others = {key for key, value in spec.nodes.items() if issubclass(MODULES.get(value.module, object), Reviser)}
        spec = replace(spec, nodes={key: value for key, value in spec.nodes.items() if key not in others - {name}})
    graph = Graph(spec).check(trained=False)
    if (untrained := graph.node(name).untrained) and not hasattr(graph.nodes[name].module, "weights"):
        raise ScreenError(untrained)
    return Pipeline(graph), graph.nodes[name]


def _trace(table: Table, node: Node, name: str, values: Sequence[object]) -> Array:
    if name not in (*node.reads, signal_of(node)) or name in node.writes:  # a reviser also gets what it revises
        raise ScreenError(f"The module {node.module.name!r} reads no {name!r}. {nearest(name, node.reads)}")
    signal, words = table.signals[name], len(table.ids) - 1
    if len(values) != words or (signal.labels and not all(value in signal.labels for value in values)):
        raise ScreenError(f"{name} needs a value for each of the {words} words. Its type is {signal.describe()}.")
    rows = np.zeros((words + 2, signal.width), np.float32 if signal.kind == "vector" else np.intp)
    rows[:words] = np.reshape(
        [signal.labels.index(v) for v in values] if signal.labels else np.array(values), (words, -1)
    )
    return rows[windows(table, np.arange(words + 1), signal.window)].reshape(words + 1, -1)


def _outputs(nlp: Pipeline, node: Node, table: Table) -> Sequence[object]:
    """The module's results for each position or utterance. Inputs and states are read-only, so a change raises."""
    module = node.module
    try:
        if isinstance(module, Summary):
            columns = [_frozen(table.column(signal)) for signal in node.reads]
            values = list(module.summarise(Spans(table, *map(_frozen, table.utterances[1:])), *columns))
            _require(len(values) == len(table.utterances.starts), node, "it needs one value for each utterance")
            labels = table.signals[node.writes[0]].labels
            fits = not labels or all(value is None or value in labels for value in values)
            _require(fits, node, "it gives a label that it does not declare")
            return values
        if isinstance(module, Search):
            lattices = (
                Lattice.of_list([(words, 0), (words[1:], -1)])
                for words in (str(turn.words).split() for turn in table.turns)
            )
            return [module.search(lattice, nlp.searcher()[1])[0].text for lattice in lattices]
        if isinstance(module, Reviser):
            return [_verdicts(node, module, table, *span) for span in zip(table.starts, table.stops, strict=True)]
        if isinstance(module, Lookup):
            outputs = module.lookup([table.word_types.forms[i].alone() for i in table.ids])
            return list(zip(*_typed(node, outputs, len(table.ids)), strict=True))
        assert isinstance(module, Step)
        return _steps(node, module, table)
    except (ValueError, ScreenError) as error:
        _require("read-only" not in str(error), node, "it changes its inputs or its state in place")
        raise


def _verdicts(node: Node, module: Reviser, table: Table, start: int, stop: int) -> list[object]:
    """What a reviser makes of a whole turn as one stretch."""
    forms = tuple(table.word_types.forms[i].alone() for i in table.ids[start:stop])
    labels = table.signals[DISFLUENCY].labels
    first = [Verdict(labels[i]) for i in table.first_pass(DISFLUENCY)[start:stop]]
    stretch = Stretch(forms, first.copy(), range(stop - start), True)
    verdicts = module.revise(stretch, *(_frozen(table.first_pass(signal)[start:stop]) for signal in node.reads))
    _require(stretch.verdicts == first, node, "it changes its stretch in place")
    fits = all(i in stretch.own and isinstance(v, Verdict) and v.disfluency in labels for i, v in verdicts.items())
    _require(fits, node, "it must map places in its stretch to verdicts with a known disfluency")
    return [(i, v._replace(slip=None), np.array(v.slip or 0)) for i, v in sorted(verdicts.items())]


def _steps(node: Node, module: Step, table: Table) -> Sequence[object]:
    traces, starts, stops = table.trace(node.reads or ["turn_end"]), np.array(table.starts), np.array(table.stops)
    state: State = tuple(_frozen(array.repeat(len(starts), 0)) for array in module.start())
    results: dict[int, object] = {}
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


def _same(one: object, other: object) -> bool:
    if isinstance(one, np.ndarray):
        return bool(np.allclose(one, np.asarray(other), atol=1e-3))
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other)


def _require(holds: bool, node: Node, fault: str) -> None:
    if not holds:
        raise AssertionError(f"The module {node.module.name!r} breaks its contract: {fault}.")
