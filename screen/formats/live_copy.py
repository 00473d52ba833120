"""An open turn as its updates have told it, whose text is known without running any network."""

from functools import lru_cache

import numpy as np

from screen.core.conventions import BASIC_SYN, DISFLUENCY
from screen.core.text import END, parse, split
from screen.results.render import mend
from screen.runtime.stream import Update

_RECENT = 20  # words, before which few labels change
_parse = lru_cache(4096)(parse)


class LiveCopy:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._labels: list[tuple[bool, str | None, str | None]] = []
        self._head, self._cut = "", 0  # the text of so many leading words, which is not made again

    def follow(self, update: Update, said: str | None = None) -> None:
        """`said` is the turn's text, if it came as text. That also holds what stands between the words."""
        changed = kept = len(self._pieces) - update.revoked
        del self._pieces[kept:], self._labels[kept:]
        for word in update.words:
            fields, changed = vars(word), min(changed, word.index)
            self._labels[word.index : word.index + 1] = [(word.removed, fields.get(DISFLUENCY), fields.get(BASIC_SYN))]
            self._pieces += [word.text.strip() + " "] * (word.index >= kept)
        if said is not None:
            before, self._pieces = self._pieces, split(said + " ")
            changed = changed if before[: self._cut] == self._pieces[: self._cut] else 0
        if changed <= self._cut:
            self._head, self._cut = "", 0

    def text(self) -> str:
        """The turn without the words that are marked as removed now."""
        removed, disfluencies, categories = zip(*self._labels[self._cut :], (False, None, None), strict=True)
        pieces = ["" if gone else piece for piece, gone in zip(self._pieces[self._cut :], removed, strict=False)]
        if any(removed):
            forms = [*map(_parse, self._pieces[self._cut :]), END]
            for i, form in mend(forms, np.array(removed), disfluencies, categories).items():
                pieces[i] = form.before + form.core + form.after
        text = self._head + "".join(pieces)
        # Mending reaches only the words beside a removed one, so the text can be cut between two that stay.
        cut = next((i for i in range(len(pieces) - _RECENT, 0, -1) if not any(removed[i - 1 : i + 1])), 0)
        self._head, self._cut = self._head + "".join(pieces[:cut]), self._cut + cut
        return text.strip()
