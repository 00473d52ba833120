"""What the lookups say about each piece of text, computed once for each type, and only if it is asked for."""

from collections.abc import Callable, Collection, Sequence
from threading import Lock

import numpy as np

from screen.config.wiring import Node
from screen.core.module import Lookup
from screen.core.signals import Array
from screen.core.text import END, Form, parse

CAPACITY = 40_000  # types; a pipeline starts anew beyond this, so memory stays bounded
_Source = tuple[Sequence[str], Callable[[Sequence[Form]], Sequence[Array]]]
"""Some signals, and the function that gives them."""


class WordTypes:
    """Rows are only ever added, so an id stays good for whoever holds this object."""

    def __init__(self, nodes: Sequence[Node], protected: Collection[str]) -> None:
        sources: list[_Source] = [
            (["turn_end"], lambda forms: [np.array([[form is END] for form in forms], np.uint8)]),
            (["protected"], lambda forms: [np.array([[form.norm in protected] for form in forms], np.uint8)]),
            *((node.writes, node.module.lookup) for node in nodes if isinstance(node.module, Lookup)),
        ]
        self.signals = {signal: source for source in sources for signal in source[0]}
        self._in_use: list[_Source] = []
        self._columns: dict[str, Array] = {}
        self._lock = Lock()
        self._ids = {"": 0}
        self.forms, self.alone = [END], [END]
        """Each piece taken apart, and the same as modules see it."""

    def column(self, signal: str) -> Array:
        """One of the `signals`, with a row for each id that has been given out."""
        if signal not in self._columns:
            names, look_up = source = self.signals[signal]
            with self._lock:
                if signal not in self._columns:
                    self._columns.update(zip(names, look_up(self.alone), strict=True))
                    self._in_use.append(source)
        return self._columns[signal]

    def rows(self, signals: Sequence[str], ids: Array | slice) -> dict[str, Array]:
        """These signals' rows for some ids."""
        columns = self._columns
        return {signal: (columns[signal] if signal in columns else self.column(signal))[ids] for signal in signals}

    def ids(self, pieces: Sequence[str]) -> list[int]:
        """The row of each piece. The empty piece is the end of a turn."""
        try:
            return list(map(self._ids.__getitem__, pieces))
        except KeyError:
            with self._lock:
                self._add([piece for piece in dict.fromkeys(pieces) if piece not in self._ids])
            return self.ids(pieces)

    def _add(self, pieces: list[str]) -> None:
        forms = [parse(piece) for piece in pieces]
        alone = [form.alone() for form in forms]
        start, stop = len(self.forms), len(self.forms) + len(forms)
        for names, look_up in self._in_use if forms else ():
            for name, rows in zip(names, look_up(alone), strict=True):
                if stop > len(column := self._columns[name]):
                    column = np.concatenate((column[:start], np.empty((stop, column.shape[1]), column.dtype)))
                column[start:stop] = rows
                self._columns[name] = column
        self.forms += forms
        self.alone += alone
        self._ids.update(zip(pieces, range(start, stop), strict=True))
