"""The candidate quadruples of a batch's events."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from navytime.anchors.ranking.dossier import Dossier
from navytime.anchors.ranking.families import OTHER, Family
from navytime.anchors.ranking.references import References
from navytime.anchors.ranking.shapes import Shape, lay_out
from navytime.core.parse import Indices
from navytime.learning.classifier import Floats
from navytime.learning.ranking import Block, Term
from navytime.tables.tokens import Mask

# For each shape, some labels of one classifier.
LabelsByShape = tuple[tuple[str, ...], ...]


class Shortlist(NamedTuple):
    """Some of the candidates.

    Each gives the event `events[i]` the four `bounds[i]`, by filling shape `shapes[i]` of family
    `families[i]` with its reference `rows[i]`.
    """

    events: Indices
    bounds: Indices
    probabilities: Floats
    families: Indices
    rows: Indices
    shapes: Indices

    def take(self, candidates: Indices) -> "Shortlist":
        return Shortlist._make(column.take(candidates, axis=0) for column in self)


def _scored_by(family: Family) -> Iterator[tuple[str, str, LabelsByShape]]:
    """Each classifier with a say in a family's scores, the rows that it reads, and its labels."""
    labels = tuple(shape.labels for shape in family.shapes)
    yield family.event_scorer, "events", labels
    if family.scorer:
        yield family.scorer, "references", labels
    if family.part_scorer:
        yield family.part_scorer, "firsts", tuple(_part_labels(s, "first") for s in family.shapes)
        yield family.part_scorer, "seconds", tuple(_part_labels(s, "second") for s in family.shapes)


def _part_labels(shape: Shape, part: str) -> tuple[str, ...]:
    return (f"{part} {shape.labels[0].split()[1]}",)


@cache
def scorer_labels(families: tuple[Family, ...]) -> dict[str, tuple[str, ...]]:
    """The classifiers that `families` need, each with its labels."""
    labels: dict[str, dict[str, None]] = {}
    for family in families:
        for scorer, _, counted in _scored_by(family):
            labels.setdefault(scorer, {}).update(
                {label: None for each in counted for label in each}
            )
    return {scorer: tuple(its_labels) for scorer, its_labels in labels.items()}


@cache
def _incidence(labels: tuple[str, ...], counted: LabelsByShape) -> Floats:
    return np.array([[label in each for each in counted] for label in labels], dtype=np.float32)


class Candidates:
    """A block of candidates for each of `families`, and the table that each classifier reads."""

    def __init__(self, dossier: Dossier, families: tuple[Family, ...]) -> None:
        self.dossier, self.families = dossier, families
        self.labels = scorer_labels(families)
        self.references: list[References] = [getattr(self, f.references) for f in families]
        self.layouts = [lay_out(family.shapes) for family in families]
        self.days = [
            layout.fill(rows) for layout, rows in zip(self.layouts, self.references, strict=True)
        ]
        self._tables: dict[str, References] = {}
        self.blocks = [self._block(index) for index in range(len(families))]
        self.tables = [self._tables[scorer] for scorer in self.labels]

    @cached_property
    def events(self) -> References:
        return References.to_creation(self.dossier)

    @cached_property
    def times(self) -> References:
        return References.to_times(self.dossier)

    @cached_property
    def ranges(self) -> References:
        return References.to_ranges(self.times)

    @cached_property
    def periods(self) -> References:
        return References.to_periods(self.dossier)

    @cached_property
    def between(self) -> References:
        return References.between(self.periods)

    def _block(self, index: int) -> Block:
        references = self.references[index]
        events = self.events.sources.searchsorted(references.sources)
        sources = {
            "events": (self.events, events),
            "references": (references, np.arange(len(references))),
        }
        if references.parts:
            periods, firsts, seconds = references.parts
            sources |= {"firsts": (periods, firsts), "seconds": (periods, seconds)}
        terms = []
        for scorer, source, counted in _scored_by(self.families[index]):
            self._tables[scorer], rows = sources[source]
            place = list(self.labels).index(scorer)
            terms.append(Term(place, rows, _incidence(self.labels[scorer], counted)))
        return Block(events, self.layouts[index].are_coherent(self.days[index]), terms)

    def bounds(self, family: int, shape: int) -> Indices:
        """The quadruples of one shape, a row for each reference."""
        return np.asarray(self.days[family][:, self.layouts[family].bounds[shape]])

    def shortlist(self, probabilities: Sequence[Floats], least: float) -> Shortlist:
        """The candidates that have the `least` probability, and each event's first as a resort."""
        found = []
        for family, (grid, block) in enumerate(zip(probabilities, self.blocks, strict=True)):
            is_listed = grid >= least
            is_listed[:, 0] |= family == 0
            rows, shapes = np.nonzero(is_listed & (self.families[family].shapes != (OTHER,)))
            bounds = self.days[family][rows[:, None], self.layouts[family].bounds[shapes]]
            families = np.full(len(rows), family)
            found.append((block.items[rows], bounds, grid[rows, shapes], families, rows, shapes))
        return Shortlist._make(map(np.concatenate, zip(*found, strict=True)))

    def _places(self, listed: Shortlist) -> Indices:
        """Each one's reference, among those of all the families in turn."""
        return np.asarray(np.cumsum([0, *map(len, self.references)])[listed.families] + listed.rows)

    def are_checkable(self, listed: Shortlist) -> Mask:
        """Which of `listed` rest on the event's own sentence alone, and guess no bound."""
        by_reference = np.concatenate([rows.are_checkable for rows in self.references])
        guesses = np.array([shape.guesses for family in self.families for shape in family.shapes])
        first_shapes = np.cumsum([0, *(len(family.shapes) for family in self.families)])
        is_guess = guesses[first_shapes[listed.families] + listed.shapes]
        return np.asarray(by_reference[self._places(listed)] & ~is_guess)

    def sources(self, listed: Shortlist, chosen: Indices) -> Indices:
        """For each `chosen` one of `listed`, the event and the two times that it came by, or -1."""
        every = np.hstack([(rows.vias, rows.targets, rows.ends) for rows in self.references]).T
        return np.where(chosen[:, None] >= 0, every[self._places(listed.take(chosen))], -1)
