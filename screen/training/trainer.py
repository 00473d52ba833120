"""Training a pipeline on a user's labelled files, or on the corpora of its recipe."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from screen.config.graph import Graph
from screen.config.spec import read_spec
from screen.core.errors import ScreenError
from screen.core.module import Learned
from screen.training.data import read_labelled
from screen.training.schedule import Schedule
from screen.training.tuning import fine_tune

log = logging.getLogger("screen")


def train(
    pipeline: str | Path,
    data: Sequence[str | Path] = (),
    *,
    corpora: str | Path | None = None,
    nodes: Sequence[str] = (),
    fresh: bool = False,
    guard: bool = True,
    seed: int = 0,
    words: int | None = None,
    progress: Callable[[str, float], None] = lambda node, share: None,
    report: Callable[[str], None] = log.info,
) -> list[Path]:
    """Train the pipeline in a YAML file, and return the weight files that were written beside it.

    It learns from labelled files, or from the corpora that its `training` section names. Unless `fresh`, nodes go on
    from the weights that they have, and what all nodes share (encoders and the lexicon) stays as it is. With `guard`,
    what is learned from files is kept only if it is no worse on a part of them, and changes general speech little.
    """
    if bool(data) == bool(corpora):
        raise ScreenError("Training needs labelled files, or else the folder of the corpora (--corpora). Give one.")
    spec = read_spec(Path(pipeline))
    graph = Graph(spec).check(trained=False)
    variants = {module for node in spec.nodes.values() for module in node.variants}
    for name in nodes:
        if name not in variants and not (isinstance(graph.node(name).module, Learned) and name in spec.nodes):
            raise ScreenError(f"Node {name!r} has nothing to learn. See which nodes do with `screen-nlp modules`.")
    own = [example for path in data for example in read_labelled(Path(path), spec.language)]
    schedule = Schedule(spec, own, Path(corpora or ""), list(nodes), fresh, seed, words, progress)
    if not any(schedule.due()):
        raise ScreenError("The data has no labels for these nodes, so nothing was trained. See docs/training.md.")
    paths = list(fine_tune(schedule, report) if own and guard and not fresh else schedule.run())
    for node in Graph(spec).nodes.values():
        if node.untrained:
            log.warning("Still to be trained: %s", node.name)
    return paths
