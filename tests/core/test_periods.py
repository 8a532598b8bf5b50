from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime.core.periods import Period, months, period_of


@pytest.mark.parametrize(
    ("value", "mod", "first", "last"),
    [
        ("2024-02-29T15:30", None, "2024-02-29", "2024-02-29"),
        ("2024-02", None, "2024-02-01", "2024-02-29"),
        ("2025-W01", None, "2024-12-30", "2025-01-05"),
        ("2025-W01-3", None, "2025-01-01", "2025-01-01"),
        ("1998-W53-WE", None, "1999-01-02", "1999-01-03"),
        ("2024-WI", None, "2023-12-01", "2024-02-29"),
        ("2024-Q3", None, "2024-07-01", "2024-09-30"),
        ("2024-H2", "START", "2024-07-01", "2024-08-31"),
        ("2024", "END", "2024-09-01", "2024-12-31"),
        ("2024-03", "MID", "2024-03-11", "2024-03-20"),
        ("199", None, "1990-01-01", "1999-12-31"),
        ("199X", "APPROX", "1990-01-01", "1999-12-31"),
        ("17", None, "1700-01-01", "1799-12-31"),
        ("00", None, "0001-01-01", "0099-12-31"),
    ],
)
def test_days_of_a_value(value, mod, first, last):
    assert period_of(value, mod) == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    "value",
    ["", "PAST_REF", "P3D", "XXXX-03", "BC0044", "2023-02-29", "2021-W53", "2021-13", "0000"],
)
def test_values_without_days(value):
    assert period_of(value) is None


def test_months_run_over_the_ends_of_a_year():
    assert months(2024, 0, 14) == (date(2023, 12, 1), date(2025, 1, 31))


@given(st.dates(date(1000, 1, 1), date(3000, 1, 1)), st.integers(3, 800))
def test_thirds_divide_a_period(first, length):
    period = Period(first, first + timedelta(length - 1))
    early, middle, late = (period.third(index) for index in range(3))
    assert early.first == period.first
    assert middle.first == early.last + timedelta(1)
    assert late.first == middle.last + timedelta(1)
    assert late.last >= period.last
