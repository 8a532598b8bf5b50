"""Properties of the calendar arithmetic."""

import calendar
from datetime import date, timedelta
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime.core.periods import period_of
from navytime.times import operators as op
from navytime.times.points import Point, Unit
from navytime.times.readings import Duration
from navytime.times.tense import Lean

days = st.dates(date(1100, 1, 1), date(2900, 12, 31))
units = st.sampled_from([unit for unit in Unit if Unit.WEEKEND < unit < Unit.MILLENNIUM])


@given(days, units)
def test_a_value_covers_its_day(day, unit):
    first, last = period_of(Point(unit, day).value)
    assert first <= day <= last


@given(days, units)
def test_steps_leave_no_gaps(day, unit):
    point = Point(unit, day)
    assert point.shift(1).period.first == point.period.last + timedelta(1)


@given(days, st.integers(1, 7))
def test_a_weekday_lies_within_a_week_on_the_side_of_the_tense(day, number):
    cycle, near = op.weekday(number).cycle, Point(Unit.DAY, day)
    past, future = (op.closest(cycle, near, lean).day for lean in (Lean.PAST, Lean.FUTURE))
    assert past.isoweekday() == future.isoweekday() == number
    assert day - timedelta(6) <= past <= day <= future <= day + timedelta(6)


@given(days, st.integers(1, 7), st.sampled_from([1, 2, 3, 4, -1]))
def test_nth_weekdays_agree_with_the_standard_library(day, number, nth):
    weeks = calendar.monthcalendar(day.year, day.month)
    expected = [week[number - 1] for week in weeks if week[number - 1]][nth - (nth > 0)]
    found = op.nth_weekday(nth, number).cycle.pick(Point(Unit.MONTH, day))
    assert found.day == day.replace(day=expected)


@given(st.integers(-3000, 3000), st.integers(-3000, 3000))
def test_years_add_up_across_the_start_of_the_era(year, years):
    if year < 1 and year + years >= 2000:
        years = 1999 - year
    assert Point.of_year(year).shift(years).value == Point.of_year(year + years).value


@pytest.mark.parametrize(
    ("count", "unit", "value"),
    [
        (Fraction(1, 2), Unit.DAY, "PT12H"),
        (Fraction(3, 2), Unit.WEEK, "P1.5W"),
        (Fraction(1, 2), Unit.MONTH, "P0.5M"),
        (Fraction(1, 2), Unit.CENTURY, "P50Y"),
        (Fraction(5, 4), Unit.MINUTE, "PT1M15S"),
        (0, Unit.DAY, "P0D"),
        (None, Unit.MINUTE, "PTXM"),
        (None, Unit.DECADE, "PXDE"),
    ],
)
def test_duration_values(count, unit, value):
    assert Duration.of(count, unit).value == value
