"""Penn-style phrase trees, projected from Universal Dependencies.

A word heads up to four nested phrases. From the inside out: its own (NP, ADJP, ADVP), a VP and
an S if it is a predicate, and a PP or SBAR if a preposition or conjunction introduces it.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navytime.core.parse import Indices, Phrases

_OWN, _VP, _CLAUSE, _OUTER = range(4)
_OWN_LABELS = {"JJ": "ADJP", "VB": "ADJP", "RB": "ADVP", "WR": "ADVP"}
_VERBS = {"VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"}
_NOUNS = {"NN", "NNS", "NNP", "NNPS", "PRP", "CD"}
_AUXILIARIES = {"aux", "aux:pass", "cop"}
_SUBJECTS = {"nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "expl"}
_FRONTED = _SUBJECTS | {"advcl", "ccomp", "obl", "obl:unmarked", "obl:tmod", "cc", "parataxis"}
_MODIFIERS = _AUXILIARIES | {"amod", "case", "compound", "flat", "nummod", "fixed", "mark"}


class _Labels:
    """A label for each token, so numbered that a question is asked once of each distinct one."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._numbers = {label: number for number, label in enumerate(set(labels))}
        self._codes = np.fromiter(map(self._numbers.__getitem__, labels), np.intp, len(labels))

    def mapped(self, function: Callable[[str], object], dtype: type) -> NDArray[Any]:
        return np.fromiter(map(function, self._numbers), dtype).take(self._codes)

    def among(self, wanted: Collection[str]) -> NDArray[np.bool_]:
        return self.mapped(wanted.__contains__, bool)


def project(tags: Sequence[str], relations: Sequence[str], heads: Indices) -> Phrases:
    """The phrases of all the sentences at once."""
    tag, relation = _Labels(tags), _Labels(relations)
    tokens = np.arange(len(heads))
    on_left = (heads >= 0) & (tokens < heads)

    def last_dependent(chosen: NDArray[np.bool_]) -> Indices:
        last = np.full(len(heads), -1)
        np.maximum.at(last, heads[chosen], tokens[chosen])
        return last

    infinitival = tag.among({"TO"})
    marks = relation.among({"mark"}) & ~infinitival
    auxiliary = last_dependent(on_left & relation.among(_AUXILIARIES))
    fronted = last_dependent(on_left & relation.among(_FRONTED))
    is_phrase = (last_dependent(heads >= 0) >= 0) | (heads < 0)
    is_free = ~relation.among(_MODIFIERS)
    is_verb = tag.among(_VERBS) & is_free
    is_clause = is_verb | (auxiliary >= 0)
    prepositions = relation.among({"case"}) & ~is_clause[heads]
    opener = last_dependent(on_left & ((marks & is_clause[heads]) | prepositions))

    exists = np.stack(
        [
            ~is_verb & (is_phrase | (tag.among(_NOUNS) & is_free)),
            is_clause,
            is_clause,
            (opener >= 0) | (is_clause & relation.among({"acl:relcl"})),
        ],
        axis=1,
    )
    nodes = np.where(exists, np.cumsum(exists).reshape(exists.shape) - 1, -1)

    # Which of its head's phrases each word joins.
    level = np.where(is_verb[heads], _VP, _OWN)
    level[tokens <= auxiliary[heads]] = _VP
    closes_clause = ~on_left & relation.among({"conj", "parataxis"}) | tag.among({"."})
    level[is_clause[heads] & ((tokens <= fronted[heads]) | closes_clause)] = _CLAUSE
    level[tokens <= opener[heads]] = _OUTER

    above = np.where(heads >= 0, nodes[heads, level], -1)
    parents = np.empty(int(exists.sum()), dtype=np.intp)
    for layer in (_OUTER, _CLAUSE, _VP, _OWN):
        present = exists[:, layer]
        parents[nodes[present, layer]] = above[present]
        above = np.where(present, nodes[:, layer], above)

    labels = np.empty(exists.shape, dtype=object)
    labels[:, _OWN] = tag.mapped(lambda name: _OWN_LABELS.get(name[:2], "NP"), object)
    labels[:, _VP], labels[:, _CLAUSE] = "VP", "S"
    labels[:, _OUTER] = "PP"
    labels[is_clause, _OUTER] = "SBAR"
    return Phrases(labels[exists].tolist(), parents, token_parents=above)
