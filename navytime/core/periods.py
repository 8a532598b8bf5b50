"""Calendar periods, and the days that a TIMEX3 value covers."""

import re
from calendar import monthrange
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from navytime.core.parse import Indices

# First month and length. A winter belongs to the year of its January.
_MONTH_SPANS = {
    "SP": (3, 3), "SU": (6, 3), "FA": (9, 3), "WI": (0, 3),
    "Q1": (1, 3), "Q2": (4, 3), "Q3": (7, 3), "Q4": (10, 3),
    "H1": (1, 6), "H2": (7, 6),
}  # fmt: skip
_EPOCH = date(1970, 1, 1).toordinal()
_THIRDS = {"START": 0, "MID": 1, "END": 2}
_VALUE = re.compile(
    r"""(?P<year>\d{4}) (?: -(?:
          (?P<month>\d\d?) (?: -(?P<day>\d\d?) )?
        | W(?P<week>\d\d?) (?: -(?P<weekday>[1-7]|WE) )?
        | (?P<span>SP|SU|FA|WI|Q[1-4]|H[12])
    ))? (?:T.*)?
    | (?P<years>\d{1,3}) X*""",
    re.VERBOSE | re.ASCII,
)


class Period(NamedTuple):
    """A run of whole days, both ends included."""

    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def third(self, index: int) -> "Period":
        """The early (0), middle (1) or late (2) part, in whole months if it has enough."""
        if self.days < 3:
            return self
        count = (self.last.year - self.first.year) * 12 + self.last.month - self.first.month + 1
        if self.first.day == 1 and count % 3 == 0:
            return months(self.first.year, self.first.month + index * count // 3, count // 3)
        step = round(self.days / 3) if self.days > 7 else self.days // 3
        cuts = (0, step, 2 * step if self.days > 7 else self.days - step, self.days)
        return Period(
            self.first + timedelta(cuts[index]), self.first + timedelta(cuts[index + 1] - 1)
        )


def months(year: int, month: int, count: int) -> Period:
    """`count` whole months, starting at a `month` that may lie outside 1 to 12."""
    first_year, first_month = divmod(year * 12 + month - 1, 12)
    last_year, last_month = divmod(year * 12 + month + count - 2, 12)
    last = date(last_year, last_month + 1, monthrange(last_year, last_month + 1)[1])
    return Period(date(first_year, first_month + 1, 1), last)


def calendar_edges(days: Indices, unit: Literal["M", "Y"]) -> tuple[Indices, Indices]:
    """The first and last day of the month or year around each of `days`. All are ordinals.

    >>> [str(date.fromordinal(edge[0])) for edge in calendar_edges(np.array([738920]), "M")]
    ['2024-02-01', '2024-02-29']
    """
    periods = (days - _EPOCH).astype("datetime64[D]").astype(f"datetime64[{unit}]")
    first, following = np.array([periods, periods + 1]).astype("datetime64[D]").astype(np.intp)
    return first + _EPOCH, following + _EPOCH - 1


@lru_cache(maxsize=4096)
def period_of(value: str, mod: str | None = None) -> Period | None:
    """The days of a TIMEX3 value; None if it is vague, impossible, a duration or before year 1.

    >>> [str(day) for day in period_of("2020-W53")]
    ['2020-12-28', '2021-01-03']
    >>> [str(day) for day in period_of("1989-09", "END")]
    ['1989-09-21', '1989-09-30']
    """
    match = _VALUE.fullmatch(value)
    if not match:
        return None
    try:
        period = _period(match)
    except (ValueError, OverflowError):
        return None
    return period.third(_THIRDS[mod]) if mod in _THIRDS else period


def _period(match: re.Match[str]) -> Period:
    if match["years"]:
        first, last = int(match["years"].ljust(4, "0")), int(match["years"].ljust(4, "9"))
        return Period(date(max(first, 1), 1, 1), date(last, 12, 31))
    year = int(match["year"])
    if match["span"]:
        return months(year, *_MONTH_SPANS[match["span"]])
    if match["week"]:
        weekday = match["weekday"]
        first, last = {None: (1, 7), "WE": (6, 7)}.get(weekday) or (int(weekday), int(weekday))
        week = int(match["week"])
        return Period(
            date.fromisocalendar(year, week, first), date.fromisocalendar(year, week, last)
        )
    if match["month"]:
        day = date(year, int(match["month"]), int(match["day"] or 1))
        return Period(day, day) if match["day"] else months(year, day.month, 1)
    return months(year, 1, 12)
