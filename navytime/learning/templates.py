"""Feature templates, and the sparse matrices that they make of a table.

A template joins column names with `+`, as in `prev.word + word`. A feature is a template with
one value for each name. It is known by a 64-bit hash, and its readable name is kept beside it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from xxhash import xxh3_64_intdigest

from navytime.core.parse import Indices
from navytime.learning.columns import Keys
from navytime.learning.tables import Table

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_BEYOND = np.uint64(2**64 - 1)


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
    """Overwrites `values`."""
    values ^= keys
    values ^= keys >> _HALF
    values *= _MIXER
    return values


def _seeds(templates: Iterable[str]) -> Keys:
    return np.array([xxh3_64_intdigest(name.encode()) for name in templates], dtype=np.uint64)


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
        keys = _mix(keys, column.keys.take(column.codes))
    return _Firings(rows, keys, amounts, codes)


def _fire_together(templates: Sequence[str], table: Table) -> Keys:
    """A row of keys for each template. They have no bags, and the longest come first."""
    keys = _seeds(templates)[:, None].repeat(len(table), axis=1)
    for names in zip_longest(*map(parts, templates)):
        values = np.array([table.column(name).row_keys for name in names if name])
        keys[: len(values)] = _mix(keys[: len(values)], values)
    return keys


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

    def matrix(self, table: Table) -> csr_array:
        """A row for each of `table`'s and a column for each feature."""
        matrix = sum(self.blocks(table), csr_array((len(table), len(self.keys)), dtype=np.float32))
        matrix.sum_duplicates()
        return matrix

    def blocks(self, table: Table) -> Iterator[csr_array | coo_array]:
        """Matrices that add up to `matrix`, with a stored zero for each unknown feature."""
        shape = (len(table), len(self.keys))
        if 0 in shape:
            return
        plain, firings = [], []
        for template in self._longest_first:
            if all(table.column(name).offsets is None for name in parts(template)):
                plain.append(template)
            else:
                firings.append(_fire(template, table)[:3])
        if firings:
            rows, keys, amounts = map(np.concatenate, zip(*firings, strict=True))
            columns, known = self._find(keys)
            yield coo_array((amounts * known, (rows, columns)), shape)
        if plain:
            columns, known = self._find(_fire_together(plain, table).T.ravel())
            starts = np.arange(len(table) + 1) * len(plain)
            yield csr_array((known.astype(np.float32), columns, starts), shape)

    @cached_property
    def _longest_first(self) -> list[str]:
        return sorted(self.templates, key=lambda template: -len(parts(template)))

    def select(self, kept: NDArray[np.bool_]) -> "Vocabulary":
        return Vocabulary(self.templates, self.keys[kept], _packed(compress(self.names, kept)))

    @cached_property
    def _buckets(self) -> tuple[np.uint64, Indices, Keys]:
        """Where the keys that share their top bits begin. Few buckets have more than one."""
        bits = len(self.keys).bit_length() + 1
        shift = np.uint64(64 - bits)
        sizes = np.bincount((self.keys >> shift).view(np.int64), minlength=1 << bits)
        return shift, np.cumsum(sizes) - sizes, np.append(self.keys, _BEYOND)

    def _find(self, keys: Keys) -> tuple[Indices, NDArray[np.bool_]]:
        """Each key's column, and whether it has one. Several times faster than a binary search."""
        shift, starts, known = self._buckets
        columns = starts.take((keys >> shift).view(np.int64))
        found = known.take(columns)
        further = np.flatnonzero(found < keys)
        while len(further):
            columns[further] += 1
            found[further] = known.take(columns[further])
            further = further[found[further] < keys[further]]
        return columns.clip(max=len(self.keys) - 1), found == keys


def _packed(names: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(errors="replace"), dtype=np.uint8)
