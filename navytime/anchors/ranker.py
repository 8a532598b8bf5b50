"""The engine's second strategy: score whole candidate quadruples, and take the most probable."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from navytime.anchors import shapes
from navytime.anchors.evidence import Testimony
from navytime.anchors.passing import Passing
from navytime.anchors.plain import Dating, plain_datings
from navytime.anchors.references import Beliefs, References
from navytime.anchors.shapes import CREATION_SHAPES, OTHER, RANGE_SHAPES, SHAPES, TIME_SHAPES
from navytime.core.document import DCT_ID, Anchor, Document, Event, rounded
from navytime.core.parse import Indices
from navytime.core.quadruple import Bounds
from navytime.learning import ranking
from navytime.learning.maxent import MaxEnt
from navytime.links.mentions import Mentions
from navytime.links.pairs import Pairs

# The classifier for each table of references, with its labels. An event scores every shape.
SCORERS = {"rank_event": SHAPES, "rank_time": TIME_SHAPES, "rank_range": RANGE_SHAPES}
# A text without a creation date is read as if written long after all that it dates.
FAR_FUTURE = date(9000, 1, 1)
REASONS = 6
_NEGLIGIBLE = 0.004
_DAYS = date.max.toordinal() + 1
# The probability that it takes to use a time from an earlier sentence, the event's own, or a later
# one. Below that, the creation day is as often exact, and a third as often wrong.
_LEAST_TO_BORROW = (0.2, 0, 0.3)
# How much a winner gains, as a power, from the rivals that its sentence plainly rules out.
_CREDIT_FOR_PLAIN = 0.3


class Choices:
    """Every candidate quadruple of every event in a batch.

    Candidate i fills the shape `shapes[i]` with row `rows[i]` of `tables[kinds[i]]`, giving
    `bounds[i]` for the event `events[i]`. The first ones are each event's OTHER.
    """

    def __init__(self, mentions: Mentions, testimonies: Sequence[Testimony]) -> None:
        self.documents = mentions.documents
        if not all(document.dct for document in self.documents):
            mentions = Mentions([replace(doc, dct=doc.dct or FAR_FUTURE) for doc in self.documents])
        self.mentions = mentions
        beliefs = Beliefs(mentions, testimonies)
        events = References(Pairs.with_creation(mentions, mentions.events), beliefs)
        times = References.to_times(mentions, beliefs)
        self.tables = (events, times, References.to_ranges(times))
        each = np.arange(len(events))
        blocks = [
            (each * 0, each, each, each * 0 + SHAPES.index(OTHER), np.full((len(each), 4), -1))
        ]
        for kind, own in enumerate((CREATION_SHAPES, TIME_SHAPES, RANGE_SHAPES)):
            bounds = shapes.fill(self.tables[kind], own)
            rows, labels = np.nonzero(shapes.are_coherent(bounds))
            owners = mentions.events.searchsorted(self.tables[kind].sources)[rows]
            blocks.append(
                (rows * 0 + kind, rows, owners, labels + SHAPES.index(own[0]), bounds[rows, labels])
            )
        columns = map(np.concatenate, zip(*blocks, strict=True))
        self.kinds, self.rows, self.events, self.shapes, self.bounds = columns

    def references(self, candidates: Indices) -> Indices:
        """For each of `candidates`, the rows of its first and last time."""
        starts = np.cumsum([0, *map(len, self.tables)])
        every = np.hstack([(table.targets, table.ends) for table in self.tables]).T
        return np.asarray(every[starts[self.kinds[candidates]] + self.rows[candidates]])

    @property
    def event_items(self) -> list[Event]:
        return [event for document in self.documents for event in document.events]

    @property
    def candidates(self) -> ranking.Candidates:
        cells = [self.events * len(SHAPES) + self.shapes]
        for kind, own in enumerate((TIME_SHAPES, RANGE_SHAPES), 1):
            places = self.rows * len(own) + self.shapes - SHAPES.index(own[0])
            cells.append(np.where(self.kinds == kind, places, -1))
        return ranking.Candidates(self.tables, cells, self.events)

    def times_of(self, candidates: Indices) -> list[tuple[int, ...]]:
        """For each of `candidates`, the rows of the times whose days it uses."""
        times = self.references(candidates).tolist()
        return [
            tuple(own[:kind])
            for own, kind in zip(times, self.kinds[candidates].tolist(), strict=True)
        ]


def fit(classifiers: Mapping[str, MaxEnt], choices: Choices) -> None:
    anchors = [event.anchor for event in choices.event_items]
    known = np.array([bool(anchor and anchor.quadruple.is_possible) for anchor in anchors])
    gold = np.array([shapes.to_ordinals(own.quadruple) if own else [0] * 4 for own in anchors])
    right = (choices.bounds == gold[choices.events]).all(axis=1)
    right[: len(anchors)] = np.bincount(choices.events, right) == 0
    ranking.fit(
        [classifiers[name] for name in SCORERS],
        choices.candidates,
        right & known[choices.events],
        [shapes.likeness(labels) for labels in SCORERS.values()],
    )
    for name, labels in SCORERS.items():
        classifiers[name].labels_ = {"shape": list(labels)}


def predict(classifiers: Mapping[str, MaxEnt], choices: Choices, explain: bool) -> list[Document]:
    """The documents, with an anchor on each event."""
    scorers, mentions = [classifiers[name] for name in SCORERS], choices.mentions
    probabilities = ranking.probabilities(scorers, choices.candidates)
    plain = plain_datings(mentions)
    winners, totals = _winners(choices, probabilities, _allowed(choices, plain))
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


def _allowed(choices: Choices, plain: Mapping[int, Dating]) -> NDArray[np.bool_]:
    """The candidates to choose among: those that say what the sentence plainly does, if any."""
    mentions = choices.mentions
    limits = np.zeros((len(mentions), 3), dtype=np.intp)
    named = np.zeros((len(mentions), len(SHAPES)), dtype=bool)
    for event, (first, last, own) in plain.items():
        limits[event] = mentions.days[first, 1], mentions.days[last, 2], first if own else -1
        named[event, list(map(SHAPES.index, own))] = True
    fitting = (limits[mentions.events, 0] > 0)[choices.events]
    events, bounds = mentions.events[choices.events[fitting]], choices.bounds[fitting]
    earliest, latest, time = limits[events].T
    fitting[fitting] = np.where(
        time < 0,
        (bounds.min(axis=1) >= earliest) & (bounds.max(axis=1) <= latest),
        named[events, choices.shapes[fitting]]
        & (choices.references(np.flatnonzero(fitting))[:, 0] == time),
    )
    is_free = np.bincount(choices.events, fitting) == 0
    return np.asarray(fitting | (is_free[choices.events] & (choices.shapes != SHAPES.index(OTHER))))


def _winners(
    choices: Choices, probabilities: NDArray[np.float64], allowed: NDArray[np.bool_]
) -> tuple[Indices, NDArray[np.float64]]:
    """Each event's best candidate, with the total probability of all that give its quadruple."""
    count = len(choices.mentions.events)
    masses = np.bincount(choices.events, probabilities * allowed, minlength=count)
    # OTHER is never chosen, but never ruled out.
    open_masses = masses + probabilities[:count]
    live = np.flatnonzero(allowed & (probabilities >= _NEGLIGIBLE * masses[choices.events]))
    events = choices.events[live]
    # Equal quadruples of one event get equal numbers.
    groups = events
    for earliest, latest in choices.bounds[live].T.reshape(2, 2, -1):
        points = np.unique(earliest * _DAYS + latest, return_inverse=True)[1]
        groups = np.unique(groups * len(live) + points, return_inverse=True)[1]
    totals = np.bincount(groups, probabilities[live])[groups]
    sentences = choices.mentions.sentences
    gaps = sentences[choices.references(live)[:, 0]] - sentences[choices.mentions.events[events]]
    is_rash = (choices.kinds[live] > 0) & (totals < np.take(_LEAST_TO_BORROW, np.sign(gaps) + 1))
    order = np.lexsort([-probabilities[live], -totals, is_rash, events])
    best = order[events[order].searchsorted(np.arange(count))]
    return live[best], totals[best] / open_masses**_CREDIT_FOR_PLAIN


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
