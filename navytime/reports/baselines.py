"""Trivial ways to anchor events, which any system should beat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date

from navytime.core.document import Anchor, Document, Event
from navytime.core.quadruple import Bounds

# For each of the four bounds, whether it is the creation day; if not, it is unknown.
Shape = tuple[bool, ...]
_ON: Shape = (True,) * 4


def creation_day(documents: Iterable[Document]) -> list[Document]:
    """Every event happened on the day of writing."""
    return [_anchored(document, lambda event: _ON) for document in documents]


def tense_alone(training: Iterable[Document], documents: Iterable[Document]) -> list[Document]:
    """Each tense gets the commonest of its training anchors that name only the creation day."""
    shapes: dict[str | None, Counter[Shape]] = defaultdict(Counter)
    for document in training:
        for event in document.events:
            days = (*event.anchor.begin, *event.anchor.end) if event.anchor else ()
            if days and set(days) <= {None, document.dct}:
                shapes[event.tense][tuple(day is not None for day in days)] += 1
    commonest = {tense: counts.most_common(1)[0][0] for tense, counts in shapes.items()}
    return [_anchored(doc, lambda event: commonest.get(event.tense, _ON)) for doc in documents]


def _anchored(document: Document, shape: Callable[[Event], Shape]) -> Document:
    def anchor(event: Event) -> Anchor:
        days: list[date | None] = [document.dct if known else None for known in shape(event)]
        return Anchor(Bounds(*days[:2]), Bounds(*days[2:]))

    return document.with_anchors(map(anchor, document.events))
