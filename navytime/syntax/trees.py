"""Walks through forests that are arrays of parents, with -1 above each root."""

import numpy as np

from navytime.core.parse import Indices


def ancestors(parents: Indices, nodes: Indices, count: int) -> Indices:
    """A row for each node: itself, then the nodes above it, then -1s, `count` in all."""
    above = np.append(parents, -1)
    levels = [nodes]
    while len(levels) < count:
        levels.append(above[levels[-1]])
    return np.stack(levels, axis=1)


def chains(parents: Indices, nodes: Indices) -> list[list[int]]:
    """Each node and all those above it."""
    above, found = parents.tolist(), []
    for node in nodes.tolist():
        chain = []
        while node >= 0:
            chain.append(node)
            node = above[node]
        found.append(chain)
    return found


def totals(parents: Indices, amounts: Indices) -> Indices:
    """For each node, its amount and those of all above it; and 0 for the node -1.

    >>> totals(np.array([1, 2, -1]), np.array([1, 1, 1])).tolist()
    [3, 2, 1, 0]
    """
    above, sums = np.append(parents, -1), np.append(amounts, 0)
    while (above >= 0).any():
        sums, above = sums + sums[above], above[above]
    return sums


def forks(parents: Indices, depths: Indices, firsts: Indices, seconds: Indices) -> Indices:
    """How many steps each of two nodes climbs before they meet, as two rows."""
    meetings, rows = firsts.copy(), np.arange(len(firsts))
    x, y = firsts, seconds
    while (apart := x != y).any():
        rows, x, y = rows[apart], x[apart], y[apart]
        is_lower = depths[x] >= depths[y]
        x, y = np.where(is_lower, parents[x], x), np.where(is_lower, y, parents[y])
        meetings[rows] = x
    return np.asarray(depths[[firsts, seconds]] - depths[meetings])
