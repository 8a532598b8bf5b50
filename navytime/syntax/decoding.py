"""From the scores of arcs to trees.

A sentence's scores have a row for each word and a column for each head that it might take. The
root is its own head.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from navytime.core.parse import Indices

Scores = NDArray[np.float32]

_DISTANCE_EDGES = (1, 2, 3, 4, 5, 7, 10, 15, 25)
DISTANCE_CLASSES = 2 * len(_DISTANCE_EDGES) + 1
# Finite, so that a word with nowhere else to go stays.
_RIVAL_PENALTY = 4


@lru_cache(maxsize=100)
def distance_classes(length: int) -> Indices:
    """For each word and head, a class for how far off the head is, and on which side."""
    offsets = np.arange(length) - np.arange(length)[:, None]
    steps = np.digitize(np.abs(offsets), _DISTANCE_EDGES)
    return np.asarray(len(_DISTANCE_EDGES) + np.sign(offsets) * steps)


def best_trees(scores: Scores) -> Indices:
    """The heads of equally long sentences. Each word's best head mostly makes a tree already."""
    heads: Indices = scores.argmax(axis=2)
    count, length = heads.shape
    # In a tree, and only there, all words lead up to the same one.
    tops = (heads + length * np.arange(count)[:, None]).ravel()
    for _ in range(length.bit_length()):
        tops = tops[tops]
    tops = tops.reshape(count, length)
    for sentence in np.flatnonzero((tops != tops[:, :1]).any(axis=1)):
        heads[sentence] = _best_tree(scores[sentence])
    return heads


def keep_surest(scores: Scores, rivals: Indices, head: int) -> None:
    """Count against `head` for all of `rivals` but the one that would lose most without it."""
    others = np.delete(scores[rivals], head, axis=1).max(axis=1)
    surest = (scores[rivals, head] - others).argmax()
    scores[np.delete(rivals, surest), head] -= _RIVAL_PENALTY


def _best_tree(scores: Scores) -> Indices:
    """The best tree under the word that most prefers being the root to having a head."""
    arcs = scores.copy()
    np.fill_diagonal(arcs, -np.inf)
    root = (scores.diagonal() - arcs.max(axis=1)).argmax()
    arcs[root] = -np.inf
    arcs[root, root] = 0
    return _spanning_tree(arcs)


def _spanning_tree(arcs: Scores) -> Indices:
    """Chu, Liu and Edmonds's algorithm: shrink a cycle to one word, solve that, and open it."""
    heads: Indices = arcs.argmax(axis=1)
    cycle = _find_cycle(heads.tolist())
    if cycle is None:
        return heads
    # The cycle's first word stands for it, and the others hang from that one.
    first = cycle[0]
    gains = arcs[cycle] - arcs[cycle, heads[cycle]][:, None]
    inward = arcs[:, cycle]
    shrunk = arcs.copy()
    shrunk[first], shrunk[:, first] = gains.max(axis=0), inward.max(axis=1)
    shrunk[:, cycle[1:]] = shrunk[cycle[1:]] = shrunk[first, first] = -np.inf
    shrunk[cycle[1:], first] = 0

    tree = _spanning_tree(shrunk)
    outer_head = tree[first]
    tree = np.where(tree == first, cycle[inward.argmax(axis=1)], tree)
    tree[cycle] = heads[cycle]
    tree[cycle[gains[:, outer_head].argmax()]] = outer_head
    return tree


def _find_cycle(heads: list[int]) -> Indices | None:
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        word = start
        while reached_from[word] < 0:
            reached_from[word] = start
            word = heads[word]
        if reached_from[word] == start and heads[word] != word:
            cycle = [word]
            while heads[cycle[-1]] != word:
                cycle.append(heads[cycle[-1]])
            return np.array(cycle)
    return None
