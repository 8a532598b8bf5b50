"""A text's syntax, as arrays with an entry for each token."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from nltk import Tree

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Phrases:
    """The phrase trees of all sentences. A root's parent is -1."""

    labels: list[str]
    parents: Indices
    token_parents: Indices

    def above(self, tokens: slice) -> "Phrases":
        """Only the phrases over these tokens."""
        # The last entry answers for -1.
        is_kept, climbing = np.zeros(len(self.labels) + 1, dtype=bool), self.token_parents[tokens]
        while len(climbing := climbing[climbing >= 0]):
            is_kept[climbing] = True
            climbing = self.parents[climbing]
        kept, numbers = np.flatnonzero(is_kept), np.where(is_kept, np.cumsum(is_kept) - 1, -1)
        labels = [self.labels[phrase] for phrase in kept.tolist()]
        return Phrases(labels, numbers[self.parents[kept]], numbers[self.token_parents[tokens]])


@dataclass(frozen=True, eq=False)
class Parse:
    """Penn tags, Universal Dependencies and phrases.

    `words` are in plain spelling (straight quotes); `starts` and `ends` point into the
    unchanged text. A root's head is -1. `sentences` numbers each token's sentence.
    """

    words: list[str]
    starts: Indices
    ends: Indices
    tags: list[str]
    relations: list[str]
    heads: Indices
    sentences: Indices
    phrases: Phrases

    def __len__(self) -> int:
        return len(self.words)

    def token_spans(self, starts: ArrayLike, ends: ArrayLike) -> tuple[Indices, Indices]:
        """The first and last token that each character span touches, or else the nearest one."""
        firsts = np.searchsorted(self.ends[:-1], starts, side="right")
        return np.asarray(firsts), np.maximum(np.searchsorted(self.starts, ends) - 1, firsts)

    def tokens_of(self, start: int, end: int) -> range:
        """The tokens of one span."""
        first, last = self.token_spans(start, end)
        return range(first, last + 1)

    def sentence_start(self, token: int) -> int:
        """The first token of the sentence that `token` is in."""
        return int(self.sentences.searchsorted(self.sentences[token]))

    def excerpt(self, start: int, stop: int) -> "Parse":
        """These tokens, which are whole sentences, as the parse of a text that begins with them."""
        tokens, offset = slice(start, stop), self.starts[start]
        return Parse(
            words=self.words[tokens],
            starts=self.starts[tokens] - offset,
            ends=self.ends[tokens] - offset,
            tags=self.tags[tokens],
            relations=self.relations[tokens],
            heads=np.maximum(self.heads[tokens] - start, -1),
            sentences=self.sentences[tokens] - self.sentences[start],
            phrases=self.phrases.above(tokens),
        )

    def head_of(self, tokens: range) -> int:
        """The last of `tokens` whose head lies outside them."""
        return next(token for token in reversed(tokens) if int(self.heads[token]) not in tokens)

    def tree(self, sentence: int) -> "Tree":
        """One sentence's phrases as an `nltk.Tree`."""
        from nltk import Tree

        nodes = {-1: Tree("ROOT", [])}
        for token in np.flatnonzero(self.sentences == sentence):
            child = Tree(self.tags[token], [self.words[token]])
            phrase = self.phrases.token_parents[token]
            while phrase not in nodes:
                child = nodes[phrase] = Tree(self.phrases.labels[phrase], [child])
                phrase = self.phrases.parents[phrase]
            nodes[phrase].append(child)
        return nodes[-1]
