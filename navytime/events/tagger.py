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
from navytime.learning.classifier import Classifier, Distribution, Floats, LearnedStage
from navytime.learning.tables import Subset
from navytime.tables.tokens import Tokens, tokens_of

ATTRIBUTES = ("event_class", "tense", "aspect")
# To assert what the text denies or only alleges is this many times worse than the reverse.
_CAUTION, _DOUBTING = 8, ("negated", "alleged")
_DESCRIPTION = (*ATTRIBUTES, "polarity", "status", "cue")
Description = tuple[str, str, str, str, str, str | None]
# No corpus has events with other tags, but for a tagger's mistakes.
_OPEN_TAGS = ("NN", "VB", "JJ", "IN", "RP", "CD", "RB")


class EventTagger(LearnedStage):
    """`classifiers` holds `detect`, and `attributes` for those of `ATTRIBUTES` without their own.

    Without a classifier `status`, the cues around an event decide that.
    A word is an event above `threshold`. A silver document counts `silver_weight` times as much
    as a gold one, and teaches only extent and class: its tenses follow another scheme. One that
    has a reader's labels counts `reader_weight` times as much, and teaches only extent.
    """

    table = Tokens

    def __init__(
        self,
        *,
        classifiers: Mapping[str, Classifier],
        threshold: Probability = 0.5,
        silver_weight: NotNegative = 0.0,
        reader_weight: NotNegative = 0.0,
    ) -> None:
        self.classifiers, self.threshold, self.silver_weight = classifiers, threshold, silver_weight
        self.reader_weight = reader_weight
        self.require(
            "detect", *(name if name in classifiers else "attributes" for name in ATTRIBUTES)
        )

    def fit(self, documents: Sequence[Document], silver: Sequence[Document] = ()) -> Self:
        """A reader's labels, if there are any, teach which words are events, and their status."""
        timeml = [document for document in documents if not document.has_readers_labels]
        read = [document for document in documents if document.has_readers_labels]
        silver = [document for document in silver if self._weight_as_silver(document)]
        classed = [document for document in silver if not document.has_readers_labels]
        if read:
            self._fit_detector(read)
        else:
            self._fit_detector(timeml, silver)
        for classifier, names in self._describers().items():
            gold = (read or timeml) if names == ["status"] else timeml
            extra = classed if names == ["event_class"] else []
            self._fit_describer(classifier, names, gold, extra)
        return self

    def _fit_detector(self, gold: Sequence[Document], silver: Sequence[Document] = ()) -> None:
        documents = [*gold, *silver]
        tokens = tokens_of(documents)
        candidates = _candidates(documents, tokens)
        heads = tokens.locate(document.events for document in documents)[2]
        labels = np.where(np.isin(candidates, heads), "event", "other").tolist()
        importance = self._importance(tokens, gold, silver)[candidates]
        self.classifiers["detect"].fit(Subset(tokens, candidates), {"event": labels}, importance)

    def _fit_describer(
        self,
        classifier: Classifier,
        names: Sequence[str],
        gold: Sequence[Document],
        silver: Sequence[Document],
    ) -> None:
        documents = [*gold, *silver]
        tokens = tokens_of(documents)
        heads = tokens.locate(document.events for document in documents)[2]
        events = [event for document in documents for event in document.events]
        targets = {name: [getattr(event, name) for event in events] for name in names}
        importance = self._importance(tokens, gold, silver)[heads]
        classifier.fit(Subset(tokens, heads), targets, importance)

    def _importance(
        self, tokens: Tokens, gold: Sequence[Document], silver: Sequence[Document]
    ) -> Floats:
        """How much each of the documents' tokens counts."""
        weights = np.array([1] * len(gold) + list(map(self._weight_as_silver, silver)), np.float32)
        return weights.repeat(np.diff(tokens.offsets)[: len(weights)])

    def _weight_as_silver(self, document: Document) -> float:
        return self.reader_weight if document.has_readers_labels else self.silver_weight

    def _describers(self) -> dict[Classifier, list[str]]:
        """Each attribute classifier, with the attributes that are its own."""
        describers = defaultdict(list)
        for name in ATTRIBUTES:
            describers[self.classifiers.get(name) or self.classifiers["attributes"]].append(name)
        if "status" in self.classifiers:
            describers[self.classifiers["status"]].append("status")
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
        labels = [distributions[name].winners() for name in ATTRIBUTES]
        reader, heads = tokens.cues, rows.tolist()
        cued = list(map(reader.status, heads))
        statuses = [status for status, _ in cued]
        if "status" in distributions:
            names, probabilities = distributions["status"]
            is_cued = np.equal.outer(np.array(statuses, str), names) & np.isin(names, _DOUBTING)
            weighted = probabilities * np.where(is_cued, _CAUTION, 1)
            statuses = Distribution(names, weighted).winners()
        cues = (cue if shown == s else None for s, (shown, cue) in zip(statuses, cued, strict=True))
        return list(zip(*labels, map(reader.polarity, heads), statuses, cues, strict=True))


def _candidates(documents: Iterable[Document], tokens: Tokens) -> Indices:
    in_time = tokens.inside(document.times for document in documents)
    return np.flatnonzero(tokens.has("tag", *_OPEN_TAGS) & ~in_time)
