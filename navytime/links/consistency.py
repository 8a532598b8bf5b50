"""One consistent story: links that agree with each other, the times' values and the anchors."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import product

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
        self._starts: dict[str, int] = {}
        self._earliest: list[int] = []
        self._latest: list[int] = []
        # For each point, the points that follow it and by how much at least.
        self._followers: list[list[tuple[int, int]]] = []
        periods = document.periods
        for name, value in ((DCT_ID, ""), *((time.id, time.value) for time in document.times)):
            self._place(name, *_time_limits(periods.get(name), value))
        for event in document.events:
            begin, end = (
                (event.anchor.begin, event.anchor.end) if event.anchor else (Bounds(), Bounds())
            )
            self._place(event.id, _day_limits(begin), _day_limits(end))

    def _place(self, name: str, start: tuple[int, int], end: tuple[int, int]) -> None:
        point = self._starts[name] = len(self._earliest)
        self._earliest += (start[0], max(end[0], start[0] + 1))
        self._latest += (start[1], end[1])
        self._followers += ([(point + 1, 1)], [])

    def add(self, source: str, relation: str, target: str) -> bool:
        """Say whether the link fits, and keep it if so. VAGUE and its like always fit."""
        x, y = self._starts[source], self._starts[target]
        points = (x, x + 1, y, y + 1)
        steps = [(points[a], points[b], gap) for a, b, gap in _STEPS.get(relation, ())]
        moved: list[tuple[int, int]] = []
        for count, (first, second, gap) in enumerate(steps, 1):
            self._followers[first].append((second, gap))
            if not self._push(first, second, gap, moved):
                self._undo(steps[:count], moved)
                return False
        return True

    def _push(self, first: int, second: int, gap: int, moved: list[tuple[int, int]]) -> bool:
        earliest = self._earliest
        pending = [(second, earliest[first] + gap)]
        while pending:
            point, instant = pending.pop()
            if instant <= earliest[point]:
                continue
            if point == first or instant > self._latest[point]:
                return False
            moved.append((point, earliest[point]))
            earliest[point] = instant
            pending += [(later, instant + step) for later, step in self._followers[point]]
        return True

    def _undo(self, steps: Iterable[tuple[int, int, int]], moved: list[tuple[int, int]]) -> None:
        for first, _, _ in steps:
            self._followers[first].pop()
        for point, instant in reversed(moved):
            self._earliest[point] = instant


@lru_cache(maxsize=1024)
def _day_limits(bounds: Bounds) -> tuple[int, int]:
    earliest, latest = bounds
    return (
        earliest.toordinal() * _DAY if earliest else 0,
        (latest.toordinal() + 1) * _DAY - 1 if latest else _NEVER,
    )


def _time_limits(period: Period | None, value: str) -> tuple[tuple[int, int], tuple[int, int]]:
    if period is None:
        return (0, _NEVER), (0, _NEVER)
    if clock := _CLOCK.search(value):
        first = int(clock[1]) * 60 + int(clock[2] or 0)
        stop = first + (1 if clock[2] else 60)
    else:
        first, stop = (60 * hour for hour in _HOURS.get(value.partition("T")[2], (0, 24)))
    start = period.first.toordinal() * _DAY + _MARGIN + first * _MINUTE
    end = period.last.toordinal() * _DAY + _MARGIN + stop * _MINUTE - 1
    return (start, start), (end, end)
