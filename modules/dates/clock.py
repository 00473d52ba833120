"""The time of day that some facts name, in minutes since midnight. docs/frames.md says how am and pm are chosen."""

from screen_modules.dates.days import Facts

HALF_DAY = 12 * 60

# For each part of the day, the first hour of the twelve that it picks from. The night runs on into the next day.
_FIRST_HOUR = {"am": 0, "pm": 12, "morning": 0, "midday": 6, "afternoon": 12, "evening": 15, "night": 18}
_FIRST_HOUR["dining"] = 10
_USUAL_FIRST_HOUR = 7
_HINTED = {"morning": range(4, 12), "afternoon": range(12, 19), "evening": range(17, 24), "night": range(19, 25)}
_HINTED["dining"] = range(10, 22)


def minutes_of(facts: Facts, hint: str | None = None) -> int:
    """`hint` is a part of the day that the clause speaks of. It counts only for an hour that lies in that part."""
    hour, minute = facts["hour"], facts.get("minute", 0) - facts.get("before", 0) - facts.get("less", 0)
    if hour > 12 or (is_exact(facts) and "part" not in facts):
        return int(60 * hour + minute)
    if "part" in facts:
        first = _FIRST_HOUR[facts["part"]]
    elif hint in _HINTED and any(hour % 12 == other % 12 for other in _HINTED[hint]):
        first = _FIRST_HOUR[hint]
    else:
        first = _USUAL_FIRST_HOUR
    hour = first + (hour - first) % 12
    # "A quarter to twelve in the morning" is just before noon.
    return int(60 * (12 if hour == 0 and minute < 0 and facts.get("part") == "morning" else hour) + minute)


def is_exact(facts: Facts) -> bool:
    """Whether the words themselves tell morning from evening."""
    return "part" in facts or "exact" in facts or not 1 <= facts["hour"] <= 12


def range_of(start: Facts, end: Facts, hint: str | None) -> tuple[int, int]:
    """An end that does not say am or pm lies as near to the other as it can, in the right order."""
    first, last = minutes_of(start, hint), minutes_of(end, hint)
    if "either" in end and is_exact(start) == is_exact(end):
        return first, last
    if is_exact(end) and not is_exact(start):
        first = last - ((last - first) % HALF_DAY or HALF_DAY)
    elif not is_exact(end):
        last = first + ((last - first) % HALF_DAY or HALF_DAY)
    return first, last
