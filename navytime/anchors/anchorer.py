"""The anchor stage: SR classifiers, and the engine that they and the links feed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Self

import numpy as np

from navytime.anchors import ranker
from navytime.anchors.choices import Choices
from navytime.anchors.engine import infer_in_turn
from navytime.anchors.evidence import (
    Testimony,
    as_evidence,
    certain,
    dated_pairs,
    induce,
    link_testimony,
)
from navytime.anchors.references import References
from navytime.core.document import Document
from navytime.core.errors import check_choice
from navytime.core.quadruple import SR_LABELS, SR_NAMES, Evidence
from navytime.learning.maxent import Distribution, Floats, MaxEnt
from navytime.links.decoding import Proposals
from navytime.links.linker import Linker
from navytime.links.mentions import CREATION, Mentions
from navytime.links.pairs import Pairs
from navytime.times import TimeTagger

if TYPE_CHECKING:
    from navytime.anchors.lstm import AttentionLstm

SR_CLASSIFIERS = ("event_dct", "event_time")
SOURCES = ("links", "sr", "both")
EVIDENCE_FOLDS = 3


class Anchorer:
    """`classifiers` holds `event_dct` and `event_time`, which looks `window` sentences each way.

    They predict the four SRs one by one, or as one label if `joint`. Given a `network`, a copy of
    it takes the place of each.
    `source` is the evidence to use unless `predict` is told otherwise. The `strategy` is
    `in_turn`, the paper's, or `candidates`, which also needs the classifiers of `ranker.SCORERS`.
    """

    table = References

    def __init__(
        self,
        *,
        classifiers: Mapping[str, MaxEnt],
        window: int = 1,
        joint: bool = False,
        source: str = "sr",
        strategy: str = "in_turn",
        network: "AttentionLstm | None" = None,
    ) -> None:
        check_choice("source", source, SOURCES)
        check_choice("strategy", strategy, ("in_turn", "candidates"))
        self.networks = {name: deepcopy(network) for name in SR_CLASSIFIERS} if network else {}
        self.classifiers = {k: own for k, own in classifiers.items() if k not in self.networks}
        self.window, self.joint = window, joint
        self.source, self.strategy = source, strategy

    def fit(
        self,
        documents: Sequence[Document],
        links: Linker | None = None,
        times: TimeTagger | None = None,
    ) -> Self:
        """Learn from the documents that have anchors.

        The candidates' scorer also learns how far to trust `links`, and sees the expressions that
        `times` finds in every other document, as it will in raw text.
        """
        documents = [doc for doc in documents if any(event.anchor for event in doc.events)]
        self._fit_srs(documents)
        if self.strategy == "candidates" and documents:
            seen = list(documents)
            if times:
                seen[1::2] = times.predict(seen[1::2])
            mentions = Mentions(seen)
            testimonies = list(self._held_out(documents, mentions, links))
            ranker.fit(self.classifiers, Choices(mentions, testimonies))
        return self

    def _fit_srs(self, documents: Sequence[Document]) -> None:
        for name, pairs in sr_pairs(Mentions(documents), self.window).items():
            gold = induce(pairs)
            if self.networks:
                self.networks[name].fit(pairs, gold)
                continue
            targets = {
                sr: [own[n] if own else None for own in gold] for n, sr in enumerate(SR_NAMES)
            }
            joined = {"srs": [" ".join(own) if own else None for own in gold]}
            self.classifiers[name].fit(pairs, joined if self.joint else targets)

    def _held_out(
        self, documents: Sequence[Document], seen: Mentions, links: Linker | None
    ) -> Iterator[Testimony]:
        """Evidence about each document of `seen` from classifiers that were not trained on it."""
        # Neighbours often tell one story, so they stay in one fold.
        for held in np.array_split(np.arange(len(documents)), EVIDENCE_FOLDS):
            rest = [doc for index, doc in enumerate(documents) if index not in held]
            mentions = Mentions([seen.documents[index] for index in held])
            rows = np.append(np.flatnonzero(np.isin(seen.owners, held)), CREATION)
            srs, linker = deepcopy((self, links))
            srs._fit_srs(rest)
            testimonies: list[Testimony] = []
            if all((srs.networks or srs.classifiers)[name].is_fitted for name in SR_CLASSIFIERS):
                testimonies += srs.sr_testimonies(mentions)
            if linker and all(own.is_fitted for own in linker.fit(rest).classifiers.values()):
                testimonies.append(link_testimony(linker.propose(mentions)))
            for pairs, probabilities, source in testimonies:
                # Some documents lack each source, so that the scorer can do without it.
                kept = mentions.owners[pairs.sources] % 8 != (7 if source == "sr" else 6)
                own = Pairs(seen, rows[pairs.sources[kept]], rows[pairs.targets[kept]])
                yield Testimony(own, probabilities[kept], source)

    def predict(
        self, proposals: Proposals, source: str | None = None, *, explain: bool = False
    ) -> list[Document]:
        """Anchor every event of the documents that `proposals` is about."""
        source = source or self.source
        check_choice("anchors_from", source, SOURCES)
        mentions = proposals.pairs.mentions
        testimonies = [] if source == "links" else list(self.sr_testimonies(mentions))
        if source != "sr":
            testimonies.append(link_testimony(proposals))
        if self.strategy == "candidates":
            return ranker.predict(self.classifiers, Choices(mentions, testimonies), explain)
        return infer(mentions.documents, as_evidence(testimonies), explain)

    def sr_evidence(self, mentions: Mentions) -> Iterator[tuple[int, Evidence]]:
        return as_evidence(self.sr_testimonies(mentions))

    def sr_testimonies(self, mentions: Mentions) -> Iterator[Testimony]:
        for name, pairs in sr_pairs(mentions, self.window).items():
            if self.networks:
                answers = self.networks[name].predict(pairs, self.joint)
            else:
                answers = self.classifiers[name].predict(pairs)
            yield Testimony(pairs, _four_distributions(answers), "sr")


def _four_distributions(answers: Mapping[str, Distribution]) -> Floats:
    if "srs" not in answers:
        return np.stack([answers[sr].over(SR_LABELS) for sr in SR_NAMES], axis=1)
    # The best combination keeps its probability; the rest favours no label.
    labels, probabilities = answers["srs"]
    best = np.array([certain(label.split()) for label in labels])[probabilities.argmax(axis=1)]
    sure = probabilities.max(axis=1)[:, None, None]
    return np.asarray(sure * best + (1 - sure) / len(SR_LABELS))


def oracle(documents: Sequence[Document], window: int | None) -> list[Document]:
    """What the engine makes of gold SRs. With no `window`, it has only the creation time."""
    evidence: list[tuple[int, Evidence]] = []
    for name, pairs in sr_pairs(Mentions(documents), window or 0).items():
        if window is not None or name == "event_dct":
            gold = [certain(own or ("vague",) * 4) for own in induce(pairs)]
            evidence += as_evidence([Testimony(pairs, np.array(gold), "sr")])
    return infer(documents, evidence)


def sr_pairs(mentions: Mentions, window: int) -> dict[str, Pairs]:
    return {
        "event_dct": Pairs.with_creation(mentions, mentions.events),
        "event_time": dated_pairs(mentions, window),
    }


def infer(
    documents: Sequence[Document], evidence: Iterable[tuple[int, Evidence]], explain: bool = False
) -> list[Document]:
    """The paper's inference. Each piece of evidence comes after the index of its document."""
    by_document: list[list[Evidence]] = [[] for _ in documents]
    for owner, item in evidence:
        by_document[owner].append(item)
    return [
        document.with_anchors(infer_in_turn(document, own, explain))
        for document, own in zip(documents, by_document, strict=True)
    ]
