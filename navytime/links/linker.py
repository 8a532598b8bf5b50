"""NavyTime's split classifiers: identify the pairs to link, then label them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from navytime.core.document import DCT_ID, Document, Link
from navytime.core.errors import UsageError, check_choice
from navytime.core.relations import inverse, relate
from navytime.learning.maxent import Distribution, Floats, MaxEnt
from navytime.links.candidates import all_candidates, linked_pairs, orient, picked_by_rules
from navytime.links.mentions import Mentions
from navytime.links.pairs import KINDS, Pairs


@dataclass(frozen=True)
class Proposals:
    """For each pair, the probability that it is `linked`, and of each of the `relations`."""

    pairs: Pairs
    linked: Floats
    relations: Distribution


class Linker:
    """Links events to each other, to times and to the creation time.

    `identify` maps each kind of pair to `rules`, `learned` or `never`. A learned kind needs the
    classifier `identify_KIND`, and links the pairs above `identify_threshold`. A kind is labelled
    by `label_KIND`, or by a classifier named for a prefix of it, such as `label_event_time`.
    A link whose label is less probable than `threshold` is dropped.
    """

    table = Pairs

    def __init__(
        self,
        *,
        classifiers: Mapping[str, MaxEnt],
        identify: Mapping[str, str],
        identify_threshold: float = 0.5,
        threshold: float = 0.3,
    ) -> None:
        self.classifiers, self.identify = classifiers, identify
        self.identify_threshold, self.threshold = identify_threshold, threshold
        for kind, method in identify.items():
            check_choice("a kind of pair", kind, KINDS)
            check_choice(f"identify.{kind}", method, ("rules", "learned", "never"))

    def fit(self, documents: Sequence[Document]) -> Self:
        mentions = Mentions([document for document in documents if document.links])
        gold, relations = linked_pairs(mentions)
        labels = [None if relation == "NONE" else relation for relation in relations]
        for labeler, rows in self._labelers(gold):
            labeler.fit(gold.select(rows), {"relation": [labels[row] for row in rows]})
        linked = {pair for pair, label in zip(gold.rows, labels, strict=True) if label}
        candidates = all_candidates(mentions)
        for index, kind in enumerate(KINDS):
            if identifier := self.classifiers.get(f"identify_{kind}"):
                pairs = candidates.select(candidates.kinds == index)
                answers = ["linked" if pair in linked else "unlinked" for pair in pairs.rows]
                identifier.fit(pairs, {"link": answers})
        return self

    def predict(self, documents: Sequence[Document]) -> list[Document]:
        """Replace the documents' links."""
        return self.choose(documents, self.propose(Mentions(documents)))

    def propose(self, mentions: Mentions) -> Proposals:
        """The pairs worth linking, and every event with the creation time."""
        candidates = all_candidates(mentions)
        linked = np.zeros(len(candidates), dtype=np.float32)
        by_rules = picked_by_rules(candidates)
        for kind, method in self.identify.items():
            own = candidates.kinds == KINDS.index(kind)
            if method == "rules":
                linked[own] = by_rules[own]
            elif method == "learned":
                identifier = self.classifiers[f"identify_{kind}"]
                answer = identifier.predict(candidates.select(own))["link"]
                linked[own] = answer.over(["linked"])[:, 0]
        kept = (linked > self.identify_threshold) | (candidates.kinds == KINDS.index("event_dct"))
        pairs = candidates.select(kept)
        return Proposals(pairs, linked[kept], self._label(pairs))

    def choose(self, documents: Sequence[Document], proposals: Proposals) -> list[Document]:
        """Give `documents` the proposed links that pass both thresholds."""
        mentions = proposals.pairs.mentions
        links: list[list[Link]] = [[] for _ in documents]
        proposed = zip(
            proposals.pairs.rows, proposals.linked, proposals.relations.best(), strict=True
        )
        for (source, target), linked, (relation, probability) in sorted(proposed):
            if linked > self.identify_threshold and probability >= self.threshold:
                link = Link(mentions.ids[source], mentions.ids[target], relation, probability)
                links[mentions.owners[source]].append(link)
        return [replace(doc, links=tuple(own)) for doc, own in zip(documents, links, strict=True)]

    def label(self, documents: Sequence[Document]) -> list[Document]:
        """Keep the documents' linked pairs, and give each one our relation."""
        mentions = Mentions(documents)
        pairs, _ = linked_pairs(mentions)
        answers = dict(zip(pairs.rows, self._label(pairs).best(), strict=True))

        def relabel(owner: int, document: Document) -> Iterator[Link]:
            periods = document.periods
            for link in document.links:
                if oriented := orient(mentions, owner, link):
                    relation, probability = answers[oriented[:2]]
                    relation = inverse(relation) if oriented[2] else relation
                    yield Link(link.source, link.target, relation, probability)
                else:
                    x, y = periods.get(link.source), periods.get(link.target)
                    known = relate(x, y) if x and y else _relate_references(document, link)
                    yield Link(
                        link.source, link.target, known or "SIMULTANEOUS", 1.0 if known else 0.5
                    )

        return [
            replace(doc, links=tuple(relabel(owner, doc))) for owner, doc in enumerate(documents)
        ]

    def _label(self, pairs: Pairs) -> Distribution:
        labelers = list(self._labelers(pairs))
        labels = sorted({label for labeler, _ in labelers for label in labeler.labels_["relation"]})
        probabilities = np.zeros((len(pairs), len(labels)), dtype=np.float32)
        for labeler, rows in labelers:
            probabilities[rows] = labeler.predict(pairs.select(rows))["relation"].over(labels)
        return Distribution(labels, probabilities)

    def _labelers(self, pairs: Pairs) -> Iterator[tuple[MaxEnt, np.ndarray]]:
        """Each labeler, with the rows of `pairs` that are its own."""
        names = []
        for kind in KINDS:
            fitting = [name for name in self.classifiers if f"label_{kind}".startswith(name)]
            if not fitting:
                raise UsageError(f"the recipe has no classifier label_{kind}")
            names.append(max(fitting, key=len))
        for name in dict.fromkeys(names):
            yield self.classifiers[name], np.flatnonzero((np.array(names) == name)[pairs.kinds])


def _relate_references(document: Document, link: Link) -> str | None:
    """The order of two times of which one is only "the past" or "the future"."""
    values = {time.id: time.value for time in document.times} | {DCT_ID: "PRESENT_REF"}
    x, y = (
        {"PAST_REF": -1, "FUTURE_REF": 1}.get(values.get(name, ""), 0)
        for name in (link.source, link.target)
    )
    return None if x == y else "BEFORE" if x < y else "AFTER"
