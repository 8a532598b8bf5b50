"""What to claim for each event: the most probable quadruple, or the one that is worth the most."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from navytime.anchors.ranking.candidates import Shortlist
from navytime.core.parse import Indices
from navytime.core.usefulness import OPEN, PRECISE_DAYS, Ordinals, judge, ranges
from navytime.tables.tokens import Mask

# What a date is worth if it is right; if it is right to a year or better; if it is the very one
# that a reader would write; and if the reader can also check it against its sentence.
# `caution` is what it is worth to be sound.
_RIGHT, _PRECISE, _SAME, _CHECKABLE = 1.0, 3.0, 0.3, 9.0
# An event's distribution is summed up by this many equally likely draws.
_DRAWS = 32
# A claim leaves this many of the draws outside its earliest day, and outside its latest.
_LEFT_OUT = np.array([0, 2, 6, 14])
# With so many draws that a reader can check, the likeliest of them is weighed as a claim too.
_LEAST_CHECKABLE_DRAWS = 10
# Probabilities add up in whole numbers, so that no event's sums depend on the batch.
_CERTAIN = 1 << 20
# So many events at a time keep their grids of draws and claims in the processor's cache.
_BLOCK = 256


class Choice(NamedTuple):
    """For each event: its four `bounds`, and how confident we are of them.

    The rest are places in the shortlist: its `likeliest` candidate, and the two `supports` that
    give its earliest and its latest day, or -1.
    """

    bounds: Indices
    confidences: NDArray[np.float64]
    likeliest: Indices
    supports: Indices


def most_probable(candidates: Shortlist) -> Choice:
    """The confidence is the probability of exactly that quadruple."""
    begins, ends = (side.earliest * 4 * OPEN + side.latest for side in ranges(candidates.bounds))
    order = np.lexsort([-candidates.probabilities, ends, begins, candidates.events])
    quadruples = np.stack([candidates.events, begins, ends]).take(order, axis=1)
    distinct = np.flatnonzero(np.diff(quadruples, prepend=-1).any(axis=0))
    totals = np.add.reduceat(candidates.probabilities[order], distinct, dtype=np.float64)
    events = candidates.events[order[distinct]]
    ranked = np.lexsort([-totals, events])
    best = ranked[np.diff(events[ranked], prepend=-1) > 0]
    winners = order[distinct[best]]
    return Choice(candidates.bounds[winners], totals[best], winners, winners[:, None])


def most_useful(
    candidates: Shortlist, checkable: Mask, creation: Indices, caution: float
) -> Choice:
    """The claim with the highest expected worth. The confidence is the chance that it is sound.

    The best claim is often no candidate, but a range that covers several. So the claims to weigh
    are ever wider ranges around the middle of the event's distribution, and the likeliest
    candidate that a reader can check.
    """
    drawn = _draws(candidates)
    # By bound, draw and event: the arithmetic then reads memory in order.
    truths = candidates.bounds.T.astype(np.int32, order="C").take(drawn, axis=1)
    is_checkable, events = checkable[drawn], np.arange(len(creation))

    def likeliest(merits: NDArray[np.generic]) -> Indices:
        """Of the draws with the highest merit, the most probable."""
        ranks = np.add(merits, candidates.probabilities[drawn])
        return np.asarray(drawn[ranks.argmax(axis=0), events])

    as_written = candidates.bounds[likeliest(is_checkable)].T.astype(np.int32)
    around = _ranges_around(truths)
    is_likely = is_checkable.sum(axis=0) >= _LEAST_CHECKABLE_DRAWS
    claims = np.hstack([around, np.where(is_likely, as_written, around[:, 0])[:, None]])
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(events), _BLOCK)]
    weighed = [_weigh(truths[..., b], is_checkable[:, b], claims[..., b]) for b in blocks]
    worth, soundness = np.concatenate(weighed, axis=-1)
    best = (worth + caution * soundness).argmax(axis=0)
    chosen = claims[:, best, events]

    matches = truths == chosen[:, None]
    is_whole = matches.all(axis=0)
    # An open bound, or the creation day, says nothing of where it came from.
    gives = matches & ((np.abs(chosen) < OPEN) & (chosen != creation))[:, None]
    supports = [
        np.where(helps.any(axis=0), likeliest(helps * (1 + is_whole)), -1)
        for helps in (gives[0] | gives[2] | is_whole, gives[1] | gives[3] | is_whole)
    ]
    same_begins = (truths[:2, :, None] == truths[:2, None]).all(axis=0).sum(axis=0, dtype=np.uint8)
    confidences = soundness[best, events] / _DRAWS
    return Choice(chosen.T.astype(int), confidences, likeliest(same_begins), np.stack(supports, 1))


def _weigh(truths: Ordinals, is_checkable: Mask, claims: Ordinals) -> NDArray[np.float64]:
    """By claim and event, summed over the draws: the worth but for soundness, and the soundness."""
    _, sound, right = judge(np.moveaxis(truths, 0, -1)[:, None], np.moveaxis(claims, 0, -1))
    is_precise = truths[1] - truths[0] < PRECISE_DAYS
    same = (truths[:, :, None] == claims[:, None]).all(axis=0)

    def count(holds: Mask) -> NDArray[np.float64]:
        return np.asarray(holds.view(np.uint8).sum(axis=0, dtype=np.uint8), dtype=np.float64)

    worth = _RIGHT * count(right) + _PRECISE * count(right & is_precise[:, None])
    worth += _SAME * count(same) + _CHECKABLE * count(same & is_checkable[:, None])
    return np.stack([worth, count(sound)])


def _draws(candidates: Shortlist) -> Indices:
    """A column for each event: candidates at even steps of probability, the narrowest first."""
    begin, _ = ranges(candidates.bounds)
    order = np.argsort(candidates.events * 4 * OPEN + begin.width, kind="stable")
    weights = (candidates.probabilities[order] * _CERTAIN).astype(np.intp) + 1
    totals = np.bincount(candidates.events[order], weights).astype(np.intp)
    steps = (2 * np.arange(_DRAWS)[:, None] + 1) * totals // (2 * _DRAWS)
    return np.asarray(
        order[np.cumsum(weights).searchsorted(np.cumsum(totals) - totals + steps, side="right")]
    )


def _ranges_around(truths: Ordinals) -> Ordinals:
    """By bound, claim and event: each choice of earliest days with each choice of latest days."""
    ordered = np.sort(truths, axis=1)
    earliest, latest = _LEFT_OUT.repeat(len(_LEFT_OUT)), -1 - np.tile(_LEFT_OUT, len(_LEFT_OUT))
    return ordered[np.arange(4)[:, None], [earliest, latest, earliest, latest]]
