"""Feature templates, and the sparse matrices that they make of a table.

A template joins column names with `+`, as in `prev.word + word`. A feature is a template with
one value for each name. It is known by a 64-bit hash, and its readable name is kept beside it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from xxhash import xxh3_64_intdigest

from navytime.core.parse import Indices
from navytime.learning.columns import Keys
from navytime.learning.tables import Table

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def parts(template: str) -> list[str]:
    return [part.strip() for part in template.split("+")]


class _Firings(NamedTuple):
    """Each time that a template fires: the row, the feature's key and the codes of its values."""

    rows: Indices
    keys: Keys
    codes: list[Indices]


def _fire(template: str, table: Table) -> _Firings:
    rows = np.arange(len(table))
    keys = np.full(len(table), xxh3_64_intdigest(template.encode()), dtype=np.uint64)
    codes: list[Indices] = []
    in_bag = False
    for name in parts(template):
        column = table.column(name)
        in_bag = in_bag or column.offsets is not None
        owners, own_codes = column.gather(rows) if in_bag else (None, column.codes)
        if owners is not None:
            rows, keys, codes = rows[owners], keys[owners], [other[owners] for other in codes]
        codes.append(own_codes)
        keys = (keys ^ (keys >> _HALF) ^ column.keys[own_codes]) * _MIXER
    return _Firings(rows, keys, codes)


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
        packed = "\n".join([names[index] for index in order]).encode(errors="replace")
        return cls(tuple(templates), keys, np.frombuffer(packed, dtype=np.uint8))

    @property
    def names(self) -> list[str]:
        """Such as `prev.word=to + word=resign`, in the order of the matrix's columns."""
        return self.packed_names.tobytes().decode().split("\n")[: len(self.keys)]

    def matrix(self, table: Table) -> csr_array:
        """A row for each of `table`'s and a column for each feature, holding counts."""
        shape = (len(table), len(self.keys))
        if 0 in shape:
            return csr_array(shape, dtype=np.float32)
        rows, columns = [], []
        for template in self.templates:
            firings = _fire(template, table)
            found = np.minimum(self.keys.searchsorted(firings.keys), len(self.keys) - 1)
            known = self.keys[found] == firings.keys
            rows.append(firings.rows[known].astype(np.int32))
            columns.append(found[known].astype(np.int32))
        at = np.concatenate(rows), np.concatenate(columns)
        return csr_array((np.ones(len(at[0]), dtype=np.float32), at), shape=shape)
