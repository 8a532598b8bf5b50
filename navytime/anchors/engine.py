"""The engine's first strategy: section 4.4 of Cheng and Miyao, with guards.

Read literally, each SR overwrites a bound, and a far time undoes a near one. Here the creation
time speaks first and then the nearest time; `before` and `after` only tighten a bound; `equal`
settles its point; and an update that would make the quadruple impossible is ignored.
So is a time that the event merely lies before or after, unless that is all but certain.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import product
from typing import NamedTuple

import numpy as np

from navytime.core.document import DCT_ID, Anchor, Document, rounded
from navytime.core.periods import Period
from navytime.core.quadruple import SR_LABELS, Bounds, Evidence, Quadruple

# Stands in for an unknown creation day when only the relation to it is wanted.
SOME_DAY = date(2000, 1, 1)
ONE_SIDED_CERTAINTY = 0.95


class Clue(NamedTuple):
    """The most probable SRs between an event and one time."""

    time: str
    period: Period
    relations: list[str]
    probabilities: list[float]
    same_sentence: bool = False


def infer_in_turn(
    document: Document, evidence: Iterable[Evidence], explain: bool, one_sided_certainty: float
) -> list[Anchor]:
    """An anchor for each event. Sources that speak of the same pair are averaged.

    A time that an event merely lies before or after counts from `one_sided_certainty` upwards.
    """
    pooled: dict[str, dict[str, list[np.ndarray]]] = defaultdict(lambda: defaultdict(list))
    for item in evidence:
        pooled[item.event][item.time].append(item.probabilities)
    mentions = document.mentions
    parse, periods = document.parse, document.periods
    starts = {mention.id: mention.start for mention in mentions}
    sentences = {m.id: parse.sentences[parse.tokens_of(m.start, m.end)[0]] for m in mentions}

    def anchor(event: str) -> Anchor:
        beliefs = {time: sum(srs[1:], srs[0]) / len(srs) for time, srs in pooled[event].items()}
        creation = beliefs.pop(DCT_ID, None)
        distances = sorted(
            (abs(sentences[time] - sentences[event]), abs(starts[time] - starts[event]), time)
            for time in beliefs
        )
        clues = [_clue(time, periods[time], beliefs[time], gap == 0) for gap, _, time in distances]
        if creation is not None and document.dct:
            clues.insert(0, _clue(DCT_ID, periods[DCT_ID], creation))
        heeded = [clue for clue in clues if _is_worth_heeding(clue, one_sided_certainty)]
        result = _anchor(heeded, document.dct)
        if creation is not None and not document.dct:
            decided = creation * [label != "vague" for label in SR_LABELS]
            relative, _ = apply_clues([_clue(DCT_ID, Period(SOME_DAY, SOME_DAY), decided)])
            result = replace(result, to_dct=relative.relation_to_day(SOME_DAY))
        return replace(result, reasons=tuple(map(_reason, clues))) if explain else result

    return [anchor(event.id) for event in document.events]


def _clue(time: str, period: Period, belief: np.ndarray, same_sentence: bool = False) -> Clue:
    relations = [SR_LABELS[index] for index in belief.argmax(axis=1).tolist()]
    return Clue(time, period, relations, belief.max(axis=1).tolist(), same_sentence)


def _reason(clue: Clue) -> tuple[str, float]:
    return f"SRs to {clue.time}: {' '.join(clue.relations)}", rounded(min(clue.probabilities))


def _anchor(clues: Sequence[Clue], dct: date | None) -> Anchor:
    quadruple, confidence = apply_clues(clues)
    days = {*quadruple.begin, *quadruple.end}
    # A time is evidence if it supplies one of the days and the result is as it said.
    support = [
        clue
        for clue in clues
        if not days.isdisjoint(clue.period) and _agrees(clue, quadruple) and clue.time != DCT_ID
    ]
    if any(clue.same_sentence and _dates(clue, quadruple) for clue in support):
        basis = "stated"
    else:
        basis = "inferred" if days - {None, dct} else "assumed"
    evidence = [clue.time for clue in support] + [DCT_ID] * (dct in days - {None} and not support)
    to_dct = quadruple.relation_to_day(dct) if dct else "unknown"
    return Anchor(*quadruple, to_dct, basis, rounded(confidence), tuple(evidence))


def _agrees(clue: Clue, quadruple: Quadruple) -> bool:
    actual = quadruple.sub_relations(Quadruple.spanning(clue.period))
    return any(said == found != "vague" for said, found in zip(clue.relations, actual, strict=True))


def _dates(clue: Clue, quadruple: Quadruple) -> bool:
    """Whether the event begins or ends inside the clue's period."""
    first, last = clue.period
    return any(
        earliest and latest and first <= earliest and latest <= last
        for earliest, latest in quadruple
    )


def apply_clues(clues: Iterable[Clue]) -> tuple[Quadruple, float]:
    """The quadruple, and the lowest probability among the SRs that shaped it."""
    points, settled, used = [Bounds(), Bounds()], [False, False], []
    for clue in clues:
        updates = zip(product((0, 1), clue.period), clue.relations, clue.probabilities, strict=True)
        for (point, day), relation, probability in updates:
            if settled[point] or relation == "vague":
                continue
            trial = points.copy()
            trial[point] = _updated(points[point], relation, day)
            if trial != points and Quadruple(*trial).is_possible:
                points, settled[point] = trial, relation == "equal"
                used.append(probability)
    return Quadruple(*points), min(used, default=0.0)


def _is_worth_heeding(clue: Clue, certainty: float) -> bool:
    """Nearly every event lies to one side of a nearby time, yet few are bounded by it."""
    one_sided = set(clue.relations) - {"vague"} in ({"before"}, {"after"})
    return clue.time == DCT_ID or not one_sided or min(clue.probabilities) >= certainty


def _updated(bounds: Bounds, relation: str, day: date) -> Bounds:
    if relation == "after":
        return Bounds(max(day, bounds.earliest or day), bounds.latest)
    if relation == "before":
        return Bounds(bounds.earliest, min(day, bounds.latest or day))
    return Bounds(day, day)
