"""Words as arrays, so that weights need no pickle."""

from collections.abc import Iterable

import numpy as np

from screen.core.signals import Array


def pack(words: Iterable[str]) -> Array:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack(array: Array) -> list[str]:
    return array.tobytes().decode().split("\n") if array.size else []
