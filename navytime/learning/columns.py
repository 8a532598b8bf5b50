"""Attribute values for many rows at once."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, starmap

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from navytime.core.parse import Indices

Keys = NDArray[np.uint64]
NOTHING = "<none>"


@dataclass
class Column:
    """A value for each row, as codes into `values`, whose hashes are `keys`.

    A bag has any number of values for each row: row i owns `codes[offsets[i]:offsets[i + 1]]`.
    Each value counts once, unless `amounts` says how much.
    """

    values: list[str]
    keys: Keys
    codes: Indices
    offsets: Indices | None = None
    amounts: NDArray[np.float32] | None = None

    @classmethod
    def of(cls, values: Iterable[object]) -> "Column":
        """One value for each row."""
        values = values if isinstance(values, list) else list(values)
        index = dict(zip(dict.fromkeys(chain([NOTHING], values)), count()))
        codes = np.fromiter(map(index.__getitem__, values), dtype=np.intp, count=len(values))
        names = list(map(str, index))
        keys = [xxh3_64_intdigest(name.encode("utf-8", "replace")) for name in names]
        return cls(names, np.array(keys, dtype=np.uint64), codes)

    @classmethod
    def derived(cls, function: Callable[..., object], *columns: "Column") -> "Column":
        """`function` of each row's values, called once for each distinct combination."""
        combinations, codes = distinct(*columns)
        return cls.of(starmap(function, combinations)).take(codes)

    @classmethod
    def measured(cls, names: Sequence[str], amounts: NDArray[np.float32]) -> "Column":
        """A bag of real-valued features: `amounts` has a column for each of `names`."""
        named = cls.of(names)
        rows, places = np.nonzero(amounts)
        offsets = rows.searchsorted(np.arange(len(amounts) + 1))
        return replace(
            named, codes=named.codes[places], offsets=offsets, amounts=amounts[rows, places]
        )

    @classmethod
    def of_numbers(cls, numbers: NDArray[np.integer] | NDArray[np.bool_]) -> "Column":
        """One value for each row, all of them in a short range."""
        low, high = int(numbers.min(initial=0)), int(numbers.max(initial=0))
        values = np.arange(low, high + 1).astype(numbers.dtype).tolist()
        return cls.of(values).take(numbers.astype(np.intp) - low)

    def take(self, rows: Indices) -> "Column":
        """The column for a table whose rows are `rows` of this one. Row -1 has nothing."""
        if self.offsets is None:
            return Column(self.values, self.keys, self._padded_codes.take(rows))
        sizes = np.where(rows < 0, 0, self.offsets[rows + 1] - self.offsets[rows])
        _, places = expand(self.offsets[rows], sizes)
        offsets = np.concatenate([[0], np.cumsum(sizes)])
        amounts = None if self.amounts is None else self.amounts[places]
        return Column(self.values, self.keys, self.codes[places], offsets, amounts)

    @cached_property
    def row_keys(self) -> Keys:
        return self.keys.take(self.codes)

    @cached_property
    def _padded_codes(self) -> Indices:
        return np.concatenate([self.codes, [0]])

    @cached_property
    def _codes_by_value(self) -> dict[str, int]:
        return dict(zip(self.values, count()))

    def among(self, values: Iterable[str]) -> NDArray[np.bool_]:
        """The rows that have one of `values`."""
        wanted, codes = np.zeros(len(self.values), dtype=bool), self._codes_by_value
        wanted[[codes[value] for value in values if value in codes]] = True
        return wanted.take(self.codes)

    def value(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def tolist(self) -> list[str]:
        values: list[str] = np.array(self.values, dtype=object).take(self.codes).tolist()
        return values


def distinct(*columns: Column) -> tuple[list[tuple[str, ...]], Indices]:
    """The combinations of values that occur, and which one each row has."""
    sizes = [len(column.values) for column in columns]
    joined = np.ravel_multi_index([column.codes for column in columns], sizes)
    found, rows = _numbered(joined, math.prod(sizes))
    parts = zip(columns, np.unravel_index(found, sizes), strict=True)
    values = (map(column.values.__getitem__, codes.tolist()) for column, codes in parts)
    return list(zip(*values, strict=True)), rows


def _numbered(codes: Indices, limit: int) -> tuple[Indices, Indices]:
    """Like `np.unique` with the inverse, but with no sorting where `codes` have a low `limit`."""
    if limit > 16 * len(codes):
        return np.unique(codes, return_inverse=True)
    found, numbers = np.flatnonzero(np.bincount(codes, minlength=1)), np.empty(limit, np.intp)
    numbers[found] = np.arange(len(found))
    return found, numbers[codes]


def expand(starts: Indices, sizes: Indices) -> tuple[Indices, Indices]:
    """Every number in each range, after the index of its range.

    >>> [part.tolist() for part in expand(np.array([5, 9]), np.array([2, 1]))]
    [[0, 0, 1], [5, 6, 9]]
    """
    owners = np.repeat(np.arange(len(starts)), sizes)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners]
