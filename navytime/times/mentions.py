"""A span of a parsed document, as the rules' conditions see it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from navytime.core.document import Document

_EARNINGS = frozenset(
    """earnings earned profit profits income loss losses revenue revenues sales net dividend
    margin margins ebitda eps turnover""".split()
)
_FIGURES = frozenset("$ £ € % percent cents million billion results".split())
_QUARTER = re.compile(r"quarter(?!back|final|-final|s? of (?:a|an|the|all)\b)|\b[qQ][1-4]\b")


class Page:
    """A document's text and syntax, in plain lists: we look at single tokens, not at arrays."""

    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.parse = document.parse
        self.words = [word.lower() for word in self.parse.words]
        self.starts: list[int] = self.parse.starts.tolist()
        self.ends: list[int] = self.parse.ends.tolist()
        self.heads: list[int] = self.parse.heads.tolist()
        self.sentences: list[int] = self.parse.sentences.tolist()

    def sentence_of(self, token: int) -> range:
        number = self.sentences[token]
        return range(bisect_left(self.sentences, number), bisect_right(self.sentences, number))

    def dependents(self, head: int) -> list[int]:
        return [token for token in self.sentence_of(head) if self.heads[token] == head]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def reports_earnings(self) -> bool:
        """Whether the text gives a company's results for a quarter."""
        return not self.vocabulary.isdisjoint(_EARNINGS) and bool(_QUARTER.search(self.text))


@dataclass(slots=True)
class Mention:
    """Characters `start` to `end` of a page, which touch the tokens `first` to `last`."""

    page: Page
    start: int
    end: int
    first: int
    last: int

    @classmethod
    def at(cls, page: Page, start: int, end: int) -> "Mention":
        first, last = bisect_right(page.ends, start), bisect_left(page.starts, end) - 1
        return cls(page, start, end, first, last)

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def words(self) -> list[str]:
        """Its tokens, in lower case."""
        return self.page.words[self.first : self.last + 1]

    @property
    def sentence(self) -> int:
        return self.page.sentences[self.first]

    def before(self, distance: int = 1) -> str:
        """A preceding word of the sentence, in lower case; "" if there is none."""
        return self._in_sentence(self.page.words, self.first - distance)

    def after(self, distance: int = 1) -> str:
        """A following word of the sentence, in lower case; "" if there is none."""
        return self._in_sentence(self.page.words, self.last + distance)

    def tag(self, token: int) -> str:
        """The Penn tag of a token of the sentence."""
        return self._in_sentence(self.page.parse.tags, token)

    def written(self, token: int) -> str:
        """A token of the sentence, with its capitals."""
        return self._in_sentence(self.page.parse.words, token)

    def _in_sentence(self, column: list[str], token: int) -> str:
        sentences = self.page.sentences
        inside = 0 <= token < len(column) and sentences[token] in (
            sentences[self.first],
            sentences[self.last],
        )
        return column[token] if inside else ""

    @property
    def head(self) -> int:
        return self.page.parse.head_of(range(self.first, self.last + 1))

    @property
    def in_earnings(self) -> bool:
        """Whether this is a sentence about figures, in a report of quarterly results."""
        if not self.page.reports_earnings:
            return False
        sentence = self.page.sentence_of(self.first)
        words = self.page.words[sentence.start : sentence.stop]
        return not (_EARNINGS.isdisjoint(words) and _FIGURES.isdisjoint(words))
