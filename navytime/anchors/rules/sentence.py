"""Rules that read an event's own sentence."""

import numpy as np

from navytime.anchors.rules.clues import ORDERING, Clues, Proposal
from navytime.tables.pairs import Pairs

# A longer list of dates in one sentence says little about any one event.
_NEAREST_MENTIONS = 12


def _datings(clues: Clues, kind: str) -> Proposal:
    days = clues.mentions.days
    return Proposal.of(
        (event, days[first, 1], days[last, 2], first, -1)
        for event, its_kind, first, last in clues.datings
        if its_kind == kind
    )


def dated(clues: Clues) -> Proposal:
    """The event's own time: "fell on Monday", "a hearing set for Friday"."""
    return _datings(clues, "in")


def bounded(clues: Clues) -> Proposal:
    """A time that limits it: "lived there until 1922"."""
    return _datings(clues, "bound")


def time_range(clues: Clues) -> Proposal:
    """The whole of a range that it has: "served from 1977 to 1995", "won in 2010 and 2011"."""
    return _datings(clues, "range")


def range_start(clues: Clues) -> Proposal:
    """The first time of that range."""
    ranges = time_range(clues)
    return clues.offer(ranges.times, ranges.events)


def range_end(clues: Clues) -> Proposal:
    """The second time of that range."""
    ranges = time_range(clues)
    return clues.offer(clues.after(clues.placed)[ranges.times], ranges.events)


def dated_object(clues: Clues) -> Proposal:
    """A time that hangs from one of its nouns: "fined the airline last year"."""
    return _datings(clues, "near")


def described(clues: Clues) -> Proposal:
    """The time of a clause that describes it: "a robbery committed in 2019"."""
    clauses = clues.descriptions[clues.events]
    return clues.offer(clues.stated[clauses], vias=clauses)


def partner(clues: Clues) -> Proposal:
    """The time of an event that it is joined to or completes: "met on Monday and agreed"."""
    partners = clues.partners[clues.events]
    return clues.offer(clues.stated[partners], vias=partners)


def _ordered(clues: Clues, side: int) -> Proposal:
    """For each event that lies to this `side` of one that it is tied to, the other's time."""
    pairs = [
        (event, other)
        for upper, word, lower in clues.ties
        for event, other, turn in ((upper, lower, 1), (lower, upper, -1))
        if ORDERING[clues.tokens.lower[word]] * turn == side
    ]
    events, others = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    return clues.offer(clues.known[others], events, others)


def after_event(clues: Clues) -> Proposal:
    """The time of an event that it follows: "left after the mill closed in 1990"."""
    return _ordered(clues, 1)


def before_event(clues: Clues) -> Proposal:
    """The time of an event that it precedes: "baked before he moved in 2010"."""
    return _ordered(clues, -1)


def with_event(clues: Clues) -> Proposal:
    """The time of an event that it goes with: "was asleep when the fire began on Monday"."""
    return _ordered(clues, 0)


def governor(clues: Clues) -> Proposal:
    """The time of the nearest dated event above it, such as a report or an intention."""
    hosts = clues.mentions.hosts
    above = hosts[clues.events]
    while (climbing := (above >= 0) & (clues.known[above] < 0)).any():
        above[climbing] = hosts[above[climbing]]
    return clues.offer(clues.known[above], vias=above)


def same_sentence(clues: Clues) -> Proposal:
    """The other times of its sentence."""
    pairs = Pairs.nearby(clues.mentions, clues.mentions.dated, 0)
    pairs = pairs.select(np.abs(pairs.targets - pairs.sources) <= _NEAREST_MENTIONS)
    return clues.offer(pairs.targets, pairs.sources)


STATING = (dated, bounded, time_range, range_start, range_end, dated_object)
RULES = (described, partner, after_event, before_event, with_event, governor, same_sentence)
