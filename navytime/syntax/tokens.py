"""The tokens of a batch of parsed documents, and the attributes that templates can ask of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from navytime.core.document import Document
from navytime.core.parse import Indices, Parse
from navytime.learning.columns import Column
from navytime.learning.tables import Table, Values, attribute, step
from navytime.syntax.lexicon import Entry, look_up

Mask = NDArray[np.bool_]
# The least difference between sentence numbers in two documents.
SENTENCE_GAP = 1000


def _join(arrays: Iterable[Indices], offsets: Iterable[int]) -> Indices:
    """Concatenate index arrays, shifting each by its offset; -1 stays -1."""
    shifted = [np.where(a < 0, -1, a + offset) for a, offset in zip(arrays, offsets, strict=False)]
    return np.concatenate([np.empty(0, np.intp), *shifted])


class Tokens(Table):
    """Tokens, sentences and phrases are numbered through the whole batch.

    Document d owns the tokens from `offsets[d]` to `offsets[d + 1]`. Sentence numbers skip
    between documents, so that a sentence's neighbours are never in another document.
    """

    def __init__(self, parses: Sequence[Parse]) -> None:
        self.offsets: list[int] = np.cumsum([0, *map(len, parses)]).tolist()
        self.words = list(chain.from_iterable(parse.words for parse in parses))
        self.tags = list(chain.from_iterable(parse.tags for parse in parses))
        self.relations = list(chain.from_iterable(parse.relations for parse in parses))
        self.heads = _join((parse.heads for parse in parses), self.offsets)
        spaced = [offset + SENTENCE_GAP * index for index, offset in enumerate(self.offsets)]
        self.sentences = _join((parse.sentences for parse in parses), spaced)
        trees = [parse.phrases for parse in parses]
        first_phrases = np.cumsum([0, *(len(tree.labels) for tree in trees)]).tolist()
        self.phrase_labels = list(chain.from_iterable(tree.labels for tree in trees))
        self.phrase_parents = _join((tree.parents for tree in trees), first_phrases)
        self.token_parents = _join((tree.token_parents for tree in trees), first_phrases)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def lower(self) -> list[str]:
        return [word.lower() for word in self.words]

    @cached_property
    def dependents(self) -> list[list[int]]:
        # Roots land in a spare last list.
        dependents: list[list[int]] = [[] for _ in range(len(self) + 1)]
        for token, head in enumerate(self.heads.tolist()):
            dependents[head].append(token)
        return dependents[:-1]

    @cached_property
    def _entries(self) -> tuple[list[Entry], Indices]:
        index: dict[tuple[str, str], int] = {}
        words = zip(self.lower, self.tags, strict=True)
        rows = np.array([index.setdefault(word, len(index)) for word in words], dtype=np.intp)
        return look_up(list(index)), rows

    def _from_lexicon(self, field: str) -> Column:
        entries, rows = self._entries
        return Column.of([getattr(entry, field) for entry in entries]).take(rows)

    def has(self, name: str, *prefixes: str) -> Mask:
        """The tokens whose attribute `name` starts with one of `prefixes`."""
        column = self.column(name)
        return np.array([value.startswith(prefixes) for value in column.values])[column.codes]

    def nearest_above(self, wanted: Mask) -> Indices:
        """For each token, its nearest `wanted` ancestor, or -1."""
        above = self.heads.copy()
        while len(climbing := np.flatnonzero((above >= 0) & ~wanted[above])):
            above[climbing] = above[above[climbing]]
        return above

    def _dependent(self, wanted: Mask) -> Indices:
        found = np.full(len(self) + 1, -1)
        found[self.heads[wanted]] = np.flatnonzero(wanted)
        return found[:-1]

    def _dependent_words(self, wanted: Mask) -> list[str]:
        """For each token, its `wanted` dependents as one string."""
        words = [""] * (len(self) + 1)
        for token, head in zip(
            np.flatnonzero(wanted).tolist(), self.heads[wanted].tolist(), strict=True
        ):
            words[head] += f"{self.lower[token]} "
        return words[:-1]

    @cached_property
    def markers(self) -> list[str]:
        """The prepositions and conjunctions that introduce each token."""
        return self._dependent_words(self.has("relation", "case", "mark"))

    def shifted(self, distance: int) -> Indices:
        """For each token, the one `distance` places on in its sentence, or -1."""
        others = np.arange(len(self)) + distance
        inside = (others >= 0) & (others < len(self))
        return np.where(inside & (self.sentences[others * inside] == self.sentences), others, -1)

    @step()
    def prev(self) -> tuple[Table, Indices]:
        return self, self.shifted(-1)

    @step()
    def next(self) -> tuple[Table, Indices]:
        return self, self.shifted(1)

    @step()
    def head(self) -> tuple[Table, Indices]:
        return self, self.heads

    @step()
    def governor(self) -> tuple[Table, Indices]:
        """The nearest verb above the token."""
        return self, self.nearest_above(self.has("tag", "VB"))

    @step()
    def subject(self) -> tuple[Table, Indices]:
        return self, self._dependent(self.has("relation", "nsubj"))

    @step()
    def complement(self) -> tuple[Table, Indices]:
        return self, self._dependent(self.has("relation", "obj", "xcomp", "ccomp"))

    @attribute
    def word(self) -> Values:
        """In lower case."""
        return self.lower

    @attribute
    def tag(self) -> Values:
        return self.tags

    @attribute
    def relation(self) -> Values:
        """The dependency relation to the head."""
        return self.relations

    @attribute
    def lemma(self) -> Values:
        return self._from_lexicon("lemma")

    @attribute
    def synset(self) -> Values:
        """WordNet's first sense."""
        return self._from_lexicon("synset")

    @attribute
    def supersense(self) -> Values:
        """The first sense's broad class, such as `verb.motion`."""
        return self._from_lexicon("supersense")

    @attribute
    def wordnet_event(self) -> Values:
        """Whether a sense of this noun descends from WordNet's `event`."""
        return self._from_lexicon("is_event")

    @attribute
    def parse_path(self) -> Values:
        """The phrases from the token up to the root."""
        paths: dict[int, str] = {-1: "ROOT"}
        parents = self.phrase_parents.tolist()
        token_parents = self.token_parents.tolist()
        for phrase in token_parents:
            unnamed = []
            while phrase not in paths:
                unnamed.append(phrase)
                phrase = parents[phrase]
            for phrase in reversed(unnamed):
                paths[phrase] = f"{self.phrase_labels[phrase]}/{paths[parents[phrase]]}"
        return [paths[phrase] for phrase in token_parents]

    @attribute
    def suffix(self) -> Values:
        """The last three letters."""
        words = self.column("word")
        return Column.of([word[-3:] for word in words.values]).take(words.codes)

    @attribute
    def capitalised(self) -> Values:
        return [word[0].isupper() for word in self.words]

    @attribute
    def in_quotes(self) -> Values:
        opened = np.cumsum(self.has("word", '"'))
        return np.asarray(
            (opened - np.append(0, opened)[self.sentences.searchsorted(self.sentences)]) % 2
        )

    @attribute
    def marker(self) -> Values:
        """The preposition or conjunction that introduces the token."""
        return self.markers

    @attribute
    def verb_group(self) -> Values:
        """The auxiliaries and the tag, as in `has been VBG`. Conjuncts share auxiliaries."""
        auxiliaries = self._dependent_words(
            self.has("relation", "aux", "cop") | self.has("tag", "TO")
        )
        for token in np.flatnonzero(self.has("relation", "conj")).tolist():
            head = self.heads[token]
            if not auxiliaries[token] and self.tags[token] == self.tags[head]:
                auxiliaries[token] = auxiliaries[head]
        return map(str.__add__, auxiliaries, self.tags)

    @attribute
    def clause_group(self) -> Values:
        """The verb group of the nearest tensed clause: the token's own or one above it."""
        tensed = self.has("tag", "VBD", "VBZ", "VBP", "MD")
        tensed[self.heads[tensed & self.has("relation", "aux", "cop")]] = True
        clauses = np.where(tensed, np.arange(len(self)), self.nearest_above(tensed))
        return self.column("verb_group").take(clauses)

    def _of_dependents(self, values: Iterable[object]) -> Column:
        """A bag for each token, of the values that its dependents have."""
        column = Column.of(values)
        order = np.argsort(self.heads, kind="stable")
        offsets = self.heads[order].searchsorted(np.arange(len(self) + 1))
        return Column(column.values, column.keys, column.codes[order], offsets)

    @attribute
    def dependent_relations(self) -> Values:
        return self._of_dependents(self.relations)

    @attribute
    def dependent_kinds(self) -> Values:
        """Each dependent, as its relation and its supersense or else its tag."""
        kinds = zip(self.relations, self.column("supersense").tolist(), self.tags, strict=True)
        return self._of_dependents([f"{relation}>{sense or tag}" for relation, sense, tag in kinds])

    @attribute
    def dependent_edges(self) -> Values:
        """Each dependent, as its relation and word."""
        return self._of_dependents(map("{}>{}".format, self.relations, self.lower))


# The stages see a batch one after another, and share its columns through this.
_shared_tokens = lru_cache(maxsize=1)(Tokens)


def tokens_of(documents: Iterable[Document]) -> Tokens:
    """The token table of parsed documents."""
    return _shared_tokens(tuple(document.parse for document in documents))
