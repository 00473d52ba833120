"""Named vectors, and the classic ways to look at them."""

from typing import NamedTuple

import numpy as np

from screen.core.errors import ScreenError, nearest, needs_extra
from screen.core.signals import Array


class Points(NamedTuple):
    names: list[str]
    vectors: Array

    def principal_components(self) -> tuple["Points", Array]:
        """The points along their principal components, and each component's share of the variance."""
        centred = self.vectors.astype(float) - self.vectors.mean(0)
        variances, axes = (array[..., ::-1] for array in np.linalg.eigh(centred.T @ centred))
        axes = axes * np.sign(axes[abs(axes).argmax(0), np.arange(len(axes))])  # so that pictures repeat
        return Points(self.names, centred @ axes), variances.clip(0) / max(variances.sum(), 1e-30)

    def cluster_tree(self) -> Array:
        """Ward's hierarchical clustering, as a SciPy linkage matrix."""
        with needs_extra("inspect"):
            from scipy.cluster.hierarchy import linkage
        return np.asarray(linkage(self.vectors, "ward"))

    def nearest(self, name: str, count: int = 10) -> list[tuple[str, float]]:
        """The other points that are closest, with their distances."""
        if name not in self.names:
            raise ScreenError(f"There is no vector for {name!r}. {nearest(name, self.names)[:200]}")
        distances = np.linalg.norm(self.vectors - self.vectors[self.names.index(name)], axis=1)
        return [(self.names[i], float(distances[i])) for i in distances.argsort() if self.names[i] != name][:count]
