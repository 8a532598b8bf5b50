"""Candidate quadruples, as shapes filled in with an event's reference days.

A shape spells the four bounds. `D` is the creation day, `F` and `L` are a period's first and last
day, `f` and `l` those of a range's second period, and `?` is unknown. So `F L F L` is "some time
inside it", `F F L L` "all through it" and `? D D ?` "ongoing on the creation day".

`D-7` counts days. `L+` to `L++++`, and `F-` likewise, take ever longer steps beyond the period, by
its own scale. `Fy` and `Ly` are the edges of its year.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from navytime.anchors.ranking.references import References
from navytime.core.parse import Indices
from navytime.core.periods import calendar_edges
from navytime.core.usefulness import OPEN
from navytime.learning.classifier import Floats

_UNKNOWN = ("-?", "?", "-?", "?")
# The days in each step: from a day or week, from a month or season, and from a year or more.
_STEPS = np.array([[2, 10, 50, 300], [30, 150, 700, 2900], [300, 1000, 2900, 9000]])
_LAST_DAY = 3_652_059


class Shape(NamedTuple):
    """Its score is the sum of what its `labels` score."""

    symbols: tuple[str, ...]
    labels: tuple[str, ...]

    @property
    def guesses(self) -> bool:
        """Whether a bound lies some steps away from the day that it counts from."""
        return any(len(symbol) > 1 and symbol not in _UNKNOWN for symbol in self.symbols)


def whole(*names: str) -> tuple[Shape, ...]:
    """Shapes such as `FLFL`, each with a label of its own."""
    return tuple(Shape(_with_open_ends(name), (name,)) for name in names)


def in_halves(*names: str) -> tuple[Shape, ...]:
    """Shapes such as `F..L` or `F..L > D..?`, with one label for the begin and one for the end."""
    shapes = []
    for name in names:
        begin, _, end = name.partition(" > ")
        symbols = [*begin.split(".."), *(end or begin).split("..")]
        shapes.append(Shape(_with_open_ends(symbols), (f"begin {begin}", f"end {end or 'same'}")))
    return tuple(shapes)


def _with_open_ends(symbols: Sequence[str]) -> tuple[str, ...]:
    pairs = zip(symbols, _UNKNOWN, strict=True)
    return tuple(unknown if symbol == "?" else symbol for symbol, unknown in pairs)


class Layout(NamedTuple):
    """Shapes as arrays.

    `bounds[s]` has the places in `symbols` of shape s's four bounds. Where `needs[p, s]` is 1, the
    shape holds only if the symbol `earlier[p]` is no later than `later[p]`.
    """

    symbols: list[str]
    bounds: Indices
    earlier: Indices
    later: Indices
    needs: Floats

    def fill(self, references: References) -> Indices:
        """A row for each reference, with each symbol's day as an ordinal."""
        return np.stack([_days(references, symbol) for symbol in self.symbols], axis=1)

    def are_coherent(self, days: Indices) -> NDArray[np.bool_]:
        """For each row of `days` and each shape, whether its bounds are in order."""
        out_of_order = days.take(self.earlier, axis=1) > days.take(self.later, axis=1)
        return np.asarray(out_of_order.astype(np.float32) @ self.needs == 0)


@cache
def lay_out(shapes: tuple[Shape, ...]) -> Layout:
    symbols = sorted({symbol for shape in shapes for symbol in shape.symbols})
    bounds = np.array([list(map(symbols.index, shape.symbols)) for shape in shapes])
    # A begin's latest day may follow the end's earliest, and an unknown bound is in any order.
    orders = [
        {
            (row[x], row[y])
            for x, y in combinations(range(4), 2)
            if (x, y) != (1, 2) and not {symbols[row[x]], symbols[row[y]]} & set(_UNKNOWN)
        }
        for row in bounds.tolist()
    ]
    pairs = sorted(set().union(*orders))
    needs = np.array([[pair in needed for needed in orders] for pair in pairs], dtype=np.float32)
    earlier, later = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    return Layout(symbols, bounds, earlier, later, needs.reshape(len(pairs), len(shapes)))


def _days(references: References, symbol: str) -> Indices:
    if symbol in _UNKNOWN:
        return np.full(len(references), OPEN if symbol == "?" else -OPEN)
    creation, (name, change) = references.creation, (symbol[0], symbol[1:])
    day = creation if name == "D" else references.days[:, "FLfl".index(name)]
    if not change:
        return day
    if change == "y":
        moved, is_later = calendar_edges(day, "Y")[name == "L"], name == "L"
    else:
        scale = np.digitize(references.days[:, 1] - references.days[:, 0], [8, 200])
        step = (
            np.full(len(day), abs(int(change))) if name == "D" else _STEPS[scale, len(change) - 1]
        )
        is_later = change[0] == "+"
        moved = _rounded(day + step if is_later else day - step, step, is_later)
    # A step on from the past passes neither the day of writing nor the end of a life.
    stop = np.where(day < creation, creation, _LAST_DAY)
    stop = np.where(day <= references.life_ends, references.life_ends, stop)
    return np.asarray(moved.clip(1, stop if is_later else _LAST_DAY))


def _rounded(days: Indices, steps: Indices, is_later: bool) -> Indices:
    """A guess of months or years ends where a month or a year does."""
    for unit, chosen in (("M", (steps >= 30) & (steps < 300)), ("Y", steps >= 300)):
        days[chosen] = calendar_edges(days[chosen], unit)[is_later]  # type: ignore[arg-type]
    return days


def likeness(labels: Sequence[str]) -> Floats:
    """How alike each two labels are, by the traits that they share."""
    traits = list(map(_traits, labels))
    alike = np.array([[len(x & y) for y in traits] for x in traits], dtype=np.float32)
    return np.asarray(alike / alike.max())


def _traits(label: str) -> set[object]:
    half, _, bounds = label.partition(" ")
    if bounds:
        lower, _, upper = bounds.partition("..")
        # `F--` is like `F-`, and `D-30` like `D-7`.
        kinds = (half, "lower", lower[:2]), (half, "upper", upper[:2]), (half, lower[:2], upper[:2])
        return {label, half, (half, "from", lower), (half, "to", upper), *kinds}
    if len(label) != len(_UNKNOWN):
        return {label}
    uses_time = not set(label) <= {"?", "D"}
    halves = {("begin", label[:2]), ("end", label[2:]), ("single", label[:2] == label[2:])}
    return {label, *halves, *(("time", uses_time, n) for n in range(2)), *enumerate(label[::3])}
