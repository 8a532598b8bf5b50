"""What a set of links says about the order of their end points."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from navytime.core.relations import AFTER, BEFORE, EQUAL, POINT_ORDER

Point = tuple[str, int]


class Ordering:
    """A consistent set of links, closed under the point algebra.

    >>> story = Ordering()
    >>> story.add("a", "BEFORE", "b"), story.add("b", "INCLUDES", "c")
    (True, True)
    >>> story.entails("a", "BEFORE", "c"), story.add("c", "BEFORE", "a")
    (True, False)
    """

    def __init__(self) -> None:
        # For each point, the points directly at or after it, and whether strictly after.
        self._later: dict[Point, dict[Point, bool]] = defaultdict(dict)

    def entails(self, source: str, relation: str, target: str) -> bool:
        constraints = _constraints(source, relation, target)
        return all(self._compare(x, y) == order for x, y, order in constraints)

    def add(self, source: str, relation: str, target: str) -> bool:
        """Add a link unless it contradicts the others, and say whether it went in."""
        for entity in (source, target):
            self._later[entity, 0][entity, 1] = True
        constraints = list(_constraints(source, relation, target))
        if any(self._compare(x, y) not in (order, None) for x, y, order in constraints):
            return False
        for x, y, order in constraints:
            if order != AFTER:
                self._later[x][y] = order == BEFORE
            if order != BEFORE:
                self._later[y][x] = order == AFTER
        return True

    def _compare(self, x: Point, y: Point) -> int | None:
        for start, goal, order in ((x, y, BEFORE), (y, x, AFTER)):
            strictly = self._reaches(start, goal)
            if strictly is not None:
                return order if strictly else EQUAL
        return None

    def _reaches(self, start: Point, goal: Point) -> bool | None:
        """Whether `goal` is strictly after `start`; None if no path leads there.

        Any path will do: points are joined loosely only when equal, so all paths agree.
        """
        seen, stack = {start}, [(start, False)]
        while stack:
            point, strictly = stack.pop()
            if point == goal:
                return strictly
            for later, strict_step in self._later[point].items():
                if later not in seen:
                    seen.add(later)
                    stack.append((later, strictly or strict_step))
        return None


def _constraints(source: str, relation: str, target: str) -> Iterator[tuple[Point, Point, int]]:
    for (x, y), order in zip(product((0, 1), repeat=2), POINT_ORDER[relation], strict=True):
        yield (source, x), (target, y), order
