"""A module declares only the kinds of its inputs, so a signal of the wrong shape shows when it runs."""

from collections.abc import Callable
from functools import partial

from screen.core.errors import ScreenError
from screen.core.module import Module

_CALLS = ("lookup", "step", "ends", "summarise", "search", "revise")


def blame(module: Module, culprit: str) -> None:
    """Make the module's failures name their place in the pipeline, and what it was given."""
    for name in _CALLS:
        if hasattr(module, name):
            setattr(module, name, partial(_call, getattr(module, name), module, culprit))


def _call(method: Callable[..., object], module: Module, culprit: str, *arguments: object) -> object:
    try:
        return method(*arguments)
    except (ValueError, LookupError, TypeError) as error:
        given = "".join(f"\n  {port}: {signal.describe()}" for port, signal in module.inputs.items())
        raise ScreenError(f"{culprit} failed: {error!r}. Check its settings and its inputs.{given}") from error
