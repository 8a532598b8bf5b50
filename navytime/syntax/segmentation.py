"""Cut raw text into tokens and sentences, whatever its layout.

Sentences are found by rule, before parsing: a parser trained on web text breaks news at
quotation marks and runs headlines into the story.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from navytime.syntax.lines import TITLES, deliberate_breaks, is_opener
from navytime.syntax.tokenizer import tokenize

# The parser's work on a sentence grows with the square of its length.
MAX_SENTENCE = 250
MAX_DATELINE = 16

_STOP = re.compile(r"[.!?…]+")
_CLOSERS = frozenset({'"', "'", ")", "]"})


@dataclass(frozen=True)
class Segments:
    """A text's tokens, in plain spelling, and the first token of each sentence."""

    words: list[str]
    starts: list[int]
    ends: list[int]
    sentence_starts: list[int]


def segment(text: str) -> Segments:
    """Tokenize `text` and find its sentences. White space is never a token."""
    words, starts, ends = tokenize(text)
    forced = set(np.searchsorted(starts, list(deliberate_breaks(text))).tolist())
    # The full stop of an item's number ends nothing.
    numbered = {first + 2 for first in (0, *forced) if _is_item_number(words[first : first + 2])}
    forced.update(set(_sentence_openings(words, starts, ends)) - numbered)
    forced.update(_after_datelines(words, starts, ends, {0, *forced}))
    bounds = sorted({0, len(words), *forced})
    sentence_starts = [
        first for start, end in pairwise(bounds) for first in range(start, end, MAX_SENTENCE)
    ]
    return Segments(words, starts, ends, sentence_starts)


def _is_item_number(words: list[str]) -> bool:
    return words[1:] == ["."] and words[0].isdigit() and len(words[0]) <= 2


def _after_datelines(
    words: list[str], starts: list[int], ends: list[int], openings: set[int]
) -> Iterator[int]:
    """The first token after the dash of "OSLO, May 9 (Wire) -"."""
    for opening in openings:
        line = words[opening : opening + MAX_DATELINE]
        if not line or not (line[0].isupper() and len(line[0]) > 1):
            continue
        for index, (word, following) in enumerate(pairwise(line)):
            if word.islower():
                break
            is_dash = word == "--" or (
                word == "-" and ends[opening + index] < starts[opening + index + 1]
            )
            if is_dash and not following.islower():
                yield opening + index + 1
                break


def _sentence_openings(words: list[str], starts: list[int], ends: list[int]) -> Iterator[int]:
    for index, word in enumerate(words):
        if word[-1] not in ".!?":
            continue
        after = index + 1
        while after < len(words) and words[after] in _CLOSERS and starts[after] == ends[after - 1]:
            after += 1
        if after < len(words) and _opens_sentence(word, words[after], after > index + 1):
            yield after


def _opens_sentence(mark: str, following: str, closed_quote: bool) -> bool:
    if following[0] in ",;:.!?":
        return False
    if mark == "." and not closed_quote:
        return True
    if _STOP.fullmatch(mark) or closed_quote:
        return not following[0].islower()
    is_initial = len(mark) == 2
    return not is_initial and (
        is_opener(following) or following == '"' or following.lower() in TITLES
    )
