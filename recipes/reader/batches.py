"""The reader's training data, in batches."""

from collections.abc import Iterator, Sequence
from random import Random

from screen.core.example import Example
from screen_modules.reading.pieces import Speller
from screen_recipes.reader.targets import Row, row_of

BATCH, _POOL = 800, 40_000  # the pieces in a batch; the words that are sorted by length together
SAVE_EVERY = 200  # batches

Batches = Iterator[tuple[list[Row], float]]
"""Rows of like length, each batch with the share of the words that came before it."""


def batches(
    sources: Sequence[tuple[Iterator[Example], float]], speller: Speller, words: int, random: Random
) -> Batches:
    pools, total = max(1, round(words / _POOL)), sum(share for _, share in sources)
    for number in range(pools):
        rows = []
        for source, share in sources:
            wanted = words / pools * share / total
            while wanted > 0:
                rows.append(row_of(example := next(source), speller))
                wanted -= len(example)
        rows = sorted((row for row in rows if len(row.targets.firsts)), key=lambda row: len(row.pieces.ids))
        pool = []
        while rows:
            pool.append([rows.pop() for _ in range(min(len(rows), max(1, BATCH // len(rows[-1].pieces.ids))))])
        for i, batch in enumerate(random.sample(pool, len(pool))):
            yield batch, (number + i / len(pool)) / pools
