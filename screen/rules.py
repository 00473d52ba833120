"""The simplest module: a plain function of a word and its inputs."""

import inspect
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar, get_args, get_origin

import numpy as np

from screen.core.errors import ScreenError
from screen.core.example import Label
from screen.core.module import Step
from screen.core.signals import FLAG, Array, Signal, State
from screen.registry import MODULES

F = TypeVar("F", bound=Callable[..., object])


def rule(name: str, writes: str, labels: Sequence[Label] = ()) -> Callable[[F], F]:
    """Register a function as a module.

    Its first parameter is the word. The others name signals, and get their values for that word when it is heard.
    It returns a `bool`, a `float`, or a label: one of `labels` or of the `Literal` that it is annotated with.
    """

    def register(function: F) -> F:
        signature = inspect.signature(function, eval_str=True)
        reads = {"word": "word", **dict.fromkeys(list(signature.parameters)[1:], ("label", "vector", "key"))}
        returns = signature.return_annotation
        choices = tuple(labels) or (get_args(returns) if get_origin(returns) is Literal else ())
        if not choices and returns not in (bool, float, int, signature.empty):
            raise ScreenError(f"The rule {name!r} returns {returns}. List what it can return with labels=[...].")
        output = Signal("label", choices) if choices else Signal("vector") if returns in (float, int) else FLAG
        members = {"function": staticmethod(function), "reads": reads, "writes": {writes: output}}
        MODULES(name)(type(function.__name__, (Rule,), {**members, "__doc__": function.__doc__}))
        return function

    return register


class Rule(Step):
    function: Callable[..., object]

    def step(self, state: State, *inputs: Array) -> tuple[State, Sequence[Array]]:
        words, *others = inputs
        _, *signals = self.inputs.values()
        (output,) = self.writes.values()
        values = np.zeros((len(words), 1), np.intp if output.labels else np.float32)
        for row, word in enumerate(words[:, 0]):
            if word is not None:  # None is the end of the turn
                arguments = (s.decode(array[row, -s.width :]) for s, array in zip(signals, others, strict=True))
                try:
                    value = self.function(word, *arguments)
                    if output.labels and value not in output.labels:
                        raise ValueError(f"it returned {value!r}, which is not one of {output.labels}")
                    values[row] = output.labels.index(value) if output.labels else value
                except Exception as error:
                    raise ScreenError(f"The rule {self.name!r} failed on {word.text!r}: {error!r}. Mend it.") from error
        return state, (values,)
