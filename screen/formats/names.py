"""Speakers' names and clock times, as transcripts write them."""

import re
from functools import lru_cache

CLOCK = r"\d{1,3}:\d\d?(?::\d\d?){0,2}(?:[.,]\d{1,3})?"
_LETTER = r"[\w.'’@+\u0300-\u036f\u0900-\u0e7f-]"  # `\w` leaves out combining marks
_NOTE = r"[ \xa0]?[(\[][^()\[\]:]{1,40}[)\]]"
NAME = rf"[^\W\d]{_LETTER}{{0,40}}+(?:(?:,|[ \xa0][|/&])?[ \xa0]#?{_LETTER}{{1,40}}+){{0,6}}(?:{_NOTE}){{0,2}}"
LABEL = re.compile(rf"[ \t]{{0,40}}(?:\[|\*\*)?({NAME})(?:\]|\*\*)?:(?:\*\*)?(?:[ \t\xa0]+|$)")
"""What may be a speaker's name, as `Name:`, `[Name]:` or `**Name:**`."""
_PARTICLES = set(
    "af al ap av bin bint da das de del della den der des di do dos du el ibn la le ten ter van von y zu zur".split()
)


@lru_cache(maxsize=1024)
def is_name(text: str) -> bool:
    """A name of several words has a capital or a digit in each, but for "de", "van" and a note in brackets."""
    words = re.split(r"[(\[]", text)[0].split()
    return bool(re.fullmatch(NAME, text)) and (
        len(words) == 1
        or (
            not words[-1].islower()
            and all(not word.islower() or word in _PARTICLES for word in words)
            and not any(word.endswith(".") and len(word) > 5 and word.count(".") == 1 for word in words[:-1])
        )
        or (len(words) == 2 and words[1].isdecimal())
    )


def speaker_of(line: str, start: int = 0) -> re.Match[str] | None:
    """The `Name:` that opens a line."""
    match = LABEL.match(line, start)
    return match if match and is_name(match[1]) else None


def seconds(clock: str) -> float:
    """`m:ss` or `h:mm:ss`, perhaps with a fraction. A fourth number, of frames at an unknown rate, is left out."""
    total = 0.0
    for number in clock.replace(",", ".").split(":")[:3]:
        total = total * 60 + float(number)
    return round(total, 3)
