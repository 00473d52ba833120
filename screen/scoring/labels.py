"""Final labels against right ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from screen.config.graph import Node
from screen.core.errors import ScreenError
from screen.core.example import UNKNOWN, Example
from screen.core.module import Summary
from screen.core.signals import Array
from screen.results.table import Table
from screen.runtime.pipeline import Pipeline
from screen.scoring import forms
from screen.scoring.counts import Confusion
from screen.scoring.gold import MISSING, by_position, gold_column, gold_utterances, is_labelled, windows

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
    nodes = [node for node in nlp.graph.nodes.values() if is_labelled(node, examples)]
    table.fill([*nlp.wanted, *(node.writes[0] for node in nodes if not isinstance(node.module, Summary))])
    scores = {node.writes[0]: _confusion(node, table, examples) for node in nodes}
    if "utterance_end" in scores:  # the utterances that users get, which a turn's end always closes
        ends = np.zeros(len(table.ids), bool)
        ends[table.utterances.stops - 1] = True
        scores["utterance_end"] = Confusion.of(by_position(examples, "utterance_end"), ends.tolist())
    return scores


def score_node(nlp: Pipeline, name: str, examples: Sequence[Example], gold_inputs: bool = False) -> Confusion:
    """One node's confusions. With `gold_inputs`, it reads the right labels wherever the examples have them."""
    node, graph = nlp.graph.node(name), nlp.graph
    if not is_labelled(node, examples):
        raise ScreenError(
            f"No word of the data is labelled with {node.writes[0]!r}, so node {name!r} cannot be scored."
        )
    table = Table(nlp, [example.turn() for example in examples])
    given: dict[str, Array] = {}
    for upstream in graph.needed(node.reads) if gold_inputs else ():
        if is_labelled(upstream, examples):
            signal = upstream.writes[0]
            gold = windows(table, gold_column(upstream, examples), graph.signals[signal].window)
            given[signal] = np.where(gold == MISSING, table.trace([signal], given)[signal], gold)
    table.fill(node.reads if isinstance(node.module, Summary) else node.writes[:1], given)
    return _confusion(node, table, examples)


def _confusion(node: Node, table: Table, examples: Sequence[Example]) -> Confusion:
    labels = (*table.signals[node.writes[0]].labels, UNKNOWN)  # MISSING is the last index
    gold = gold_column(node, examples)
    if isinstance(node.module, Summary):  # on the right utterances, so that each has one right label
        spans = gold_utterances(table, examples)
        predicted = node.module.summarise(spans, *map(table.column, node.reads))
        return Confusion.of((labels[i] for i in gold[spans.stops - 1]), predicted)
    return Confusion.of((labels[i] for i in gold), table.labels(node.writes[0]))
