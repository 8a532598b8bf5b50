"""A span of a parsed document, as the rules' conditions see it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from navytime.core.document import Document


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_RESULTS = word_set("earnings earned profit profits revenue revenues net ebitda eps turnover")
_FIGURES = _RESULTS | word_set(
    "income loss losses sales dividend margin margins results $ £ € % percent cents million billion"
)
_QUARTER = re.compile(r"quarter(?!back|final|-final|s? of (?:a|an|the|all)\b)|\b[qQ][1-4]\b")
_BLANK_OR_INDENTED = re.compile(r"\n(?:[^\S\n]*\n|[ \t]{2}|\t)")
_LINE_BREAK = re.compile(r"\n")
_LONGEST_WRAPPED_LINE = 120
# An apostrophe is one only if it is doubled, opens a sentence or follows a stop.
_QUOTATION_MARK = re.compile(
    r"""["“”`‘'’] (?<!``)
    (?: (?<!['’]) | (?<=')' | (?<=[.,!?].) | (?<![^\s(].)(?=[A-Z]) )""",
    re.VERBOSE,
)


class Page:
    """A document's text and syntax, in plain lists: we look at single tokens, not at arrays."""

    def __init__(self, document: Document) -> None:
        self.source = document.text
        # One spelling for a line break, at the same offsets.
        self.text = document.text.replace("\r\n", " \n").replace("\r", "\n")
        self.parse = document.parse
        self.words = list(map(str.lower, self.parse.words))
        self.starts: list[int] = self.parse.starts.tolist()
        self.ends: list[int] = self.parse.ends.tolist()
        self.heads: list[int] = self.parse.heads.tolist()
        self.sentences: list[int] = self.parse.sentences.tolist()
        openings = (np.flatnonzero(np.diff(self.parse.sentences)) + 1).tolist()
        # The first token of each sentence, and then the number of tokens.
        self.openings: list[int] = [0, *openings, len(self.words)]

    def tokens_in(self, sentence: int) -> range:
        return range(self.openings[sentence], self.openings[sentence + 1])

    def sentence_of(self, token: int) -> range:
        return self.tokens_in(self.sentences[token])

    def is_quoted(self, offset: int) -> bool:
        """Whether the last quotation mark of the paragraph before `offset` opens a quotation."""
        if not (count := bisect_left(self._quotation_marks, offset)):
            return False
        mark, breaks = self._quotation_marks[count - 1], self._paragraph_breaks
        if bisect_left(breaks, mark) != bisect_left(breaks, offset):
            return False
        leading = self.text[max(mark - 1, 0) : mark].strip()
        return self.text[mark] in "“‘`" or (
            leading in ("", "(", "[", ":", "—") and not self.text[mark + 1].isspace()
        )

    @cached_property
    def paragraphs(self) -> list[int]:
        """For each sentence, a number that only those of its paragraph share."""
        breaks, starts = self._paragraph_breaks, self.starts
        return [bisect_left(breaks, starts[opening]) for opening in self.openings[:-1]]

    @cached_property
    def _paragraph_breaks(self) -> list[int]:
        is_wrapped = max(map(len, self.text.split("\n"))) <= _LONGEST_WRAPPED_LINE
        breaks = _BLANK_OR_INDENTED if is_wrapped else _LINE_BREAK
        return [found.start() for found in breaks.finditer(self.text)]

    @cached_property
    def _quotation_marks(self) -> list[int]:
        return [mark.start() for mark in _QUOTATION_MARK.finditer(self.text)]

    def ancestors(self, token: int) -> Iterator[int]:
        while (token := self.heads[token]) >= 0:
            yield token

    def dependents(self, head: int) -> list[int]:
        return [token for token in self.sentence_of(head) if self.heads[token] == head]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def reports_earnings(self) -> bool:
        """Whether the text gives a company's results for a quarter."""
        return not self.vocabulary.isdisjoint(_RESULTS) and bool(_QUARTER.search(self.text))


@dataclass(slots=True)
class Mention:
    """Characters `start` to `end` of a page, which touch the tokens `first` to `last`."""

    page: Page
    start: int
    end: int
    first: int
    last: int
    sentence: int
    # The tokens of its sentence, or of both if it mends a break between two.
    around: range

    @classmethod
    def at(cls, page: Page, start: int, end: int) -> "Mention":
        first, last = bisect_right(page.ends, start), bisect_left(page.starts, end) - 1
        # A span of white space, which gold may have, goes with the next token or the last.
        first = min(first, len(page.words) - 1)
        last, sentence = max(last, first), page.sentences[first]
        around = range(page.openings[sentence], page.openings[page.sentences[last] + 1])
        return cls(page, start, end, first, last, sentence, around)

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def words(self) -> list[str]:
        """Its tokens, in lower case."""
        return self.page.words[self.first : self.last + 1]

    @property
    def sentence_words(self) -> list[str]:
        return self.page.words[self.around.start : self.around.stop]

    @property
    def paragraph(self) -> int:
        return self.page.paragraphs[self.sentence]

    @property
    def is_quoted(self) -> bool:
        return self.page.is_quoted(self.start)

    @property
    def is_bracketed(self) -> bool:
        leading = self.page.words[self.around.start : self.first]
        return "(" in leading and leading.count("(") > leading.count(")")

    def text_before(self, length: int) -> str:
        return self.page.text[max(self.start - length, 0) : self.start]

    def text_after(self, length: int) -> str:
        return self.page.text[self.end : self.end + length]

    def before(self, distance: int = 1) -> str:
        """A preceding word of the sentence, in lower case; "" if there is none."""
        token = self.first - distance
        return self.page.words[token] if token in self.around else ""

    def after(self, distance: int = 1) -> str:
        """A following word of the sentence, in lower case; "" if there is none."""
        token = self.last + distance
        return self.page.words[token] if token in self.around else ""

    def tag(self, token: int) -> str:
        """The Penn tag of a token of the sentence."""
        return self.page.parse.tags[token] if token in self.around else ""

    @property
    def tag_before(self) -> str:
        return self.tag(self.first - 1)

    @property
    def tag_after(self) -> str:
        return self.tag(self.last + 1)

    def written(self, token: int) -> str:
        """A token of the sentence, with its capitals."""
        return self.page.parse.words[token] if token in self.around else ""

    def _is_name(self, token: int) -> bool:
        word = self.written(token)
        return word.istitle() and word != "I" and self.tag(token).startswith("NNP")

    @property
    def follows_name(self) -> bool:
        return self._is_name(self.first - 1)

    @property
    def precedes_name(self) -> bool:
        return self._is_name(self.last + 1)

    @property
    def precedes_noun(self) -> bool:
        """Whether a noun phrase goes on after it, as in "a second ballot"."""
        return self.tag_after.startswith(("NN", "JJ"))

    @property
    def head(self) -> int:
        """The last of its tokens whose head lies outside it."""
        heads, token = self.page.heads, self.last
        while self.first <= heads[token] <= self.last:
            token -= 1
        return token

    @property
    def in_earnings(self) -> bool:
        """Whether this is a sentence about figures, in a report of quarterly results."""
        if not self.page.reports_earnings:
            return False
        return self.words[-1] in ("quarter", "period") or not _FIGURES.isdisjoint(
            self.sentence_words
        )
