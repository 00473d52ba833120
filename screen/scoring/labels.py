"""Final labels against right ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from screen.config.wiring import Node
from screen.core.conventions import UTTERANCE_END
from screen.core.errors import ScreenError
from screen.core.example import UNKNOWN, Example, Label
from screen.core.module import Summary
from screen.core.signals import Array
from screen.results.table import Table
from screen.runtime.pipeline import Pipeline
from screen.scoring import forms
from screen.scoring.counts import Confusion
from screen.scoring.gold import (
    MISSING,
    by_position,
    gold_column,
    gold_utterances,
    is_labelled,
    labels_of,
    signal_of,
    windows,
)

EDIT_TERMS = ("filler", "cue", "marker")


def prepared(
    examples: Sequence[Example], written: bool = False, times: bool = False, utterances: bool = False
) -> list[Example]:
    """Examples as the papers score them: lower-case words, with no punctuation, broken-off words or times."""
    if not written:
        examples = [forms.bare(forms.without_fragments(example)) for example in examples]
    if utterances:
        examples = [utterance for example in examples if example for utterance in example.utterances()]
    return [example if times else replace(example, times=None) for example in examples if example]


def score(nlp: Pipeline, examples: Sequence[Example]) -> dict[str, Confusion]:
    """The confusions of every node whose output the examples label, by the signal's name."""
    table = Table(nlp, [example.turn() for example in examples])
    nodes = [node for node in nlp.graph.nodes.values() if node.writes and is_labelled(node, examples)]
    table.fill([*nlp.wanted, *(node.writes[0] for node in nodes if not isinstance(node.module, Summary))])
    scores = {node.writes[0]: _confusion(node, table, examples) for node in nodes}
    if UTTERANCE_END in scores:  # the utterances that users get, which a turn's end always closes
        scores[UTTERANCE_END] = Confusion.of(by_position(examples, UTTERANCE_END), _ends(table))
    return scores


def score_node(nlp: Pipeline, name: str, examples: Sequence[Example], gold_inputs: bool = False) -> Confusion:
    """One node's confusions. With `gold_inputs`, it reads the right labels wherever the examples have them."""
    node, graph = nlp.graph.node(name), nlp.graph
    if not is_labelled(node, examples):
        raise ScreenError(
            f"No word of the data is labelled with {signal_of(node)!r}, so node {name!r} cannot be scored."
        )
    table = Table(nlp, [example.turn() for example in examples])
    given: dict[str, Array] = {}
    for upstream in graph.needed(node.reads) if gold_inputs else ():
        if is_labelled(upstream, examples):
            signal = upstream.writes[0]
            gold = windows(table, gold_column(upstream, examples), graph.signals[signal].window)
            given[signal] = np.where(gold == MISSING, table.trace([signal], given)[signal], gold)
    table.fill(node.reads if isinstance(node.module, Summary) else [signal_of(node)], given)
    return _confusion(node, table, examples)


def score_turns(nlp: Pipeline, name: str, examples: Sequence[Example]) -> list[Confusion]:
    """One node's confusions for each example."""
    table = Table(nlp, [example.turn() for example in examples])
    gold, given, positions = _pairs(nlp.graph.node(name), table, examples)
    bounds = positions.searchsorted([*table.starts, len(table.ids)]).tolist()
    return [Confusion.of(gold[start:stop], given[start:stop]) for start, stop in pairwise(bounds)]


def predicted(nlp: Pipeline, examples: Sequence[Example], signals: Sequence[str]) -> dict[str, list[list[Label]]]:
    """For each signal and example, the pipeline's label for each word. A word has its utterance's summaries."""
    table, found = Table(nlp, [example.turn() for example in examples]), {}
    for signal in signals:
        if signal in nlp.summaries:
            column: list[Label] = [UNKNOWN] * len(table.ids)
            for start, stop, label in zip(*table.spans[:2], table.summary(signal), strict=True):
                column[start:stop] = [label] * (stop - start)
        else:
            column = _ends(table) if signal == UTTERANCE_END else table.labels(signal)
        found[signal] = [column[start:stop] for start, stop in zip(table.starts, table.stops, strict=True)]
    return found


def _ends(table: Table) -> list[Label]:
    stops = set(table.spans[1])
    return [position + 1 in stops for position in range(len(table.ids))]


def _confusion(node: Node, table: Table, examples: Sequence[Example]) -> Confusion:
    return Confusion.of(*_pairs(node, table, examples)[:2])


def _pairs(node: Node, table: Table, examples: Sequence[Example]) -> tuple[list[Label], Sequence[Label], Array]:
    """The right labels, the node's, and their positions."""
    labels = (*labels_of(node), UNKNOWN)  # MISSING is the last index
    gold = gold_column(node, examples)
    if isinstance(node.module, Summary):  # on the right utterances, so that each has one right label
        spans = gold_utterances(table, examples)
        given = node.module.summarise(spans, *map(table.column, node.reads))
        return [labels[i] for i in gold[spans.stops - 1]], given, spans.starts
    return [labels[i] for i in gold], table.labels(signal_of(node)), np.arange(len(gold))
