"""Paths into JSON, with which a layout says where things are.

Steps are joined by dots. A step is a key, an index, `*` for each item of a list, or `#` for each item of a list whose
items stay even when they have no words left. A dot alone is the value itself. Of several paths, separated by spaces,
the first that finds anything counts.
"""

from functools import cache
from typing import Any, NamedTuple

from screen.core.errors import ScreenError


class Place(NamedTuple):
    value: Any
    parent: "Place | None" = None
    key: str | int = ""
    goes: bool = False
    """Whether it is an item that leaves its list when it has no words left."""

    def find(self, paths: str) -> list["Place"]:
        for steps in _steps(paths):
            places = [self]
            for step in steps:
                places = [child for place in places for child in place._children(step)]
            if places:
                return places
        return []

    def get(self, paths: str) -> Any:
        """The first value on any of the paths, which hold no `*`."""
        for steps in _steps(paths):
            value = self.value
            for step in steps:
                if (value := _child(value, step)) is None:
                    break
            else:
                return value
        return None

    def inherited(self, paths: str, below: "Place | None" = None) -> Any:
        """The value here, or else in the nearest object around."""
        place: Place | None = self
        while paths and place is not None and place is not below:
            if (found := place.get(paths)) is not None:
                return found
            place = place.parent
        return None

    def item(self) -> "Place | None":
        """What goes when this place has no words left."""
        return self if self.goes else self.parent and self.parent.item()

    def put(self, value: object) -> None:
        assert self.parent
        self.parent.value[self.key] = value

    def _children(self, step: str | int) -> list["Place"]:
        if step not in ("*", "#"):
            return [] if (value := _child(self.value, step)) is None else [Place(value, self, step)]
        if not isinstance(self.value, list):
            raise ScreenError(f'expected a list under "{self.key}", but found {self.value!r:.60}. Is the format right?')
        return [Place(value, self, i, step == "*") for i, value in enumerate(self.value)]


def _child(value: object, step: str | int) -> object:
    if isinstance(step, int):
        return value[step] if isinstance(value, list) and len(value) > max(step, 0) else None
    return value.get(step) if isinstance(value, dict) else None


@cache
def _steps(paths: str) -> list[list[str | int]]:
    return [
        [int(step) if step.lstrip("-").isdecimal() else step for step in path.split(".") if step]
        for path in paths.split()
    ]
