"""N-best lists: a JSON object with the hypotheses under `nbest`, or under `alternatives` as Vosk has them."""

from screen.core.errors import ScreenError
from screen.core.lattice import Lattice, log_score
from screen.core.text import split
from screen.core.words import Word
from screen.formats.json_values import Record, objects
from screen.formats.limits import check_turn
from screen.formats.parts import spoken

_UNSCORED = 1000.0  # so far behind that no language model makes it up


def listed(record: Record) -> Lattice | None:
    """Scores that all lie between 0 and 1 are probabilities. Entries without a score follow the rest, in order."""
    key = next((key for key in ("nbest", "alternatives") if record.get(key)), None)
    if key is None:
        return None
    texts, given = [], []
    for rank, row in enumerate(objects(record, key), 1):
        if not isinstance(text := row.get("text"), str):
            raise ScreenError(f'hypothesis {rank} needs a "text", but found {row!r:.60}.')
        check_turn(text)
        plain = " ".join(filter(None, map(spoken, text.split())))
        texts.append([piece.strip() for piece in split(plain)])
        given.append(Word(f"hypothesis {rank}", score=row.get("score", row.get("confidence"))).score)
    check_turn([word for text in texts for word in text])
    known = [score for score in given if score is not None]
    scale = log_score if all(0 <= score <= 1 for score in known) else float
    lowest = min(map(scale, known), default=0.0) - _UNSCORED * bool(known)
    scores = [lowest - rank if score is None else scale(score) for rank, score in enumerate(given, 1)]
    return Lattice.of_list(zip(texts, scores, strict=True))
