"""The vocabulary, and the large network that predicts its words."""

from collections import Counter, defaultdict
from functools import cache
from itertools import islice

import numpy as np

from screen.core.errors import needs_extra
from screen.core.packing import pack
from screen.core.signals import Array, Weights
from screen.core.text import END, parse
from screen.registry import learner
from screen.training.job import TrainingJob
from screen_modules.lexical.lexicon import UNKNOWN_WORD
from screen_modules.speech.vocabulary import Vocabulary


@learner("vocabulary")
def commonest_words(job: TrainingJob) -> Weights:
    """By the data's counts and by those of the language at large, in equal parts."""
    with needs_extra("teacher"):
        from wordfreq import get_frequency_dict
    size, general = job.node.module.settings.words, get_frequency_dict(job.pipelines[0].graph.spec.language)
    shares = defaultdict(float, islice(general.items(), 2 * size))
    counts = Counter(word for example in job.examples() for word in example.words if not word.endswith("-"))
    total = counts.total()
    for word, count in counts.items():
        shares[parse(word).norm] += count / total
    words = [word for word in sorted(shares, key=shares.__getitem__, reverse=True) if word.replace("'", "").isalpha()]
    return {"words": pack([UNKNOWN_WORD, END.norm, *words][:size])}


@learner("next-word.large")
def predictor(job: TrainingJob) -> Weights:
    """On a user's files it learns as the other networks do, with no teacher."""
    if job.own:
        return job.fit_networks(job, [job.node])[job.node.name]
    with needs_extra("teacher"):
        from screen_recipes.distillation.next_word import learn
    vocabulary = job.pipelines[0].graph.writers[job.node.reads[0]].module
    assert isinstance(vocabulary, Vocabulary)
    return learn(job, tuple(vocabulary.ranks), _text(job, vocabulary.ranks))


def _text(job: TrainingJob, ranks: dict[str, int]) -> Array:
    """The stage's words as ranks. Each pass has its utterances in a new order, and their repeats far apart."""
    rank = cache(lambda word: ranks.get(parse(word).norm, 0))
    total, utterances, places = sum(share for _, share in job.data), [], []
    for examples, share in job.data:
        parts = (part.words for example in examples for part in example.utterances())
        corpus = [[*(rank(word) for word in part if not word.endswith("-")), ranks[END.norm]] for part in parts]
        count = round(job.stage.words * share / total * len(corpus) / sum(map(len, corpus)))
        passes = [job.random.permutation(len(corpus)) for _ in range(count // len(corpus) + 1)]
        utterances += [corpus[i] for i in np.concatenate(passes)[:count]]
        places.append((np.arange(count) + 0.5) / count)
    return np.array([word for i in np.concatenate(places).argsort() for word in utterances[i]], np.int32)
