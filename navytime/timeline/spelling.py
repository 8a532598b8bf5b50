"""Spans of tokens as one line of text, with names in the place of pronouns."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from navytime.timeline.names import Reference
from navytime.timeline.subtrees import LONGEST_PHRASE, Span, Subtrees

_ENCLOSING = re.compile(r'["“”()\[\]]')
_PAIRS = re.compile(r'"[^"]*"|“[^“”]*”|\([^()]*\)|\[[^\[\]]*\]|(["“”()\[\]])')
_COMMON_TAGS = {"DT", "IN", "NNS", "PRP$", "RB"}
_JOINING = {",", "-", ":", '"', ";", "/"}


class Speller:
    """`references` are by their first token."""

    def __init__(self, subtrees: Subtrees, references: Mapping[int, Reference]) -> None:
        tokens = subtrees.tokens
        self.words, self.tags, self.references = tokens.lower, tokens.tags, references
        self.starts, self.ends, self.openings = subtrees.starts, subtrees.ends, subtrees.openings
        places = np.array([*sorted(references), len(tokens)])
        following = places.searchsorted(np.arange(len(tokens) + 1))
        self._next_reference: list[int] = places[following].tolist()

    def spell(self, text: str, spans: Sequence[Span], said: str = "") -> str:
        """`said` is the row so far: whom it has named needs no naming again."""
        if not spans:
            return ""
        if len(spans) > 1:
            spans = self._joined(spans)
        first, last = spans[0]
        is_plain = self._next_reference[first] > last < first + LONGEST_PHRASE
        if is_plain and len(spans) == 1 and not (said and self.openings[first] == first):
            # Most parts are one stretch of the text as it is.
            words = text[self.starts[first] : self.ends[last]]
            return words if words.isalpha() else _tidied(words)
        line, room = "", LONGEST_PHRASE
        for first, last in spans:
            if self._next_reference[first] > last < first + room:
                words = text[self.starts[first] : self.ends[last]]
            else:
                words = self._with_names(text, first, min(last, first + room), said + line)
            if (line or said) and self.openings[first] == first and self._is_common(first, words):
                words = words[0].lower() + words[1:]
            if self.words[first] == "whose" and line:
                line += f"'s{words[len('whose') :]}"
            elif line and self._follows_pause(first):
                line += f", {words}"
            else:
                line += f" {words}"
            room -= last - first + 1
            if room < 0:
                line += " …"
                break
        return _tidied(line)

    def _joined(self, spans: Sequence[Span]) -> list[Span]:
        """Neighbours become one span, so that they keep their spacing and the comma between."""
        joined = []
        start, end = spans[0]
        for first, last in spans[1:]:
            is_near = start <= first <= end + 1 or (
                first == end + 2 and self.words[end + 1] in _JOINING
            )
            if is_near and self.words[first] != "whose":
                end = last if last > end else end
            else:
                joined.append((start, end))
                start, end = first, last
        joined.append((start, end))
        return joined

    def _with_names(self, text: str, first: int, last: int, said: str) -> str:
        words, position = "", self.starts[first]
        token = self._next_reference[first]
        while token <= last:
            reference = self.references[token]
            before = text[position : self.starts[token]]
            if reference.last <= last and reference.entity.keyword not in said + words + before:
                words += before + reference.words
                position = self.ends[reference.last]
            token = self._next_reference[token + 1]
        return words + text[position : self.ends[last]]

    def _follows_pause(self, token: int) -> bool:
        """Whether a phrase that starts here has moved from the front, or has lost its comma."""
        if self.openings[token] == token:
            return self.tags[token] == "IN"
        return self.tags[token] in ("VBG", "RB") and self.words[token - 1] == ","

    def _is_common(self, token: int, words: str) -> bool:
        """Whether `words` open with this token, and owe their capital to their place alone."""
        opening = words.partition(" ")[0]
        is_plain = opening.istitle() and opening.lower() == self.words[token]
        return is_plain and self.tags[token] in _COMMON_TAGS


def _tidied(line: str) -> str:
    if _ENCLOSING.search(line):
        # A mark whose partner was left out goes too.
        line = _PAIRS.sub(lambda match: "" if match[1] else match[0], line)
    return " ".join(line.split())
