"""The rows of many documents as one timeline, in order."""

from collections import defaultdict
from collections.abc import Iterable

from navytime.timeline.rows import BASES, Line, Row, Sheet

_NEVER = "~"


def merge(sheets: Iterable[Sheet], events: str = "all") -> list[Line]:
    """The rows in date order. A repeated sentence gives one line wherever its dates agree.

    With `events="key"`, only key facts are kept.
    """
    repeats: dict[tuple[object, ...], list[tuple[int, Row]]] = defaultdict(list)
    for number, sheet in enumerate(sheets):
        for row in sheet.rows:
            if row.key or events == "all":
                repeats[_printing(row)].append((number, row))
    return sorted(map(_line, repeats.values()), key=_place)


def _printing(row: Row) -> tuple[object, ...]:
    """The same for a row and its reprints."""
    # A reprint says no more than that the event came before that later day too.
    is_earlier = row.basis == "assumed" and row.bounds[3] and not (row.bounds[0] or row.bounds[2])
    return row.identity, row.status, "earlier" if is_earlier else tuple(row.bounds)


def _line(mentions: list[tuple[int, Row]]) -> Line:
    rows = [row for _, row in mentions]
    best = rows[0] if len(rows) == 1 else min(rows, key=_weakness)
    return Line(best, [(number, row.id) for number, row in mentions], rows)


def _weakness(row: Row) -> tuple[object, ...]:
    return row.bounds[3], [row.basis != basis for basis in BASES], -row.confidence


def _place(line: Line) -> tuple[str, ...]:
    """Sorts by the first known day, open starts first. Rows with no day come last."""
    bounds = line.row.bounds
    return min(filter(None, bounds), default=_NEVER), bounds[0], bounds[3] or _NEVER, line.row.time
