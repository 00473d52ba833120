"""Recorded partial results, as the changes that they make to each turn."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from screen.core.errors import ScreenError
from screen.core.files import read_text
from screen.formats.jsonl import records
from screen.formats.source import Source
from screen.scoring.incremental import changes

Changes = list[tuple[int, Sequence[str]]]


def read_partials(path: Path) -> Iterator[Changes]:
    """JSON Lines with a turn's `partials` (each with `text`) and final `best` on each line, or the IncReco format."""
    if path.suffix.lower() != ".jsonl":
        yield from _increco(path)
        return
    for where, record in records(Source.open(path)):
        try:
            texts = [*(partial["text"] for partial in record["partials"]), record["best"]]
            yield list(changes([text.split() for text in texts]))
        except (TypeError, KeyError, AttributeError):
            raise ScreenError(f'{where}: a line needs "partials", each with "text", and the final "best".') from None


def _increco(path: Path) -> Iterator[Changes]:
    """Each `Time:` block replaces the words from its first word's start time on."""
    turns = re.split(r"^File:.*", read_text(path), flags=re.MULTILINE)[1:]
    if not turns:
        raise ScreenError(f"{path}: found no `File:` line. Partial results are .jsonl, or in the IncReco format.")
    for turn in turns:
        starts: list[float] = []
        found: Changes = []
        for block in turn.split("Time:"):
            if rows := re.findall(r"^(\S+)\t(\d+\.?\d*)\t", block, re.MULTILINE):
                keep = sum(start < float(rows[0][1]) for start in starts)
                found.append((len(starts) - keep, [word.lower() for word, _ in rows]))
                starts[keep:] = [float(start) for _, start in rows]
        yield found
