"""What users have without us."""

from collections.abc import Collection, Sequence


def repeat_rule(words: Sequence[str], fillers: Collection[str] = ("uh", "um")) -> list[str | None]:
    """Drop fillers, and exact repeats of up to three words."""
    marks: list[str | None] = ["filler" if word in fillers else None for word in words]
    places = [i for i, mark in enumerate(marks) if mark is None]
    said = [words[i] for i in places]
    for start in range(len(said)):
        for size in (1, 2, 3):
            if said[start : start + size] == said[start + size : start + 2 * size]:
                for i in places[start : start + size]:
                    marks[i] = "reparandum"
    return marks
