"""A YAML file that remembers the line of every key, so that faults can name it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError

from screen.core.errors import ScreenError, nearest
from screen.core.files import read_text

Keys = tuple[str | int, ...]
MAX_BYTES, MAX_DEPTH, MAX_ITEMS = 1 << 20, 20, 100_000
_Loader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass
class Document:
    path: Path
    data: Any = None
    lines: dict[Keys, int] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        text = read_text(self.path)
        if len(text) > MAX_BYTES:
            raise ScreenError(f"{self.path}: a pipeline file holds at most {MAX_BYTES} characters. Is this one?")
        try:
            self._refuse_deep(text)
            loader = _Loader(text)
            if (root := loader.get_single_node()) is not None:
                self._index(root, ())
                self.data = loader.construct_document(root)
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
            raise ScreenError(
                f"{self.path}:{mark.line + 1 if mark else 1}: this is not valid YAML: {problem}."
            ) from None

    def _refuse_deep(self, text: str) -> None:
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise ValueError(f"it nests deeper than {MAX_DEPTH} levels")

    def _index(self, node: yaml.Node, keys: Keys) -> None:
        if len(keys) > MAX_DEPTH or len(self.lines) > MAX_ITEMS:
            raise ValueError(f"its aliases expand past {MAX_DEPTH} levels or {MAX_ITEMS} items")
        children = []
        if isinstance(node, yaml.MappingNode):
            children = [(str(key.value), key, value) for key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            children = [(i, item, item) for i, item in enumerate(node.value)]  # type: ignore[misc]
        for key, marked, value in children:
            twice = (*keys, key) in self.lines
            self.lines[*keys, key] = marked.start_mark.line + 1
            if twice:
                self.faults.append(f"{self.where(*keys, key)}: the key {key!r} stands twice. Remove one.")
            else:
                self._index(value, (*keys, key))

    def where(self, *keys: str | int) -> str:
        """`file:line` of a key, or of the closest key above it that the file has."""
        while keys and keys not in self.lines:
            keys = keys[:-1]
        return f"{self.path}:{self.lines.get(keys, 1)}"

    def places(self, *keys: str | int) -> dict[Keys, str]:
        """`file:line` of a key and of all below it, each by the rest of its keys."""
        following = dropwhile(keys.__ne__, self.lines)  # a key's own come right after it
        below = takewhile(lambda each: each[: len(keys)] == keys, following)
        return {each[len(keys) :]: self.where(*each) for each in below}


def complaints(error: ValidationError, model: type[BaseModel]) -> Iterator[tuple[Keys, str]]:
    """Each of pydantic's findings, as the keys that it concerns and a sentence."""
    for finding in error.errors():
        keys = finding["loc"]
        name = ".".join(map(str, keys)) or "the top level"
        if finding["type"] == "extra_forbidden":
            yield keys, f"the key {keys[-1]!r} is unknown. {nearest(keys[-1], _fields(model, keys[:-1]))}"
        elif finding["type"] == "missing":
            yield keys, f"the key {name!r} is missing. Add it."
        else:
            wanted = "Input should be a mapping" if finding["type"] == "model_type" else finding["msg"]
            yield keys, f"{name} is {finding['input']!r:.60}. {wanted}."


def _fields(model: type[BaseModel], keys: Sequence[str | int]) -> list[str]:
    for key in keys:
        if key in model.model_fields:
            model = next(_models(model.model_fields[str(key)].annotation), model)
    return list(model.model_fields)


def _models(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models(argument)
