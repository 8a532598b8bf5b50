"""The tokens of a batch of parsed documents, and the attributes that templates can ask of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from navytime.core.document import Document, Event, Time
from navytime.core.parse import Indices, Parse
from navytime.learning.columns import NOTHING, Column, distinct, expand
from navytime.learning.tables import Table, Values, attribute, step
from navytime.syntax import trees
from navytime.syntax.lexicon import Lexeme, look_up
from navytime.tables.cues import StatusReader

Mask = NDArray[np.bool_]
# The least difference between sentence numbers in two documents.
SENTENCE_GAP = 1000
# In sentences. A longer one is a mark that was never closed.
_LONGEST_QUOTATION = 5


_NOWHERE = np.array([-1])


def _join(arrays: Iterable[Indices], offsets: Sequence[int] | None = None) -> Indices:
    """The documents' arrays, with -1 for each blank token. Indices move up by `offsets`."""
    arrays = list(arrays)
    joined = np.concatenate([*(part for array in arrays for part in (array, _NOWHERE)), _NOWHERE])
    if offsets is None:
        return joined
    shifts = np.repeat(offsets, [*(len(array) + 1 for array in arrays), 1])
    return np.where(joined < 0, -1, joined + shifts)


def _join_labels(lists: Iterable[list[str]]) -> list[str]:
    return [*chain.from_iterable(part for labels in lists for part in (labels, [NOTHING])), NOTHING]


class Tokens(Table):
    """Tokens, sentences and phrases are numbered through the whole batch.

    Document d's tokens begin at `offsets[d]`. A blank token, in a sentence of its own, follows
    each document and closes the batch. So neither `token - 1` nor -1 for "none" can read another
    document. Sentence numbers skip between documents, so that a sentence's neighbours are never
    in another one. To stay inside a sentence, step with `shifted` or `word_beside`.
    """

    def __init__(self, parses: Sequence[Parse]) -> None:
        self.parses = parses
        self.offsets: list[int] = np.cumsum([0, *(len(parse) + 1 for parse in parses)]).tolist()
        self.words = _join_labels(parse.words for parse in parses)
        self.tags = _join_labels(parse.tags for parse in parses)
        self.relations = _join_labels(parse.relations for parse in parses)
        self.heads = _join((parse.heads for parse in parses), self.offsets)
        spaced = [offset + 2 * SENTENCE_GAP * index for index, offset in enumerate(self.offsets)]
        self.sentences = _join((parse.sentences for parse in parses), spaced)
        self.sentences[self.sentences < 0] = [*np.subtract(spaced[1:], SENTENCE_GAP), spaced[-1]]
        forest = [parse.phrases for parse in parses]
        first_phrases = np.cumsum([0, *(len(tree.labels) + 1 for tree in forest)]).tolist()
        self.phrase_labels = _join_labels(tree.labels for tree in forest)
        self.phrase_parents = _join((tree.parents for tree in forest), first_phrases)
        self.token_parents = _join((tree.token_parents for tree in forest), first_phrases)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def lower(self) -> list[str]:
        return self.column("word").tolist()

    @cached_property
    def head_list(self) -> list[int]:
        """`heads`, for code that looks at one token at a time."""
        heads: list[int] = self.heads.tolist()
        return heads

    @cached_property
    def starts(self) -> Indices:
        """Each token's first character, in its own document."""
        return _join(parse.starts for parse in self.parses)

    @cached_property
    def ends(self) -> Indices:
        return _join(parse.ends for parse in self.parses)

    @cached_property
    def _written(self) -> Column:
        return Column.of(self.words)

    @cached_property
    def by_head(self) -> tuple[Indices, Indices]:
        """The tokens sorted by their heads, and where each token's dependents begin among them."""
        order = np.argsort(self.heads, kind="stable")
        return order, self.heads[order].searchsorted(np.arange(len(self) + 1))

    @cached_property
    def depths(self) -> Indices:
        return trees.totals(self.heads, np.ones_like(self.heads))

    @cached_property
    def phrase_depths(self) -> Indices:
        return trees.totals(self.phrase_parents, np.ones_like(self.phrase_parents))

    @cached_property
    def _entries(self) -> tuple[list[Lexeme], Indices]:
        words, rows = distinct(self.column("word"), self.column("tag"))
        return look_up(words), rows

    @cached_property
    def cues(self) -> StatusReader:
        return StatusReader(self)

    def _from_lexicon(self, field: str) -> Column:
        entries, rows = self._entries
        return Column.of(map(attrgetter(field), entries)).take(rows)

    def locate(
        self, mentions: Iterable[Sequence[Event | Time]]
    ) -> tuple[Indices, Indices, Indices]:
        """The first, last and head token of each of each document's `mentions`.

        A span that touches no token takes the nearest one. The head is the last token whose
        own head lies outside the span.
        """
        spans = [np.empty((2, 0), dtype=np.intp)]
        for parse, offset, items in zip(self.parses, self.offsets, mentions, strict=False):
            starts, ends = [item.start for item in items], [item.end for item in items]
            spans.append(np.add(parse.token_spans(starts, ends), offset))
        firsts, lasts = np.hstack(spans)
        owners, inside = expand(firsts, lasts - firsts + 1)
        leaves = (self.heads[inside] < firsts[owners]) | (self.heads[inside] > lasts[owners])
        heads = firsts.copy()
        heads[owners[leaves]] = inside[leaves]
        return firsts, lasts, heads

    def inside(self, mentions: Iterable[Sequence[Event | Time]]) -> Mask:
        """The tokens that each document's `mentions` cover."""
        firsts, lasts, _ = self.locate(mentions)
        covered = np.zeros(len(self), dtype=bool)
        covered[expand(firsts, lasts - firsts + 1)[1]] = True
        return covered

    def has(self, name: str, *prefixes: str) -> Mask:
        """The tokens whose attribute `name` starts with one of `prefixes`."""
        column = self.column(name)
        return column.among(value for value in column.values if value.startswith(prefixes))

    def among(self, name: str, values: Iterable[str]) -> Mask:
        """The tokens whose attribute `name` is one of `values`."""
        return self.column(name).among(values)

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

    def _dependent_words(self, wanted: Mask) -> dict[int, str]:
        """For each token that has `wanted` dependents, their words as one string."""
        words: dict[int, str] = {}
        pairs = zip(np.flatnonzero(wanted).tolist(), self.heads[wanted].tolist(), strict=True)
        for token, head in pairs:
            words[head] = f"{words.get(head, '')}{self.lower[token]} "
        words.pop(-1, None)
        return words

    def _sparse(self, values: Mapping[int, object], otherwise: object = "") -> Column:
        """A column from the `values` of some tokens."""
        rows = np.zeros(len(self), dtype=np.intp)
        rows[list(values)] = np.arange(len(values)) + 1
        return Column.of([otherwise, *values.values()]).take(rows)

    def shifted(self, distance: int) -> Indices:
        """For each token, the one `distance` places on in its sentence, or -1."""
        others = np.arange(len(self)) + distance
        inside = (others >= 0) & (others < len(self))
        return np.where(inside & (self.sentences[others * inside] == self.sentences), others, -1)

    def word_beside(self, token: int, distance: int) -> str:
        """The word `distance` places on in the token's sentence, in lower case; else no word."""
        other = token + distance
        is_inside = 0 <= other < len(self) and self.sentences[other] == self.sentences[token]
        return self.lower[other] if is_inside else ""

    @step()
    def prev(self) -> tuple[Table, Indices]:
        """The token before, in the same sentence."""
        return self, self.shifted(-1)

    @step()
    def next(self) -> tuple[Table, Indices]:
        """The token after, in the same sentence."""
        return self, self.shifted(1)

    @step()
    def head(self) -> tuple[Table, Indices]:
        """The token that it depends on."""
        return self, self.heads

    @step()
    def governor(self) -> tuple[Table, Indices]:
        """The nearest verb above the token."""
        return self, self.nearest_above(self.has("tag", "VB"))

    @step()
    def subject(self) -> tuple[Table, Indices]:
        """Its subject's head."""
        return self, self._dependent(self.has("relation", "nsubj"))

    @step()
    def complement(self) -> tuple[Table, Indices]:
        """The head of its object, or of a clause that it takes."""
        return self, self._dependent(self.has("relation", "obj", "xcomp", "ccomp"))

    @attribute
    def word(self) -> Values:
        """In lower case."""
        return Column.of(map(str.lower, self._written.values)).take(self._written.codes)

    @attribute
    def tag(self) -> Values:
        """The Penn part-of-speech tag."""
        return self.tags

    @attribute
    def relation(self) -> Values:
        """The dependency relation to the head."""
        return self.relations

    @attribute
    def lemma(self) -> Values:
        """The dictionary form, from WordNet."""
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
    def hypernym(self) -> Values:
        """A class between the synset and the supersense, such as `act.n.02`."""
        return self._from_lexicon("hypernym")

    @attribute
    def event_share(self) -> Values:
        """From 0 to 4, how much of a noun's use is for an act, an event or a process."""
        return self._from_lexicon("event_share")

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
        """Whether it begins with a capital."""
        return Column.of(word[0].isupper() for word in self._written.values).take(
            self._written.codes
        )

    @attribute
    def in_quotes(self) -> Values:
        """1 after an odd number of quotation marks in its sentence, else 0."""
        opened = np.cumsum(self.among("word", ['"']))
        return np.asarray(
            (opened - np.append(0, opened)[self.sentences.searchsorted(self.sentences)]) % 2
        )

    @attribute
    def quoted(self) -> Values:
        """Whether it is in a quotation, which may have begun in an earlier sentence."""
        marks = np.flatnonzero(self.among("word", ['"']))
        # A mark that touches the next word, and not the one before, opens a quotation.
        opens = (self.starts[marks + 1] == self.ends[marks]) & (
            self.ends[marks - 1] != self.starts[marks]
        )
        last = marks.searchsorted(np.arange(len(self))) - 1
        is_near = self.sentences - self.sentences[np.append(marks, -1)[last]] < _LONGEST_QUOTATION
        return np.asarray(np.append(opens, False)[last] & is_near)

    @attribute
    def marker(self) -> Values:
        """The preposition or conjunction that introduces the token."""
        return self._sparse(self._dependent_words(self.has("relation", "case", "mark")))

    @attribute
    def marked_relation(self) -> Values:
        """The two together, as in `after advcl`."""
        return Column.derived(str.__add__, self.column("marker"), self.column("relation"))

    @attribute
    def verb_group(self) -> Values:
        """The auxiliaries and the tag, as in `has been VBG`. Conjuncts share auxiliaries."""
        auxiliaries = self._dependent_words(
            self.has("relation", "aux", "cop") | self.has("tag", "TO")
        )
        for token in np.flatnonzero(self.has("relation", "conj")).tolist():
            head = self.head_list[token]
            if token not in auxiliaries and self.tags[token] == self.tags[head]:
                auxiliaries[token] = auxiliaries.get(head, "")
        return Column.derived(str.__add__, self._sparse(auxiliaries), self.column("tag"))

    @attribute
    def clause_group(self) -> Values:
        """The verb group of the nearest tensed clause: the token's or one above it."""
        tensed = self.has("tag", "VBD", "VBZ", "VBP", "MD")
        tensed[self.heads[tensed & self.has("relation", "aux", "cop")]] = True
        clauses = np.where(tensed, np.arange(len(self)), self.nearest_above(tensed))
        return self.column("verb_group").take(clauses)

    def _of_dependents(self, column: Column) -> Column:
        """A bag for each token, of the values that its dependents have."""
        order, offsets = self.by_head
        return Column(column.values, column.keys, column.codes[order], offsets)

    def _labelled(self, column: Column) -> Column:
        return Column.derived("{}>{}".format, self.column("relation"), column)

    @attribute
    def dependent_relations(self) -> Values:
        """Each dependent, as its relation."""
        return self._of_dependents(self.column("relation"))

    @attribute
    def dependent_kinds(self) -> Values:
        """Each dependent, as its relation and its supersense or else its tag."""
        senses, tags = self.column("supersense"), self.column("tag")
        kinds = Column.derived(lambda sense, tag: sense or tag, senses, tags)
        return self._of_dependents(self._labelled(kinds))

    @attribute
    def cued_status(self) -> Values:
        """The status that the words around it give, such as `planned`."""
        return self._sparse({token: s.name for token, s in self.cues.cued.items()}, "asserted")

    @attribute
    def cue(self) -> Values:
        """The word that gives it."""
        return self._sparse({token: status.cue for token, status in self.cues.cued.items()})

    @attribute
    def adverbs(self) -> Values:
        """Its adverbs, such as `later`."""
        return self._sparse(self._dependent_words(self.has("relation", "advmod")))

    @attribute
    def determiner(self) -> Values:
        """Its article or possessive pronoun."""
        return self._sparse(self._dependent_words(self.has("tag", "DT", "PRP$")))

    @attribute
    def dependent_edges(self) -> Values:
        """Each dependent, as its relation and word."""
        return self._of_dependents(self._labelled(self.column("word")))


# The stages see a batch one after another, and share its columns through this.
_shared_tokens = lru_cache(maxsize=1)(Tokens)


def tokens_of(documents: Iterable[Document]) -> Tokens:
    """The token table of parsed documents."""
    return _shared_tokens(tuple(document.parse for document in documents))
