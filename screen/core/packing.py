"""Words and files as arrays, so that weights need no pickle."""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np

from screen.core.signals import Array


def pack(words: Iterable[str]) -> Array:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack(array: Array) -> list[str]:
    return array.tobytes().decode().split("\n") if array.size else []


def bytes_of(array: Array) -> bytes:
    """A copy of an array's bytes. If it is mapped from disk, the pages that were read are given back."""
    copy = array.tobytes()
    if isinstance(array.base, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        array.base.madvise(mmap.MADV_DONTNEED)
    return copy


class Index:
    """The row of each word of a long list. It keeps only their hashes, in a tenth of the memory of a dict."""

    def __init__(self, words: Sequence[str], first: int = 0) -> None:
        hashes = np.fromiter(map(hash, words), np.int64, len(words))
        order = hashes.argsort()
        self._hashes, self._rows = hashes[order].data, (order + first).data

    def get(self, word: str) -> int:
        """The word's row, or 0."""
        place = bisect_left(self._hashes, key := hash(word))
        return self._rows[place] if place < len(self._rows) and self._hashes[place] == key else 0
