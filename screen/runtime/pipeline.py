"""A loaded pipeline. It holds no state of any turn, so streams and threads can share it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import get_args

from screen.config.graph import Graph
from screen.config.spec import Removable, Spec, built_in, locate, read_spec
from screen.core.errors import ScreenError
from screen.core.turn import Speech, Turn, as_turn
from screen.registry import VIEWS
from screen.results.analysis import Analysis
from screen.results.table import Table
from screen.runtime.engine import Engine
from screen.runtime.stream import Stream

FIRST_BATCH, BATCH = 10_000, 100_000  # words that `pipe` takes of a list at first, and of anything once under way


class Pipeline(Engine):
    def __call__(self, speech: Speech, after: str | None = None, now: datetime | None = None) -> Analysis:
        """Analyse one speaker's turn. `after` is what the other party said last, and `now` is the time."""
        return Analysis(self.table([as_turn(speech, after, now)]), 0)

    def pipe(self, turns: Iterable[Speech], workers: int = 1) -> Iterator[Analysis]:
        """Analyse many turns, lazily and in order. Batches start small, so the first results come at once."""
        if isinstance(turns, str | bytes) or not isinstance(turns, Iterable):
            raise ScreenError(f"`pipe` takes many turns, but found {turns!r:.60}. Call the pipeline itself for one.")
        if not isinstance(workers, int) or workers < 1:
            raise ScreenError(f"`workers` is a number of processes, but found {workers!r:.40}.")
        tables: Iterator[Table] = map(self.table, _batches(turns))
        if workers > 1:
            from screen.runtime.workers import in_workers  # multiprocessing is slow to import

            tables = in_workers(self, _batches(turns), workers)
        return _analyses(tables)

    def clean(self, text: Speech) -> str:
        """The text without hesitations and self-repairs. Each line is a turn."""
        if not isinstance(text, str):
            return Analysis(self.table([as_turn(text)], self.cleaning), 0).text
        parts = re.split(r"([\r\n]+)", text)
        tables = (self.table(batch, self.cleaning) for batch in _batches(parts[::2]))
        parts[::2] = [analysis.text for analysis in _analyses(tables)]
        return "".join(parts)

    def stream(self, after: str | None = None, speaker: str | None = None, now: datetime | None = None) -> Stream:
        """A stream for one speaker's words as they are heard."""
        return Stream(self, after, speaker, now)

    def __reduce__(self) -> tuple[Callable[[Spec], "Pipeline"], tuple[Spec]]:
        """Another process loads the pipeline anew."""
        return _restored, (self.graph.spec,)

    def _repr_html_(self) -> str:
        return VIEWS["pipeline"](self.graph)

    def __repr__(self) -> str:
        return f"Pipeline({self.graph.spec.path.stem!r}, nodes={list(self.graph.nodes)})"


def _restored(spec: Spec) -> Pipeline:
    read_spec(spec.path)  # which imports its modules
    return Pipeline(Graph(spec).check())


def _analyses(tables: Iterable[Table]) -> Iterator[Analysis]:
    return (Analysis(table, number) for table in tables for number in range(len(table.turns)))


def _batches(turns: Iterable[Speech]) -> Iterator[list[Turn]]:
    batch: list[Turn] = []
    size, limit = 0, FIRST_BATCH if isinstance(turns, Sized) else 1
    try:
        for speech in turns:
            batch.append(turn := as_turn(speech))
            size += 1 + len(turn.words) // (5 if isinstance(turn.words, str) else 1)
            size += len(turn.lattice.links) if turn.lattice else 0
            if size >= limit:
                full, batch, size, limit = batch, [], 0, min(BATCH, max(1500, limit * 70))
                yield full
    except ScreenError:  # the turns before a bad one are not lost
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def load(
    pipeline: str | Path = "en", *, keep: Iterable[str] = (), remove: Iterable[str] = (), protect: Iterable[str] = ()
) -> Pipeline:
    """Load a built-in pipeline by name, or a YAML file.

    `keep` and `remove` change which kinds of disfluency go: filler, pause, repair or marker. Words in `protect` are
    never removed, nor is a repair that holds one.
    """
    spec = read_spec(locate(pipeline))
    keep, remove, protect = _names(keep), _names(remove), _names(protect)
    check_kinds(keep, remove)
    kinds = [kind for kind in get_args(Removable) if kind in (*spec.remove, *remove) and kind not in keep]
    return Pipeline(Graph(replace(spec, remove=kinds, protect=[*spec.protect, *protect])).check())


def check_kinds(keep: Iterable[str], remove: Iterable[str]) -> None:
    for kind in (*keep, *remove):
        if kind not in get_args(Removable):
            raise ScreenError(f"{kind!r} is no kind of disfluency. The kinds are: {', '.join(get_args(Removable))}.")
        if kind in keep and kind in remove:
            raise ScreenError(f"{kind!r} is to be both kept and removed. Choose one.")


def clean(
    text: Speech, lang: str = "en", *, keep: Iterable[str] = (), remove: Iterable[str] = (), protect: Iterable[str] = ()
) -> str:
    """The text without hesitations and self-repairs. Each line is a turn. The options are those of `load`."""
    if not isinstance(lang, str):
        raise ScreenError(f"`lang` is a language's code, but found {lang!r:.60}.")
    return _for_language(lang, _names(keep), _names(remove), _names(protect)).clean(text)


@lru_cache(maxsize=8)
def _for_language(lang: str, keep: tuple[str, ...], remove: tuple[str, ...], protect: tuple[str, ...]) -> Pipeline:
    languages = [name for name in built_in() if len(name) == 2]
    code = lang.replace("_", "-").partition("-")[0].lower()
    if code not in languages:
        raise ScreenError(f"There is no pipeline for the language {lang!r}. The languages are: {', '.join(languages)}.")
    return load(lang if lang in built_in() else code, keep=keep, remove=remove, protect=protect)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    found = tuple(names) if isinstance(names, Iterable) and not isinstance(names, str) else (names,)
    if not all(isinstance(name, str) for name in found):
        raise ScreenError(f"Expected a list of words, but found {names!r:.60}.")
    return found
