"""NavyTime's event classifiers: event or not, then tense, aspect and class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Self

import numpy as np

from navytime.core.document import Document, Event, rounded
from navytime.core.parse import Indices
from navytime.core.settings import NotNegative, Probability
from navytime.core.stage import Request
from navytime.learning.classifier import Classifier, Distribution, LearnedStage
from navytime.learning.tables import Subset
from navytime.tables.cues import StatusReader
from navytime.tables.tokens import Tokens, tokens_of

ATTRIBUTES = ("event_class", "tense", "aspect")
_DESCRIPTION = (*ATTRIBUTES, "polarity", "status", "cue")
Description = tuple[str, str, str, str, str, str | None]
# No corpus has events with other tags, but for a tagger's mistakes.
_OPEN_TAGS = ("NN", "VB", "JJ", "IN", "RP", "CD", "RB")


class EventTagger(LearnedStage):
    """`classifiers` holds `detect`, and `attributes` for those of `ATTRIBUTES` without their own.

    A word is an event above `threshold`. A silver document counts `silver_weight` times as much
    as a gold one, and teaches only extent and class: its tenses follow another scheme.
    """

    table = Tokens

    def __init__(
        self,
        *,
        classifiers: Mapping[str, Classifier],
        threshold: Probability = 0.5,
        silver_weight: NotNegative = 0.0,
    ) -> None:
        self.classifiers, self.threshold, self.silver_weight = classifiers, threshold, silver_weight
        self.require(
            "detect", *(name if name in classifiers else "attributes" for name in ATTRIBUTES)
        )

    def fit(self, documents: Sequence[Document], silver: Sequence[Document] = ()) -> Self:
        everything = [*documents, *(silver if self.silver_weight else ())]
        tokens = tokens_of(everything)
        events = [event for document in everything for event in document.events]
        rows = tokens.locate(document.events for document in everything)[2]
        candidates = _candidates(everything, tokens)
        is_gold = np.arange(len(tokens)) < tokens.offsets[len(documents)]
        importance = np.where(is_gold, 1, self.silver_weight).astype(np.float32)
        labels = np.where(np.isin(candidates, rows), "event", "other").tolist()
        detector = self.classifiers["detect"]
        detector.fit(Subset(tokens, candidates), {"event": labels}, importance[candidates])
        for classifier, names in self._describers().items():
            taught = rows if names == ["event_class"] else rows[is_gold[rows]]
            targets = {name: [getattr(e, name) for e in events[: len(taught)]] for name in names}
            classifier.fit(Subset(tokens, taught), targets, importance[taught])
        return self

    def _describers(self) -> dict[Classifier, list[str]]:
        """Each attribute classifier, with the attributes that are its own."""
        describers = defaultdict(list)
        for name in ATTRIBUTES:
            describers[self.classifiers.get(name) or self.classifiers["attributes"]].append(name)
        return describers

    def predict(
        self, documents: Sequence[Document], request: Request | None = None
    ) -> list[Document]:
        """Find the events afresh, outside time expressions, unless they are given."""
        if request and request.given:
            return self._complete(documents)
        tokens = tokens_of(documents)
        candidates = _candidates(documents, tokens)
        distribution = self.classifiers["detect"].predict(Subset(tokens, candidates))["event"]
        probabilities = distribution.over(["event"])[:, 0]
        chosen = probabilities > self.threshold
        rows = candidates[chosen]
        found = zip(
            tokens.starts[rows].tolist(),
            tokens.ends[rows].tolist(),
            self._describe(tokens, rows),
            map(rounded, probabilities[chosen].tolist()),
            strict=True,
        )

        def events(text: str, count: int) -> Iterator[Event]:
            for number, (start, end, kind, confidence) in enumerate(islice(found, count), 1):
                yield Event(f"e{number}", start, end, text[start:end], *kind, confidence)

        counts = np.diff(rows.searchsorted(tokens.offsets)).tolist()
        return [
            replace(document, events=tuple(events(document.text, count)))
            for document, count in zip(documents, counts, strict=True)
        ]

    def _complete(self, documents: Sequence[Document]) -> list[Document]:
        """Keep the documents' own events, and fill in the attributes that they lack."""
        tokens = tokens_of(documents)
        places = tokens.locate(document.events for document in documents)
        described = iter(self._describe(tokens, places[2]))

        def filled(event: Event) -> Event:
            guesses = zip(_DESCRIPTION, next(described), strict=True)
            new: dict[str, Any] = {name: getattr(event, name) or guess for name, guess in guesses}
            return replace(event, **new)

        return [replace(doc, events=tuple(map(filled, doc.events))) for doc in documents]

    def _describe(self, tokens: Tokens, rows: Indices) -> list[Description]:
        events = Subset(tokens, rows)
        distributions: dict[str, Distribution] = {}
        for classifier in self._describers():
            distributions |= classifier.predict(events)
        labels = (distributions[name].winners() for name in ATTRIBUTES)
        reader = StatusReader(tokens)
        return [
            (event_class, tense, aspect, reader.polarity(row), *reader.status(row))
            for row, event_class, tense, aspect in zip(rows.tolist(), *labels, strict=True)
        ]


def _candidates(documents: Iterable[Document], tokens: Tokens) -> Indices:
    in_time = tokens.inside(document.times for document in documents)
    return np.flatnonzero(tokens.has("tag", *_OPEN_TAGS) & ~in_time)
