"""NavyTime's event classifiers: event or not, then tense, aspect and class."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from navytime.core.document import Document, Event
from navytime.core.parse import Indices
from navytime.events.status import StatusReader
from navytime.learning.maxent import MaxEnt
from navytime.learning.tables import Subset
from navytime.syntax.tokens import Tokens, tokens_of

ATTRIBUTES = ("event_class", "tense", "aspect")
_DESCRIPTION = (*ATTRIBUTES, "polarity", "status", "cue")
Description = tuple[str, str, str, str, str, str | None]
# No corpus has events with other tags, but for a tagger's mistakes.
_OPEN_TAGS = ("NN", "VB", "JJ", "IN", "RP", "CD", "RB")


class EventTagger:
    """`classifiers` holds `detect` and `attributes`. A word is an event above `threshold`."""

    table = Tokens

    def __init__(self, *, classifiers: Mapping[str, MaxEnt], threshold: float = 0.5) -> None:
        self.classifiers, self.threshold = classifiers, threshold

    def fit(self, documents: Sequence[Document]) -> Self:
        tokens = tokens_of(documents)
        events = [event for document in documents for event in document.events]
        rows = _event_rows(documents, tokens)
        candidates = _candidates(documents, tokens)
        labels = np.where(np.isin(candidates, rows), "event", "other").tolist()
        self.classifiers["detect"].fit(Subset(tokens, candidates), {"event": labels})
        attributes = {name: [getattr(event, name) for event in events] for name in ATTRIBUTES}
        self.classifiers["attributes"].fit(Subset(tokens, rows), attributes)
        return self

    def predict(self, documents: Sequence[Document]) -> list[Document]:
        """Find the events afresh, outside time expressions."""
        tokens = tokens_of(documents)
        candidates = _candidates(documents, tokens)
        distribution = self.classifiers["detect"].predict(Subset(tokens, candidates))["event"]
        probabilities = distribution.over(["event"])[:, 0]
        chosen = probabilities > self.threshold
        rows, confidences = candidates[chosen], probabilities[chosen].tolist()
        described = self._describe(tokens, rows)
        cuts = rows.searchsorted(tokens.offsets).tolist()
        results = []
        for index, document in enumerate(documents):
            own = slice(cuts[index], cuts[index + 1])
            local = rows[own] - tokens.offsets[index]
            starts, ends = (
                document.parse.starts[local].tolist(),
                document.parse.ends[local].tolist(),
            )
            found = zip(starts, ends, described[own], confidences[own], strict=True)
            events = tuple(
                Event(f"e{number}", start, end, document.text[start:end], *description, confidence)
                for number, (start, end, description, confidence) in enumerate(found, 1)
            )
            results.append(replace(document, events=events))
        return results

    def complete(self, documents: Sequence[Document]) -> list[Document]:
        """Keep the documents' own events, and fill in only the attributes that they lack."""
        tokens = tokens_of(documents)
        described = iter(self._describe(tokens, _event_rows(documents, tokens)))

        def filled(event: Event) -> Event:
            guesses = zip(_DESCRIPTION, next(described), strict=True)
            return replace(event, **{name: getattr(event, name) or new for name, new in guesses})  # type: ignore[arg-type]

        return [replace(doc, events=tuple(map(filled, doc.events))) for doc in documents]

    def _describe(self, tokens: Tokens, rows: Indices) -> list[Description]:
        distributions = self.classifiers["attributes"].predict(Subset(tokens, rows))
        labels = zip(*(distributions[name].best() for name in ATTRIBUTES), strict=True)
        reader = StatusReader(tokens)
        return [
            (event_class, tense, aspect, reader.polarity(row), *reader.status(row))
            for row, ((event_class, _), (tense, _), (aspect, _)) in zip(
                rows.tolist(), labels, strict=True
            )
        ]


def _event_rows(documents: Iterable[Document], tokens: Tokens) -> Indices:
    rows = [
        offset + document.parse.head_of(document.parse.tokens_of(event.start, event.end))
        for document, offset in zip(documents, tokens.offsets, strict=False)
        for event in document.events
    ]
    return np.array(rows, dtype=np.intp)


def _candidates(documents: Iterable[Document], tokens: Tokens) -> Indices:
    tags = tokens.column("tag")
    is_open = np.array([tag.startswith(_OPEN_TAGS) for tag in tags.values])[tags.codes]
    for document, offset in zip(documents, tokens.offsets, strict=False):
        for time in document.times:
            inside = document.parse.tokens_of(time.start, time.end)
            is_open[offset + inside.start : offset + inside.stop] = False
    return np.flatnonzero(is_open)
