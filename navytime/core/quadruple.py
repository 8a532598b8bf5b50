"""Cheng and Miyao's date quadruples, and the sub-level relations (SRs) between them."""

from datetime import date
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navytime.core.periods import Period

# The order of the columns in every SR distribution.
SR_LABELS = ("before", "equal", "after", "vague")
SR_NAMES = ("sr1", "sr2", "sr3", "sr4")
# The name of the four SRs as one label, such as "before before after after".
JOINT = "srs"
BOUNDS = ("begin_earliest", "begin_latest", "end_earliest", "end_latest")
Witness = Literal["sr", "links"]


class Bounds(NamedTuple):
    """The earliest and latest day on which a point can lie. None is unknown."""

    earliest: date | None = None
    latest: date | None = None

    def relation_to(self, other: "Bounds") -> str:
        """The sub-level relation, by Table 2 of the paper."""
        if self == other:
            return "equal"
        if self.earliest and other.latest and self.earliest >= other.latest != self.latest:
            return "after"
        if self.latest and other.earliest and self.latest <= other.earliest != self.earliest:
            return "before"
        return "vague"


class Quadruple(NamedTuple):
    """When something began and ended, in whole days."""

    begin: Bounds = Bounds()
    end: Bounds = Bounds()

    @classmethod
    def spanning(cls, period: Period) -> "Quadruple":
        """Lasting from the first day of `period` to its last."""
        return cls(Bounds(period.first, period.first), Bounds(period.last, period.last))

    @classmethod
    def within(cls, earliest: date | None, latest: date | None) -> "Quadruple":
        """Some time from `earliest` to `latest`."""
        return cls(Bounds(earliest, latest), Bounds(earliest, latest))

    @property
    def is_possible(self) -> bool:
        """Whether some begin and end satisfy all four bounds."""
        return (
            in_order(*self.begin)
            and in_order(*self.end)
            and in_order(self.begin.earliest, self.end.latest)
        )

    def relation_to_day(self, day: date) -> str:
        """`on`, `spans`, `before`, `after` or `unknown`. Before and after include the day."""
        if self.begin == self.end == (day, day):
            return "on"
        if (
            self.begin.latest
            and self.end.earliest
            and self.begin.latest <= day <= self.end.earliest
        ):
            return "spans"
        if self.end.latest and self.end.latest <= day:
            return "before"
        if self.begin.earliest and self.begin.earliest >= day:
            return "after"
        return "unknown"

    def sub_relations(self, time: "Quadruple") -> tuple[str, ...]:
        """SR1 to SR4: begin to begin, begin to end, end to begin, end to end."""
        return tuple(point.relation_to(other) for point in self for other in time)


class Evidence(NamedTuple):
    """What one classifier believes about an event's begin and end, relative to one time.

    `probabilities` has a row for each of SR1 to SR4 and a column for each of `SR_LABELS`.
    """

    event: str
    time: str
    probabilities: NDArray[np.float32]
    source: Witness


def in_order(earlier: date | None, later: date | None) -> bool:
    """False only if both days are known and the wrong way round."""
    return earlier is None or later is None or earlier <= later
