"""How right each candidate is, for training."""

import numpy as np

from navytime.anchors.ranking.candidates import Candidates
from navytime.anchors.ranking.families import OTHER
from navytime.core.document import Event
from navytime.core.parse import Indices
from navytime.core.usefulness import OPEN, Ordinals, Range, ranges, to_ordinals
from navytime.learning.classifier import Floats

# The higher, the more of the credit goes to the very closest candidates.
_SHARPNESS = 4
# The likeness of an open range and a closed one that overlap.
_HALF_OPEN = 0.05


def credits(candidates: Candidates, exact: bool) -> list[Floats]:
    """For each block: 1 for the labelled quadruple, or unless `exact` for the closest to it."""
    mentions = candidates.dossier.mentions
    anchors = [item.anchor for item in mentions.items if isinstance(item, Event)]
    known = np.array([bool(anchor and anchor.quadruple.is_possible) for anchor in anchors])
    gold = np.array([to_ordinals(anchor.quadruple) if anchor else [0] * 4 for anchor in anchors])
    grids, best = [], np.zeros(len(gold), dtype=np.float32)
    for index, block in enumerate(candidates.blocks):
        truth, creation = gold[block.items], candidates.references[index].creation
        grid = np.zeros(block.allowed.shape, dtype=np.float32)
        for shape, column in enumerate(grid.T):
            claim = candidates.bounds(index, shape)
            column[:] = (
                (truth == claim).all(axis=1) if exact else _closeness(truth, claim, creation)
            )
        grids.append(grid * block.allowed * known[block.items, None])
        np.maximum.at(best, block.items, grids[-1].max(axis=1))
    for family, grid, block in zip(candidates.families, grids, candidates.blocks, strict=True):
        grid[:] = (grid / best.clip(1e-9)[block.items, None]) ** _SHARPNESS
        if family.shapes == (OTHER,):
            grid[known & (best == 0)] = 1
    return grids


def _closeness(truth: Ordinals, claim: Ordinals, creation: Indices) -> Floats:
    begins, ends = (
        _likeness(true, claimed, creation)
        for true, claimed in zip(ranges(truth), ranges(claim), strict=True)
    )
    return np.asarray(np.sqrt(begins * ends))


def _likeness(one: Range, other: Range, creation: Indices) -> Floats:
    """The share of their days that two ranges have in common.

    Two ranges that are open on one side are compared by how far the other lies from today.
    """
    shared = one.shared_with(other).clip(0)
    open_sides = [(each.earliest == -OPEN) + 2 * (each.latest == OPEN) for each in (one, other)]
    closed_sides = [
        np.where(each.earliest == -OPEN, each.latest, each.earliest) for each in (one, other)
    ]
    scale = np.abs(closed_sides[0] - creation) / 4 + 7
    half_open = scale / (scale + np.abs(closed_sides[0] - closed_sides[1]))
    closed = shared / (one.width + other.width - shared).clip(1)
    is_mixed = open_sides[0] != open_sides[1]
    mixed = _HALF_OPEN * shared / np.minimum(one.width, other.width).clip(1)
    likeness = np.select([is_mixed, open_sides[0] > 0], [mixed, half_open], closed)
    return np.asarray(likeness, dtype=np.float32)
