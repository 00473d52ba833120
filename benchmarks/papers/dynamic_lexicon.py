"""Wermter and Meurer, "Building Lexical Representations Dynamically": table 3, a learning curve, and figures 4 to 6.

python benchmarks/papers/dynamic_lexicon.py DATA.conllu... --pictures docs/pictures
"""

import argparse
import random
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.cluster.hierarchy import fcluster

import screen
from screen import inspection
from screen.config.spec import read_spec
from screen.inspection import plots
from screen.scoring.labels import prepared
from screen.training.data import read_labelled
from screen.training.schedule import Schedule

SAMPLE, EPOCHS = 2356, 1000
PIPELINE = """
nodes:
  lexicon: {{module: lexicon, settings: {{words: 8000}}}}
  abs-syn-cat:
    module: abs-syn-cat.{module}
    settings: {{network: elman, hidden: 7, embedding: 13, inputs: [{input}]}}
training:
  - {{nodes: [abs-syn-cat], rule: paper, rate: {rate}, momentum: 0.5, rows: 16, vary: false}}
"""
VARIANTS = ("static", "static, lexicon of the training words", "dynamic")


def first(examples, words):
    return [example for example, total in zip(examples, accumulate(map(len, examples)), strict=True) if total <= words]


def trained(variant, train, test, words, seed, rate=1.0):
    """The paper's static lexicon is written beforehand, so it has the test words too."""
    module, signal = ("dynamic", "word_id") if variant == "dynamic" else ("static", "syn_candidates")
    with TemporaryDirectory() as folder:
        path = Path(folder, "paper.yaml")
        path.write_text(PIPELINE.format(module=module, input=signal, rate=rate))
        for node, examples in (("lexicon", train + test if variant == "static" else train), ("abs-syn-cat", train)):
            list(Schedule(read_spec(path), examples, named=[node], seed=seed, words=words).run())
        return screen.load(path)


def scores(variant, train, test, words, seed):
    """Accuracy on the training set, the test set, and the test words that training never saw."""
    nlp, seen = trained(variant, train, test, words, seed), {word for example in train for word in example.words}
    rights = [
        [
            (word.abstract_syn == gold, word.text in seen)
            for example, analysis in zip(examples, nlp.pipe(example.words for example in examples), strict=True)
            for word, gold in zip(analysis.words, example.labels["abstract_syn"], strict=True)
        ]
        for examples in (train, test)
    ]
    on_train, on_test = (np.array(pairs) for pairs in rights)
    return on_train[:, 0].mean(), on_test[:, 0].mean(), on_test[~on_test[:, 1], 0].mean()


def sample(corpus, seed):
    drawn = first(random.Random(seed).sample(corpus, len(corpus)), SAMPLE)
    train = first(drawn, sum(map(len, drawn)) * 2 // 3)
    return train, drawn[len(train) :]


def table(pool, corpus, seeds, epochs):
    print("| Input | Training set | Test set | Unknown test words |\n|---|---|---|---|")
    for variant in VARIANTS:
        jobs = [(variant, *sample(corpus, seed), epochs * SAMPLE * 2 // 3, seed) for seed in range(seeds)]
        results = np.array(list(pool.map(scores, *zip(*jobs, strict=True))))
        cells = (f"{column.mean():.1%} ({column.min():.0%} to {column.max():.0%})" for column in results.T)
        print(f"| {variant} | {' | '.join(cells)} |", flush=True)


def learning_curve(pool, corpus, seeds, words, pictures):
    corpus = random.Random(0).sample(corpus, len(corpus))
    test = first(corpus, sum(map(len, corpus)) // 15)
    rest = corpus[len(test) :]
    sizes = [size for size in (1570, 5000, 15_000, 50_000) if size < sum(map(len, rest))] + [sum(map(len, rest))]
    figure, axes = plots.canvas(1, 2, (10, 4))
    print("\n| Input | " + " | ".join(f"{size:,} words" for size in sizes) + " |\n" + "|---" * (len(sizes) + 1) + "|")
    for variant in VARIANTS:
        jobs = [(variant, first(rest, size), test, words, seed) for size in sizes for seed in range(seeds)]
        results = np.array(list(pool.map(scores, *zip(*jobs, strict=True)))).reshape(len(sizes), seeds, 3)
        print(
            f"| {variant} | " + " | ".join(f"{row[1]:.1%}; {row[2]:.0%}" for row in results.mean(1)) + " |", flush=True
        )
        for each, column, title in zip(axes, (1, 2), ("all test words", "unknown test words"), strict=True):
            plots.curve(each, dict(zip(sizes, results[..., column], strict=True)), variant)
            each.set(xscale="log", xlabel="training words", ylabel="accuracy", title=title)
    plots.save(figure, pictures / "lexicon-curve.png")


def clusters(corpus, epochs, pictures):
    train, test = sample(corpus, 0)
    categories = defaultdict(Counter)
    for example in train:
        for word, category in zip(example.words, example.labels["basic_syn"], strict=True):
            categories[word][category] += 1
    figure, axes = plots.canvas(1, 2, (12, 5.5))
    print()
    for each, title, words, rate in zip(
        axes, ("before", "after"), (1, epochs * SAMPLE * 2 // 3), (1e-9, 1.0), strict=True
    ):
        points = inspection.word_vectors(trained("dynamic", train, test, words, 0, f"{rate:.9f}"), "abs-syn-cat")
        groups = [categories[word].most_common(1)[0][0] for word in points.names]
        plots.scatter(each, points, groups)
        each.set_title(f"{title} training")
        for name, count in (("all words", len(groups)), ("the 60 commonest", 60)):
            members = defaultdict(Counter)
            cut = fcluster(
                inspection.Points(points.names[:count], points.vectors[:count]).cluster_tree(), 12, "maxclust"
            )
            for cluster, group in zip(cut, groups, strict=False):
                members[cluster][group] += 1
            purity = sum(max(counts.values()) for counts in members.values()) / len(cut)
            print(f"Purity of 12 clusters {title} training, {name}: {purity:.0%}")
    figure.legend(*axes[1].get_legend_handles_labels(), loc="outside right", title="basic\ncategory")
    plots.save(figure, pictures / "lexicon-components.png")
    figure, (each,) = plots.canvas(size=(7, 10))
    names = [f"{word} ({group})" for word, group in zip(points.names, groups, strict=True)]
    plots.tree(each, inspection.Points(names[:60], points.vectors[:60]))
    plots.save(figure, pictures / "lexicon-tree.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--pictures", type=Path, default=Path())
    parser.add_argument("--quick", action="store_true", help="one seed and few epochs")
    arguments = parser.parse_args()
    corpus = prepared([example for path in sorted(arguments.data) for example in read_labelled(path, "en")])
    corpus = [example for example in corpus if all(word[0].isalpha() for word in example.words)]
    seeds, epochs = (1, 15) if arguments.quick else (3, EPOCHS)
    with ProcessPoolExecutor() as pool:
        table(pool, corpus, seeds, epochs)
        learning_curve(pool, corpus, min(seeds, 2), epochs * 700, arguments.pictures)
    clusters(corpus, epochs, arguments.pictures)
