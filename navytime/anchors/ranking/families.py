"""The families of candidates that a recipe can list: which references, in which shapes."""

from collections.abc import Sequence
from typing import NamedTuple

from navytime.anchors.ranking.shapes import Shape, in_halves, whole
from navytime.core.errors import check_choice

# Stands for every quadruple that no candidate holds, so that probabilities can be believed.
OTHER = Shape(("-?", "?", "-?", "?"), ("other",))


class Family(NamedTuple):
    """`shapes`, filled in with each row of one table of references.

    The classifier `event_scorer` scores a shape by the event alone, and `scorer` by the row. A
    range of two proposed periods also takes the scores that `part_scorer` gives each of them.
    """

    references: str
    shapes: tuple[Shape, ...]
    event_scorer: str
    scorer: str | None = None
    part_scorer: str | None = None


_TIME_SHAPES = whole(
    *("FFLL", "FLFL", "F??L"),  # inside the time
    *("?L?L", "?FFL", "?FL?", "F?F?", "FFL?"),  # before, until, across, after, from
    *("FDFD", "F?DD", "F??D", "FDD?", "FLDD", "FLD?", "FL?D"),  # from the time to now
    *("DLDL", "?DFL", "D?FL"),  # from now to the time
)
_RECENT_SHAPES = in_halves(
    *("D..D", "?..D", "D..?", "?..D > D..?", "D..D > D..?", "?..?"),
    *(f"D-{days}..D" for days in (1, 3, 8, 30, 120, 400, 1500)),
    *(f"D-{days}..D > D..?" for days in (8, 30, 400, 1500)),
    *(f"D..D+{days}" for days in (3, 14, 90, 400, 1500)),
)
_PERIOD_SHAPES = in_halves(
    *("F..L", "Fy..Ly", "F-..L+", "F--..L++", "F---..L+++"),  # in or around it
    *("F-..L", "F--..L", "F---..L", "F----..L", "?..L"),  # by then
    *("F..L+", "F..L++", "F..L+++", "F..L++++", "F..D", "F..?", "D..L"),  # from then on
    *("F..L > D..?", "F..D > D..?", "?..L > D..?"),  # still going on
    *("F..L > F..?", "F..L > F..L++", "F..L > F..L++++", "F..L++ > F..?"),  # begun then
    *("?..L > F..?", "?..L > F..L", "F---..L > F..L", "F---..L > F..L+++"),  # across, until
)
_BETWEEN_SHAPES = in_halves("F..l", "F..L > f..l", "F..l > f..l", "F..l > D..?", "F..l > F..?")

FAMILIES = {
    # The forms of LETC's anchors.
    "creation": Family(
        "events", whole("DDDD", "?D?D", "D?D?", "?DD?", "?DDD", "DDD?"), "rank_event"
    ),
    "times": Family("times", _TIME_SHAPES, "rank_event", "rank_time"),
    "ranges": Family("ranges", whole("FlFl", "FLfl", "FFll", "F??l"), "rank_event", "rank_range"),
    "other": Family("events", (OTHER,), "rank_event"),
    # The forms of a reader's dates.
    "recent": Family("events", _RECENT_SHAPES, "date_event"),
    "periods": Family("periods", _PERIOD_SHAPES, "date_event", "date_period"),
    "between": Family("between", _BETWEEN_SHAPES, "date_event", "date_between", "date_period"),
}


def families_named(names: Sequence[str]) -> tuple[Family, ...]:
    for name in names:
        check_choice("a family", name, FAMILIES)
    # The first family's first shape is the resort of an event that nothing else fits.
    check_choice("the first family", names[0] if names else None, ("creation", "recent"))
    return tuple(FAMILIES[name] for name in names)
