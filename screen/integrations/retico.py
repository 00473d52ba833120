"""retico: a module that takes and gives add, revoke and commit units."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import retico_core
from retico_core import UpdateMessage, UpdateType
from retico_core.text import TextIU

from screen.core.words import Word
from screen.integrations.loading import preload
from screen.results.analysis import Analysis
from screen.runtime.pipeline import Pipeline

_HOST_OPTIONS = {"queue_class", "meta_data", "sleep_interval"}


class WordIU(TextIU):  # type: ignore[misc]
    """A word that is kept, grounded in the unit that it came in."""

    word: Word
    """With its latest labels."""
    analysis: Analysis | None = None
    """The whole turn's, once the unit is committed."""

    @staticmethod
    def type() -> str:
        return "SCREEN Word IU"


class ScreenModule(retico_core.AbstractModule):  # type: ignore[misc]
    """Gives a unit for each word that is meant, and revokes it if it turns out to be repaired."""

    def __init__(self, pipeline: str | Path | Pipeline = "en", **options: Any) -> None:
        """`options` are those of `screen.load`, and retico's own."""
        super().__init__(**{name: options.pop(name) for name in _HOST_OPTIONS & options.keys()})
        self._stream = preload(pipeline, **options).stream()
        self._heard: dict[Hashable, TextIU] = {}  # the open turn's input units by `iuid`, which a unit's copies share
        self._committed: set[Hashable] = set()
        self._given: list[WordIU] = []

    @staticmethod
    def name() -> str:
        return "SCREEN"

    @staticmethod
    def description() -> str:
        return "Removes hesitations and self-repairs, and labels the words that are left."

    @staticmethod
    def input_ius() -> list[type[TextIU]]:
        return [TextIU]

    @staticmethod
    def output_iu() -> type[WordIU]:
        return WordIU

    def process_update(self, update_message: UpdateMessage) -> UpdateMessage | None:
        message = UpdateMessage()
        for unit, kind in update_message:
            if kind == UpdateType.REVOKE:
                self._heard.pop(unit.iuid, None)
                self._committed.discard(unit.iuid)
            else:
                self._heard[unit.iuid] = unit
                self._committed |= {unit.iuid} if kind == UpdateType.COMMIT else set()
            if self._heard and len(self._committed) == len(self._heard):
                self._follow(message, final=True)
        self._follow(message, final=False)
        return message if len(message) else None

    def _follow(self, message: UpdateMessage, final: bool) -> None:
        sources = [(unit, text) for unit in self._heard.values() for text in (unit.text or "").split()]
        self._stream.update([text for _, text in sources])
        analysis = self._stream.commit() if final else self._stream.peek()
        kept = [
            (sources[w.index][0], text.strip(), w)
            for w, text in zip(analysis.words, analysis.pieces, strict=True)
            if text
        ]
        same = 0
        for unit, (source, text, word) in zip(self._given, kept, strict=False):
            if unit.grounded_in.iuid != source.iuid or unit.text != text:
                break
            unit.word, same = word, same + 1
        while len(self._given) > same:
            self._given[-1].revoked = True
            message.add_iu(self._given.pop(), UpdateType.REVOKE)
        for source, text, word in kept[same:]:
            self._given.append(unit := self.create_iu(source))
            unit.text, unit.word = text, word
            message.add_iu(unit, UpdateType.ADD)
        if final:
            for unit in self._given:
                unit.committed, unit.analysis = True, analysis
                message.add_iu(unit, UpdateType.COMMIT)
            self._heard, self._committed, self._given = {}, set(), []
