"""What the lookups say about each piece of text, computed once for each type."""

from collections.abc import Collection, Sequence
from threading import Lock

import numpy as np

from screen.config.wiring import Node
from screen.core.module import Lookup
from screen.core.signals import Array
from screen.core.text import END, Form, parse

CAPACITY = 40_000  # types; a pipeline starts anew beyond this, so memory stays bounded


class WordTypes:
    """Rows are only ever added, so an id stays good for whoever holds this object."""

    def __init__(self, nodes: Sequence[Node], protected: Collection[str]) -> None:
        self._lookups = [(node.writes, node.module) for node in nodes if isinstance(node.module, Lookup)]
        self._protected = protected
        self._lock = Lock()
        self._ids = {"": 0}
        self.forms, self.alone = [END], [END]
        """Each piece taken apart, and the same as modules see it."""
        self.columns = self._look_up(self.forms)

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
        for name, rows in self._look_up(alone).items() if forms else ():
            if stop > len(column := self.columns[name]):
                column = np.concatenate((column[:start], np.empty((stop, column.shape[1]), column.dtype)))
            column[start:stop] = rows
            self.columns[name] = column
        self.forms += forms
        self.alone += alone
        self._ids.update(zip(pieces, range(start, stop), strict=True))

    def _look_up(self, forms: Sequence[Form]) -> dict[str, Array]:
        columns = {
            "turn_end": np.array([[form is END] for form in forms], np.uint8),
            "protected": np.array([[form.norm in self._protected] for form in forms], np.uint8),
        }
        for names, module in self._lookups:
            columns.update(zip(names, module.lookup(forms), strict=True))
        return columns
