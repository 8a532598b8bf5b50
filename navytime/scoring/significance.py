"""Bootstrap intervals and paired tests for F1, over documents."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from navytime.scoring.scores import Counts

RESAMPLES = 10_000
Numbers = NDArray[np.float64]


def interval(counts: Sequence[Counts], seed: int) -> tuple[float, float]:
    """The 95% percentile bootstrap interval."""
    size = len(counts)
    draws = np.random.default_rng(seed).multinomial(size, [1 / size] * size, RESAMPLES)
    low, high = np.percentile(_f1(draws @ _matrix(counts)), [2.5, 97.5])
    return float(low), float(high)


def p_value(one: Sequence[Counts], other: Sequence[Counts], seed: int) -> float:
    """Two-sided approximate randomization: the systems swap answers on random documents.

    Ties count as extreme, so that a system compared with itself has p = 1.
    """
    x, y = _matrix(one), _matrix(other)
    moved = np.random.default_rng(seed).integers(2, size=(RESAMPLES, len(x))) @ (y - x)
    observed = abs(_f1(x.sum(axis=0)) - _f1(y.sum(axis=0)))
    shuffled = abs(_f1(x.sum(axis=0) + moved) - _f1(y.sum(axis=0) - moved))
    return (int(np.sum(shuffled >= observed - 1e-9)) + 1) / (RESAMPLES + 1)


def _matrix(counts: Sequence[Counts]) -> Numbers:
    return np.array([(c.right, c.system, c.found, c.gold) for c in counts], dtype=np.float64)


def _f1(totals: Numbers) -> Numbers:
    """`Counts.f1` for many rows of totals at once."""
    right, system, found, gold = totals.T
    scores: Numbers = 200 * right * found / np.maximum(right * gold + found * system, 1)
    return scores
