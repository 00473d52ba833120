"""Dates and times in ISO 8601. Whatever names no one day or time of day has no value."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from screen_modules.dates.clock import minutes_of, range_of
from screen_modules.dates.days import CALENDAR, NAMES_A_DAY, Facts, day_of, shifted

_ANY_DAY = datetime(2000, 1, 1)
_SMALL_UNITS = frozenset(("hours", "minutes", "seconds"))


def values(points: Sequence[Facts], now: datetime | None, past: bool, hint: str | None) -> list[str | None]:
    """The value of one point in time, or those of the two ends of a range."""
    try:
        return [
            None if "vague" in facts else _value(facts, day, minutes, now)
            for facts, day, minutes in zip(points, _days(points, now, past), _times(points, hint), strict=True)
        ]
    except (OverflowError, ValueError):  # beyond the years 1 to 9999
        return [None] * len(points)


def _days(points: Sequence[Facts], now: datetime | None, past: bool) -> list[date | None]:
    today, start, end = now and now.date(), points[0], points[-1]
    if "month" in start and "day" in end and "year" in end:  # July 13 to 15, 2028
        end = {"month": start["month"], **end}
    first = day_of(start, today, past or "past" in start)
    if len(points) == 1:
        return [first]
    last = day_of(end, today, past)
    if "day" in start and anchors(end) - anchors(start):  # from the tenth to the twelfth of April
        return [last and day_of({**start, "direction": -1}, last, past=True), last]
    if first and (not anchors(end) or ("month" in start and anchors(end) == {"month"})):
        last = day_of(end, first, past=False)
    elif "weekday" in start and not anchors(start) and "weeks" in end:  # from Monday to Friday next week
        first = last and day_of(start, last, past=True)
    return [first, last]


def anchors(facts: Facts) -> set[str]:
    """The facts by which a day of the week or month is one particular day."""
    return facts.keys() & {*CALENDAR, "weeks", "days", "direction", "easter", "this"}


def _times(points: Sequence[Facts], hint: str | None) -> Sequence[int | None]:
    start, end = points[0], points[-1]
    if len(points) == 2 and "hour" in start and "hour" in end and NAMES_A_DAY.isdisjoint(end):
        return range_of(start, end, hint)
    return [minutes_of(facts, hint) if "hour" in facts else None for facts in points]


def _value(facts: Facts, day: date | None, minutes: int | None, now: datetime | None) -> str | None:
    shift, dated = facts.get("shift", {}), not NAMES_A_DAY.isdisjoint(facts)
    if not dated and minutes is not None and shift.keys() <= _SMALL_UNITS:
        return _iso(_ANY_DAY + timedelta(minutes=minutes) + timedelta(**shift), facts)[11:]
    if not dated and not shift:
        return None
    if dated and day is None:
        return None
    elapses = not _SMALL_UNITS.isdisjoint(shift)
    if minutes is None and elapses:
        start = None if dated else now
    else:
        day = day or (now and now.date())
        start = datetime.combine(day, time()) + timedelta(minutes=minutes or 0) if day else None
    if not start or not (moment := shifted(start, shift)):
        return None
    return _iso(moment, facts) if elapses or minutes is not None else moment.date().isoformat()


def _iso(moment: datetime, facts: Facts) -> str:
    if "second" in facts:
        moment = moment.replace(second=facts["second"])
    exact = moment.second and ("second" in facts or facts.get("shift", {}).get("seconds"))
    return moment.replace(tzinfo=None).isoformat(timespec="seconds" if exact else "minutes")
