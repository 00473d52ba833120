"""retico: a module that takes and gives add, revoke and commit units."""

from typing import Any

import retico_core
from retico_core import UpdateMessage, UpdateType
from retico_core.text import TextIU

from screen.core.words import Word
from screen.results.analysis import Analysis
from screen.runtime.pipeline import Pipeline, load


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

    def __init__(self, pipeline: str | Pipeline = "en", **options: Any) -> None:
        super().__init__(**options)
        self._stream = (pipeline if isinstance(pipeline, Pipeline) else load(pipeline)).stream()
        self._heard: dict[int, Any] = {}  # the open turn's input units, by identity
        self._committed: set[int] = set()
        self._given: list[WordIU] = []

    @staticmethod
    def name() -> str:
        return "SCREEN"

    @staticmethod
    def description() -> str:
        return "Removes hesitations and self-repairs, and labels the words that are left."

    @staticmethod
    def input_ius() -> list[Any]:
        return [TextIU]

    @staticmethod
    def output_iu() -> Any:
        return WordIU

    def process_update(self, update_message: Any) -> Any:
        message = UpdateMessage()
        for unit, kind in update_message:
            if kind == UpdateType.REVOKE:
                self._heard.pop(id(unit), None)
                self._committed.discard(id(unit))
            else:
                self._heard.setdefault(id(unit), unit)
                self._committed |= {id(unit)} if kind == UpdateType.COMMIT else set()
            if self._heard and len(self._committed) == len(self._heard):
                self._follow(message, final=True)
        self._follow(message, final=False)
        return message if len(message) else None

    def _follow(self, message: Any, final: bool) -> None:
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
            if unit.grounded_in is not source or unit.text != text:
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
