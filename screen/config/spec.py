"""A pipeline as YAML declares it, with `extends` resolved."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt, ValidationError

import screen_pipelines
from screen.config.document import Document, Keys, complaints
from screen.core.errors import ScreenError, nearest
from screen.core.module import Settings
from screen.registry import import_file

BUILT_IN = Path(screen_pipelines.__file__).parent.resolve()
Removable = Literal["filler", "pause", "repair", "marker"]


class NodeEntry(Settings):
    module: str | None = None
    settings: dict[str, object] = {}
    reads: dict[str, str] = {}
    writes: dict[str, str] = {}
    variants: dict[str, dict[str, object] | None] = {}
    optional: bool | None = None


class Stage(Settings):
    """How some nodes are trained. For each node, the last stage that names it counts."""

    nodes: list[str]
    data: dict[str, PositiveFloat] = {}
    """Corpora, each with its share of the words."""
    words: PositiveInt = 2_000_000
    rule: Literal["adam", "paper"] = "adam"
    rate: PositiveFloat = 0.003
    momentum: float = Field(default=0.0, ge=0)
    rows: PositiveInt = 64
    bare: float = Field(default=0.55, ge=0, le=1)
    """The share of turns that lose their capitals and punctuation."""
    joined: float = Field(default=0.2, ge=0, le=0.7)
    """The share of turns that are joined to a speaker's next ones."""
    timed: float = Field(default=0.35, ge=0, le=1)
    """The share of timed turns that keep their times."""
    vary: bool = True
    """Whether turns are also cut, joined and stripped of times, fillers and broken-off words."""


class File(Settings):
    format: Literal[1] = 1
    extends: str | None = None
    language: str | None = None
    imports: list[str] = []
    weights: str | None = None
    remove: list[Removable] | None = None
    protect: list[str] = []
    nodes: dict[str, NodeEntry | None] = {}
    training: list[Stage] = []


@dataclass
class NodeSpec:
    module: str
    where: str
    settings: dict[str, object] = field(default_factory=dict)
    reads: dict[str, str] = field(default_factory=dict)
    writes: dict[str, str] = field(default_factory=dict)
    variants: dict[str, dict[str, object]] = field(default_factory=dict)
    """The settings of other modules that can take this node's place."""
    places: dict[Keys, str] = field(default_factory=dict)
    """`file:line` of the keys under the node."""
    shipped: bool = False
    """Whether only built-in files declare it."""
    optional: bool = False
    """Whether the node is left out where it cannot work: in another language, or without one of its inputs."""

    def swapped(self, module: str) -> "NodeSpec":
        """The node with another module, which has its own settings and wiring."""
        if module == self.module:
            return self
        variants = {**self.variants, self.module: self.settings}
        return NodeSpec(module, self.where, variants.pop(module, {}), variants=variants)


@dataclass
class Spec:
    path: Path
    language: str = "en"
    folders: list[Path] = field(default_factory=list)
    """Where weights are looked for: the pipeline's own folder, then those of the pipelines that it extends."""
    release: Path = BUILT_IN
    """The folder in which `extends` finds the built-in pipelines."""
    shipped: list[Path] = field(default_factory=list)
    """Those of the `folders` that belong to a release."""
    remove: list[Removable] = field(default_factory=lambda: ["filler", "pause", "repair"])
    protect: list[str] = field(default_factory=list)
    nodes: dict[str, NodeSpec] = field(default_factory=dict)
    training: list[Stage] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def with_node(self, name: str, node: NodeSpec) -> "Spec":
        return replace(self, nodes={**self.nodes, name: node})


def built_in() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.yaml"))


def locate(pipeline: str | Path, beside: Path = Path()) -> Path:
    if not isinstance(pipeline, str | Path):
        raise ScreenError(f"A pipeline is a name or a path, but found {pipeline!r:.60}.")
    if pipeline in built_in():
        return BUILT_IN / f"{pipeline}.yaml"
    if (path := beside / Path(pipeline).expanduser()).is_file():
        return path
    raise ScreenError(f"{str(pipeline)!r} is neither a file nor a built-in pipeline. {nearest(pipeline, built_in())}")


def read_spec(path: Path, release: Path = BUILT_IN, children: tuple[Path, ...] = ()) -> Spec:
    """Read a file and those that it extends. Faults are gathered, unless they leave nothing to go on with."""
    document = Document(path)
    file = _checked(document)
    spec = Spec(path, release=release)
    if file.extends:
        chain = (*children, path.resolve())
        try:
            parent = locate(file.extends, path.parent)
            if parent.resolve().parent == BUILT_IN:
                parent = release / parent.name
            if parent.resolve() in chain:
                names = " -> ".join(link.name for link in (*chain, parent))
                raise ScreenError(f"the file extends itself: {names}. Remove one `extends`.")
        except ScreenError as error:
            raise ScreenError("\n".join([*document.faults, f"{document.where('extends')}: {error}"])) from None
        spec = read_spec(parent, release, chain)
    left_out: set[str] = set()
    if file.language not in (None, spec.language):  # another language shares the design, but not the weights
        spec.folders, spec.shipped, spec.training = [], [], []
        named = {name for name, entry in file.nodes.items() if entry and entry.module}
        left_out = {name for name, node in spec.nodes.items() if node.optional} - named
    spec.path, spec.language = path, file.language or spec.language
    spec.folders.insert(0, path.parent / (file.weights or path.stem))
    if path.resolve().parent == release.resolve():
        spec.shipped.insert(0, spec.folders[0])
    spec.remove = spec.remove if file.remove is None else file.remove
    spec.protect += file.protect
    spec.training += file.training
    for i, name in enumerate(file.imports if release == BUILT_IN else ()):  # an earlier release is a second reading
        try:
            import_file(path.parent / name)
        except Exception as error:
            document.faults.append(f"{document.where('imports', i)}: importing {name!r} failed: {error}. Mend it.")
    for name, entry in file.nodes.items():
        _declare(spec, name, entry, document)
    spec.nodes = {name: node for name, node in spec.nodes.items() if name not in left_out}
    spec.faults += document.faults
    return spec


def _checked(document: Document) -> File:
    """The file without its faulty parts, so that the rest can still be checked."""
    if not isinstance(document.data, dict):
        raise ScreenError(f"{document.where()}: a pipeline is a mapping with `nodes` or `extends`, and this is none.")
    for attempt in range(3):
        try:
            return File.model_validate(document.data)
        except ValidationError as error:
            for keys, complaint in reversed(list(complaints(error, File))):
                if not attempt:
                    document.faults.insert(0, f"{document.where(*keys)}: {complaint}")
                parent: object = document.data
                keys = keys[:3] if keys[0] == "nodes" else keys[:1]
                for key in keys[:-1]:
                    parent = parent.get(key) if isinstance(parent, dict) else None
                if isinstance(parent, dict):
                    parent.pop(keys[-1], None)
    raise ScreenError("\n".join(document.faults))


def _declare(spec: Spec, name: str, entry: NodeEntry | None, document: Document) -> None:
    where, inherited = document.where("nodes", name), spec.nodes.get(name)
    if not inherited and not (entry and entry.module):
        advice = f" {nearest(name, spec.nodes)}" if spec.nodes else ""
        document.faults.append(f"{where}: node {name!r} names no `module`, and none of that name is inherited.{advice}")
    elif entry is None:
        del spec.nodes[name]
    else:
        node = inherited.swapped(entry.module or inherited.module) if inherited else NodeSpec(entry.module or "", where)
        node.where, node.shipped = where, spec.folders[0] in spec.shipped
        node.settings = node.settings | entry.settings
        node.reads |= entry.reads
        node.writes |= entry.writes
        node.variants = {module: kept for module, kept in (node.variants | entry.variants).items() if kept is not None}
        node.optional = node.optional if entry.optional is None else entry.optional
        node.places |= document.places("nodes", name)
        spec.nodes[name] = node
