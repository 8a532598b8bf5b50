"""Why an event has its date: the times that state it, and the features that favoured it."""

from collections.abc import Sequence

import numpy as np

from navytime.anchors.ranking.candidates import Candidates, Shortlist
from navytime.anchors.rules import Clues
from navytime.core.document import rounded
from navytime.core.parse import Indices
from navytime.core.usefulness import OPEN
from navytime.learning.maxent import MaxEnt

REASONS = 6
Reasons = tuple[tuple[str, float], ...]


def stating_times(clues: Clues, bounds: Indices) -> Indices:
    """For each event whose sentence says its `bounds`, the first and last time that do; else -1."""
    stating, days = np.full((len(bounds), 2), -1), clues.mentions.days
    rows = np.array([(event, first, last) for event, _, first, last in clues.datings], np.intp)
    events, firsts, lasts = rows.reshape(-1, 3).T
    events = clues.events.searchsorted(events)
    claimed, creation = bounds[events], days[firsts, :1]
    edges = np.hstack([days[firsts, 1:], days[lasts, 1:]])
    on_edge = (claimed[:, :, None] == edges[:, None]).any(axis=2)
    inside = (claimed >= edges[:, :1]) & (claimed <= edges[:, 3:])
    is_bound = np.array([dating.kind == "bound" for dating in clues.datings], dtype=bool)
    # The begin lies in the time, or the event runs across it, or the time is its limit.
    unsaid = (np.abs(claimed) == OPEN) | (claimed == creation)
    said = inside[:, :2].all(axis=1) | inside[:, 1:3].all(axis=1) | (is_bound & inside.any(axis=1))
    # And it claims no day that the sentence does not give.
    said &= (on_edge | unsaid).all(axis=1) & on_edge.any(axis=1)
    stating[events[said]] = np.stack([firsts, lasts], axis=1)[said]
    return stating


def reasons_for(
    scorers: Sequence[MaxEnt], candidates: Candidates, winners: Shortlist
) -> list[Reasons]:
    """For each winner, the rules behind it, and the features that raised its score the most."""
    matrices = [s.vocabulary_.matrix(t) for s, t in zip(scorers, candidates.tables, strict=True)]
    names = [scorer.vocabulary_.names for scorer in scorers]
    found = []
    for family, row, shape in zip(winners.families, winners.rows, winners.shapes, strict=True):
        effects: dict[str, float] = {}
        for scorer, rows, labels in candidates.blocks[family].terms:
            matrix, weights = matrices[scorer], scorers[scorer].weights_
            fired = slice(*matrix.indptr[rows[row] : rows[row] + 2])
            features = matrix.indices[fired]
            # The event's own feature matters only as far as it prefers one shape to the others.
            is_shared = candidates.tables[scorer] is candidates.events
            counted = labels[:, shape] - is_shared * labels[:, shape].mean()
            gains = (weights[features] * counted).sum(axis=1) * matrix.data[fired]
            for feature, gain in zip(features.tolist(), gains.tolist(), strict=True):
                effects[names[scorer][feature]] = effects.get(names[scorer][feature], 0) + gain
        ranked = sorted(effects.items(), key=lambda reason: -reason[1])
        rules = [reason for reason in ranked[REASONS:] if _names_a_rule(reason[0])]
        found.append(tuple((name, rounded(gain)) for name, gain in ranked[:REASONS] + rules))
    return found


def _names_a_rule(feature: str) -> bool:
    return feature.startswith("rules=") and " + " not in feature
