"""The day that some facts name. docs/frames.md gives the conventions."""

from calendar import monthrange
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any, TypeVar

Facts = Mapping[str, Any]
Day = TypeVar("Day", bound=date)

CALENDAR = ("year", "years", "month", "months")
NAMES_A_DAY = frozenset(("day", "days", "weekday", "easter"))
_SOON, _HALF_A_YEAR = timedelta(31), timedelta(183)
_MONTHS_SEARCHED = 100  # leap days can be eight years apart


def day_of(facts: Facts, today: date | None, past: bool) -> date | None:
    """Where several days fit, the next from today on, or in talk of the past the last."""
    if "beside" in facts:  # the Friday before Christmas
        weekday, way = facts["beside"]
        day = day_of({name: value for name, value in facts.items() if name != "beside"}, today, past)
        return day and day_of({"weekday": weekday, "direction": way}, day, past)
    if "year" in facts and ("month" in facts or "easter" in facts):
        today = date(facts["year"], 1, 1)
    if today is None:
        return None
    step = facts.get("direction") or (-1 if past else 1)
    if "day" in facts or "nth" in facts or "easter" in facts:
        return _by_calendar(facts, today, step)
    if "weekday" in facts:
        ahead = facts["weekday"] - today.weekday()
        if "weeks" in facts:
            return today + timedelta(ahead, weeks=facts["weeks"])
        # People call today "today", or at most "this Monday".
        return today + timedelta(step * ((step * ahead) % 7 or (0 if "this" in facts else 7)))
    return today + timedelta(facts["days"]) if "days" in facts else None


def _by_calendar(facts: Facts, today: date, step: int) -> date | None:
    year = facts.get("year", today.year + facts["years"] if "years" in facts else None)
    if "months" in facts:
        return _in_month(facts, _months_on(today.replace(day=1), facts["months"]))
    if year is not None:
        return _in_month(facts, date(year, facts.get("month", 1), 1)) if {"month", "easter"} & facts.keys() else None
    if "weeks" in facts:
        return None
    if "month" not in facts and "easter" not in facts:
        return next(_fitting(facts, today, step), None)
    # A weekday only checks a date. It may show that the one just gone is meant, but none that is far off.
    plain = {name: value for name, value in facts.items() if name != "weekday" or "nth" in facts}
    nearest = [day for way in (step, -step) if (day := next(_fitting(plain, today, way), None))]
    if step < 0 and "direction" not in facts and nearest and nearest[-1] - today < _SOON:
        nearest.reverse()  # for a day eleven months ago, people say the year
    nearest[1:] = [day for day in nearest[1:] if abs(day - today) < _HALF_A_YEAR]
    return next((day for day in nearest if facts.get("weekday") in (None, day.weekday())), None)


def _fitting(facts: Facts, today: date, step: int) -> Iterator[date]:
    for months in range(0, step * _MONTHS_SEARCHED, step):
        first = _months_on(today.replace(day=1), months)
        day = _in_month(facts, first) if facts.get("month", first.month) == first.month else None
        if day and step * (day - today).days >= ("direction" in facts):
            yield day


def _in_month(facts: Facts, first: date) -> date | None:
    if "easter" in facts:
        from dateutil.easter import easter  # rarely needed

        return easter(first.year) + timedelta(facts["easter"])
    days = [first + timedelta(n) for n in range(monthrange(first.year, first.month)[1])]
    if "nth" in facts:
        days = [day for day in days if day.weekday() == facts["weekday"]]
    place = facts.get("nth") or facts["day"]
    day = days[place - (place > 0)] if place <= len(days) else None
    return day if day and facts.get("weekday") in (None, day.weekday()) else None


def _months_on(day: Day, months: int) -> Day:
    from dateutil.relativedelta import relativedelta  # only a value pays for loading it

    return day + relativedelta(months=months)


def shifted(moment: datetime, shift: Mapping[str, float]) -> datetime | None:
    """The moment some years, months, weeks, days, hours, minutes and seconds on. Part of a month is no exact time."""
    months = 12 * shift.get("years", 0) + shift.get("months", 0)
    if months % 1:
        return None
    later = _months_on(moment, int(months)) + timedelta(shift.get("days", 0), weeks=shift.get("weeks", 0))
    elapsed = timedelta(**{unit: shift.get(unit, 0) for unit in ("hours", "minutes", "seconds")})
    # Hours elapse, so they count a change to or from summer time.
    return (later.astimezone(UTC) + elapsed).astimezone(later.tzinfo) if later.tzinfo else later + elapsed
