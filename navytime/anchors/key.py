"""Which events are key facts: those that an editor would keep in a chronology."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np

from navytime.anchors.anchorer import Anchorer
from navytime.core.document import Document, Event
from navytime.core.parse import Indices
from navytime.core.settings import Probability
from navytime.core.stage import Request
from navytime.core.usefulness import OPEN, PRECISE_DAYS
from navytime.learning.classifier import Classifier, Floats, LearnedStage
from navytime.learning.tables import Table, Values, attribute, step
from navytime.tables.mentions import Mentions, mentions_of


class DatedEvents(Table):
    """The events of a batch with their anchors. Each also has the attributes of a mention."""

    implied_step = "mention"

    def __init__(self, documents: Sequence[Document], mentions: Mentions) -> None:
        self.mentions = mentions
        self.anchors = [event.anchor for doc in documents for event in doc.events if event.anchor]

    def __len__(self) -> int:
        return len(self.anchors)

    @step(Mentions)
    def mention(self) -> tuple[Table, Indices]:
        """The event in the text."""
        return self.mentions, self.mentions.events

    @cached_property
    def _uses(self) -> tuple[Indices, Indices, Indices]:
        """For each event: the first with its lemma in its document, their count, and its rank."""
        lemmas = self.column("lemma")
        keys = self.mentions.owners[self.mentions.events] * len(lemmas.values) + lemmas.codes
        order = np.argsort(keys, kind="stable")
        starts, stops = (keys[order].searchsorted(keys, side) for side in ("left", "right"))
        return order[starts], stops - starts, np.argsort(order) - starts

    @attribute
    def uses(self) -> Values:
        """About how many of the document's events have its lemma."""
        return np.digitize(self._uses[1], [2, 3, 5])

    @attribute
    def earlier_uses(self) -> Values:
        """How many of those come before it, up to 2."""
        return self._uses[2].clip(0, 2)

    @attribute
    def in_lead(self) -> Values:
        """Whether the first of them is in the document's first two sentences."""
        return self.column("position").among(["0", "1"])[self._uses[0]]

    @attribute
    def sentence_events(self) -> Values:
        """About how many events its sentence has."""
        sentences = self.mentions.sentences[self.mentions.events]
        counts = sentences.searchsorted(sentences, "right") - sentences.searchsorted(sentences)
        return np.asarray(np.digitize(counts, [2, 3, 5, 8]))

    @attribute
    def lead_words(self) -> Values:
        """How many content words its sentence shares with the document's first two, up to 4."""
        mentions = self.mentions
        words, sentences = mentions.sentence_words, mentions.tokens.sentences
        owners = np.searchsorted(mentions.tokens.offsets, np.arange(len(sentences)), "right") - 1
        is_lead = sentences - sentences[np.take(mentions.tokens.offsets, owners)] < 2
        shared = words @ (is_lead @ words > 0)
        return np.asarray(shared[mentions.sentence_openings[mentions.events]].clip(0, 4))

    @attribute
    def hosted(self) -> Values:
        """The relation of another event that hangs from it, as the object in "began a strike"."""
        mentions = self.mentions
        below = np.full(len(mentions), -1)
        below[mentions.hosts[mentions.events[::-1]]] = mentions.events[::-1]
        return mentions.column("relation").take(below[mentions.events])

    @attribute
    def basis(self) -> Values:
        """`stated`, `inferred` or `assumed`."""
        return [anchor.basis for anchor in self.anchors]

    @attribute
    def anchor_to_dct(self) -> Values:
        """How the anchor lies to the creation day."""
        return [anchor.to_dct for anchor in self.anchors]

    @attribute
    def precision(self) -> Values:
        """About how many days the likeliest begin may lie on, from 0 for one to 5 for any."""
        likely = (anchor.likely or anchor.begin for anchor in self.anchors)
        days = [(last - first).days if first and last else OPEN for first, last in likely]
        return np.digitize(days, [1, 8, 32, PRECISE_DAYS, OPEN])

    @attribute
    def sureness(self) -> Values:
        """About how confident the anchor is."""
        return np.digitize([anchor.confidence for anchor in self.anchors], [0.8, 0.9, 0.96])


class KeyChooser(LearnedStage):
    """With no classifier `key`, every event stays a key fact.

    With one, a fact counts as key by the chance that it is an event and that an editor would keep
    it. One that nobody could date to a year counts `undated_weight` times
    as much. It is kept above `threshold`.
    """

    table = DatedEvents

    def __init__(
        self,
        *,
        classifiers: Mapping[str, Classifier],
        anchors: Anchorer,
        threshold: Probability = 0.5,
        undated_weight: Probability = 1.0,
    ) -> None:
        self.classifiers, self.anchors = classifiers, anchors
        self.threshold, self.undated_weight = threshold, undated_weight

    def fit(self, documents: Sequence[Document], silver: Sequence[Document] = ()) -> Self:
        """Learn from the documents that tell key facts from other events."""
        told = [doc for doc in documents if not all(event.key for event in doc.events)]
        if self.classifiers and told:
            events = [event for document in told for event in document.events]
            request = Request()
            dated = self.anchors.predict(self.anchors.as_in_raw_text(told), request)
            table = DatedEvents(dated, mentions_of(dated, request))
            self.classifiers["key"].fit(table, {"key": list(map(_label, events))})
        return self

    def predict(
        self, documents: Sequence[Document], request: Request | None = None
    ) -> list[Document]:
        """Mark the events, which have anchors."""
        if not self.classifiers:
            return list(documents)
        keys = iter((self.merits(documents, request or Request()) > self.threshold).tolist())
        return [doc.with_keys(islice(keys, len(doc.events))) for doc in documents]

    def merits(self, documents: Sequence[Document], request: Request) -> Floats:
        table = DatedEvents(documents, mentions_of(documents, request))
        dated, undated = self.classifiers["key"].predict(table)["key"].over(["dated", "undated"]).T
        found = [event.confidence for document in documents for event in document.events]
        return np.asarray((dated + self.undated_weight * undated) * found)


def _label(event: Event) -> str:
    if not event.key:
        return "other"
    first, last = event.anchor.begin if event.anchor else (None, None)
    return "dated" if first and last and (last - first).days < PRECISE_DAYS else "undated"
