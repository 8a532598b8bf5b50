"""TimeML's interval relations, defined once by the order of their end points."""

from navytime.core.periods import Period

BEFORE, EQUAL, AFTER = -1, 0, 1
Order = tuple[int, int, int, int]

# "X relation Y" as: X's start to Y's start, start to end, end to start, end to end.
POINT_ORDER: dict[str, Order] = {
    "BEFORE":       (BEFORE, BEFORE, BEFORE, BEFORE),
    "IBEFORE":      (BEFORE, BEFORE, EQUAL,  BEFORE),
    "ENDED_BY":     (BEFORE, BEFORE, AFTER,  EQUAL),
    "INCLUDES":     (BEFORE, BEFORE, AFTER,  AFTER),
    "BEGINS":       (EQUAL,  BEFORE, AFTER,  BEFORE),
    "SIMULTANEOUS": (EQUAL,  BEFORE, AFTER,  EQUAL),
    "BEGUN_BY":     (EQUAL,  BEFORE, AFTER,  AFTER),
    "IS_INCLUDED":  (AFTER,  BEFORE, AFTER,  BEFORE),
    "ENDS":         (AFTER,  BEFORE, AFTER,  EQUAL),
    "IAFTER":       (AFTER,  EQUAL,  AFTER,  AFTER),
    "AFTER":        (AFTER,  AFTER,  AFTER,  AFTER),
}  # fmt: skip
_BY_ORDER = {order: relation for relation, order in POINT_ORDER.items()}

# The official scorer reads these three as SIMULTANEOUS, and so do we.
POINT_ORDER |= dict.fromkeys(("IDENTITY", "DURING", "DURING_INV"), POINT_ORDER["SIMULTANEOUS"])
_SPELLED_INVERSES = {"IDENTITY": "IDENTITY", "DURING": "DURING_INV", "DURING_INV": "DURING"}


def canonical(relation: str) -> str:
    """The one name for all relations that order the end points alike."""
    return _BY_ORDER[POINT_ORDER[relation]]


def inverse(relation: str) -> str:
    """The relation of Y to X, given that of X to Y. VAGUE and its like are their own inverse.

    >>> inverse("BEGINS"), inverse("VAGUE")
    ('BEGUN_BY', 'VAGUE')
    """
    if relation in _SPELLED_INVERSES or relation not in POINT_ORDER:
        return _SPELLED_INVERSES.get(relation, relation)
    start_start, start_end, end_start, end_end = POINT_ORDER[relation]
    return _BY_ORDER[-start_start, -end_start, -start_end, -end_end]


def relate(x: Period, y: Period) -> str | None:
    """The relation between two periods; None where they overlap, which TimeML cannot say.

    Neighbouring periods are BEFORE and nested ones IS_INCLUDED, even where they share an end:
    that is how the corpora label times.
    """
    if x == y:
        return "SIMULTANEOUS"
    if x.last < y.first:
        return "BEFORE"
    if y.last < x.first:
        return "AFTER"
    if y.first <= x.first and x.last <= y.last:
        return "IS_INCLUDED"
    if x.first <= y.first and y.last <= x.last:
        return "INCLUDES"
    return None
