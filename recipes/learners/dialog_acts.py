"""Networks that label a whole utterance, or a turn so far."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from screen.core.example import Example
from screen.core.module import Spans
from screen.core.signals import Weights
from screen.registry import learner
from screen.results.table import Table
from screen.scoring.gold import MISSING, gold_column, gold_utterances
from screen.training.job import TrainingJob
from screen.training.minibatches import Minibatches
from screen.training.networks import fit_networks, hide_words
from screen_modules.dialog_acts.dia_act import DiaAct
from screen_modules.dialog_acts.floor import LONGEST


@learner("dia-act")
def dia_act(job: TrainingJob) -> Weights:
    return fit_spans(job, gold_utterances)


@learner("floor")
def floor(job: TrainingJob) -> Weights:
    def beginnings(table: Table, examples: Sequence[Example]) -> Spans:
        """Half of the turns are cut short, as partial results are, and half lose the question mark before them."""
        for turn in table.turns:
            if turn.after and job.random.random() < 0.5:
                turn.after = re.sub("[.,?!;:]", "", turn.after.lower())
        starts, stops = np.array(table.starts), np.array(table.stops)
        cut = np.where(job.random.random(len(starts)) < 0.5, LONGEST, job.random.integers(2, 6, len(starts)))
        return Spans(table, starts, np.minimum(stops, starts + cut), np.arange(len(starts)))

    return fit_spans(job, beginnings)


def fit_spans(job: TrainingJob, spans_of: Callable[[Table, Sequence[Example]], Spans]) -> Weights:
    """Train the node's network to give each span the label of its last word."""
    node, module = job.node, job.node.module
    assert isinstance(module, DiaAct)

    def rounds() -> Iterator[Minibatches]:
        for table, examples, done in job.rounds():
            spans = spans_of(table, examples)
            labels = gold_column(node, examples)[spans.stops - 1]
            words, measures = module.features(spans, *map(table.column, node.reads))
            if len(known := job.random.permutation((labels != MISSING).nonzero()[0])):
                inputs = {"words": hide_words(words[known], job), "measures": measures[known]}
                yield Minibatches.of(inputs, {node.name: labels[known, None]}, known >= 0, job.stage.rows, done)

    network = replace(node, module=module.network, reads=["words", "measures"], writes=["label", "label_scores"])
    return fit_networks(job, [network], rounds())[node.name]
