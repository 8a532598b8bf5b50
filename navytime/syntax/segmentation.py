"""Cut raw text into tokens and sentences, whatever its layout.

Sentences are found by rule, before parsing: a parser trained on web text breaks news at
quotation marks and runs headlines into the story.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from navytime.syntax.tokenizer import tokenize

# The parser's work on a sentence grows with the square of its length.
MAX_SENTENCE = 250
MAX_DATELINE = 16

_LINE = re.compile(r"[^\s\ufeff](?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")
_BULLET = re.compile(r"(?:[-*•–·▪]|\d{1,2}[.)])\s")
_STOP = re.compile(r"[.!?…]+")
_CLOSERS = frozenset({'"', "'", ")", "]"})
_TITLES = frozenset({"mr.", "mrs.", "ms.", "dr."})
_CONTINUERS = frozenset(
    "a an the of to in on at by for from with and or but that as than is are was were".split()
)
# Words that are not names, and so have a capital only at the start of a sentence.
_OPENERS = frozenset(
    """
    a about above according across after afterwards again against all almost along already also
    although always am among an and another any anyone anything are around as at because before
    behind below besides between beyond both but by can could despite did do does down during each
    earlier either elsewhere even eventually ever every everyone everything except few finally for
    from further had has have he hence her here his how however if in indeed instead into is it its
    just last later less many meanwhile more moreover most much must my neither never nevertheless
    next no nobody none nor not nothing now of often on once one only or other others otherwise our
    over perhaps please rather several she should since so some someone something sometimes soon
    still such that the their then there thereafter therefore these they this those though three
    through throughout thus to today together two under unless until upon was we were what whatever
    when whenever where whereas whether which while who why with within without would yesterday yet
    you your
    """.split()
)


@dataclass(frozen=True)
class Segments:
    """A text's tokens, in plain spelling, and the first token of each sentence."""

    words: list[str]
    starts: list[int]
    ends: list[int]
    sentence_starts: list[int]

    @property
    def spaces(self) -> list[bool]:
        """Whether white space, or the end of the text, follows each token."""
        return [end != start for end, start in zip(self.ends, [*self.starts[1:], -1], strict=False)]


def segment(text: str) -> Segments:
    """Tokenize `text` and find its sentences. White space is never a token."""
    words, starts, ends = tokenize(text)
    forced = set(np.searchsorted(starts, list(_deliberate_breaks(text))).tolist())
    forced.update(_sentence_openings(words, starts, ends))
    forced.update(_after_datelines(words, starts, ends, {0, *forced}))
    bounds = sorted({0, len(words), *forced})
    sentence_starts = [
        first for start, end in pairwise(bounds) for first in range(start, end, MAX_SENTENCE)
    ]
    return Segments(words, starts, ends, sentence_starts)


def _deliberate_breaks(text: str) -> Iterator[int]:
    """Offsets of the lines that follow a headline, a list item or a paragraph's end."""
    lines = list(_LINE.finditer(text))
    for index, (above, below) in enumerate(pairwise(lines)):
        blank_line_between = len(f".{text[above.end() : below.start()]}.".splitlines()) > 2
        width = max(len(line[0]) for line in lines[max(index - 2, 0) : index + 4])
        if _is_deliberate_break(above[0], below[0], width, blank_line_between):
            yield below.start()


def _is_deliberate_break(above: str, below: str, width: int, blank_line_between: bool) -> bool:
    last, first = above.rsplit(maxsplit=1)[-1], below.split(maxsplit=1)[0]
    if first[0].islower():
        return blank_line_between and last[-1] in ".!?"
    if last in _CONTINUERS or (last[-1] == "," and not blank_line_between):
        return False
    if blank_line_between or _BULLET.match(below):
        return True
    if last.lower() in _TITLES:
        return False
    # Wrapping breaks a line only where the next word would not have fitted.
    had_room = len(above) + len(first) < 0.75 * width
    return had_room or _is_opener(first) or (above.isupper() and not below.isupper())


def _is_opener(word: str) -> bool:
    """Whether the capital on `word` can only mean that a sentence starts there."""
    return word.istitle() and word.lower() in _OPENERS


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
        _is_opener(following) or following == '"' or following.lower() in _TITLES
    )
