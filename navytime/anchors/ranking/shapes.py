"""Candidate quadruples, as shapes filled in with an event's reference days.

A shape spells the four bounds: `D` is the creation day, `F` and `L` are a time's first and last
day, `f` and `l` those of a range's second time, and `?` is unknown. So `FLFL` is "some time
inside it", `FFLL` "all through it" and `?DD?` "ongoing on the creation day".
"""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from navytime.anchors.ranking.references import References
from navytime.core.parse import Indices
from navytime.core.quadruple import Bounds, Quadruple
from navytime.learning.classifier import Floats

_SYMBOLS = "?DFLfl"
CREATION_SHAPES = ("DDDD", "?D?D", "D?D?", "?DD?", "?DDD", "DDD?")
TIME_SHAPES = (
    *("FFLL", "FLFL", "F??L"),  # inside the time
    *("?L?L", "?FFL", "?FL?", "F?F?", "FFL?"),  # before, until, across, after, from
    *("FDFD", "F?DD", "F??D", "FDD?", "FLDD", "FLD?", "FL?D"),  # from the time to now
    *("DLDL", "?DFL", "D?FL"),  # from now to the time
)
RANGE_SHAPES = ("FlFl", "FLfl", "FFll", "F??l")
# Stands for every quadruple that no candidate holds, so that probabilities can be believed.
OTHER = "other"
SHAPES = (*CREATION_SHAPES, *TIME_SHAPES, *RANGE_SHAPES, OTHER)


def fill(references: References, shapes: Sequence[str]) -> Indices:
    """The four bounds of each reference under each shape, as ordinals; 0 is unknown."""
    days = references.mentions.days
    unknown = np.zeros((len(references), 1), dtype=np.intp)
    symbols = np.hstack(
        [
            unknown,
            days[references.sources, :1],
            days[references.targets, 1:],
            days[references.ends, 1:],
        ]
    )
    return symbols.take([[_SYMBOLS.index(symbol) for symbol in shape] for shape in shapes], axis=1)


def are_coherent(bounds: Indices) -> NDArray[np.bool_]:
    """Whether no known bound is later than one that it must precede."""
    coherent = np.ones(bounds.shape[:-1], dtype=bool)
    for earlier, later in combinations(range(4), 2):
        if (earlier, later) != (1, 2):
            coherent &= (bounds[..., earlier] <= bounds[..., later]) | (bounds[..., later] == 0)
    return coherent


def to_ordinals(quadruple: Quadruple) -> list[int]:
    return [day.toordinal() if day else 0 for bounds in quadruple for day in bounds]


def from_ordinals(bounds: Iterable[int]) -> Quadruple:
    a, b, c, d = (date.fromordinal(day) if day else None for day in bounds)
    return Quadruple(Bounds(a, b), Bounds(c, d))


def likeness(shapes: Sequence[str]) -> Floats:
    """How alike each two shapes are: by their symbols, and by lasting one day or several."""

    def traits(shape: str) -> set[object]:
        if shape == OTHER:
            return {OTHER}
        uses_time = not set(shape) <= {"?", "D"}
        own = {shape, ("begin", shape[:2]), ("end", shape[2:]), ("single", shape[:2] == shape[2:])}
        return own | {("time", uses_time, n) for n in range(2)} | set(enumerate(shape[::3]))

    alike = np.array(
        [[len(traits(x) & traits(y)) for y in shapes] for x in shapes], dtype=np.float32
    )
    return np.asarray(alike / alike.max())
