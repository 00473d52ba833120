"""Making a pipeline's weights anew in another folder, by its recipe. A run that is stopped goes on where it was."""

import logging
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import yaml

from screen.config.graph import Graph
from screen.config.spec import Spec, built_in, locate, read_spec
from screen.config.wiring import Node
from screen.core.errors import ScreenError
from screen.core.example import Example
from screen.core.files import read_text, writing
from screen.registry import CORPORA
from screen.runtime.pipeline import Pipeline
from screen.scoring.gold import is_labelled, labels_of
from screen.scoring.labels import prepared, score_node
from screen.training.fetching import missing
from screen.training.job import can_learn
from screen.training.schedule import Schedule

log = logging.getLogger("screen")
DEV_TURNS = 500  # of each corpus


def retrain(
    pipeline: str | Path,
    folder: str | Path,
    corpora: str | Path,
    *,
    words: int | None = None,
    seed: int = 0,
    progress: Callable[[str, float], None] = lambda node, share: None,
    report: Callable[[str], None] = log.info,
) -> Path:
    """Train the nodes whose weights are the pipeline's own, and return the new pipeline's file."""
    source, root = read_spec(locate(pipeline)), Path(corpora)
    if not root.is_dir():
        raise ScreenError(f"{root}: there is no such folder. Get the corpora with `screen-nlp fetch {root}`.")
    if not (names := _own_nodes(source)):
        raise ScreenError(f"{source.path} has no node that learns, so there is nothing to train.")
    if source.training and (absent := missing(root, source.language)):
        log.warning("%s lacks %s. `screen-nlp fetch` says where they are.", root, ", ".join(absent))
    path = _extension(str(pipeline) if pipeline in built_in() else str(source.path.resolve()), source, Path(folder))
    schedule = Schedule(read_spec(path), [], root, names, True, seed, words, progress)
    for _, group in schedule.due():  # a fault of the recipe shows now, not hours later
        for name in schedule.stage(group[0]).data:
            CORPORA.find(name)
    dev = cache(lambda name: prepared(list(islice(CORPORA.find(name)(root, "dev"), DEV_TURNS))))
    for graph, group in schedule.due():
        if all(not node.untrained and node.weights == graph.spec.folders[0] / node.file for node in group):
            report(f"{group[0].file} is there already.")
            continue
        schedule.train(graph, group)
        nlp = Pipeline(Graph(graph.spec))
        for node in group:
            scores = ", ".join(
                _scores(nlp, node, {name: dev(name) for name in schedule.stage(node).data if labels_of(node)})
            )
            report(f"wrote {node.file}" + (f": dev {scores}" if scores else ""))
    return path


def _own_nodes(spec: Spec) -> list[str]:
    """The nodes and variants that have no weights, or have them in the nearest folder that has any."""
    files = next(filter(None, ({path.name for path in folder.glob("*.npz")} for folder in spec.folders)), set())
    nodes = [node for node in Graph(spec).check(trained=False).nodes.values() if node.name in spec.nodes]
    names = [node.name for node in nodes if node.untrained or (node.file in files and can_learn(node.module))]
    return names + [module for name in names for module in spec.nodes[name].variants]


def _extension(parent: str, source: Spec, folder: Path) -> Path:
    """A pipeline in the folder that extends the source, so that its weights go beside it."""
    path, text = folder / f"{source.path.stem}.yaml", yaml.safe_dump({"extends": parent})
    if not path.exists():
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ScreenError(f"{folder}: cannot make this folder: {error.strerror}. Name another.") from None
        with writing(path) as file:
            file.write(text.encode())
    elif not read_text(path).startswith(text):
        raise ScreenError(f"{path} is another pipeline, whose weights would be lost. Name a new folder.")
    return path


def _scores(nlp: Pipeline, node: Node, corpora: dict[str, list[Example]]) -> Iterator[str]:
    for name, examples in corpora.items():
        if is_labelled(node, examples):
            confusion = score_node(nlp, node.name, examples)
            if labels_of(node) != (False, True):
                yield f"accuracy {confusion.accuracy:.3f} on {name}"
            elif confusion.gold[True]:
                yield f"F1 {confusion.detection([True]).f1:.3f} on {name}"
