"""NavyTime's split classifiers: identify the pairs to link, then label them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import Self

import numpy as np
from numpy.typing import NDArray

from navytime.core.document import Document
from navytime.core.errors import check_choice
from navytime.core.parse import Indices
from navytime.core.relations import POINT_ORDER, canonical
from navytime.core.settings import NotNegative, Probability
from navytime.core.stage import Request
from navytime.learning.classifier import Classifier, Distribution, Floats, LearnedStage
from navytime.links import decoding
from navytime.links.candidates import all_candidates, linked_pairs, picked_by_rules
from navytime.links.decoding import Proposals
from navytime.tables.mentions import Mentions, mentions_of
from navytime.tables.pairs import KINDS, Pairs

# A label that the silver hardly has must not rest on its few examples.
_MOST_REBALANCING = 3


class Linker(LearnedStage):
    """Links events to each other, to times and to the creation time.

    `identify` maps each kind of pair to `rules`, `learned` or `never`. A learned kind needs the
    classifier `identify_KIND`, and proposes the pairs above `identify_threshold`. A kind is
    labelled by `label_KIND`, or by a classifier named for a prefix of it, such as `label_event`.

    A link is dropped if its confidence is below `threshold`. In the `independent` decoding, that
    is its label's probability. In the `consistent` one it is that times the pair's, and a link
    that contradicts a better one, a time's value or an anchor gives way to its next label.
    Given pairs must all be labelled, so there a wrong anchor forces a wrong label; with
    `given_pairs_heed_anchors` false, their labels may contradict the anchors.
    `merge_synonyms` learns IDENTITY and DURING as SIMULTANEOUS.
    `calibration` maps the consistent confidences, by straight lines between its points, to how
    often such links are right. Linked times of one value are SIMULTANEOUS with the confidence
    `same_time`, if it is above zero. The labelers also learn from the silver links of the kinds in
    `silver_weights`, each of which counts that much beside a gold one.
    """

    table = Pairs

    def __init__(
        self,
        *,
        classifiers: Mapping[str, Classifier],
        identify: Mapping[str, str],
        identify_threshold: Probability = 0.5,
        threshold: Probability = 0.3,
        decode: str = "independent",
        given_pairs_heed_anchors: bool = True,
        merge_synonyms: bool = False,
        calibration: Sequence[tuple[Probability, Probability]] = ((0, 0), (1, 1)),
        same_time: Probability = 0.0,
        silver_weights: Mapping[str, NotNegative] | None = None,
    ) -> None:
        self.classifiers, self.identify = classifiers, identify
        self.identify_threshold, self.threshold = identify_threshold, threshold
        self.decode, self.merge_synonyms = decode, merge_synonyms
        self.given_pairs_heed_anchors = given_pairs_heed_anchors
        self.calibration, self.same_time = calibration, same_time
        self.silver_weights = silver_weights or {}
        for kind in self.silver_weights:
            check_choice("a kind of pair", kind, KINDS)
        check_choice("decode", decode, ("independent", "consistent"))
        for kind, method in identify.items():
            check_choice("a kind of pair", kind, KINDS)
            check_choice(f"identify.{kind}", method, ("rules", "learned", "never"))
            if method == "learned":
                self.require(f"identify_{kind}")
        self._labeler_names = [self._labeler_for(kind) for kind in KINDS]

    def _labeler_for(self, kind: str) -> str:
        fitting = [name for name in self.classifiers if f"label_{kind}".startswith(name)]
        name = max(fitting, key=len, default=f"label_{kind}")
        self.require(name)
        return name

    def fit(self, documents: Sequence[Document], silver: Sequence[Document] = ()) -> Self:
        documents = [document for document in documents if document.links]
        uses_silver = documents and any(self.silver_weights.values())
        self._fit_labelers(documents, [doc for doc in silver if uses_silver and doc.links])
        self._fit_identifiers(Mentions(documents))
        return self

    def _fit_labelers(self, documents: Sequence[Document], silver: Sequence[Document]) -> None:
        pairs, relations = linked_pairs(Mentions([*documents, *silver]))
        is_gold = pairs.mentions.owners[pairs.sources] < len(documents)
        silver_weights = np.array([self.silver_weights.get(kind, 0) for kind in KINDS])
        for labeler, rows in self._labelers(pairs):
            labels = [self._label_for(relations[row]) for row in rows]
            weights = silver_weights[pairs.kinds[rows]] * _rebalancing(labels, is_gold[rows])
            importance = np.where(is_gold[rows], 1, weights).astype(np.float32)
            kept = importance > 0
            targets = {"relation": list(compress(labels, kept))}
            labeler.fit(pairs.select(rows[kept]), targets, importance[kept])

    def _fit_identifiers(self, mentions: Mentions) -> None:
        gold, relations = linked_pairs(mentions)
        linked = set(compress(gold.rows, map(self._label_for, relations)))
        candidates = all_candidates(mentions)
        for index, kind in enumerate(KINDS):
            if identifier := self.classifiers.get(f"identify_{kind}"):
                pairs = candidates.select(candidates.kinds == index)
                answers = ["linked" if pair in linked else "unlinked" for pair in pairs.rows]
                identifier.fit(pairs, {"link": answers})

    def _label_for(self, relation: str) -> str | None:
        if self.merge_synonyms and relation in POINT_ORDER:
            return canonical(relation)
        return None if relation == "NONE" else relation

    def predict(
        self, documents: Sequence[Document], request: Request | None = None
    ) -> list[Document]:
        """Replace the documents' links, or label the given pairs, in agreement with any anchors."""
        request = request or Request()
        if request.given == "pairs":
            pairs, _ = linked_pairs(Mentions(documents))
            return decoding.relabel(
                documents,
                pairs,
                self.relations(pairs),
                consistent=self.decode == "consistent",
                heed_anchors=self.given_pairs_heed_anchors,
            )
        return self._choose(documents, self.propose(documents, request))

    def propose(self, documents: Sequence[Document], request: Request) -> Proposals:
        """The pairs worth linking, and every event with the creation time."""
        return request.once("proposals", lambda: self._propose(mentions_of(documents, request)))

    def _propose(self, mentions: Mentions) -> Proposals:
        candidates = all_candidates(mentions)
        linked = np.zeros(len(candidates), dtype=np.float32)
        for kind, method in self.identify.items():
            of_kind = candidates.kinds == KINDS.index(kind)
            if method == "rules":
                linked[of_kind] = picked_by_rules(candidates.select(of_kind))
            elif method == "learned":
                answer = self.classifiers[f"identify_{kind}"].predict(candidates.select(of_kind))
                linked[of_kind] = answer["link"].over(["linked"])[:, 0]
        linked[linked <= self.identify_threshold] = 0
        kept = (linked > 0) | (candidates.kinds == KINDS.index("event_dct"))
        pairs = candidates.select(kept)
        return Proposals(pairs, linked[kept], self.relations(pairs))

    def _choose(self, documents: Sequence[Document], proposals: Proposals) -> list[Document]:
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

    def relations(self, pairs: Pairs) -> Distribution:
        """What the labelers make of each pair."""
        answers = [
            (rows, labeler.predict(pairs.select(rows))["relation"])
            for labeler, rows in self._labelers(pairs)
        ]
        labels = sorted({label for _, answer in answers for label in answer.labels})
        probabilities = np.zeros((len(pairs), len(labels)), dtype=np.float32)
        for rows, answer in answers:
            probabilities[rows] = answer.over(labels)
        return Distribution(labels, probabilities)

    def _labelers(self, pairs: Pairs) -> Iterator[tuple[Classifier, Indices]]:
        """Each labeler, with the rows of `pairs` that are its own."""
        for name in dict.fromkeys(self._labeler_names):
            labels_kind = np.array(self._labeler_names) == name
            yield self.classifiers[name], np.flatnonzero(labels_kind[pairs.kinds])


def _rebalancing(labels: Sequence[str | None], is_gold: NDArray[np.bool_]) -> Floats:
    """Weights that make each label about as common among the silver rows as among the gold.

    The systems that labelled the silver favour the commonest relations.
    """
    gold, silver = Counter(compress(labels, is_gold)), Counter(compress(labels, ~is_gold))
    ratio = silver.total() / max(gold.total(), 1)
    weights = [ratio * gold[label] / max(silver[label], 1) for label in labels]
    return np.minimum(weights, _MOST_REBALANCING, dtype=np.float32)
