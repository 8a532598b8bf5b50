"""What a stage and a model folder need from a classifier, whatever its kind."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from navytime.core.errors import UsageError
from navytime.core.stage import Stage
from navytime.learning.tables import Table

Floats = NDArray[np.float32]
Arrays = Mapping[str, NDArray[Any]]
# For each thing to predict, a label for each row, or None where it is not known.
Targets = Mapping[str, Sequence[str | None]]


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


class Classifier(Protocol):
    """Learns to label the rows of a table. `recipe.CLASSIFIERS` lists the kinds."""

    @property
    def is_fitted(self) -> bool: ...

    def fit(self, table: Table, targets: Targets, importance: Floats | None = None) -> Self:
        """Learn from the labelled rows. With no labels, the classifier stays as it was."""

    def predict(self, table: Table) -> dict[str, Distribution]:
        """A distribution for each target."""

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        """What it has learned: a description for the JSON manifest, and arrays."""

    def restore(self, description: Mapping[str, Any], arrays: Arrays) -> None:
        """Adopt what `stored` gave; `ValueError` or `KeyError` if that does not fit."""


class LearnedStage(Stage):
    """A stage with named `classifiers`, whose templates name the columns of `table`."""

    table: ClassVar[type[Table]]
    classifiers: Mapping[str, Classifier]

    @classmethod
    def table_for(cls, classifier: str) -> type[Table]:
        """The rows that one of the classifiers reads."""
        return cls.table

    @property
    def is_fitted(self) -> bool:
        return all(classifier.is_fitted for classifier in self.classifiers.values())

    def require(self, *names: str) -> None:
        """Raise `UsageError` unless the recipe gave these classifiers."""
        if missing := [name for name in names if name not in self.classifiers]:
            raise UsageError(f"the recipe has no classifier {', '.join(missing)}")
