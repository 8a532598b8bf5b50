"""The two sources of evidence about an event's begin and end: SRs and links."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from navytime.core.document import Event
from navytime.core.periods import Period
from navytime.core.quadruple import SR_LABELS, Evidence, Quadruple, Witness
from navytime.core.relations import AFTER, BEFORE, EQUAL, POINT_ORDER
from navytime.learning.classifier import Distribution, Floats
from navytime.links.decoding import Proposals
from navytime.tables.mentions import CREATION, Mentions
from navytime.tables.pairs import Pairs

_SR_OF_ORDER = {BEFORE: "before", EQUAL: "equal", AFTER: "after"}


def dated_pairs(mentions: Mentions, sentences: int) -> Pairs:
    """Each event with the times at most `sentences` away that the calendar can place."""
    return Pairs.nearby(mentions, mentions.dated, sentences)


def target_periods(pairs: Pairs) -> list[Period | None]:
    mentions = pairs.mentions
    days = [mentions.documents[owner].dct for owner in mentions.owners[pairs.sources].tolist()]
    return [
        (day and Period(day, day)) if target == CREATION else mentions.periods[target]
        for target, day in zip(pairs.targets.tolist(), days, strict=True)
    ]


def induce(pairs: Pairs) -> list[tuple[str, ...] | None]:
    """SR1 to SR4 of each pair, from the event's own anchor; None unless that is possible."""
    events = [pairs.mentions.items[source] for source in pairs.sources.tolist()]
    return [
        event.anchor.quadruple.sub_relations(Quadruple.spanning(period))
        if period
        and isinstance(event, Event)
        and event.anchor
        and event.anchor.quadruple.is_possible
        else None
        for event, period in zip(events, target_periods(pairs), strict=True)
    ]


def certain(relations: Sequence[str]) -> Floats:
    """Four SRs as distributions."""
    return np.array([[sr == label for label in SR_LABELS] for sr in relations], dtype=np.float32)


def best_combination(answer: Distribution) -> Floats:
    """A distribution for each SR, given one over labels such as "after before".

    The best label keeps its probability, and the rest favours no relation.
    """
    labels, probabilities = answer
    best = np.array([certain(label.split()) for label in labels])[probabilities.argmax(axis=1)]
    sure = probabilities.max(axis=1)[:, None, None]
    return np.asarray(sure * best + (1 - sure) / len(SR_LABELS))


class Testimony(NamedTuple):
    """One source's `Evidence` about many pairs: four SR distributions for each."""

    pairs: Pairs
    probabilities: Floats
    source: Witness


def as_evidence(testimonies: Iterable[Testimony]) -> Iterator[tuple[int, Evidence]]:
    """Evidence for each pair, after the index of its document."""
    for pairs, probabilities, source in testimonies:
        ids, owners = pairs.mentions.ids, pairs.mentions.owners[pairs.sources].tolist()
        for owner, (event, time), srs in zip(owners, pairs.rows, probabilities, strict=True):
            yield owner, Evidence(ids[event], ids[time], srs, source)


def link_testimony(proposals: Proposals) -> Testimony:
    """The labelers' beliefs about events and times, translated into SRs."""
    pairs = proposals.pairs
    _, first, last = pairs.mentions.days[pairs.targets].T
    usable = (pairs.targets == CREATION) | (first > 0)
    one_day = np.where((pairs.targets == CREATION) | (first == last), 1, 0)
    labels, probabilities = proposals.relations
    translation = _translation(*labels)
    translated = np.einsum("pl,plij->pij", probabilities[usable], translation[one_day[usable]])
    return Testimony(pairs.select(usable), translated, "links")


@cache
def _translation(*labels: str) -> Floats:
    return np.array(
        [[certain(implied_srs(label, single)) for label in labels] for single in (False, True)]
    )


def implied_srs(relation: str, one_day: bool) -> tuple[str, ...]:
    """The SRs that "event relation time" implies.

    Links order instants and SRs order days, so any instant inside a single day equals it.

    >>> implied_srs("IS_INCLUDED", one_day=False)
    ('after', 'before', 'after', 'before')
    >>> implied_srs("BEGUN_BY", one_day=True)
    ('equal', 'equal', 'after', 'after')
    """
    if relation not in POINT_ORDER:
        return ("vague",) * 4
    order = POINT_ORDER[relation]
    if one_day:
        begin, end = (
            to_start if to_start == to_end else EQUAL for to_start, to_end in (order[:2], order[2:])
        )
        order = (begin, begin, end, end)
    return tuple(_SR_OF_ORDER[point] for point in order)
