"""Labels for fluent sentences in which dates, times, places and people are marked as slots."""

from collections.abc import Iterable

from screen.core.example import UNKNOWN, Example, Label
from screen.core.text import parse, split
from screen_recipes.corpora.trees import time_role
from screen_recipes.languages.language import Language

_SENSES = {
    "time": ("date", "time", "timeofday"),
    "location": ("place", "city", "location", "destination", "origin", "area", "address", "station", "airport"),
    "animate": ("person", "artist", "relation", "doctor", "dentist", "stylist", "recipient"),
}


def with_slots(text: str, slots: Iterable[tuple[int, int, str]], language: Language) -> Example:
    """The text with `slot` and `slot_start` columns, and the categories that follow from them."""
    words, starts, offset = [], [], 0
    for piece in split(text):
        words.append(piece.split()[0])
        starts.append(offset + len(parse(piece).before))
        offset += len(piece)
    blank: dict[str, Label] = {"slot": None, "slot_start": False, "disfluency": None}
    blank |= {"basic_sem": UNKNOWN, "abstract_sem": UNKNOWN}
    labels = {signal: [value] * len(words) for signal, value in blank.items()}
    norms = [parse(word).norm for word in words]
    for start, stop, slot in slots:
        inside = [i for i, at in enumerate(starts) if start <= at < stop]
        sense = next((s for s, names in _SENSES.items() if set(slot.split("_")) & set(names)), None)
        for i in inside:
            labels["slot"][i], labels["slot_start"][i] = slot, i == inside[0]
            if sense == "time" and slot != "time_zone":
                openers = norms[max(inside[0] - 2, 0) : inside[0] + 1]
                known = [word for word in openers if word in language.senses["prepositions"]]
                labels["abstract_sem"][i] = time_role(known[-1] if known else "", language)
            if sense and (len(inside) == 1 or sense != "time") and len(norms[i]) > 3:
                labels["basic_sem"][i] = sense
    return Example(words, labels)
