"""N-best lists: a JSON object with the hypotheses under `nbest`, or under `alternatives` as Vosk has them."""

from typing import Any

from screen.core.errors import ScreenError
from screen.core.lattice import Lattice, log_score
from screen.core.text import split
from screen.core.words import Word
from screen.formats.json_values import objects
from screen.formats.parts import spoken


def listed(record: dict[str, Any]) -> Lattice | None:
    """Scores that all lie between 0 and 1 are probabilities. Without scores, the list is in order."""
    key = next((key for key in ("nbest", "alternatives") if record.get(key)), None)
    if key is None:
        return None
    texts, scores = [], []
    for rank, row in enumerate(objects(record, key), 1):
        if not isinstance(text := row.get("text"), str):
            raise ScreenError(f'hypothesis {rank} needs a "text", but found {row!r:.60}.')
        plain = " ".join(filter(None, map(spoken, text.split())))
        texts.append([piece.strip() for piece in split(plain)])
        scores.append(Word(f"hypothesis {rank}", score=row.get("score", row.get("confidence", -rank))).score or 0.0)
    if all(0 <= score <= 1 for score in scores):
        scores = list(map(log_score, scores))
    return Lattice.of_list(zip(texts, scores, strict=True))
