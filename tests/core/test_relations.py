from datetime import date, timedelta
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from navytime.core.ordering import Ordering
from navytime.core.periods import Period
from navytime.core.relations import POINT_ORDER, canonical, inverse, relate

intervals = st.tuples(st.integers(0, 6), st.integers(1, 4)).map(lambda x: (x[0], x[0] + x[1]))


def true_relation(x, y):
    order = tuple((a > b) - (a < b) for a, b in product(x, y))
    return next((name for name, points in POINT_ORDER.items() if points == order), None)


@given(intervals, intervals)
def test_inverse_describes_the_swapped_intervals(x, y):
    relation = true_relation(x, y)
    assert (relation and inverse(relation)) == true_relation(y, x)


def test_synonyms_keep_their_spelling_when_turned():
    assert [inverse(name) for name in ("DURING", "DURING_INV", "IDENTITY")] == [
        "DURING_INV",
        "DURING",
        "IDENTITY",
    ]
    assert canonical("DURING") == canonical("IDENTITY") == "SIMULTANEOUS"


@given(st.lists(intervals, min_size=3, max_size=6), st.randoms())
def test_true_links_are_accepted_and_entail_only_truths(world, random):
    pairs = list(product(range(len(world)), repeat=2))
    ordering = Ordering()
    for x, y in random.sample(pairs, len(world) + 2):
        if relation := true_relation(world[x], world[y]):
            assert ordering.add(str(x), relation, str(y))
            assert ordering.entails(str(y), inverse(relation), str(x))
    for (x, y), relation in product(pairs, POINT_ORDER):
        if ordering.entails(str(x), relation, str(y)):
            assert canonical(relation) == true_relation(world[x], world[y])


def test_a_long_circle_is_refused_and_leaves_no_trace():
    ordering = Ordering()
    for link in ("a BEFORE b", "b BEGINS c", "c IBEFORE d"):
        ordering.add(*link.split())
    assert not ordering.add("d", "INCLUDES", "a")
    assert ordering.entails("a", "BEFORE", "d")


@given(intervals, intervals)
def test_periods_relate_the_same_from_both_sides(x, y):
    x, y = (Period(*(date(2020, 2, 26) + timedelta(n) for n in days)) for days in (x, y))
    relation = relate(x, y)
    assert (relation and inverse(relation)) == relate(y, x)
