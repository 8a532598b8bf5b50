"""Word vectors in GloVe's text format: on each line, a word and then its numbers."""

import re
from collections.abc import Container
from pathlib import Path

import numpy as np

from navytime.core.errors import InputError
from navytime.learning.classifier import Floats

# These files list frequent words first. Keeping every one would make a model of 300 MB.
COMMON_WORDS = 20_000
_WORD2VEC_HEADER = re.compile(r"\d+ \d+")


def read_vectors(path: Path, wanted: Container[str]) -> dict[str, Floats]:
    """The vectors of the commonest words and of the `wanted` ones, by word in lower case."""
    vectors: dict[str, Floats] = {}
    size = 0
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(map(str.strip, lines), 1):
            if not line or (number == 1 and _WORD2VEC_HEADER.fullmatch(line)):
                continue
            size = size or len(line.split()) - 1
            first = line.split(maxsplit=1)[0].lower()
            if first in vectors or (len(vectors) >= COMMON_WORDS and first not in wanted):
                continue
            # A few of GloVe's words have spaces in them.
            word, *numbers = line.rsplit(maxsplit=size)
            try:
                vectors[word.lower()] = _vector(numbers, size)
            except ValueError:
                raise InputError(
                    f"{path}: line {number}: expected a word and then {size or 'its'} numbers, "
                    "as in GloVe's text files"
                ) from None
    if not vectors:
        raise InputError(f"{path}: there are no vectors in this file")
    return vectors


def _vector(numbers: list[str], size: int) -> Floats:
    vector = np.array(numbers, dtype=np.float32)
    if not 0 < len(vector) == size or not np.isfinite(vector).all():
        raise ValueError(numbers)
    return vector
