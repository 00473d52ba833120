"""Small, "Learning Lexical Knowledge in Context": table 1, the analyses of experiment 9, and lesions.

python benchmarks/papers/take_out.py --pictures docs/pictures
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from screen import Pipeline, Turn, inspection
from screen.config.graph import Graph
from screen.config.spec import Stage, locate, read_spec
from screen.inspection import plots
from screen.results.table import Table
from screen.scoring.gold import MISSING
from screen.training.backprop import Learner
from screen.training.minibatches import Minibatches
from screen.training.networks import first_weights
from screen_recipes.corpora.stories import STORIES

RATE, MOMENTUM = 0.6, 0.5
OBJECTS = [story.split()[-2] for story in STORIES]


class Experiment(NamedTuple):
    stories: int
    take_out_words: int
    buffer: int
    genders: str
    clear: bool
    fraction: float
    paper: str
    """The paper's epochs; in brackets where it did not converge."""

    def words(self):
        text = " ".join(STORIES[: self.stories])
        text = text.replace("takes out", "takes-out") if self.take_out_words == 1 else text
        return (text.replace("woman", "man").replace("she", "he") if self.genders == "M" else text).split()


TABLE = [
    Experiment(3, 1, 1, "M", False, 4, "887"),
    Experiment(3, 1, 1, "M", True, 4, "1294"),
    Experiment(3, 2, 1, "M", False, 4, "(1160)"),
    Experiment(3, 2, 1, "M", True, 4, "896"),
    Experiment(4, 1, 1, "M", False, 4, "(4232)"),
    Experiment(4, 1, 1, "M", True, 4, "1047"),
    Experiment(4, 1, 1, "M/F", True, 4, "495"),
    Experiment(4, 2, 1, "M", True, 4, "(3874)"),
    Experiment(4, 2, 1, "M/F", True, 4, "611"),
    Experiment(4, 2, 2, "M/F", False, 1.5, "855"),
    Experiment(4, 2, 2, "M/F", True, 1.5, "659"),
    Experiment(4, 2, 2, "M", True, 1.5, "(2207)"),
    Experiment(4, 2, 2, "M", True, 2.5, "(2078)"),
    Experiment(4, 2, 2, "M", True, 3, "1662"),
]


class Run(NamedTuple):
    converged: bool
    monotonic: bool
    epochs: int
    widths: str
    weights: dict


def pipeline(experiment):
    """The `take-out` pipeline, at the experiment's widths. With a buffer of two, the paper has one output less."""
    spec, vocabulary = read_spec(locate("take-out")), list(dict.fromkeys(experiment.words()))
    hidden = round(experiment.fraction * experiment.buffer * len(vocabulary))
    for node, settings in {
        "word-code": {"words": vocabulary},
        "word-buffer": {"words": experiment.buffer},
        "next-word": {"hidden": hidden, "labels": vocabulary[experiment.buffer - 1 :]},
    }.items():
        spec = spec.with_node(node, replace(spec.nodes[node], settings=spec.nodes[node].settings | settings))
    return Pipeline(Graph(spec))


def run(experiment, seed, momentum, most):
    """Train until every output of an epoch is below 0.4 or above 0.6, on the right side."""
    nlp, words = pipeline(experiment), experiment.words()
    node = nlp.graph.nodes["next-word"]
    labels = node.module.labels
    # The step after the last word has an input of zeros, which is the clear signal. The context is never reset.
    inputs = Table(nlp, [Turn(words)]).trace(node.reads)["word_buffer"]
    inputs[-1] = 0
    targets = np.array(
        [[labels.index(word) if word in labels else len(labels)] for word in words[1:]] + [[MISSING]] * 2
    )
    steps = len(words) + experiment.clear
    batches = Minibatches(
        {"word_buffer": inputs[:steps, None]}, {node.name: targets[:steps, None]}, np.zeros((steps, 1, 1), bool), 0
    )
    stage = Stage(nodes=[node.name], rule="paper", rate=RATE, momentum=momentum, rows=1)
    learner = Learner(node, first_weights(node.module, stage, np.random.default_rng(seed)), stage)
    errors, converged = [], False
    while not converged and len(errors) < most:
        misses = learner.study(batches)
        errors.append((misses**2).mean())
        converged = abs(misses).max() < 0.4
    widths = f"{inputs.shape[1]}-{node.module.width}-{len(labels)}"
    return Run(bool(converged), bool((np.diff(errors) <= 0).all()), len(errors), widths, learner.weights)


def table(pool, seeds, most, experiments):
    print("| # | Stories | Words for take out | Buffer | Genders | Clear | Widths | Paper: epochs ", end="")
    print("| Converged | Median epochs | Monotonic | Converged with momentum 1.0 |\n" + "|---" * 12 + "|")
    ours = [[pool.submit(run, experiment, seed, MOMENTUM, most) for seed in range(seeds)] for experiment in experiments]
    papers = [pool.submit(run, experiment, 0, 1.0, most // 3) for experiment in experiments]
    for experiment, futures, paper in zip(experiments, ours, papers, strict=True):
        runs = [future.result() for future in futures]
        epochs = [each.epochs for each in runs if each.converged]
        cells = [TABLE.index(experiment) + 1, *experiment[:4], "yes" if experiment.clear else "no", runs[0].widths]
        cells += [experiment.paper, f"{len(epochs)}/{seeds}", round(median(epochs)) if epochs else "-"]
        cells += [f"{sum(each.monotonic for each in runs)}/{seeds}", "yes" if paper.result().converged else "no"]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    return [future.result() for future in ours[experiments.index(TABLE[8])]]


def analyse(runs, pictures):
    """The component of the contributions to "garbage" that best follows each of the paper's three concepts."""
    nlp, words = pipeline(TABLE[8]), TABLE[8].words()
    concepts = {
        "nouns": [word in ("man", "woman", *OBJECTS) for word in words],
        "objects of take out": [word in OBJECTS for word in words],
        '"out" with a female subject': [word == "out" and words[i - 2] == "she" for i, word in enumerate(words)],
    }
    untrained = first_weights(
        nlp.graph.nodes["next-word"].module, Stage(nodes=[], rule="paper"), np.random.default_rng(0)
    )
    figure, axes = plots.canvas(3, size=(9, 9))
    print("\n| Network | Analysis | " + " | ".join(concepts) + " |\n" + "|---" * 5 + "|")
    for name, weights in [
        ("untrained", untrained),
        *((f"seed {seed}", each.weights) for seed, each in enumerate(runs)),
    ]:
        nlp.graph.nodes["next-word"].module.load(weights)
        nlp.graph.nodes["next-word"].untrained = ""
        views = {
            "hidden units": inspection.hidden_states(nlp, "next-word", [words]),
            "contributions": inspection.contributions(nlp, "next-word", [words], "garbage"),
        }
        for view, points in views.items():
            components = points.principal_components()[0].vectors[:, :15]
            fits = [abs(np.corrcoef(components.T, concept)[-1, :-1]) for concept in concepts.values()]
            print(
                f"| {name} | {view} | " + " | ".join(f"{fit.max():.2f} (no. {fit.argmax() + 1})" for fit in fits) + " |"
            )
            for each, concept, fit in (
                zip(axes, concepts, fits, strict=True) if (name, view) == ("seed 0", "contributions") else ()
            ):
                plots.bars(each, points, fit.argmax() + 1)
                each.set_title(f"{concept}: r = {fit.max():.2f}")
                for bar, member in zip(each.patches, concepts[concept], strict=True):
                    bar.set_color("tab:orange" if member else "tab:blue")
    plots.save(figure, pictures / "take-out-components.png")


def damage(pictures, trials):
    nlp = Pipeline(Graph(read_spec(locate("take-out"))))
    figure, (axes,) = plots.canvas(size=(7, 4))
    print()
    for kind in ("units", "weights"):
        results = inspection.lesions(nlp, "next-word", [story.split()[:-1] for story in STORIES], kind, trials=trials)
        plots.curve(axes, results, f"hidden {kind}" if kind == "units" else kind)
        print(f"Without {kind}: " + ", ".join(f"{share:.0%}: {np.mean(kept):.0%}" for share, kept in results.items()))
    axes.set(xlabel="share destroyed", ylabel="predictions unchanged", ylim=(0, 1.03))
    plots.save(figure, pictures / "take-out-lesions.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, default=Path())
    parser.add_argument("--quick", action="store_true", help="one seed of two experiments")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        runs = table(pool, 1, 600, [TABLE[8], TABLE[10]]) if arguments.quick else table(pool, 5, 3000, TABLE)
    analyse(runs, arguments.pictures)
    damage(arguments.pictures, 2 if arguments.quick else 30)
