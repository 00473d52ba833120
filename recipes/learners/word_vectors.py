"""Word vectors: a pretrained encoder's, reduced to their principal components."""

from collections import Counter

import numpy as np

from screen.core.errors import needs_extra
from screen.core.packing import pack
from screen.core.signals import Weights
from screen.core.text import parse
from screen.registry import learner
from screen.training.job import TrainingJob


@learner("word-vectors")
def reduced_vectors(job: TrainingJob) -> Weights:
    settings = job.node.module.settings
    with needs_extra("teacher"):
        from screen_recipes.distillation.teacher import whole_words, word_vectors
    counts: Counter[str] = Counter()
    for word, count in Counter(word for example in job.examples() for word in example.words).items():
        counts[parse(word).norm] += count * (not word.endswith("-"))
    common = [word for word, count in counts.most_common() if count > 1]
    extra = whole_words(settings.encoder) if settings.from_encoder else list(+counts)
    words = [word for word in dict.fromkeys([*common, *extra]) if word][: settings.words]
    vectors = word_vectors(settings.encoder, words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors[:8000].mean(0)
    axes = np.linalg.svd(vectors[:8000], full_matrices=False)[2][: settings.width]
    reduced = vectors @ axes.T
    reduced *= 64 * 3 / np.linalg.norm(reduced, axis=1, keepdims=True)  # a length of 3, in steps of 1/64
    table = np.vstack([np.zeros(settings.width), reduced]).round().clip(-127, 127)
    return {"words": pack(words), "vectors": table.astype(np.int8)}
