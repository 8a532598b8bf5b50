"""Maximum-entropy classifiers over feature templates."""

import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from navytime.learning.tables import Table
from navytime.learning.templates import Vocabulary

Floats = NDArray[np.float32]
MAX_ITERATIONS = 300


class Distribution(NamedTuple):
    """For each row, a probability for each of `labels`."""

    labels: list[str]
    probabilities: Floats

    def winners(self) -> list[str]:
        """Each row's most probable label."""
        return [self.labels[index] for index in self.probabilities.argmax(axis=1).tolist()]

    def over(self, labels: Sequence[str]) -> Floats:
        """The columns for `labels`, in that order; zero for those that training never saw."""
        selector = [[known == label for label in labels] for known in self.labels]
        return self.probabilities @ np.array(selector, dtype=np.float32)


class MaxEnt:
    """Multinomial logistic regression. Several targets, such as tense and aspect, share features.

    `c` is the inverse strength of the L2 penalty. Features seen fewer than `min_count` times
    are dropped, and after training so are those with no weight above `min_weight`.
    scikit-learn is needed only to fit.
    """

    vocabulary_: Vocabulary
    labels_: dict[str, list[str]]
    # A row for each feature and a last one for the intercept; a column for each target's label.
    weights_: Floats

    def __init__(
        self,
        *,
        templates: Sequence[str],
        c: float = 1.0,
        min_count: int = 2,
        min_weight: float = 0.0,
    ) -> None:
        self.templates, self.c = templates, c
        self.min_count, self.min_weight = min_count, min_weight

    @property
    def is_fitted(self) -> bool:
        return hasattr(self, "weights_")

    def fit(
        self,
        table: Table,
        targets: Mapping[str, Sequence[str | None]],
        importance: Floats | None = None,
    ) -> Self:
        """Learn each target from the rows whose label is not None, each weighted by `importance`.

        If some target has no labels at all, the classifier stays as it was.
        """
        if not all(any(labels) for labels in targets.values()):
            return self
        self.vocabulary_ = Vocabulary.learn(self.templates, table, self.min_count)
        matrix = self.vocabulary_.matrix(table)
        # Equal targets, such as SR1 and SR2 against a single day, are solved once.
        distinct = {tuple(labels) for labels in targets.values()}
        solved = {labels: self._solve(matrix, labels, importance) for labels in distinct}
        self.labels_ = {name: solved[tuple(labels)][0] for name, labels in targets.items()}
        self.keep(np.hstack([solved[tuple(labels)][1] for labels in targets.values()]))
        return self

    def keep(self, weights: Floats) -> None:
        """Adopt trained weights as they will be stored, so that a loaded model agrees."""
        kept = np.abs(weights[:-1]).max(axis=1) >= self.min_weight
        self.vocabulary_ = self.vocabulary_.select(kept)
        self.weights_ = weights[np.append(kept, True)].astype(np.float16).astype(np.float32)

    def _solve(
        self, matrix: csr_array, labels: Sequence[str | None], importance: Floats | None
    ) -> tuple[list[str], Floats]:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        rows = [row for row, label in enumerate(labels) if label]
        known = np.array([labels[row] for row in rows])
        classes, codes, counts = np.unique(known, return_inverse=True, return_counts=True)
        weights = np.zeros((matrix.shape[1] + 1, len(classes)), dtype=np.float32)
        if len(classes) == 1 or matrix.shape[1] == 0:
            weights[-1] = np.log(counts)
            return classes.tolist(), weights
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            model = LogisticRegression(C=self.c, max_iter=MAX_ITERATIONS)
            model.fit(matrix[rows], codes, None if importance is None else importance[rows])
        # With two labels scikit-learn scores only the second.
        weights[:, -len(model.coef_) :] = np.vstack([model.coef_.T, model.intercept_])
        return classes.tolist(), weights

    def scores(self, table: Table) -> Floats:
        """A row for each of `table`'s and a column for each label, before the softmax."""
        scores = self.weights_[-1:].repeat(len(table), axis=0)
        for block in self.vocabulary_.blocks(table):
            scores += block @ self.weights_[:-1]
        return scores

    def predict(self, table: Table) -> dict[str, Distribution]:
        """A distribution for each target."""
        scores = self.scores(table)
        distributions, start = {}, 0
        for name, labels in self.labels_.items():
            own = scores[:, start : start + len(labels)]
            odds = np.exp(own - own.max(axis=1, keepdims=True))
            distributions[name] = Distribution(labels, odds / odds.sum(axis=1, keepdims=True))
            start += len(labels)
        return distributions
