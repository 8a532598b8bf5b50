"""Maximum-entropy classifiers over feature templates."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, cast

import numpy as np
from scipy.sparse import csr_array

from navytime.core.errors import UsageError
from navytime.core.settings import Count, NotNegative, Positive
from navytime.learning.classifier import Arrays, Classifier, Distribution, Floats, Targets
from navytime.learning.tables import Table
from navytime.learning.templates import Vocabulary

MAX_ITERATIONS = 300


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
        c: Positive = 1.0,
        min_count: Count = 2,
        min_weight: NotNegative = 0.0,
    ) -> None:
        self.templates, self.c = templates, c
        self.min_count, self.min_weight = min_count, min_weight

    @property
    def is_fitted(self) -> bool:
        return hasattr(self, "weights_")

    def fit(
        self,
        table: Table,
        targets: Targets,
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
            logits = scores[:, start : start + len(labels)]
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            distributions[name] = Distribution(labels, odds / odds.sum(axis=1, keepdims=True))
            start += len(labels)
        return distributions

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        vocabulary = self.vocabulary_
        return {"templates": vocabulary.templates, "labels": self.labels_}, {
            "keys": vocabulary.keys,
            "names": vocabulary.packed_names,
            "weights": self.weights_.astype(np.float16),
        }

    def restore(self, description: Mapping[str, Any], arrays: Arrays) -> None:
        templates = tuple(description["templates"])
        self.vocabulary_ = Vocabulary(templates, arrays["keys"], arrays["names"])
        self.weights_ = arrays["weights"].astype(np.float32)
        self.labels_ = description["labels"]


def linear(classifiers: Mapping[str, Classifier], names: Iterable[str]) -> list[MaxEnt]:
    """The classifiers under `names`, for a use that needs their weights."""
    found = {name: classifiers[name] for name in names}
    if others := [name for name, each in found.items() if not isinstance(each, MaxEnt)]:
        raise UsageError(f"{', '.join(others)} must be of the kind maxent")
    return cast(list[MaxEnt], list(found.values()))
