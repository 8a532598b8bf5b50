"""NavyTime's event classifiers: event or not, then tense, aspect and class."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from navytime.core.document import Document, Event
from navytime.core.parse import Indices
from navytime.events.status import StatusReader
from navytime.learning.columns import expand
from navytime.learning.maxent import Distribution, MaxEnt
from navytime.learning.tables import Subset
from navytime.syntax.tokens import Tokens, tokens_of

ATTRIBUTES = ("event_class", "tense", "aspect")
_DESCRIPTION = (*ATTRIBUTES, "polarity", "status", "cue")
Description = tuple[str, str, str, str, str, str | None]
# No corpus has events with other tags, but for a tagger's mistakes.
_OPEN_TAGS = ("NN", "VB", "JJ", "IN", "RP", "CD", "RB")


class EventTagger:
    """`classifiers` holds `detect`, and `attributes` for those of `ATTRIBUTES` without their own.

    A word is an event above `threshold`. A silver document counts `silver_weight` times as much
    as a gold one, and teaches only extent and class: its tenses follow another scheme.
    """

    table = Tokens

    def __init__(
        self,
        *,
        classifiers: Mapping[str, MaxEnt],
        threshold: float = 0.5,
        silver_weight: float = 0.0,
    ) -> None:
        self.classifiers, self.threshold, self.silver_weight = classifiers, threshold, silver_weight

    def fit(self, documents: Sequence[Document], silver: Sequence[Document] = ()) -> Self:
        everything = [*documents, *(silver if self.silver_weight else ())]
        tokens = tokens_of(everything)
        events = [event for document in everything for event in document.events]
        rows, candidates = _event_rows(everything, tokens), _candidates(everything, tokens)
        is_gold = np.arange(len(tokens)) < tokens.offsets[len(documents)]
        importance = np.where(is_gold, 1, self.silver_weight).astype(np.float32)
        labels = np.where(np.isin(candidates, rows), "event", "other").tolist()
        detector = self.classifiers["detect"]
        detector.fit(Subset(tokens, candidates), {"event": labels}, importance[candidates])
        for classifier, names in self._describers().items():
            own = rows if names == ["event_class"] else rows[is_gold[rows]]
            targets = {name: [getattr(e, name) for e in events[: len(own)]] for name in names}
            classifier.fit(Subset(tokens, own), targets, importance[own])
        return self

    def _describers(self) -> dict[MaxEnt, list[str]]:
        """Each attribute classifier, with the attributes that are its own."""
        describers = defaultdict(list)
        for name in ATTRIBUTES:
            describers[self.classifiers.get(name) or self.classifiers["attributes"]].append(name)
        return describers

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
        events = Subset(tokens, rows)
        distributions: dict[str, Distribution] = {}
        for classifier in self._describers():
            distributions |= classifier.predict(events)
        labels = zip(*(distributions[name].best() for name in ATTRIBUTES), strict=True)
        reader = StatusReader(tokens)
        return [
            (event_class, tense, aspect, reader.polarity(row), *reader.status(row))
            for row, ((event_class, _), (tense, _), (aspect, _)) in zip(
                rows.tolist(), labels, strict=True
            )
        ]


def _event_rows(documents: Iterable[Document], tokens: Tokens) -> Indices:
    return tokens.locate(document.events for document in documents)[2]


def _candidates(documents: Iterable[Document], tokens: Tokens) -> Indices:
    is_open = tokens.has("tag", *_OPEN_TAGS)
    firsts, lasts, _ = tokens.locate(document.times for document in documents)
    is_open[expand(firsts, lasts - firsts + 1)[1]] = False
    return np.flatnonzero(is_open)
