"""What the built-in parser sees of a word."""

import re
import string
import unicodedata
from functools import lru_cache
from itertools import pairwise

from navytime.syntax.segmentation import Segments

_ZEROS = str.maketrans(string.digits, "0" * 10, "\xad")
# Latin, Greek and Cyrillic.
_LETTERS = filter(str.isalpha, map(chr, range(0x500)))
_CLASSES = {ord(letter): "X" if letter.isupper() else "x" for letter in _LETTERS} | _ZEROS
_LONG_RUN = re.compile(r"(.)\1\1+")


def sentence_forms(segments: Segments) -> list[list[str]]:
    """Each word after a space, unless it touches the last: that tells a hyphen from a dash."""
    last_ends = [-1, *segments.ends]
    for first in segments.sentence_starts:
        last_ends[first] = -1
    tokens = zip(segments.words, segments.starts, last_ends, strict=False)
    forms = [word if start == last_end else f" {word}" for word, start, last_end in tokens]
    return [forms[start:end] for start, end in pairwise([*segments.sentence_starts, len(forms)])]


def features(form: str) -> tuple[str, ...]:
    """The word first, then its last three and two letters, its first two, and its shape.

    >>> features(" Banks")
    ('w banks', '3 nks', '2 ks', 'p ba', 's  Xxx')
    """
    form = unicodedata.normalize("NFC", form)
    lower = form.lstrip().lower()
    word = lower if lower.isalpha() else lower.translate(_ZEROS)
    shape = _shape(form.translate(_CLASSES))
    return f"w {word}", f"3 {word[-3:]}", f"2 {word[-2:]}", f"p {lower[:2]}", shape


@lru_cache(maxsize=2000)
def _shape(classes: str) -> str:
    return "s " + _LONG_RUN.sub(r"\1\1", classes)[:8]
