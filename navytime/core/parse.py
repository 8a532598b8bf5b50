"""A text's syntax, as arrays with an entry for each token."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from nltk import Tree

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Phrases:
    """The phrase trees of all sentences. A root's parent is -1."""

    labels: list[str]
    parents: Indices
    token_parents: Indices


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

    def tokens_of(self, start: int, end: int) -> range:
        """The tokens that a character span touches, or else the nearest one."""
        first = min(int(self.ends.searchsorted(start, side="right")), len(self) - 1)
        return range(first, max(int(self.starts.searchsorted(end)), first + 1))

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
