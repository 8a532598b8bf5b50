from datetime import date

import pytest

from navytime.core.quadruple import Bounds, Quadruple
from navytime.core.tanchor import read_tanchor


def bounds(earliest, latest):
    return Bounds(*(day and date(2020, 1, day) for day in (earliest, latest)))


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ((10, 10), "equal"),
        ((11, 11), "after"),
        ((10, 12), "after"),
        ((10, None), "after"),
        ((9, 9), "before"),
        ((None, 10), "before"),
        ((8, 10), "before"),
        ((9, 11), "vague"),
        ((None, 11), "vague"),
        ((None, None), "vague"),
    ],
)
def test_table_2(event, expected):
    assert bounds(*event).relation_to(bounds(10, 10)) == expected


def test_the_four_srs_are_in_the_papers_order():
    event = read_tanchor("(begin:1998-01-01, end:after 1998-01-20)")
    january = read_tanchor("(begin:1998-01-01, end:1998-01-31)")
    assert event.sub_relations(january) == ("equal", "before", "after", "vague")


@pytest.mark.parametrize(
    ("begin", "end", "possible"),
    [
        ((1, 5), (3, 9), True),
        ((None, None), (None, 1), True),
        ((5, 1), (None, None), False),
        ((None, None), (5, 1), False),
        ((6, None), (None, 5), False),
    ],
)
def test_possibility(begin, end, possible):
    assert Quadruple(bounds(*begin), bounds(*end)).is_possible is possible


@pytest.mark.parametrize(
    ("anchor", "expected"),
    [
        ("2020-01-10", "on"),
        ("before 2020-01-10", "before"),
        ("after 2020-01-10", "after"),
        ("(begin:before 2020-01-10, end:after 2020-01-10)", "spans"),
        ("(begin:2020-01-01, end:2020-01-31)", "spans"),
        ("(after 2020-01-01, before 2020-01-31)", "unknown"),
    ],
)
def test_relation_to_a_day(anchor, expected):
    assert read_tanchor(anchor).relation_to_day(date(2020, 1, 10)) == expected
