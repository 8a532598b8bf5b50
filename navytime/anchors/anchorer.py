"""The anchor stage: SR classifiers, and the engine that they and the links feed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Self

import numpy as np

from navytime.anchors.engine import infer_in_turn
from navytime.anchors.evidence import as_evidence, certain, dated_pairs, induce, link_evidence
from navytime.core.document import Document
from navytime.core.errors import check_choice
from navytime.core.quadruple import SR_LABELS, SR_NAMES, Evidence
from navytime.learning.maxent import MaxEnt
from navytime.links.linker import Proposals
from navytime.links.mentions import Mentions
from navytime.links.pairs import Pairs

SOURCES = ("links", "sr", "both")


class Anchorer:
    """`classifiers` holds `event_dct` and `event_time`, which looks `window` sentences each way.

    `source` is the evidence to use unless `predict` is told otherwise.
    """

    table = Pairs

    def __init__(
        self, *, classifiers: Mapping[str, MaxEnt], window: int = 1, source: str = "sr"
    ) -> None:
        check_choice("source", source, SOURCES)
        self.classifiers, self.window, self.source = classifiers, window, source

    def fit(self, documents: Sequence[Document]) -> Self:
        anchored = [doc for doc in documents if any(event.anchor for event in doc.events)]
        for name, pairs in sr_pairs(Mentions(anchored), self.window).items():
            gold = induce(pairs)
            targets = {sr: [own and own[n] for own in gold] for n, sr in enumerate(SR_NAMES)}
            self.classifiers[name].fit(pairs, targets)  # type: ignore[arg-type]
        return self

    def predict(self, proposals: Proposals, source: str | None = None) -> list[Document]:
        """Anchor every event of the documents that `proposals` is about."""
        source = source or self.source
        check_choice("anchors_from", source, SOURCES)
        mentions = proposals.pairs.mentions
        evidence = chain(
            self.sr_evidence(mentions) if source != "links" else (),
            link_evidence(proposals) if source != "sr" else (),
        )
        return infer(mentions.documents, evidence)

    def sr_evidence(self, mentions: Mentions) -> Iterator[tuple[int, Evidence]]:
        for name, pairs in sr_pairs(mentions, self.window).items():
            answers = self.classifiers[name].predict(pairs)
            probabilities = np.stack([answers[sr].over(SR_LABELS) for sr in SR_NAMES], axis=1)
            yield from as_evidence(pairs, probabilities, "sr")


def oracle(documents: Sequence[Document], window: int | None) -> list[Document]:
    """What the engine makes of gold SRs. With no `window`, it has only the creation time."""
    evidence: list[tuple[int, Evidence]] = []
    for name, pairs in sr_pairs(Mentions(documents), window or 0).items():
        if window is not None or name == "event_dct":
            gold = [certain(own or ("vague",) * 4) for own in induce(pairs)]
            evidence += as_evidence(pairs, np.array(gold), "sr")
    return infer(documents, evidence)


def sr_pairs(mentions: Mentions, window: int) -> dict[str, Pairs]:
    return {
        "event_dct": Pairs.with_creation(mentions, mentions.events),
        "event_time": dated_pairs(mentions, window),
    }


def infer(
    documents: Sequence[Document], evidence: Iterable[tuple[int, Evidence]]
) -> list[Document]:
    by_document: list[list[Evidence]] = [[] for _ in documents]
    for owner, item in evidence:
        by_document[owner].append(item)
    results = []
    for document, own in zip(documents, by_document, strict=True):
        anchors = zip(document.events, infer_in_turn(document, own), strict=True)
        events = tuple(replace(event, anchor=anchor) for event, anchor in anchors)
        results.append(replace(document, events=events))
    return results
