"""The engine's second strategy: score whole candidate quadruples, and take the most probable."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import islice

import numpy as np

from navytime.anchors.ranking import shapes
from navytime.anchors.ranking.choices import FAR_FUTURE, Choices
from navytime.anchors.ranking.selection import allowed_by, winners_among
from navytime.anchors.ranking.shapes import RANGE_SHAPES, SHAPES, TIME_SHAPES
from navytime.anchors.rules.passing import Passing
from navytime.anchors.rules.plain import plain_datings
from navytime.core.document import DCT_ID, Anchor, Document, rounded
from navytime.core.parse import Indices
from navytime.core.quadruple import Bounds
from navytime.learning import ranking
from navytime.learning.classifier import Classifier
from navytime.learning.maxent import MaxEnt, linear

# The classifier for each table of references, with its labels. An event scores every shape.
SCORERS = {"rank_event": SHAPES, "rank_time": TIME_SHAPES, "rank_range": RANGE_SHAPES}
REASONS = 6


def fit(classifiers: Mapping[str, Classifier], choices: Choices) -> None:
    anchors = [event.anchor for event in choices.event_items]
    known = np.array([bool(anchor and anchor.quadruple.is_possible) for anchor in anchors])
    gold = np.array(
        [shapes.to_ordinals(anchor.quadruple) if anchor else [0] * 4 for anchor in anchors]
    )
    right = (choices.bounds == gold[choices.events]).all(axis=1)
    # The first candidates are each event's OTHER, which is right where no quadruple is.
    has_no_right_quadruple = np.bincount(choices.events, right) == 0
    right[: len(anchors)] = has_no_right_quadruple
    ranking.fit(
        linear(classifiers, SCORERS),
        choices.candidates,
        right & known[choices.events],
        [shapes.likeness(labels) for labels in SCORERS.values()],
    )
    for scorer, labels in zip(linear(classifiers, SCORERS), SCORERS.values(), strict=True):
        scorer.labels_ = {"shape": list(labels)}


def predict(
    classifiers: Mapping[str, Classifier], choices: Choices, explain: bool
) -> list[Document]:
    """The documents, with an anchor on each event."""
    scorers, mentions = linear(classifiers, SCORERS), choices.mentions
    probabilities = ranking.probabilities(scorers, choices.candidates)
    plain = plain_datings(mentions)
    winners, totals = winners_among(choices, probabilities, allowed_by(choices, plain))
    reasons = _reasons(scorers, choices, winners) if explain else [()] * len(winners)
    anchors, hosts = {}, mentions.hosts.tolist()
    for row, event, owner, bounds, times, total, why in zip(
        mentions.events.tolist(),
        choices.event_items,
        mentions.owners[mentions.events].tolist(),
        choices.bounds[winners].tolist(),
        choices.times_of(winners),
        totals.tolist(),
        reasons,
        strict=True,
    ):
        dct = choices.documents[owner].dct
        begin, end, to_dct = _spelt_out(*bounds, dct)
        if dct is None and event.status == "planned" and event.tense != "PAST":
            to_dct = "after"
        times = plain[row][:2] if row in plain else times
        is_stated = row in plain or row in map(hosts.__getitem__, times)
        basis = "stated" if is_stated else "inferred" if times else "assumed"
        evidence = tuple(dict.fromkeys(map(mentions.ids.__getitem__, times))) or (DCT_ID,)
        confidence = rounded(total * event.confidence)
        anchors[row] = Anchor(begin, end, to_dct, basis, confidence, evidence, why)
    Passing(mentions, choices.documents, anchors).run()
    in_order = iter(anchors.values())
    return [doc.with_anchors(islice(in_order, len(doc.events))) for doc in choices.documents]


@lru_cache(maxsize=1024)
def _spelt_out(a: int, b: int, c: int, d: int, dct: date | None) -> tuple[Bounds, Bounds, str]:
    """A candidate's begin and end, and how it lies to the creation day."""
    quadruple = shapes.from_ordinals((a, b, c, d))
    to_dct = quadruple.relation_to_day(dct or FAR_FUTURE)
    if dct is None:
        quadruple = shapes.from_ordinals(n * (n != FAR_FUTURE.toordinal()) for n in (a, b, c, d))
    return quadruple.begin, quadruple.end, to_dct


def _reasons(
    scorers: Sequence[MaxEnt], choices: Choices, winners: Indices
) -> list[tuple[tuple[str, float], ...]]:
    """For each winner, the features that raised its score the most."""
    found: list[list[tuple[str, float]]] = [[] for _ in winners]
    for kind, (scorer, cells) in enumerate(zip(scorers, choices.candidates.cells, strict=True)):
        matrix = scorer.vocabulary_.matrix(choices.tables[kind])
        names = scorer.vocabulary_.names
        # An event's own feature matters only as far as it prefers one shape to the others.
        weights = scorer.weights_ - (kind == 0) * scorer.weights_.mean(axis=1, keepdims=True)
        for own, cell in zip(found, cells[winners].tolist(), strict=True):
            if cell >= 0:
                row, shape = divmod(cell, weights.shape[1])
                fired = slice(*matrix.indptr[row : row + 2])
                features = matrix.indices[fired]
                effects = (weights[features, shape] * matrix.data[fired]).tolist()
                own += zip(map(names.__getitem__, features), map(rounded, effects), strict=True)
    return [tuple(sorted(own, key=lambda reason: -reason[1])[:REASONS]) for own in found]
