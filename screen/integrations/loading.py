"""The pipeline that an adapter runs."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypedDict, Unpack
from weakref import WeakSet

from screen.core.errors import ScreenError
from screen.runtime.pipeline import Pipeline, load

_loaded = lru_cache(maxsize=16)(load)
_warm: WeakSet[Pipeline] = WeakSet()


class Cleaning(TypedDict, total=False):
    """The options of `screen.load`."""

    keep: Iterable[str]
    remove: Iterable[str]
    protect: Iterable[str]


def preload(pipeline: str | Path | Pipeline = "en", **cleaning: Unpack[Cleaning]) -> Pipeline:
    """Load a pipeline, and all that it would load on first need, once in a process. Call it before taking calls."""
    if not isinstance(pipeline, Pipeline):
        options = {name: (words,) if isinstance(words, str) else tuple(words) for name, words in cleaning.items()}  # type: ignore[arg-type]
        pipeline = _loaded(pipeline, **options)
    elif cleaning:
        raise ScreenError(f"A loaded pipeline cannot take `{min(cleaning)}`. Give that to `screen.load`.")
    if pipeline not in _warm:
        _warm.add(pipeline)
        with suppress(Exception):  # what fails here fails again on a transcript, where the adapter deals with it
            stream = pipeline.stream(after="When?")
            stream.update("Uh, at two, no, at three.")
            stream.commit().to_dict()
    return pipeline
