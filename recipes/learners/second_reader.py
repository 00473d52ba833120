"""The second reader. From corpora the whole encoder is tuned; from weights that exist, only the head on it."""

from screen.core.errors import needs_extra
from screen.core.signals import Weights
from screen.registry import learner
from screen.training.job import TrainingJob


@learner("second-reader")
def second_reader(job: TrainingJob) -> Weights:
    if known := job.known(job.node):
        with needs_extra("train"):
            from screen_recipes.reader.adaptation import adapted
        return adapted(job, known)
    with needs_extra("teacher"):
        from screen_recipes.reader.fit import trained
    return trained(job)
