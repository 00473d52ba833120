"""Registries of modules, formats, views, corpora and learners. Packages add to them through entry points."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from importlib import metadata, util
from pathlib import Path
from threading import RLock
from typing import Any, Generic, TypeVar

from screen.core.errors import ScreenError, nearest
from screen.core.example import Example
from screen.core.module import Module
from screen.core.signals import Weights

T = TypeVar("T")
F = TypeVar("F")


@lru_cache(maxsize=1)
def _entry_points(*_path: str) -> Any:
    """Those of every group. Finding them reads each installed package's metadata, so it is done once for a path."""
    return metadata.entry_points()


class Registry(Mapping[str, T], Generic[T]):
    """Names and what they stand for. An entry point of the group names a Python module that registers on import."""

    def __init__(self, noun: str, group: str) -> None:
        self.noun, self.group = noun, group
        self._entries: dict[str, T] = {}
        self._packaged: frozenset[str] | None = None
        self._lock = RLock()

    def __call__(self, name: str) -> Callable[[F], F]:
        """A decorator that registers under this name. A user's own entry may be replaced; a package's may not."""

        def register(entry: Any) -> Any:
            if self._packaged and name in self._packaged:
                raise ScreenError(f"A package already has a {self.noun} called {name!r}. Choose another name.")
            if isinstance(entry, type):
                entry.name = name  # type: ignore[attr-defined]
            self._entries[name] = entry
            return entry

        return register

    def _all(self) -> dict[str, T]:
        with self._lock:
            if self._packaged is None:
                self._packaged, own = frozenset(), set(self._entries)
                for point in _entry_points(*sys.path).select(group=self.group):
                    try:
                        point.load()
                    except Exception as error:  # one broken package must not take the others down
                        logging.getLogger("screen").warning("Skipping the plug-in %s: %r", point.value, error)
                self._packaged = frozenset(self._entries.keys() - own)
        return self._entries

    def __getitem__(self, name: str) -> T:
        return self._all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._all()))

    def __len__(self) -> int:
        return len(self._all())

    def is_only_built_in(self) -> bool:
        """Whether neither the user nor another package adds to it. Finding that out imports nothing."""
        homes = [point.value for point in _entry_points(*sys.path).select(group=self.group)]
        homes += [entry.__module__ for entry in list(self._entries.values())]
        return all(home.startswith("screen.") for home in homes)

    def is_packaged(self, name: str) -> bool:
        return name in (self._packaged or ())

    def find(self, name: str) -> T:
        if name not in self:
            raise ScreenError(f"No {self.noun} is called {name!r}. {nearest(name, self)}")
        return self[name]


MODULES: Registry[type[Module]] = Registry("module", "screen.modules")
FORMATS: Registry[Any] = Registry("format", "screen.formats")
"""Subclasses of `screen.formats.base.Format`."""
VIEWS: Registry[Callable[..., str]] = Registry("view", "screen.views")
"""What a notebook shows, as HTML, for an `analysis` and for a `pipeline`."""
CORPORA: Registry[Callable[[Path, str], Iterable[Example]]] = Registry("corpus", "screen.corpora")
"""Functions of the folder that holds the corpora and a split: train, dev or test."""
LABELLED: Registry[Callable[[Path, str], Iterable[Example]]] = Registry("labelled format", "screen.corpora")
"""Readers of users' labelled files, by suffix: functions of the path and the pipeline's language."""
LEARNERS: Registry[Callable[..., Weights]] = Registry("learner", "screen.corpora")
"""For a module's name, a function of a `screen.training.job.TrainingJob`. Only training loads them."""

register, corpus, labelled_format, learner = MODULES, CORPORA, LABELLED, LEARNERS


def import_file(path: Path) -> None:
    """Run a user's Python file, so that the modules in it register."""
    len(MODULES)  # the packages first, so that the file cannot take one of their names
    spec = util.spec_from_file_location(f"screen_user_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a .py file")
    sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
