"""What a user's weights were trained on: the built-in pipelines of that day.

A release is a folder laid out as `pipelines/` is. Training keeps a copy beside the new weights, with only the files
that they depend on. Weights of format 1 have no copy, so the package keeps theirs.
"""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from screen.config.spec import BUILT_IN, Spec, read_spec
from screen.config.weights import load
from screen.core.errors import ScreenError
from screen.core.files import writing

FORMAT_1 = BUILT_IN / "released" / "format-1"
_COPIES = "trained-on"


def release_of(weights: Path, name: str | None) -> Path:
    """The release that the record of a user's weights names."""
    return weights.parent / _COPIES / Path(name).name if name else FORMAT_1


def with_trained_variants(spec: Spec) -> Spec:
    """Where a node's module has changed since a user trained it, the node keeps the module that was trained."""
    own = [folder for folder in spec.folders if folder not in spec.shipped]
    for name, node in spec.nodes.items():
        stored = {module: [f / f"{name}.{module}.npz" for f in own] for module in (node.module, *node.variants)}
        module, path = next(((m, path) for m, paths in stored.items() for path in paths if path.is_file()), ("", None))
        if path and module != node.module:
            with suppress(ValueError, ScreenError):  # the weights are damaged, or the copy of their release is gone
                then = read_spec(spec.path, release_of(path, load(path)[1].get("release"))).nodes.get(name)
                now = read_spec(spec.path, spec.release).nodes.get(name)  # training swaps variants in on purpose
                if then and now and (then.module, now.module) == (module, node.module):
                    spec = spec.with_node(name, node.swapped(module))
    return spec


def keep(spec: Spec, weights: Iterable[Path], folder: Path) -> str:
    """Copy the pipelines that a spec was read with and these of their weights into a folder. Name the copy."""
    pipelines = sorted(spec.release.glob("*.yaml"))
    name = spec.release.name
    if spec.release.parent.name != _COPIES:
        files = [*pipelines, *(file for shipped in spec.shipped for file in sorted(shipped.glob("*.npz")))]
        name = f"{zlib.crc32(b''.join(file.read_bytes() for file in files)):08x}"
    copies = {Path(path.name): path for path in pipelines}
    copies |= {Path(*path.parts[-2:]): path for path in weights if path.parent in spec.shipped}
    for place, source in copies.items():
        if not (target := folder / _COPIES / name / place).is_file():
            target.parent.mkdir(parents=True, exist_ok=True)
            with writing(target) as file:
                file.write(source.read_bytes())
    return name
