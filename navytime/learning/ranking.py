"""A MaxEnt model over candidates: one softmax for each item, across rows of several tables.

Candidates come in blocks, each a grid of rows and alternatives. A candidate's score is a sum of
terms, and a term is what one classifier gives some labels of one row of its table. Several
candidates may be right, and training raises their total probability.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from navytime.core.parse import Indices
from navytime.learning.classifier import Floats
from navytime.learning.maxent import MaxEnt
from navytime.learning.tables import Table
from navytime.learning.templates import Vocabulary

MAX_ITERATIONS = 60
# No score is so extreme that its exponential leaves single precision.
_EXTREME = 60


class Term(NamedTuple):
    """Row r of a block draws on row `rows[r]` of the table that the classifier `scorer` reads.

    `labels` has a row for each of its labels, and marks the alternatives that the label counts for.
    """

    scorer: int
    rows: Indices
    labels: Floats


class Block(NamedTuple):
    """The `allowed` alternatives of row r compete for the item `items[r]`."""

    items: Indices
    allowed: NDArray[np.bool_]
    terms: Sequence[Term]


def probabilities(scores: Sequence[Floats], blocks: Sequence[Block], items: int) -> list[Floats]:
    """For each block, its candidates' probabilities, given each classifier's `scores`."""
    odds = []
    for block in blocks:
        total = np.zeros(block.allowed.shape, dtype=np.float32)
        for term in block.terms:
            total += (scores[term.scorer] @ term.labels).take(term.rows, axis=0)
        odds.append(np.exp(total.clip(-_EXTREME, _EXTREME, out=total), out=total) * block.allowed)
    return _normalised(odds, blocks, _by_item(odds, blocks, items))


def _by_item(amounts: Sequence[Floats], blocks: Sequence[Block], items: int) -> Floats:
    pairs = zip(amounts, blocks, strict=True)
    sums = [np.bincount(block.items, grid.sum(axis=1), items) for grid, block in pairs]
    return np.asarray(np.sum(sums, axis=0), dtype=np.float32)


def _normalised(amounts: Sequence[Floats], blocks: Sequence[Block], totals: Floats) -> list[Floats]:
    shares: Floats = np.reciprocal(np.where(totals > 0, totals, np.float32(1)))
    return [grid * shares[block.items, None] for grid, block in zip(amounts, blocks, strict=True)]


def fit(
    classifiers: Sequence[MaxEnt],
    tables: Sequence[Table],
    blocks: Sequence[Block],
    credits: Sequence[Floats],
    likeness: Sequence[Floats],
) -> None:
    """Train the tables' classifiers together.

    `credits` says, from 0 to 1, how right each block's candidates are. An item with no credit
    teaches nothing. `likeness[k]` is the prior covariance of classifier k's labels: similar labels
    share what they learn.
    """
    from scipy.linalg import sqrtm
    from scipy.optimize import minimize

    matrices, mixers, scales = [], [], []
    for classifier, table, prior in zip(classifiers, tables, likeness, strict=True):
        classifier.vocabulary_ = Vocabulary.learn(classifier.templates, table, classifier.min_count)
        intercept = np.ones((len(table), 1), dtype=np.float32)
        matrices.append(hstack([classifier.vocabulary_.matrix(table), intercept], format="csr"))
        mixers.append(sqrtm(classifier.c * prior).real.astype(np.float32))
        # Frequent features take smaller steps, which saves most of the iterations.
        scales.append((1 + 0.02 * classifier.c * matrices[-1].sum(axis=0)[:, None]) ** -0.5)
    cuts = np.cumsum([0, *(len(s) * len(m) for s, m in zip(scales, mixers, strict=True))])
    items = 1 + max(int(block.items.max(initial=0)) for block in blocks)
    teaches = _by_item(credits, blocks, items) > 0
    blocks = [b._replace(allowed=b.allowed & teaches[b.items, None]) for b in blocks]

    def unpack(flat: NDArray[np.float64]) -> list[Floats]:
        pieces = (flat[start:stop].astype(np.float32) for start, stop in pairwise(cuts))
        return [p.reshape(len(s), -1) * s for p, s in zip(pieces, scales, strict=True)]

    def objective(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        parts = list(zip(matrices, unpack(flat), mixers, scales, strict=True))
        scores = [matrix @ (weights @ mixer) for matrix, weights, mixer, _ in parts]
        loss, slopes = _loss(scores, blocks, credits, teaches)
        gradients = []
        for (matrix, weights, mixer, scale), slope in zip(parts, slopes, strict=True):
            loss += float(np.square(weights).sum(dtype=np.float64)) / 2
            gradients.append(((matrix.T @ slope) @ mixer + weights) * scale)
        return loss, np.concatenate([gradient.ravel() for gradient in gradients], dtype=np.float64)

    options = {"maxiter": MAX_ITERATIONS, "maxcor": 5}
    result = minimize(objective, np.zeros(cuts[-1]), jac=True, method="L-BFGS-B", options=options)
    for classifier, weights, mixer in zip(classifiers, unpack(result.x), mixers, strict=True):
        classifier.keep(weights @ mixer)


def _loss(
    scores: Sequence[Floats],
    blocks: Sequence[Block],
    credits: Sequence[Floats],
    teaches: NDArray[np.bool_],
) -> tuple[float, list[Floats]]:
    """The negative log of each item's expected credit, and its slope at each of `scores`."""
    guessed = probabilities(scores, blocks, len(teaches))
    earned = [grid * credit for grid, credit in zip(guessed, credits, strict=True)]
    totals = np.maximum(_by_item(earned, blocks, len(teaches)), 1e-30)
    slopes = [np.zeros_like(score) for score in scores]
    for block, before, after in zip(
        blocks, guessed, _normalised(earned, blocks, totals), strict=True
    ):
        errors, count = before - after, len(before)
        for scorer, rows, labels in block.terms:
            layout = (np.ones(count, np.float32), rows, np.arange(count + 1))
            drawn_on = csr_array(layout, shape=(count, len(slopes[scorer])))
            slopes[scorer] += (drawn_on.T @ errors) @ labels.T
    return float(-np.log(totals[teaches]).sum(dtype=np.float64)), slopes
