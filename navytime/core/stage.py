"""The shape that every stage of the pipeline has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from navytime.core.document import Document

Shared = TypeVar("Shared")
GIVEN = ("events", "entities", "pairs")


@dataclass(frozen=True, kw_only=True)
class Request:
    """What the caller asks for one batch, and the work that the stages share on it."""

    # The layers to keep: `events`; those and the times (`entities`); or the linked `pairs` too.
    given: str | None = None
    # The evidence for anchors: `links`, `sr` or `both`.
    anchors_from: str | None = None
    # Give each anchor its `reasons`.
    explain: bool = False
    _shared: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    def once(self, name: str, work: Callable[[], Shared]) -> Shared:
        """The result of `work`, which only the first stage to ask for `name` has to do."""
        if name not in self._shared:
            self._shared[name] = work()
        result: Shared = self._shared[name]
        return result


class Stage:
    """Adds one layer to parsed documents. Its settings are its constructor's keywords."""

    def fit(self, documents: Sequence[Document], silver: Sequence[Document] = ()) -> Self:
        """Learn from gold `documents` and machine-labelled `silver`. Rules learn nothing."""
        return self

    def predict(
        self, documents: Sequence[Document], request: Request | None = None
    ) -> list[Document]:
        """New documents, with this stage's layer."""
        raise NotImplementedError
