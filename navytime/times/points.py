"""Places on the calendar, their arithmetic, and their TIMEX3 values."""

from calendar import monthrange
from datetime import date, timedelta
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from navytime.core.periods import Period, period_of


class Unit(IntEnum):
    """Units of time, from the finest to the coarsest."""

    SECOND = 1
    MINUTE = 2
    HOUR = 3
    DAY = 4
    WEEKEND = 5
    WEEK = 6
    MONTH = 7
    SEASON = 8
    QUARTER = 9
    HALF = 10
    YEAR = 11
    DECADE = 12
    CENTURY = 13
    MILLENNIUM = 14


SECONDS = {Unit.SECOND: 1, Unit.MINUTE: 60, Unit.HOUR: 3600}
DAYS = {Unit.DAY: 1, Unit.WEEKEND: 7, Unit.WEEK: 7}
MONTHS = {
    Unit.MONTH: 1, Unit.SEASON: 3, Unit.QUARTER: 3, Unit.HALF: 6, Unit.YEAR: 12,
    Unit.DECADE: 120, Unit.CENTURY: 1200, Unit.MILLENNIUM: 12000,
}  # fmt: skip
# `date` starts at year 1, but the calendar repeats every 400 years: we count BC in a later cycle.
BC_CYCLES = 20 * 400
YEAR_DAYS = 365
# What the arithmetic raises for a date that does not exist.
OFF_THE_CALENDAR = (ValueError, OverflowError)

_CYCLE_DAYS = 146_097
_YEAR_DIGITS = {Unit.YEAR: 4, Unit.DECADE: 3, Unit.CENTURY: 2, Unit.MILLENNIUM: 1}
_SEASONS = ("WI", "SP", "SU", "FA")
_UNKNOWN = {
    Unit.WEEKEND: "XXXX-WXX-WE", Unit.WEEK: "XXXX-WXX", Unit.MONTH: "XXXX-XX",
    Unit.QUARTER: "XXXX-QX", Unit.HALF: "XXXX-HX", Unit.SEASON: "XXXX",
    **{unit: "X" * digits for unit, digits in _YEAR_DIGITS.items()},
}  # fmt: skip


def unknown_value(unit: Unit) -> str:
    """The value of a day, week, month... that nothing places."""
    return _UNKNOWN.get(unit, "XXXX-XX-XX")


class Point(NamedTuple):
    """The day, week, month... that contains `day`.

    >>> Point(Unit.WEEK, date(2021, 1, 6)).shift(-1).value
    '2020-W53'
    >>> Point.of_year(-145).shift(6).value
    'BC0140'
    """

    unit: Unit
    day: date
    # "15:30", or a part of the day such as "MO".
    clock: str | None = None
    # How many years `day` runs ahead of the real one.
    years_ahead: int = 0

    @classmethod
    def of_year(cls, year: int, unit: Unit = Unit.YEAR) -> "Point":
        """Year 0 is 1 BC."""
        ahead = BC_CYCLES if year < 1 else 0
        return cls(unit, date(year + ahead, 7, 1), years_ahead=ahead)

    @property
    def year(self) -> int:
        return self.day.year - self.years_ahead

    def to(self, unit: Unit, day: date | None = None) -> "Point":
        """The `unit` that contains this point, or that contains another `day` of its era."""
        return Point(unit, day or self.day, None, self.years_ahead)

    def at(self, clock: str | None) -> "Point":
        return Point(self.unit, self.day, clock, self.years_ahead)

    def shift(self, count: int, unit: Unit | None = None) -> "Point":
        """Move by `count` of `unit`, by default its own. Month ends are clamped."""
        unit = unit or self.unit
        if not count:
            return self
        if unit in DAYS:
            return self.to(self.unit, self.day + timedelta(count * DAYS[unit]))
        months = count * MONTHS[unit]
        ahead = BC_CYCLES if self.day.year * 12 + months < 12 and not self.years_ahead else 0
        year, month = divmod((self.day.year + ahead) * 12 + self.day.month - 1 + months, 12)
        day = date(year, month + 1, min(self.day.day, monthrange(year, month + 1)[1]))
        return Point(self.unit, day, None, self.years_ahead + ahead)

    @property
    def period(self) -> Period:
        """Its days, in the years that `day` counts in."""
        return Period(self.day, self.day) if self.unit is Unit.DAY else _days_of(self)

    def days_from(self, other: "Point") -> int:
        """How far this lies after (or, if negative, before) `other.day`; 0 if it contains it."""
        if self.unit is Unit.DAY and self.years_ahead == other.years_ahead:
            return (self.day - other.day).days
        first, last = self.period
        day = other.day.toordinal() + (self.years_ahead - other.years_ahead) // 400 * _CYCLE_DAYS
        return max(first.toordinal() - day, 0) or min(last.toordinal() - day, 0)

    @property
    def value(self) -> str:
        # TimeML has no times of day BC.
        clock = f"T{self.clock}" if self.clock and self.year > 0 else ""
        return _label(self, self.years_ahead) + clock


@lru_cache(maxsize=4096)
def _days_of(point: Point) -> Period:
    period = period_of(_label(point, 0))
    if period is None:
        raise ValueError("off the calendar")
    return period


@lru_cache(maxsize=4096)
def _label(point: Point, years_ahead: int) -> str:
    year, month = point.day.year, point.day.month
    match point.unit:
        case Unit.DAY:
            rest = f"-{month:02}-{point.day.day:02}"
        case Unit.WEEK | Unit.WEEKEND:
            year, week, _ = point.day.isocalendar()
            rest = f"-W{week:02}" + ("-WE" if point.unit is Unit.WEEKEND else "")
        case Unit.MONTH:
            rest = f"-{month:02}"
        case Unit.SEASON:
            year += month == 12
            rest = f"-{_SEASONS[month % 12 // 3]}"
        case Unit.QUARTER:
            rest = f"-Q{(month + 2) // 3}"
        case Unit.HALF:
            rest = f"-H{(month + 5) // 6}"
        case _:
            rest = ""
    year -= years_ahead
    if year > date.max.year:
        raise ValueError("off the calendar")
    digits = _YEAR_DIGITS.get(point.unit, 4)
    if year > 0:
        return f"{year:04}"[:digits] + rest
    # TimeML has no weeks, seasons or quarters BC.
    return "BC" + f"{1 - year:04}"[:digits] + (rest if rest[1:2].isdigit() else "")
