"""Cleaned words written back into a JSON record, in each place that holds a copy of them."""

from collections.abc import Sequence
from typing import NamedTuple

from screen.core.words import Word
from screen.formats.copies import CLOSING, cleaned_alike, pieces_in, spaced
from screen.formats.json_paths import Place
from screen.formats.rewriting import rewritten


class Said(NamedTuple):
    word: Word
    cleaned: str
    channel: str | None


class WriteBack:
    """Changes to one record. Lists lose their items only at the end, so that places stay good until then."""

    def __init__(self, stale: tuple[str, ...]) -> None:
        self.dropped: list[Place] = []
        self._stale, self._done = stale, set[tuple[int, str | int]]()

    def clean(self, cells: list[Place], said: Sequence[Said]) -> None:
        cells = [cell for cell in cells if isinstance(cell.value, str) and _address(cell) not in self._done]
        self._done.update(map(_address, cells))
        words, cleaned = [each.word.text for each in said], [each.cleaned for each in said]
        if not cells or words == cleaned:
            return
        strings = spaced(old := [cell.value for cell in cells])
        copy = [piece.strip() for piece in pieces_in("".join(strings))]
        texts = rewritten(strings, cleaned_alike(copy, words, cleaned))[1::2]
        _return_marks(old, texts)
        _pass_spaces(old, texts)
        for cell, text in zip(cells, texts, strict=True):
            if text != cell.value:
                cell.put(text if text.strip() else "")
                for key in self._stale if cell.parent and isinstance(cell.parent.value, dict) else ():
                    cell.parent.value.pop(key, None)  # type: ignore[union-attr]
                if not text.strip() and (item := cell.item()):
                    self.dropped.append(item)

    def apply(self) -> None:
        lists: dict[int, tuple[list[object], set[str | int]]] = {}
        for item in self.dropped:
            assert item.parent
            lists.setdefault(id(item.parent.value), (item.parent.value, set()))[1].add(item.key)
        for items, gone in lists.values():
            items[:] = [item for i, item in enumerate(items) if i not in gone]


def _address(cell: Place) -> tuple[int, str | int]:
    return id(cell.parent and cell.parent.value), cell.key


def _return_marks(old: list[str], new: list[str]) -> None:
    """Where a full stop has a row of its own, it stays there when the word before it goes."""
    kept = None
    for i, text in enumerate(new):
        if text.strip():
            kept = i
        elif kept is not None and CLOSING.fullmatch(mark := old[i]) and new[kept] == old[kept].rstrip(",") + mark:
            new[kept], new[i] = new[kept].removesuffix(mark), mark


def _pass_spaces(old: list[str], new: list[str]) -> None:
    """The space before a word stays with it when its first piece goes, as in " w" "-want"."""
    for i in range(len(new) - 1):
        if old[i].strip() and new[i].isspace() and not new[i + 1][:1].isspace():
            new[i], new[i + 1] = "", new[i] + new[i + 1]
