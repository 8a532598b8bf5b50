"""The candidate quadruples of a batch's events."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from navytime.anchors.evidence import Testimony
from navytime.anchors.ranking import shapes
from navytime.anchors.ranking.references import Beliefs, References
from navytime.anchors.ranking.shapes import (
    CREATION_SHAPES,
    OTHER,
    RANGE_SHAPES,
    SHAPES,
    TIME_SHAPES,
)
from navytime.core.document import Event
from navytime.core.parse import Indices
from navytime.learning import ranking
from navytime.tables.mentions import Mentions
from navytime.tables.pairs import Pairs

# A text without a creation date is read as if written long after all that it dates.
FAR_FUTURE = date(9000, 1, 1)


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
            bounds = bounds.reshape(-1, 4).take(rows * len(own) + labels, axis=0)
            owners = mentions.events.searchsorted(self.tables[kind].sources)[rows]
            blocks.append((rows * 0 + kind, rows, owners, labels + SHAPES.index(own[0]), bounds))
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
