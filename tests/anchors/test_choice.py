import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from navytime.anchors.ranking.candidates import Shortlist
from navytime.anchors.ranking.choice import most_probable, most_useful
from navytime.core.usefulness import OPEN

TODAY = 1000


def shortlist(*weighted):
    """Of one event, from (probability, bounds) pairs."""
    probabilities, bounds = zip(*weighted, strict=True)
    zeros = np.zeros(len(bounds), dtype=np.intp)
    return Shortlist(zeros, np.array(bounds), np.float32(probabilities), zeros, zeros, zeros)


def useful(listed, caution, checkable=False):
    return most_useful(listed, np.full(len(listed.events), checkable), np.array([TODAY]), caution)


def within(first, last):
    return [first, last, first, last]


def test_equal_quadruples_pool_their_probability():
    listed = shortlist((0.4, within(1, 1)), (0.3, within(2, 2)), (0.3, within(2, 2)))
    choice = most_probable(listed)
    assert choice.bounds.tolist() == [within(2, 2)]
    assert np.allclose(choice.confidences, 0.6)


def test_a_doubt_between_two_days_is_answered_with_both():
    choice = useful(shortlist((0.6, within(5, 5)), (0.4, within(7, 7))), 2)
    assert (choice.bounds.tolist(), choice.confidences.tolist()) == ([within(5, 7)], [1])
    assert choice.likeliest.tolist() == [0]


def test_a_day_that_the_sentence_gives_is_not_hedged_for_a_small_doubt():
    listed = shortlist((0.8, within(5, 5)), (0.2, within(7, 7)))
    assert [useful(listed, 2, on).bounds[0, 1] for on in (False, True)] == [7, 5]


def test_caution_trades_precision_for_soundness():
    listed = shortlist((0.7, within(5, 5)), (0.3, within(-OPEN, TODAY)))
    bold, careful = (useful(listed, caution) for caution in (1, 20))
    assert bold.bounds.tolist() == [within(5, 5)]
    assert careful.bounds.tolist() == [within(-OPEN, TODAY)]
    assert bold.confidences < careful.confidences


# A begin's earliest day comes first and an end's latest last; the other two are in any order.
quadruples = st.lists(st.integers(1, 400), min_size=4, max_size=4).map(sorted)
turned = quadruples.map(lambda days: [days[0], days[2], days[1], days[3]])


@given(st.lists(st.tuples(st.floats(0.01, 1), quadruples | turned), min_size=1, max_size=9))
def test_every_claim_is_possible(weighted):
    ((a, b, c, d),) = useful(shortlist(*weighted), 2).bounds.tolist()
    assert a <= b <= d
    assert a <= c <= d
