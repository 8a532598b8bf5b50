"""What a claimed date is worth to a reader who knows the true one.

A quadruple here is four day ordinals along an array's last axis, with -OPEN or OPEN for a bound
that is not known.
"""

from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navytime.core.quadruple import Quadruple

Ordinals = NDArray[np.signedinteger[Any]]
OPEN = 10_000_000
_OPEN_BOUNDS = (-OPEN, OPEN, -OPEN, OPEN)
# How many times narrower or wider than the true range a claim may be.
TOLERANCE = 3
_SPARE_DAYS = 2
# A range of at most so many days dates an event "to a year or better".
PRECISE_DAYS = 366


class Range(NamedTuple):
    earliest: Ordinals
    latest: Ordinals

    @property
    def width(self) -> Ordinals:
        return self.latest - self.earliest + 1

    def shared_with(self, other: "Range") -> Ordinals:
        """How many days the two have in common. Not above zero if they have none."""
        return Range(
            np.maximum(self.earliest, other.earliest), np.minimum(self.latest, other.latest)
        ).width


class Verdict(NamedTuple):
    # The claimed begin or end excludes the true one.
    wrong: NDArray[np.bool_]
    # Not wrong, and the claimed begin covers a fair part of the true range.
    sound: NDArray[np.bool_]
    # Sound, and neither range is much wider than the true one.
    right: NDArray[np.bool_]


def to_ordinals(quadruple: Quadruple) -> list[int]:
    days = zip((*quadruple.begin, *quadruple.end), _OPEN_BOUNDS, strict=True)
    return [day.toordinal() if day else unknown for day, unknown in days]


def to_day(ordinal: int) -> date | None:
    return date.fromordinal(ordinal) if abs(ordinal) < OPEN else None


def ranges(quadruples: Ordinals) -> list[Range]:
    """The begin's earliest and latest days, and the end's."""
    return [Range(quadruples[..., half], quadruples[..., half + 1]) for half in (0, 2)]


def judge(truth: Ordinals, claim: Ordinals) -> Verdict:
    """
    >>> may, year = np.array([121, 151, 121, 151]), np.array([1, 365, 1, 365])
    >>> [bool(holds) for holds in judge(may, year)], [bool(holds) for holds in judge(year, may)]
    ([False, True, False], [False, False, False])
    """
    (true_begin, true_end), (begin, end) = ranges(truth), ranges(claim)
    shared, true_width = true_begin.shared_with(begin), true_begin.width
    wrong = (shared <= 0) | (true_end.shared_with(end) <= 0)
    sound = ~wrong & (TOLERANCE * shared >= true_width)
    right = sound & (begin.width <= TOLERANCE * true_width + _SPARE_DAYS)
    return Verdict(wrong, sound, right & (end.width <= TOLERANCE * true_end.width + _SPARE_DAYS))
