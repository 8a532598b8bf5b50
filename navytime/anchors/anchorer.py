"""The anchor stage: SR classifiers, and the engine that they and the links feed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from navytime.anchors import decision_tree
from navytime.anchors.engine import ONE_SIDED_CERTAINTY, infer_in_turn
from navytime.anchors.evidence import (
    Testimony,
    as_evidence,
    best_combination,
    certain,
    dated_pairs,
    induce,
    link_testimony,
)
from navytime.anchors.ranking.candidates import scorer_labels
from navytime.anchors.ranking.dossier import without_creation_date
from navytime.anchors.ranking.families import families_named
from navytime.anchors.ranking.ranker import Ranker
from navytime.anchors.ranking.references import References
from navytime.anchors.rules import rules_switched
from navytime.core.document import Document
from navytime.core.errors import check_choice
from navytime.core.quadruple import JOINT, SR_LABELS, SR_NAMES, Evidence
from navytime.core.settings import Calibration, NotNegative
from navytime.core.stage import Request
from navytime.events import EventTagger
from navytime.learning.classifier import Classifier, Distribution, Floats, LearnedStage
from navytime.links.linker import Linker
from navytime.tables.mentions import CREATION, Mentions, mentions_of
from navytime.tables.pairs import Pairs
from navytime.tables.tokens import SENTENCE_GAP
from navytime.times import TimeTagger

SR_CLASSIFIERS = ("event_dct", "event_time")
SOURCES = ("links", "sr", "both")
EVIDENCE_FOLDS = 3
# In training, one document in eight lacks each source, so that the scorer can do without it.
_WITHHOLDING_CYCLE = 8
_WITHHELD_AT = {"links": 6, "sr": 7}
# One in so many of a reader's documents is also seen without its creation date.
_UNDATED_EVERY = 8


class Anchorer(LearnedStage):
    """`classifiers` holds `event_dct` and `event_time`, which looks `window` sentences each way.

    They predict the four SRs one by one, or as one label if `joint`. The labelers of `links` are
    the other evidence, and `source` says which to use unless a request does.

    The `strategy` is `in_turn`, the paper's; `tree`, where the SRs come from the nodes of
    `decision_tree`; or `candidates`, which ranks those of `families` and needs their classifiers.
    For it, `rules` switches a rule off by its name, and `choose` takes the most `probable` anchor
    or the most `useful`, where being sound counts `caution` times as much as being right.
    """

    table = References

    def __init__(
        self,
        *,
        classifiers: Mapping[str, Classifier],
        times: TimeTagger,
        events: EventTagger,
        links: Linker,
        window: Annotated[int, Meta(ge=0, lt=SENTENCE_GAP)] = 1,
        joint: bool = False,
        source: str = "sr",
        strategy: str = "in_turn",
        families: Sequence[str] = ("creation", "times", "ranges", "other"),
        rules: Mapping[str, bool] | None = None,
        choose: str = "probable",
        caution: NotNegative = 4.0,
        calibration: Calibration = ((0, 0), (1, 1)),
    ) -> None:
        check_choice("source", source, SOURCES)
        check_choice("strategy", strategy, ("in_turn", "candidates", "tree"))
        check_choice("choose", choose, ("probable", "useful"))
        self.times, self.events, self.links = times, events, links
        self.window, self.joint = window, joint
        self.source, self.strategy = source, strategy
        self.ranker = Ranker(
            classifiers=classifiers,
            families=families_named(families),
            rules=rules_switched(rules or {}),
            caution=caution if choose == "useful" else None,
            calibration=calibration,
        )
        needs = {"candidates": scorer_labels(self.ranker.families), "tree": decision_tree.NODES}
        needed = [*SR_CLASSIFIERS, *needs.get(strategy, ())]
        # A recipe may have inherited the classifiers of families that it does not list.
        self.classifiers = {name: each for name, each in classifiers.items() if name in needed}
        self.require(*needed)

    def fit(self, documents: Sequence[Document], silver: Sequence[Document] = ()) -> Self:
        """Learn from the documents that have anchors.

        The SR classifiers learn from TimeML. The ranker learns from a reader's dates if there are
        any, and how far to trust evidence from classifiers that have not seen the document.
        """
        anchored = [doc for doc in documents if any(event.anchor for event in doc.events)]
        timeml = [document for document in anchored if not document.has_readers_labels]
        read = [document for document in anchored if document.has_readers_labels]
        self._fit_srs(timeml or self.times.predict(read))
        if self.strategy == "candidates" and read:
            seen = self.as_in_raw_text([*read, *map(without_creation_date, read[::_UNDATED_EVERY])])
            request = Request(anchors_from=None if self.links.is_fitted else "sr")
            testimonies = map(_withheld, self.testimonies(seen, request)) if timeml else []
            self.ranker.fit(mentions_of(seen, request), list(testimonies))
        elif self.strategy == "candidates" and timeml:
            seen = list(timeml)
            # Every other document has the times that will be found in raw text.
            seen[1::2] = self.times.predict(seen[1::2])
            mentions = Mentions(seen)
            self.ranker.fit(mentions, list(self._held_out(timeml, mentions)))
        return self

    def as_in_raw_text(self, documents: Sequence[Document]) -> list[Document]:
        """A reader's documents with our times, and our attributes and status on their events."""
        unlabelled = [
            replace(doc, events=tuple(replace(event, status=None) for event in doc.events))
            for doc in self.times.predict(documents)
        ]
        if not self.events.is_fitted:
            return unlabelled
        return self.events.predict(unlabelled, Request(given="events"))

    def _fit_srs(self, documents: Sequence[Document]) -> None:
        if self.strategy == "tree":
            decision_tree.fit(self.classifiers, sr_pairs(Mentions(documents), self.window))
            return
        for name, pairs in sr_pairs(Mentions(documents), self.window).items():
            gold = induce(pairs)
            apart = {sr: [srs[n] if srs else None for srs in gold] for n, sr in enumerate(SR_NAMES)}
            together = {JOINT: [" ".join(srs) if srs else None for srs in gold]}
            self.classifiers[name].fit(pairs, together if self.joint else apart)

    def _held_out(self, documents: Sequence[Document], seen: Mentions) -> Iterator[Testimony]:
        """Evidence about each document of `seen` from classifiers that were not trained on it."""
        # Neighbours often tell one story, so they stay in one fold.
        for held in np.array_split(np.arange(len(documents)), EVIDENCE_FOLDS):
            rest = [doc for index, doc in enumerate(documents) if index not in held]
            witness = deepcopy(self, {id(self.events): self.events})
            witness._fit_srs(rest)
            witness.links.fit(rest)
            if not all(witness.classifiers[name].is_fitted for name in SR_CLASSIFIERS):
                continue
            fold = [seen.documents[index] for index in held]
            rows_in_seen = np.append(np.flatnonzero(np.isin(seen.owners, held)), CREATION)
            request = Request(anchors_from="both" if witness.links.is_fitted else "sr")
            for pairs, probabilities, source in map(_withheld, witness.testimonies(fold, request)):
                sources, targets = rows_in_seen[[pairs.sources, pairs.targets]]
                yield Testimony(Pairs(seen, sources, targets), probabilities, source)

    def predict(
        self, documents: Sequence[Document], request: Request | None = None
    ) -> list[Document]:
        """Anchor every event."""
        request = request or Request()
        testimonies = self.testimonies(documents, request)
        if self.strategy == "candidates":
            mentions = mentions_of(documents, request)
            return self.ranker.predict(mentions, testimonies, request.explain)
        # The tree has already left out the times that do not matter.
        certainty = 0 if self.strategy == "tree" else ONE_SIDED_CERTAINTY
        return infer(documents, as_evidence(testimonies), request.explain, certainty)

    def testimonies(self, documents: Sequence[Document], request: Request) -> list[Testimony]:
        """The evidence from the sources that `request` asks for."""
        source = request.anchors_from or self.source
        check_choice("anchors_from", source, SOURCES)
        mentions = mentions_of(documents, request)
        testimonies = [] if source == "links" else list(self._sr_testimonies(mentions))
        if source != "sr":
            testimonies.append(link_testimony(self.links.propose(documents, request)))
        return testimonies

    def sr_evidence(self, mentions: Mentions) -> Iterator[tuple[int, Evidence]]:
        return as_evidence(self._sr_testimonies(mentions))

    def _sr_testimonies(self, mentions: Mentions) -> Iterator[Testimony]:
        if self.strategy == "tree":
            yield from decision_tree.testimonies(self.classifiers, sr_pairs(mentions, self.window))
            return
        for name, pairs in sr_pairs(mentions, self.window).items():
            answers = self.classifiers[name].predict(pairs)
            yield Testimony(pairs, self._four_distributions(answers), "sr")

    def _four_distributions(self, answers: Mapping[str, Distribution]) -> Floats:
        # An inherited classifier answers as it was trained to, and the LSTM in both ways.
        if JOINT not in answers or (SR_NAMES[0] in answers and not self.joint):
            return np.stack([answers[sr].over(SR_LABELS) for sr in SR_NAMES], axis=1)
        return best_combination(answers[JOINT])


def _withheld(testimony: Testimony) -> Testimony:
    """Without what it says of the documents that are to lack its source."""
    pairs, probabilities, source = testimony
    place_in_cycle = pairs.mentions.owners[pairs.sources] % _WITHHOLDING_CYCLE
    kept = place_in_cycle != _WITHHELD_AT[source]
    return Testimony(pairs.select(kept), probabilities[kept], source)


def oracle(documents: Sequence[Document], window: int | None) -> list[Document]:
    """What the engine makes of gold SRs. With no `window`, it has only the creation time."""
    evidence: list[tuple[int, Evidence]] = []
    for name, pairs in sr_pairs(Mentions(documents), window or 0).items():
        if window is not None or name == "event_dct":
            gold = [certain(srs or ("vague",) * 4) for srs in induce(pairs)]
            evidence += as_evidence([Testimony(pairs, np.array(gold), "sr")])
    return infer(documents, evidence)


def sr_pairs(mentions: Mentions, window: int) -> dict[str, Pairs]:
    return {
        "event_dct": Pairs.with_creation(mentions, mentions.events),
        "event_time": dated_pairs(mentions, window),
    }


def infer(
    documents: Sequence[Document],
    evidence: Iterable[tuple[int, Evidence]],
    explain: bool = False,
    one_sided_certainty: float = ONE_SIDED_CERTAINTY,
) -> list[Document]:
    """The paper's inference. Each piece of evidence comes after the index of its document."""
    by_document: list[list[Evidence]] = [[] for _ in documents]
    for owner, item in evidence:
        by_document[owner].append(item)
    return [
        document.with_anchors(infer_in_turn(document, its_evidence, explain, one_sided_certainty))
        for document, its_evidence in zip(documents, by_document, strict=True)
    ]
