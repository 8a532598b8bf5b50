"""A MaxEnt model over candidates: one softmax for each item, across rows of several tables.

A candidate is a label of one row. Its score is that row's score for the label, plus the item's
own score for it. Several candidates may be right, and training raises their total probability.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from navytime.core.parse import Indices
from navytime.learning.classifier import Floats
from navytime.learning.maxent import MaxEnt
from navytime.learning.tables import Table
from navytime.learning.templates import Vocabulary

MAX_ITERATIONS = 60


class Candidates(NamedTuple):
    """`cells[k]` gives each candidate's place among table k's scores, flattened, or -1.

    `items` numbers the item that each candidate competes for.
    """

    tables: Sequence[Table]
    cells: Sequence[Indices]
    items: Indices


def probabilities(classifiers: Sequence[MaxEnt], candidates: Candidates) -> NDArray[np.float64]:
    """For each candidate, its probability among those of its item."""
    scores = [own.scores(table) for own, table in zip(classifiers, candidates.tables, strict=True)]
    return _softmax(scores, candidates)


def _softmax(scores: Sequence[Floats], candidates: Candidates) -> NDArray[np.float64]:
    total = np.zeros(len(candidates.items))
    for own, cells in zip(scores, candidates.cells, strict=True):
        total += np.append(own, np.float32(0))[cells]
    odds = np.exp(total.clip(-300, 300))
    return np.asarray(odds / np.bincount(candidates.items, odds)[candidates.items])


def fit(
    classifiers: Sequence[MaxEnt],
    candidates: Candidates,
    right: NDArray[np.bool_],
    likeness: Sequence[Floats],
) -> None:
    """Train the tables' classifiers together. Items with no `right` candidate teach nothing.

    `likeness[k]` is the prior covariance of table k's labels: similar labels share what they learn.
    """
    from scipy.linalg import sqrtm
    from scipy.optimize import minimize
    from scipy.sparse import hstack

    matrices, mixers = [], []
    for classifier, table, prior in zip(classifiers, candidates.tables, likeness, strict=True):
        classifier.vocabulary_ = Vocabulary.learn(classifier.templates, table, classifier.min_count)
        intercept = np.ones((len(table), 1), dtype=np.float32)
        matrices.append(hstack([classifier.vocabulary_.matrix(table), intercept], format="csr"))
        mixers.append(sqrtm(classifier.c * prior).real.astype(np.float32))
    # Frequent features take smaller steps, which saves most of the iterations.
    scales = [
        (1 + 0.02 * own.c * matrix.sum(axis=0)[:, None]) ** -0.5
        for own, matrix in zip(classifiers, matrices, strict=True)
    ]
    cuts = np.cumsum([0, *(len(s) * len(m) for s, m in zip(scales, mixers, strict=True))])
    items = candidates.items
    answerable = (np.bincount(items, right) > 0)[items]

    def unpack(flat: NDArray[np.float64]) -> list[Floats]:
        pieces = (flat[start:stop].astype(np.float32) for start, stop in pairwise(cuts))
        return [p.reshape(len(s), -1) * s for p, s in zip(pieces, scales, strict=True)]

    def objective(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        parts = list(zip(matrices, unpack(flat), mixers, strict=True))
        scores = [matrix @ (weights @ mixer) for matrix, weights, mixer in parts]
        guessed = _softmax(scores, candidates)
        earned = np.bincount(items, guessed * right)
        errors = guessed * (answerable - right / np.maximum(earned, 1e-300)[items])
        loss, gradients = -np.log(earned[earned > 0]).sum(), []
        for (matrix, weights, mixer), own, cells, scale in zip(
            parts, scores, candidates.cells, scales, strict=True
        ):
            by_cell = np.bincount(cells + 1, errors, minlength=own.size + 1)[1:].astype(np.float32)
            loss += np.square(weights).sum(dtype=np.float64) / 2
            gradients.append(((matrix.T @ by_cell.reshape(own.shape)) @ mixer + weights) * scale)
        return loss, np.concatenate([gradient.ravel() for gradient in gradients], dtype=np.float64)

    options = {"maxiter": MAX_ITERATIONS, "maxcor": 5}
    result = minimize(objective, np.zeros(cuts[-1]), jac=True, method="L-BFGS-B", options=options)
    for classifier, weights, mixer in zip(classifiers, unpack(result.x), mixers, strict=True):
        classifier.keep(weights @ mixer)
