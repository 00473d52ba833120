"""A line on the terminal that shows how far a long run has come."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic

from screen.results.analysis import Analysis

DELAY, INTERVAL = 1.0, 0.25  # seconds


class Progress:
    """A thread draws it, so it goes on while a file is parsed or a batch is analysed."""

    def __init__(self) -> None:
        self._name, self._words, self._start = "", 0, monotonic()
        self._quiet_until, self._shown = self._start + DELAY, False
        self._lock, self._done = Lock(), Event()

    def counted(self, path: Path | None, analyses: Iterable[Analysis]) -> Iterator[Analysis]:
        self._name, self._words = ascii(path.name[-40:])[1:-1] if path else "<stdin>", 0
        for analysis in analyses:
            self._words += len(analysis.pieces)
            yield analysis

    def __enter__(self) -> None:
        self._done = Event()
        if sys.stderr and sys.stderr.isatty():
            Thread(target=self._draw, args=(self._done,), daemon=True).start()

    def __exit__(self, *error: object) -> None:
        self._done.set()
        self._erase()

    def clear(self) -> None:
        """Make room for results on the same terminal."""
        self._quiet_until = monotonic() + DELAY
        self._erase()

    def _erase(self) -> None:
        with self._lock:
            if self._shown:
                os.write(sys.stderr.fileno(), b"\r\033[K")
            self._shown = False

    def _draw(self, done: Event) -> None:
        while not done.wait(INTERVAL):
            with self._lock:
                if self._name and not done.is_set() and monotonic() > self._quiet_until:
                    line = f"\r{self._name}: {self._words:,} words, {monotonic() - self._start:.0f} s\033[K"
                    self._shown = bool(os.write(sys.stderr.fileno(), line.encode()))
