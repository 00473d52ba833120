"""Batches analysed by worker processes, and given back in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TYPE_CHECKING, Any

from threadpoolctl import threadpool_limits

from screen.errors import ScreenError
from screen.table import Table
from screen.words import Turn

if TYPE_CHECKING:
    from screen.pipeline import Pipeline

_pipelines: list["Pipeline"] = []  # a worker's own


def in_workers(pipeline: "Pipeline", batches: Iterable[list[Turn]], workers: int) -> Iterator[Table]:
    pending: deque[tuple[list[Turn], Future[Any]]] = deque()

    def finished() -> Table:
        turns, future = pending.popleft()
        results, searched = future.result()
        for i, turn in searched.items():
            turn.origin, turns[i] = turns[i].origin, turn
        table = Table(pipeline, turns)
        vars(table).update(results)
        return table

    pool = ProcessPoolExecutor(workers, initializer=_begin, initargs=(pipeline,))
    try:
        try:
            for batch in batches:
                pending.append(
                    (batch, pool.submit(_analyse, [(t.words, t.speaker, t.after, None, t.lattice) for t in batch]))
                )
                if len(pending) > 2 * workers:
                    yield finished()
        except ScreenError:  # the turns before a bad one are not lost
            while pending:
                yield finished()
            raise
        while pending:
            yield finished()
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(pipeline: "Pipeline") -> None:
    threadpool_limits(1)
    _pipelines[:] = [pipeline]


def _analyse(rows: list[tuple[Any, ...]]) -> tuple[dict[str, Any], dict[int, Turn]]:
    """What most callers read. The rest is computed on demand, as always."""
    table = _pipelines[0].table([Turn(*row) for row in rows])
    if "act" in table.signals:
        table.summary("act")
    results = {name: getattr(table, name) for name in ("starts", "stops", "columns", "cleaned", "spans", "summaries")}
    return results, {i: turn for i, turn in enumerate(table.turns) if turn.hypotheses}
