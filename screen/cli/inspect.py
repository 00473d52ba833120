from pathlib import Path
from statistics import mean

import click

from screen import inspection, read
from screen.cli import options
from screen.core.errors import ScreenError
from screen.runtime.pipeline import Pipeline
from screen.views.figure import printable


@click.command("inspect")
@click.argument("node")
@click.argument("view", type=click.Choice(["components", "tree", "nearest", "contributions", "lesions"]))
@click.argument("file", type=options.PATH, required=False)
@click.option("--word", help="For nearest: the word whose neighbours are listed.")
@click.option("--label", help="For contributions: the label that is contributed to.")
@click.option("--component", type=int, default=1, show_default=True, help="For contributions: which to show.")
@click.option("--count", type=click.IntRange(2, 5000), default=60, show_default=True, help="How many words to show.")
@click.option("-o", "--output", type=options.PATH, help="Draw the picture in this .png, .svg or .pdf file.")
@options.pipeline
def command(
    nlp: Pipeline,
    node: str,
    view: str,
    file: Path | None,
    word: str | None,
    label: str | None,
    component: int,
    count: int,
    output: Path | None,
) -> None:
    """Look inside a trained NODE: at its hidden states on the speech in FILE, or else at its word vectors."""
    turns = list(read(file)) if file else []
    if view == "lesions":
        trials = {damage: inspection.lesions(nlp, node, turns, damage) for damage in ("units", "weights")}
        lines = [
            f"{share:4.0%} of the {kind:8} {mean(kept):.1%} of labels unchanged"
            for kind in trials
            for share, kept in trials[kind].items()
        ]
    else:
        if view == "contributions":
            points = inspection.contributions(nlp, node, turns, label or "True")
        else:
            points = inspection.hidden_states(nlp, node, turns) if file else inspection.word_vectors(nlp, node)
        if view == "nearest":
            if not word or output:
                raise ScreenError("`nearest` lists the neighbours of a word. Give --word, and no --output.")
            lines = [f"{name:20} {distance:.3f}" for name, distance in points.nearest(word, min(count, 10))]
        else:
            points = inspection.Points(points.names[:count], points.vectors[:count])
            lines = _outline(points) if view == "tree" else _coordinates(points)
    click.echo("\n".join(map(printable, lines)))
    if output:
        from screen.inspection import plots

        figure, (axes,) = plots.canvas(size=(8, max(6, 0.16 * len(lines))) if view == "tree" else (10, 6))
        if view == "lesions":
            for kind, results in trials.items():
                plots.curve(axes, results, kind)
            axes.set(xlabel="share destroyed", ylabel="labels unchanged")
        elif view == "contributions":
            plots.bars(axes, points, component)
        else:
            (plots.tree if view == "tree" else plots.scatter)(axes, points)
        plots.save(figure, output)


def _coordinates(points: inspection.Points) -> list[str]:
    (names, vectors), shares = points.principal_components()
    rows = (
        f"{name[:20]:20}" + "".join(f"{value:8.2f}" for value in row[:5])
        for name, row in zip(names, vectors, strict=True)
    )
    return [f"{'share of variance':20}" + "".join(f"{share:8.1%}" for share in shares[:5]), *rows]


def _outline(points: inspection.Points) -> list[str]:
    """The tree on its side, a word on each line."""
    clusters = [[name] for name in points.names]
    for one, other, *_ in points.cluster_tree().astype(int):
        above, below = clusters[one], clusters[other]
        clusters.append(
            ["┬" + above[0], *("│" + line for line in above[1:]), "└" + below[0], *(" " + line for line in below[1:])]
        )
    return clusters[-1]
