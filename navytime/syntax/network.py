"""The built-in parser's network, in NumPy. `training.model` defines it and learns its weights.

A matrix product rounds differently for each shape of batch, which would now and then change a
parse. So no product here rounds at all: activations are whole numbers up to `UNIT`, and weights
lie on a grid so coarse that every sum fits a float's 24 bits.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navytime.core.parse import Indices
from navytime.syntax.decoding import DISTANCE_CLASSES, best_trees, distance_classes, keep_surest
from navytime.syntax.spelling import features

Floats = NDArray[np.float32]

UNIT = 256
# Enough for large products, and little enough to stay in the processor's cache.
BATCH_TOKENS = 3000
_REMEMBERED_FORMS = 50_000
# A head has room for one dependent in each slot.
_SLOTS = {"nsubj": 1, "nsubj:pass": 1, "obj": 2}


class Labels(NamedTuple):
    """For each token: the numbers of its tag, its head and its relation. A root heads itself."""

    tags: Indices
    heads: Indices
    relations: Indices


class Linear:
    """Takes activations. `weights` end with an axis of inputs and one of outputs."""

    def __init__(self, weights: Floats, bias: Floats | None = None) -> None:
        largest_sums = UNIT * np.abs(weights).sum(axis=-2, keepdims=True)
        # One bit is spare, as rounding may add to the sums.
        step = np.ldexp(np.float32(1), np.frexp(largest_sums)[1] - 23)
        self.weights = np.ascontiguousarray(np.rint(weights / step) * step / UNIT)
        self.bias = bias

    def __call__(self, activations: Floats) -> Floats:
        outputs: Floats = activations @ self.weights
        if self.bias is not None:
            outputs += self.bias
        return outputs


class Schedule(NamedTuple):
    """The order in which an LSTM reads sentences side by side, the longest first.

    `tokens` has a row for each direction. A step takes the columns between two `edges`.
    """

    tokens: Indices
    edges: list[int]

    @classmethod
    def of(cls, lengths: Indices) -> "Schedule":
        steps, sentences = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
        ends = lengths.cumsum()[sentences]
        tokens = np.stack([ends - lengths[sentences] + steps, ends - 1 - steps])
        return cls(tokens, [0, *np.bincount(steps).cumsum().tolist()])


class BidirectionalLstm:
    """Arrays are gate by direction by token by unit, so that each gate is one block of memory."""

    def __init__(self, arrays: Mapping[str, Floats], layer: str) -> None:
        def by_gate(name: str) -> Floats:
            both = np.stack([arrays[f"{layer}.{name}_l0{end}"] for end in ("", "_reverse")])
            gates = both.reshape(2, 4, both.shape[1] // 4, -1).transpose(1, 0, 3, 2)
            admit, keep, candidate, show = gates
            # A sigmoid is (1 + tanh(x / 2)) / 2, so one tanh serves all four gates.
            return np.stack([admit / 2, keep / 2, show / 2, candidate])

        self.input = Linear(by_gate("weight_ih"), by_gate("bias_ih") + by_gate("bias_hh"))
        self.recurrent = Linear(by_gate("weight_hh"))

    def __call__(self, vectors: Floats, rows: Indices, schedule: Schedule) -> Floats:
        """Both directions' states at each token. `rows` says which vector each token has."""
        width = self.recurrent.weights.shape[-1]
        inputs = self.input(vectors).reshape(-1, width)
        places = len(vectors) * np.arange(8).reshape(4, 2, 1) + rows[schedule.tokens]
        state = cell = np.zeros((2, schedule.edges[1], width), np.float32)
        states = np.empty((len(rows), 2, width), np.float32)
        directions = np.arange(2)[:, None]
        for start, end in pairwise(schedule.edges):
            gates = self.recurrent(state[:, : end - start])
            gates += inputs.take(places[..., start:end], axis=0)
            np.tanh(gates, out=gates)
            gates[:3] += 1
            admit, keep, show, candidate = gates
            keep *= cell[:, : end - start]
            admit *= candidate
            cell = keep + admit
            cell *= 0.5
            show *= UNIT / 2
            show *= np.tanh(cell)
            state = np.rint(show, out=show)
            states[schedule.tokens[:, start:end], directions] = state
        return states.reshape(len(rows), -1)


class Arcs(NamedTuple):
    """What scores the arcs of a batch: vectors for each token, and the sentences' lengths."""

    dependents: Floats
    candidates: Floats
    distances: Floats
    lengths: Indices

    def best_heads(self) -> Indices:
        heads, end = np.empty(len(self.dependents), np.intp), 0
        for length, group in groupby(self.lengths.tolist()):
            start, end = end, end + len(list(group)) * length
            trees = best_trees(self._scores(start, end, length))
            heads[start:end] = (trees + np.arange(start, end, length)[:, None]).ravel()
        return heads

    def settle(self, heads: Indices, rivals: Sequence[Indices]) -> Indices:
        """New heads, where of each set of `rivals` only the surest keeps its own."""
        heads, ends = heads.copy(), self.lengths.cumsum()
        for sentence, sets in groupby(rivals, lambda tokens: ends.searchsorted(tokens[0], "right")):
            length, end = self.lengths[sentence], ends[sentence]
            start = end - length
            (scores,) = self._scores(start, end, length)
            for tokens in sets:
                keep_surest(scores, tokens - start, heads[tokens[0]] - start)
            heads[start:end] = start + best_trees(scores[None])[0]
        return heads

    def _scores(self, start: int, end: int, length: int) -> Floats:
        """For the equally long sentences between two tokens."""
        count, words = (end - start) // length, np.arange(length)
        shape = (count, length, -1)
        candidates = self.candidates[start:end].reshape(shape)
        scores: Floats = self.dependents[start:end].reshape(shape) @ candidates.transpose(0, 2, 1)
        scores /= UNIT**2
        scores[:, words, words] = 0
        places = DISTANCE_CLASSES * words[:, None] + distance_classes(length)
        scores += self.distances[start:end].reshape(count, -1).take(places, axis=1)
        return scores


class Network:
    """Tags and parses sentences, with the weights in one file."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            arrays: dict[str, Any] = dict(file)
        tags, relations, names = (
            arrays.pop(name).tobytes().decode().split("\n")
            for name in ("tags", "relations", "features")
        )
        self.tags, self.relations = np.array(tags, object), np.array(relations, object)
        self._feature_rows = {name: row for row, name in enumerate(names)}
        self._rows_of = lru_cache(_REMEMBERED_FORMS)(self._look_up)
        self._embeddings = arrays.pop("embeddings")
        arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._embedding_step = arrays["embedding_step"]
        self._lower, self._upper = (BidirectionalLstm(arrays, name) for name in ("lstm", "upper"))
        self._narrow, self._tag, self._distance, self._roles, self._relation = (
            Linear(arrays[f"{name}.weight"].T, arrays[f"{name}.bias"])
            for name in ("narrow", "tag", "distance", "roles", "relation")
        )
        self._root = relations.index("root")
        self._slots = np.array([_SLOTS.get(name, 0) for name in relations])

    def parse(self, sentences: Sequence[Sequence[str]]) -> Labels:
        """The labels of all the sentences' forms, end to end."""
        forms = chain.from_iterable(sentences)
        lengths = np.array(list(map(len, sentences)), np.intp)
        numbers: dict[str, int] = {}
        kinds = np.array([numbers.setdefault(form, len(numbers)) for form in forms], np.intp)
        feature_rows = np.array(list(map(self._rows_of, numbers)), np.intp)
        labels = Labels(*np.empty((3, len(kinds)), np.intp))
        for tokens, batch_lengths in _batches(lengths):
            present, rows = np.unique(kinds[tokens], return_inverse=True)
            batch = self._parse_batch(self._embed(feature_rows[present]), rows, batch_lengths)
            labels.tags[tokens], labels.relations[tokens] = batch.tags, batch.relations
            labels.heads[tokens] = tokens[batch.heads]
        return labels

    def _look_up(self, form: str) -> list[int]:
        return [self._feature_rows.get(name, 0) for name in features(form)]

    def _embed(self, feature_rows: Indices) -> Floats:
        sums = self._embeddings[feature_rows.T].sum(axis=0, dtype=np.int16)
        return _activate(sums * self._embedding_step)

    def _parse_batch(self, vectors: Floats, rows: Indices, lengths: Indices) -> Labels:
        schedule, tokens = Schedule.of(lengths), np.arange(len(rows))
        vectors = _activate(self._narrow(self._lower(vectors, rows, schedule)))
        vectors = self._upper(vectors, tokens, schedule)
        roles = _activate(self._roles(vectors)).reshape(len(tokens), 4, -1)
        arcs = Arcs(roles[:, 0], roles[:, 1], self._distance(vectors), lengths)
        heads = arcs.best_heads()
        relations = self._label(roles, heads, tokens)
        # Each arc is chosen alone, so now and then a verb gets two subjects or two objects.
        slots = self._slots[relations]
        fillers = np.flatnonzero(slots)
        _, groups, sizes = np.unique(
            2 * heads[fillers] + slots[fillers], return_inverse=True, return_counts=True
        )
        rivals = [fillers[groups == group] for group in np.flatnonzero(sizes > 1)]
        if rivals:
            before, heads = heads, arcs.settle(heads, rivals)
            moved = np.flatnonzero(heads != before)
            relations[moved] = self._label(roles, heads, moved)
        return Labels(self._tag(vectors).argmax(axis=1), heads, relations)

    def _label(self, roles: Floats, heads: Indices, tokens: Indices) -> Indices:
        """The relations of `tokens` to their heads."""
        dependent, head = roles[tokens, 2], roles[heads[tokens], 3]
        scores = self._relation(np.hstack([dependent, head, np.rint(dependent * head / UNIT)]))
        scores[:, self._root] = np.where(heads[tokens] == tokens, np.inf, -np.inf)
        return np.asarray(scores.argmax(axis=1))


def _activate(sums: Floats) -> Floats:
    np.tanh(sums, out=sums)
    sums *= UNIT
    return np.rint(sums, out=sums)


def _batches(lengths: Indices) -> Iterator[tuple[Indices, Indices]]:
    """The tokens and lengths of sentences that are about as long, the longest first."""
    order = np.argsort(-lengths, kind="stable")
    firsts, ranked = (lengths.cumsum() - lengths)[order], lengths[order]
    before = ranked.cumsum() - ranked
    tokens = np.repeat(firsts - before, ranked) + np.arange(ranked.sum())
    openers = np.unique(before // BATCH_TOKENS, return_index=True)[1].tolist()
    for first, last in pairwise([*openers, len(ranked)]):
        yield tokens[before[first] :][: ranked[first:last].sum()], ranked[first:last]
