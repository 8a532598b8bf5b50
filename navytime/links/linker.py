"""NavyTime's split classifiers: identify the pairs to link, then label them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

import numpy as np

from navytime.core.document import Document
from navytime.core.errors import UsageError, check_choice
from navytime.core.parse import Indices
from navytime.core.relations import POINT_ORDER, canonical
from navytime.learning.maxent import Distribution, MaxEnt
from navytime.links import decoding
from navytime.links.candidates import all_candidates, linked_pairs, picked_by_rules
from navytime.links.decoding import Proposals
from navytime.links.mentions import Mentions
from navytime.links.pairs import KINDS, Pairs


class Linker:
    """Links events to each other, to times and to the creation time.

    `identify` maps each kind of pair to `rules`, `learned` or `never`. A learned kind needs the
    classifier `identify_KIND`, and proposes the pairs above `identify_threshold`. A kind is
    labelled by `label_KIND`, or by a classifier named for a prefix of it, such as `label_event`.

    A link is dropped if its confidence is below `threshold`. In the `independent` decoding, that
    is its label's probability. In the `consistent` one it is that times the pair's, and a link
    that contradicts a better one, a time's value or an anchor gives way to its next label.
    `merge_synonyms` learns IDENTITY and DURING as SIMULTANEOUS.
    `calibration` maps the consistent confidences, by straight lines between its points, to how
    often such links are right. Linked times of one value are SIMULTANEOUS with the confidence
    `same_time`, if it is above zero.
    """

    table = Pairs

    def __init__(
        self,
        *,
        classifiers: Mapping[str, MaxEnt],
        identify: Mapping[str, str],
        identify_threshold: float = 0.5,
        threshold: float = 0.3,
        decode: str = "independent",
        merge_synonyms: bool = False,
        calibration: Sequence[Sequence[float]] = ((0, 0), (1, 1)),
        same_time: float = 0.0,
    ) -> None:
        self.classifiers, self.identify = classifiers, identify
        self.identify_threshold, self.threshold = identify_threshold, threshold
        self.decode, self.merge_synonyms = decode, merge_synonyms
        self.calibration, self.same_time = calibration, same_time
        check_choice("decode", decode, ("independent", "consistent"))
        for kind, method in identify.items():
            check_choice("a kind of pair", kind, KINDS)
            check_choice(f"identify.{kind}", method, ("rules", "learned", "never"))
            if method == "learned" and f"identify_{kind}" not in classifiers:
                raise UsageError(f"the recipe has no classifier identify_{kind}")

    def fit(self, documents: Sequence[Document]) -> Self:
        mentions = Mentions([document for document in documents if document.links])
        gold, relations = linked_pairs(mentions)
        labels = [self._label_for(relation) for relation in relations]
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

    def _label_for(self, relation: str) -> str | None:
        if self.merge_synonyms and relation in POINT_ORDER:
            return canonical(relation)
        return None if relation == "NONE" else relation

    def predict(self, documents: Sequence[Document]) -> list[Document]:
        """Replace the documents' links. Their own anchors are not read."""
        return self.choose(_unanchored(documents), self.propose(Mentions(documents)))

    def propose(self, mentions: Mentions) -> Proposals:
        """The pairs worth linking, and every event with the creation time."""
        candidates = all_candidates(mentions)
        linked = np.zeros(len(candidates), dtype=np.float32)
        for kind, method in self.identify.items():
            own = candidates.kinds == KINDS.index(kind)
            if method == "rules":
                linked[own] = picked_by_rules(candidates.select(own))
            elif method == "learned":
                answer = self.classifiers[f"identify_{kind}"].predict(candidates.select(own))
                linked[own] = answer["link"].over(["linked"])[:, 0]
        linked[linked <= self.identify_threshold] = 0
        kept = (linked > 0) | (candidates.kinds == KINDS.index("event_dct"))
        pairs = candidates.select(kept)
        return Proposals(pairs, linked[kept], self.relations(pairs))

    def choose(self, documents: Sequence[Document], proposals: Proposals) -> list[Document]:
        """Give `documents` their links, in agreement with any anchors that they have."""
        if self.decode == "consistent":
            linked = decoding.choose_consistent(
                documents, proposals, self.threshold, self.calibration
            )
        else:
            linked = decoding.choose_independent(documents, proposals, self.threshold)
        if self.same_time:
            return [decoding.with_same_times(document, self.same_time) for document in linked]
        return linked

    def label(self, documents: Sequence[Document], *, anchored: bool = False) -> list[Document]:
        """Keep the documents' linked pairs, and give each one our relation.

        Their anchors are read only if they are `anchored` by us.
        """
        pairs, _ = linked_pairs(Mentions(documents))
        documents = documents if anchored else _unanchored(documents)
        return decoding.relabel(
            documents, pairs, self.relations(pairs), self.decode == "consistent"
        )

    def relations(self, pairs: Pairs) -> Distribution:
        """What the labelers make of each pair."""
        labelers = list(self._labelers(pairs))
        labels = sorted({label for labeler, _ in labelers for label in labeler.labels_["relation"]})
        probabilities = np.zeros((len(pairs), len(labels)), dtype=np.float32)
        for labeler, rows in labelers:
            probabilities[rows] = labeler.predict(pairs.select(rows))["relation"].over(labels)
        return Distribution(labels, probabilities)

    def _labelers(self, pairs: Pairs) -> Iterator[tuple[MaxEnt, Indices]]:
        """Each labeler, with the rows of `pairs` that are its own."""
        names = []
        for kind in KINDS:
            fitting = [name for name in self.classifiers if f"label_{kind}".startswith(name)]
            if not fitting:
                raise UsageError(f"the recipe has no classifier label_{kind}")
            names.append(max(fitting, key=len))
        for name in dict.fromkeys(names):
            yield self.classifiers[name], np.flatnonzero((np.array(names) == name)[pairs.kinds])


def _unanchored(documents: Sequence[Document]) -> list[Document]:
    return [document.with_anchors([None] * len(document.events)) for document in documents]
