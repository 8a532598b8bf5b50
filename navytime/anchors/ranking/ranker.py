"""Scores whole candidate quadruples in one softmax, and gives each event one of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from navytime.anchors.evidence import Testimony
from navytime.anchors.ranking import choice, shapes
from navytime.anchors.ranking.candidates import Candidates, Shortlist, scorer_labels
from navytime.anchors.ranking.credit import credits
from navytime.anchors.ranking.dossier import FAR_FUTURE, Dossier
from navytime.anchors.ranking.families import Family
from navytime.anchors.ranking.grounds import reasons_for, stating_times
from navytime.core.document import DCT_ID, Anchor, Document, rounded
from navytime.core.parse import Indices
from navytime.core.quadruple import Bounds, Quadruple
from navytime.core.usefulness import OPEN, to_day
from navytime.learning import ranking
from navytime.learning.classifier import Classifier
from navytime.learning.maxent import MaxEnt, linear
from navytime.tables.mentions import Mentions

# Less probable candidates take no part in the choice.
_NEGLIGIBLE = 0.001
# A later day than this was counted from the stand-in for an unknown creation day.
_LAST_REAL_DAY = FAR_FUTURE.replace(year=FAR_FUTURE.year - 1000).toordinal()
# A date is `stated` only if the model agrees that the sentence means it.
_LEAST_TO_STATE = 0.6


@dataclass(frozen=True, kw_only=True)
class Ranker:
    """With no `caution` it learns exact quadruples and takes the most probable. With one, it
    learns the closest and takes the most useful. `calibration` maps the confidences, by straight
    lines between its points.
    """

    classifiers: Mapping[str, Classifier]
    families: tuple[Family, ...]
    rules: Sequence[str]
    caution: float | None
    calibration: Sequence[Sequence[float]]

    @cached_property
    def scorers(self) -> list[MaxEnt]:
        return linear(self.classifiers, scorer_labels(self.families))

    def candidates(self, mentions: Mentions, testimonies: Sequence[Testimony]) -> Candidates:
        if not all(document.dct for document in mentions.documents):
            dated = [replace(doc, dct=doc.dct or FAR_FUTURE) for doc in mentions.documents]
            mentions = Mentions(dated)
        return Candidates(Dossier(mentions, testimonies, self.rules), self.families)

    def fit(self, mentions: Mentions, testimonies: Sequence[Testimony]) -> None:
        candidates = self.candidates(mentions, testimonies)
        labels = candidates.labels.values()
        earned = credits(candidates, exact=self.caution is None)
        likeness = list(map(shapes.likeness, labels))
        ranking.fit(self.scorers, candidates.tables, candidates.blocks, earned, likeness)
        for scorer, its_labels in zip(self.scorers, labels, strict=True):
            scorer.labels_ = {"shape": list(its_labels)}

    def shortlist(self, candidates: Candidates) -> Shortlist:
        """The candidates that are probable enough to matter."""
        tables = zip(self.scorers, candidates.tables, strict=True)
        scores = [scorer.scores(table) for scorer, table in tables]
        # What happened "on Monday", of no known week, owes nothing to the text's other dates.
        is_adrift = candidates.dossier.count_from_unknown_day[candidates.events.sources, None]
        blocks = [
            block
            if references is candidates.events
            else block._replace(allowed=block.allowed & ~is_adrift[block.items])
            for block, references in zip(candidates.blocks, candidates.references, strict=True)
        ]
        probabilities = ranking.probabilities(scores, blocks, len(candidates.events))
        return candidates.shortlist(probabilities, _NEGLIGIBLE)

    def predict(
        self, mentions: Mentions, testimonies: Sequence[Testimony], explain: bool
    ) -> list[Document]:
        """The documents, with an anchor on each event."""
        if not len(mentions.events):
            return list(mentions.documents)
        candidates = self.candidates(mentions, testimonies)
        listed = self.shortlist(candidates)
        if self.caution is None:
            bounds, confidences, likeliest, supports = choice.most_probable(listed)
            confidences *= [event.confidence for doc in mentions.documents for event in doc.events]
        else:
            creation = candidates.events.creation
            bounds, confidences, likeliest, supports = choice.most_useful(
                listed, candidates.are_checkable(listed), creation, self.caution
            )
        confidences = np.interp(confidences, *np.transpose(self.calibration))
        stating = stating_times(candidates.dossier.clues, bounds)
        is_stated = (stating[:, 0] >= 0) & (self.caution is None or confidences >= _LEAST_TO_STATE)
        sources = np.hstack([candidates.sources(listed, support) for support in supports.T])
        sources[is_stated] = -1
        sources[is_stated, :2] = stating[is_stated]
        winners = listed.take(np.where(supports[:, 0] >= 0, supports[:, 0], likeliest))
        bases = np.select([is_stated, sources.max(axis=1) >= 0], ["stated", "inferred"], "assumed")
        reasons = reasons_for(self.scorers, candidates, winners) if explain else [()] * len(bounds)
        creation_days = [doc.dct for doc in mentions.documents for _ in doc.events]
        is_to_come = mentions.column("status").among(["planned"])
        is_to_come &= ~mentions.column("tense").among(["PAST"])

        ids = mentions.ids
        anchors = (
            Anchor(
                *_spelt_out(*days, dct, is_planned),
                basis,
                rounded(confidence),
                tuple({ids[row]: None for row in rows if row >= 0}) or (DCT_ID,),
                why,
                _bounds(*likely),
            )
            for days, dct, is_planned, basis, confidence, rows, why, likely in zip(
                bounds.tolist(),
                creation_days,
                is_to_come[mentions.events].tolist(),
                bases.tolist(),
                confidences.tolist(),
                sources.tolist(),
                reasons,
                _real_days(listed.bounds[likeliest])[:, :2].tolist(),
                strict=True,
            )
        )
        return [doc.with_anchors(islice(anchors, len(doc.events))) for doc in mentions.documents]


def _real_days(bounds: Indices) -> Indices:
    """Open the bounds that count from an unknown creation day."""
    return np.where(bounds > _LAST_REAL_DAY, [-OPEN, OPEN, -OPEN, OPEN], bounds)


@lru_cache(maxsize=4096)
def _bounds(earliest: int, latest: int) -> Bounds:
    return Bounds(to_day(earliest), to_day(latest))


@lru_cache(maxsize=4096)
def _spelt_out(
    a: int, b: int, c: int, d: int, dct: date | None, is_planned: bool
) -> tuple[Bounds, Bounds, str]:
    """A candidate's begin and end, and how it lies to the creation day."""
    to_dct = Quadruple(_bounds(a, b), _bounds(c, d)).relation_to_day(dct or FAR_FUTURE)
    if dct is None:
        to_dct = "after" if is_planned else to_dct
        a, b, c, d = _real_days(np.array([a, b, c, d])).tolist()
    return _bounds(a, b), _bounds(c, d), to_dct
