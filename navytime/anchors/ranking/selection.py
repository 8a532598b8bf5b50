"""Which candidate each event gets: the most probable that is allowed and not rash."""

from collections.abc import Mapping
from datetime import date

import numpy as np
from numpy.typing import NDArray

from navytime.anchors.ranking.choices import Choices
from navytime.anchors.ranking.shapes import OTHER, SHAPES
from navytime.anchors.rules.plain import Dating
from navytime.core.parse import Indices

_NEGLIGIBLE = 0.004
_DAYS = date.max.toordinal() + 1
# The probability that it takes to use a time from an earlier sentence, the event's own, or a later
# one. Below that, the creation day is nearly as often exact, and a third as often wrong.
_LEAST_TO_BORROW = (0.25, 0, 0.3)
# Earnings reports teach that events fill their quarter. Elsewhere it takes one of these words.
_FILLING = (
    "$ £ € % percent cent cents million billion earnings profit profits sales "
    "throughout all whole entire for over"
).split()
# How much a winner gains, as a power, from the rivals that its sentence plainly rules out.
_CREDIT_FOR_PLAIN = 0.3


def allowed_by(choices: Choices, plain: Mapping[int, Dating]) -> NDArray[np.bool_]:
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


def winners_among(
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
    is_rash = totals < _least_probabilities(choices, live)
    best = np.arange(len(live))
    for merits in (totals - is_rash, probabilities[live]):
        highest = np.full(count, -np.inf)
        np.maximum.at(highest, events[best], merits[best])
        best = best[merits[best] == highest[events[best]]]
    best = best[np.unique(events[best], return_index=True)[1]]
    return live[best], totals[best] / open_masses**_CREDIT_FOR_PLAIN


def _least_probabilities(choices: Choices, candidates: Indices) -> NDArray[np.float64]:
    """What each of `candidates` needs to win: a bold anchor that is wrong misleads the most."""
    mentions, tokens = choices.mentions, choices.mentions.tokens
    rows = mentions.events[choices.events[candidates]]
    sentences = mentions.sentences[rows]
    gaps = mentions.sentences[choices.references(candidates)[:, 0]] - sentences
    least = np.take(_LEAST_TO_BORROW, np.sign(gaps) + 1) * (choices.kinds[candidates] > 0)
    fills = choices.shapes[candidates] == SHAPES.index("FFLL")
    fills &= choices.bounds[candidates, 0] < choices.bounds[candidates, 3]
    fills[fills] = ~np.isin(sentences[fills], tokens.sentences[tokens.among("word", _FILLING)])
    # What "is happening" or "will happen" is not over, unless someone said so at the time.
    tense, aspect = mentions.column("tense"), mentions.column("aspect")
    is_open = tense.among(["FUTURE"]) | (tense.among(["PRESENT"]) & aspect.among(["PROGRESSIVE"]))
    ends = choices.bounds[candidates, 3]
    cuts_short = (
        (is_open & (mentions.hosts < 0))[rows] & (ends > 0) & (ends < mentions.days[rows, 0])
    )
    return np.where(fills | cuts_short, np.inf, least)
