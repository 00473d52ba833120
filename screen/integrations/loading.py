"""The pipeline that an adapter runs."""

from asyncio import get_running_loop
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypedDict, Unpack
from weakref import WeakSet

from screen.config.spec import locate
from screen.core.errors import ScreenError, nearest
from screen.runtime.pipeline import Pipeline, check_kinds, load

_loaded = lru_cache(maxsize=16)(load)
_loader = ThreadPoolExecutor(1, "screen-loader")  # one, so that adapters which are made together share a pipeline
_warm: WeakSet[Pipeline] = WeakSet()


class Cleaning(TypedDict, total=False):
    """The options of `screen.load`."""

    keep: Iterable[str]
    remove: Iterable[str]
    protect: Iterable[str]


def preload(pipeline: str | Path | Pipeline = "en", **cleaning: Unpack[Cleaning]) -> Pipeline:
    """Load a pipeline, and all that it would load on first need, once in a process. Call it before taking calls."""
    options = _checked(pipeline, cleaning)
    pipeline = pipeline if isinstance(pipeline, Pipeline) else _loaded(pipeline, **options)
    if pipeline not in _warm:
        _warm.add(pipeline)
        with suppress(Exception):  # what fails here fails again on a transcript, where the adapter deals with it
            stream = pipeline.stream(after="When?")
            stream.update("Uh, at two, no, at three.")
            stream.commit().to_dict()
    return pipeline


def loading(pipeline: str | Path | Pipeline, **cleaning: Unpack[Cleaning]) -> Callable[[], Pipeline]:
    """`preload`, which on an event loop runs in a thread. The function waits for the pipeline."""
    try:
        get_running_loop()
    except RuntimeError:
        loaded = preload(pipeline, **cleaning)
        return lambda: loaded
    if not isinstance(pipeline, Pipeline):
        locate(pipeline)  # a wrong name is an error now
    return _loader.submit(preload, pipeline, **_checked(pipeline, cleaning)).result


def _checked(pipeline: str | Path | Pipeline, cleaning: Cleaning) -> dict[str, tuple[str, ...]]:
    """The options in a form that a cache can hold."""
    if unknown := cleaning.keys() - Cleaning.__optional_keys__:
        raise TypeError(f"The option {min(unknown)!r} is unknown. {nearest(min(unknown), Cleaning.__optional_keys__)}")
    if cleaning and isinstance(pipeline, Pipeline):
        raise ScreenError(f"A loaded pipeline cannot take `{min(cleaning)}`. Give that to `screen.load`.")
    options = {name: (words,) if isinstance(words, str) else tuple(words) for name, words in cleaning.items()}  # type: ignore[arg-type]
    check_kinds(options.get("keep", ()), options.get("remove", ()))
    return options
