"""Batches analysed by worker processes, and given back in order."""

import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import parent_process
from threading import Thread
from typing import Any

from threadpoolctl import threadpool_limits

from screen.core.conventions import ACT
from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.results.table import Table
from screen.runtime.engine import Engine

_Results = tuple[dict[str, object], dict[int, Turn]]
"""A table's attributes, and the turns whose words a search chose."""
_engines: list[Engine] = []  # a worker's own


def in_workers(engine: Engine, batches: Iterable[list[Turn]], workers: int) -> Iterator[Table]:
    pending: deque[tuple[list[Turn], Future[_Results]]] = deque()

    def finished() -> Table:
        turns, future = pending.popleft()
        results, searched = future.result()
        for i, turn in searched.items():
            turn.origin, turns[i] = turns[i].origin, turn
        table = Table(engine, turns)
        vars(table).update(results)
        return table

    pool = ProcessPoolExecutor(workers, initializer=_begin, initargs=(engine,))
    try:
        try:
            for batch in batches:
                rows = [(t.words, t.speaker, t.after, None, t.lattice, (), t.now) for t in batch]
                _hold_sigterm(True)
                try:
                    pending.append((batch, pool.submit(_analyse, rows)))
                finally:
                    _hold_sigterm(False)
                if len(pending) > 2 * workers:
                    yield finished()
        except ScreenError:  # the turns before a bad one are not lost
            while pending:
                yield finished()
            raise
        while pending:
            yield finished()
    except BrokenExecutor:
        raise ScreenError("A worker process died, perhaps for lack of memory. Try fewer workers.") from None
    finally:
        pool.shutdown(wait=not pending, cancel_futures=True)


def _hold_sigterm(held: bool) -> None:
    """Python drops an exception that a signal's handler raises while a worker is being forked."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGTERM])


def _begin(engine: Engine) -> None:
    threadpool_limits(1)
    _engines[:] = [engine]
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _hold_sigterm(False)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """However the parent ends, no worker is left waiting for it."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _analyse(rows: list[tuple[Any, ...]]) -> _Results:
    """What most callers read. The rest is computed on demand, as always."""
    table = _engines[0].table([Turn(*row) for row in rows])
    if ACT in table.signals:
        table.summary(ACT)
    names = "starts", "stops", "columns", "revisions", "cleaned", "spans", "summaries"
    results = {name: getattr(table, name) for name in names}
    return results, {i: turn for i, turn in enumerate(table.turns) if turn.hypotheses}
