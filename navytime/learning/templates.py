"""Feature templates, and the sparse matrices that they make of a table.

A template joins column names with `+`, as in `prev.word + word`. A feature is a template with
one value for each name. It is known by a 64-bit hash, and its readable name is kept beside it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from xxhash import xxh3_64_intdigest

from navytime.core.parse import Indices
from navytime.learning.columns import Keys
from navytime.learning.tables import Table

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@cache
def parts(template: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in template.split("+"))


class _Firings(NamedTuple):
    """Each time that a template fires: the row, the feature, its amount and its values' codes."""

    rows: Indices
    keys: Keys
    amounts: NDArray[np.float32]
    codes: list[Indices]


def _mix(keys: Keys, values: Keys) -> Keys:
    return np.asarray((keys ^ (keys >> _HALF) ^ values) * _MIXER)


def _seeds(templates: Iterable[str]) -> Keys:
    return np.array([xxh3_64_intdigest(own.encode()) for own in templates], dtype=np.uint64)


def _fire(template: str, table: Table) -> _Firings:
    rows, amounts = np.arange(len(table)), np.ones(len(table), dtype=np.float32)
    keys = _seeds([template]).repeat(len(table))
    codes: list[Indices] = []
    in_bag = False
    for name in parts(template):
        column = table.column(name).take(rows) if in_bag else table.column(name)
        if column.offsets is not None:
            in_bag, owners = True, np.repeat(np.arange(len(rows)), np.diff(column.offsets))
            rows, keys, amounts = rows[owners], keys[owners], amounts[owners]
            codes = [other[owners] for other in codes]
        if column.amounts is not None:
            amounts = amounts * column.amounts
        codes.append(column.codes)
        keys = _mix(keys, column.keys[column.codes])
    return _Firings(rows, keys, amounts, codes)


def _fire_together(templates: Sequence[str], table: Table) -> _Firings:
    """Templates of one length and without bags, in a few array operations for them all."""
    keys = _seeds(templates)[:, None]
    for names in zip(*map(parts, templates), strict=True):
        keys = _mix(keys, np.array([own.keys[own.codes] for own in map(table.column, names)]))
    rows = np.arange(keys.size) % len(table)
    return _Firings(rows, keys.ravel(), np.ones(keys.size, dtype=np.float32), [])


@dataclass(frozen=True)
class Vocabulary:
    """The features that a classifier knows: sorted `keys`, and a line of `packed_names` each."""

    templates: tuple[str, ...]
    keys: Keys
    packed_names: NDArray[np.uint8]

    @classmethod
    def learn(cls, templates: Sequence[str], table: Table, min_count: int) -> "Vocabulary":
        """The features that fire at least `min_count` times in `table`."""
        all_keys, names = [np.empty(0, np.uint64)], []
        for template in templates:
            firings = _fire(template, table)
            keys, first, counts = np.unique(firings.keys, return_index=True, return_counts=True)
            kept = counts >= min_count
            all_keys.append(keys[kept])
            described = [
                [f"{name}={table.column(name).values[code]}" for code in codes[first[kept]]]
                for name, codes in zip(parts(template), firings.codes, strict=True)
            ]
            names += [" + ".join(values) for values in zip(*described, strict=True)]
        keys, order = np.unique(np.concatenate(all_keys), return_index=True)
        return cls(tuple(templates), keys, _packed(names[index] for index in order))

    @property
    def names(self) -> list[str]:
        """Such as `prev.word=to + word=resign`, in the order of the matrix's columns."""
        return self.packed_names.tobytes().decode().split("\n")[: len(self.keys)]

    def matrix(self, table: Table) -> coo_array:
        """A row for each of `table`'s and a column for each feature."""
        shape = (len(table), len(self.keys))
        if 0 in shape:
            return coo_array(shape, dtype=np.float32)
        firings, by_length = [], defaultdict(list)
        for template in self.templates:
            if all(table.column(name).offsets is None for name in parts(template)):
                by_length[len(parts(template))].append(template)
            else:
                firings.append(_fire(template, table))
        firings += [_fire_together(templates, table) for templates in by_length.values()]
        rows, keys, amounts = map(np.concatenate, zip(*(own[:3] for own in firings), strict=True))
        columns = self._find(keys)
        known = self.keys[columns] == keys
        return coo_array((amounts[known], (rows[known].astype(np.int32), columns[known])), shape)

    def select(self, kept: NDArray[np.bool_]) -> "Vocabulary":
        return Vocabulary(self.templates, self.keys[kept], _packed(compress(self.names, kept)))

    @cached_property
    def _buckets(self) -> tuple[np.uint64, Indices]:
        """Where the keys that share their top bits begin. Few buckets have more than one."""
        bits = len(self.keys).bit_length() + 1
        shift = np.uint64(64 - bits)
        sizes = np.bincount((self.keys >> shift).astype(np.intp), minlength=1 << bits)
        return shift, np.minimum(np.cumsum(sizes) - sizes, len(self.keys) - 1).astype(np.int32)

    def _find(self, keys: Keys) -> Indices:
        """For each key, its column if it has one. Several times faster than a binary search."""
        shift, starts = self._buckets
        columns: Indices = starts[keys >> shift]
        further = np.flatnonzero(self.keys[columns] < keys)
        columns[further] = np.minimum(self.keys.searchsorted(keys[further]), len(self.keys) - 1)
        return columns


def _packed(names: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(errors="replace"), dtype=np.uint8)
