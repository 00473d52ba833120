"""Pictures, drawn on Matplotlib axes (the `inspect` extra)."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from screen.core.errors import ScreenError, needs_extra
from screen.core.files import writing
from screen.core.signals import Array
from screen.inspection.points import Points

with needs_extra("inspect"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from scipy.cluster.hierarchy import dendrogram


def canvas(rows: int = 1, columns: int = 1, size: tuple[float, float] = (8, 6)) -> tuple[Figure, list[Axes]]:
    figure = Figure(size, layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False).ravel())


def save(figure: Figure, path: Path) -> None:
    if (kind := path.suffix.lower()[1:]) not in ("png", "svg", "pdf"):
        raise ScreenError(f"{path}: a picture is a .png, .svg or .pdf file. Rename it.")
    with writing(path) as file:
        figure.savefig(file, format=kind, dpi=100)


def scatter(axes: Axes, points: Points, groups: Sequence[str] = ()) -> None:
    """The first two principal components. Points are named in order, wherever there is room."""
    (names, vectors), shares = points.principal_components()
    places = np.pad(vectors, ((0, 0), (0, 1)))[:, :2]
    kinds = np.array(groups or [""] * len(names))
    for i, group in enumerate(sorted(set(kinds))):
        axes.scatter(
            places[kinds == group, 0], places[kinds == group, 1], s=16, alpha=0.75, label=group, marker="os^"[i % 3]
        )
    named: list[Array] = []
    for name, place, scaled in zip(names, places, places / (np.ptp(places, axis=0) + 1e-12), strict=True):
        if all(abs(scaled[0] - x) > 0.09 or abs(scaled[1] - y) > 0.04 for x, y in named):
            axes.annotate(name[:20], place, xytext=(3, 3), textcoords="offset points", fontsize=9, parse_math=False)
            named.append(scaled)
    axes.set(xlabel=f"component 1 ({shares[0]:.0%})", ylabel=f"component 2 ({shares[1:2].sum():.0%})")


def tree(axes: Axes, points: Points) -> None:
    dendrogram(
        points.cluster_tree(),
        orientation="right",
        labels=[name.replace("$", r"\$") for name in points.names],
        leaf_font_size=9,
        ax=axes,
    )
    axes.set_xlabel("distance (Ward)")


def bars(axes: Axes, points: Points, component: int = 1) -> None:
    """One principal component, counted from 1, with a bar for each point."""
    (names, vectors), shares = points.principal_components()
    if not 0 < component <= len(shares):
        raise ScreenError(f"There is no component {component}. Choose from 1 to {len(shares)}.")
    axes.bar(range(len(names)), vectors[:, component - 1])
    axes.set_xticks(range(len(names)), names, rotation=90, fontsize=9, parse_math=False)  # dollar signs are no formula
    axes.set(ylabel=f"component {component} ({shares[component - 1]:.1%})", xlim=(-1, len(names)))
    axes.axhline(0, color="black", linewidth=0.6)


def curve(axes: Axes, trials: Mapping[float, Sequence[float]], label: str) -> None:
    """The mean of some trials at each value, in a band from the worst to the best."""
    results = np.array(list(trials.values()))
    axes.plot(list(trials), results.mean(1), marker="o", label=label)
    axes.fill_between(list(trials), results.min(1), results.max(1), alpha=0.2)
    axes.grid(alpha=0.3)
    axes.legend()
