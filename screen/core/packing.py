"""Words and files as arrays, so that weights need no pickle."""

import mmap
import sys
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from screen.core.signals import Array

SEARCHES = 40  # which together take about as long as building an index


def pack(words: Iterable[str]) -> Array:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack(array: Array, most: int = sys.maxsize) -> list[str]:
    return array.tobytes().decode().split("\n", most)[:most] if array.size else []


def bytes_of(array: Array) -> bytes:
    """A copy of an array's bytes. If it is mapped from disk, the pages that were read are given back."""
    copy = array.tobytes()
    if isinstance(array.base, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        array.base.madvise(mmap.MADV_DONTNEED)
    return copy


class Index:
    """The row of each word of a long packed list.

    The first words are searched for, since a short job is over before an index would pay. The index keeps only the
    words' hashes, in a tenth of the memory of a dict.
    """

    def __init__(self, words: Array, first: int = 0) -> None:
        self._words, self._first, self._searches = words, first, 0

    def get(self, word: str) -> int:
        """The word's row, or 0."""
        if self._searches < SEARCHES:
            self._searches += 1
            return self._search(word)
        hashes, rows = self._sorted
        place = bisect_left(hashes, key := hash(word))
        return rows[place] if place < len(rows) and hashes[place] == key else 0

    def _search(self, word: str) -> int:
        lines = b"\n%b\n" % self._words.tobytes()
        place = lines.find(b"\n%b\n" % word.encode(errors="surrogatepass"))
        return 0 if place < 0 or "\n" in word else self._first + lines.count(b"\n", 0, place)

    @cached_property
    def _sorted(self) -> tuple[Sequence[int], Sequence[int]]:
        hashes = np.fromiter(map(hash, unpack(self._words)), np.int64)
        order = hashes.argsort()
        return hashes[order].data, (order + self._first).data
