"""One consistent story: links that agree with each other, the times' values and the anchors."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import count, product

from navytime.core.document import DCT_ID, Document
from navytime.core.periods import Period
from navytime.core.quadruple import Bounds
from navytime.core.relations import AFTER, BEFORE, POINT_ORDER, Order

# Instants are whole numbers. A time fills only the middle of its days, because anchors count
# days: an event on the creation day may still be BEFORE the creation time.
_MINUTE = 1 << 20
_MARGIN = 720 * _MINUTE
_DAY = 1440 * _MINUTE + 2 * _MARGIN
_NEVER = (date.max.toordinal() + 2) * _DAY
# The earliest instants of a start and an end, then their latest.
_Limits = tuple[tuple[int, int], tuple[int, int]]
_ANY_TIME: _Limits = (0, 1), (_NEVER, _NEVER)
_CLOCK = re.compile(r"T(\d\d)(?::(\d\d))?")
_HOURS = {"MO": (0, 12), "MI": (11, 14), "AF": (12, 18), "EV": (17, 22), "NI": (20, 24)}


def _steps(order: Order) -> list[tuple[int, int, int]]:
    """The fewest constraints that put X's points (0, 1) and Y's (2, 3) in `order`."""
    steps = []
    for (x_point, y_point), sign in zip(product((0, 1), (2, 3)), order, strict=True):
        if sign != AFTER:
            steps.append((x_point, y_point, int(sign == BEFORE)))
        if sign != BEFORE:
            steps.append((y_point, x_point, int(sign == AFTER)))
    stated = {(first, second) for first, second, _ in steps}
    # A start precedes its end, so what precedes a start, or follows an end, needs no more.
    return [
        (first, second, gap)
        for first, second, gap in steps
        if (first % 2 or (first + 1, second) not in stated)
        and (not second % 2 or (first, second - 1) not in stated)
    ]


_STEPS = {relation: _steps(order) for relation, order in POINT_ORDER.items()}


class ConsistentLinks:
    """Takes links one at a time, and refuses any that contradicts what it knows.

    Every start and end has an earliest and a latest instant. A link pushes earliest instants
    forward; it is refused if one passes its latest, or if the push comes round in a circle.
    """

    def __init__(self, document: Document) -> None:
        periods = document.periods
        values = {DCT_ID: ""} | {time.id: time.value for time in document.times}
        limits = [_time_limits(periods.get(name), value) for name, value in values.items()]
        limits += [
            _event_limits(anchor.begin, anchor.end) if (anchor := event.anchor) else _ANY_TIME
            for event in document.events
        ]
        # A mention's start is an even point, and its end the next one.
        names = [*values, *(event.id for event in document.events)]
        self._starts = dict(zip(names, count(0, 2)))
        self._earliest = [instant for earliest, _ in limits for instant in earliest]
        self._latest = [instant for _, latest in limits for instant in latest]
        # For each point, those that links put after it, and by how much at least.
        self._followers: dict[int, list[tuple[int, int]]] = defaultdict(list)

    def add(self, source: str, relation: str, target: str) -> bool:
        """Say whether the link fits, and keep it if so. VAGUE and its like always fit."""
        x, y = self._starts[source], self._starts[target]
        points, earliest = (x, x + 1, y, y + 1), self._earliest
        tied: list[int] = []
        moved: list[tuple[int, int]] = []
        for a, b, gap in _STEPS.get(relation, ()):
            first, second = points[a], points[b]
            self._followers[first].append((second, gap))
            tied.append(first)
            instant = earliest[first] + gap
            if instant > earliest[second] and not self._push(second, instant, first, moved):
                self._undo(tied, moved)
                return False
        return True

    def _push(self, point: int, instant: int, cause: int, moved: list[tuple[int, int]]) -> bool:
        earliest, pending = self._earliest, [(point, instant)]
        while pending:
            point, instant = pending.pop()
            if instant <= earliest[point]:
                continue
            if point == cause or instant > self._latest[point]:
                return False
            moved.append((point, earliest[point]))
            earliest[point] = instant
            if point % 2 == 0:
                pending.append((point + 1, instant + 1))
            for later, gap in self._followers.get(point, ()):
                pending.append((later, instant + gap))
        return True

    def _undo(self, tied: Iterable[int], moved: list[tuple[int, int]]) -> None:
        for point in tied:
            self._followers[point].pop()
        for point, instant in reversed(moved):
            self._earliest[point] = instant


@lru_cache(maxsize=1024)
def _event_limits(begin: Bounds, end: Bounds) -> _Limits:
    (first_start, last_start), (first_end, last_end) = _day_limits(begin), _day_limits(end)
    return (first_start, max(first_end, first_start + 1)), (last_start, last_end)


def _day_limits(bounds: Bounds) -> tuple[int, int]:
    earliest, latest = bounds
    return (
        earliest.toordinal() * _DAY if earliest else 0,
        (latest.toordinal() + 1) * _DAY - 1 if latest else _NEVER,
    )


@lru_cache(maxsize=1024)
def _time_limits(period: Period | None, value: str) -> _Limits:
    if period is None:
        return _ANY_TIME
    if clock := _CLOCK.search(value):
        first = int(clock[1]) * 60 + int(clock[2] or 0)
        stop = first + (1 if clock[2] else 60)
    else:
        first, stop = (60 * hour for hour in _HOURS.get(value.partition("T")[2], (0, 24)))
    start = period.first.toordinal() * _DAY + _MARGIN + first * _MINUTE
    end = period.last.toordinal() * _DAY + _MARGIN + stop * _MINUTE - 1
    return (start, max(end, start + 1)), (start, end)
