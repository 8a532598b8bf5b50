"""The phrase of each token of a batch, without the asides that a row can do without."""

from typing import NamedTuple

import numpy as np

from navytime.core.parse import Indices
from navytime.tables.tokens import Mask, Tokens

# A first and a last token.
Span = tuple[int, int]

# In tokens. A row is cut off here, which also keeps an endless sentence from costing its square.
LONGEST_PHRASE = 70
LONGEST_DESCRIPTION = 25
CONDITIONS = ("if", "unless", "whether", "provided", "providing", "lest", "should")
_BRACKETS = ("(", "[", "-lrb-")
_PAUSES = (",", ";", ":", "-", "--", "–", "—")
_TENSED_TAGS = ("VBD", "VBZ", "VBP", "MD")
_ENCLOSING_TAGS = ("``", "''", "-LRB-", "-RRB-")


class Wording(NamedTuple):
    """`context` is the clause around a noun that says too little alone."""

    subject: list[Span]
    predicate: list[Span]
    object: list[Span]
    context: list[Span]
    # The head of the clause.
    top: int


class Subtrees:
    """An aside is a dependent that its head's phrase leaves out: ", who lives in Oslo,".

    `is_clause`, `is_finite` and `is_aside` are masks over the tokens.
    """

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.words, self.tags, self.relations = tokens.lower, tokens.tags, tokens.relations
        self.heads = tokens.head_list
        self.starts: list[int] = tokens.starts.tolist()
        self.ends: list[int] = tokens.ends.tolist()
        opens = np.flatnonzero(tokens.shifted(-1) < 0)
        # The first token of each token's sentence.
        self.openings: list[int] = np.repeat(opens, np.diff(opens, append=len(tokens))).tolist()
        by_depth = np.argsort(tokens.depths[: len(tokens)], kind="stable")
        levels = np.split(by_depth, np.flatnonzero(np.diff(tokens.depths[by_depth])) + 1)
        self._levels = [level[tokens.heads[level] >= 0] for level in reversed(levels)]

        is_tensed = tokens.among("tag", _TENSED_TAGS)
        self.is_finite = is_tensed | self.heading(is_tensed & tokens.has("relation", "aux", "cop"))
        self.is_clause = (
            tokens.has("tag", "VB") & ~self.related("amod", "compound", "case")
        ) | self.heading(tokens.has("relation", "cop", "nsubj"))
        self.is_conditional = self.heading(self.related("mark") & tokens.among("word", CONDITIONS))
        is_word = ~self.related("punct") | tokens.among("tag", _ENCLOSING_TAGS)
        self.is_aside = self._asides(*self._extents(is_word))

        is_preposition = self.related("case") & (np.arange(len(tokens)) < tokens.heads)
        self._prepositions = self.nearest(is_preposition)

        firsts, lasts = self._extents(is_word & ~self.is_aside)
        self.firsts: list[int] = firsts.tolist()
        self.lasts: list[int] = lasts.tolist()
        # A piece is a sentence or an aside, less the asides in it. A run is unbroken, in one piece.
        opens_piece = self.is_aside | (tokens.heads < 0)
        pieces = np.where(opens_piece, np.arange(len(tokens)), tokens.nearest_above(opens_piece))
        run_ends = np.flatnonzero(np.append(pieces[1:] != pieces[:-1], True))
        self._pieces: list[int] = pieces.tolist()
        self._run_ends: list[int] = np.repeat(run_ends, np.diff(run_ends, prepend=-1)).tolist()

    def related(self, *relations: str) -> Mask:
        return self.tokens.among("relation", relations)

    def heading(self, dependents: Mask) -> Mask:
        """The tokens that have one of `dependents`."""
        found = np.zeros(len(dependents) + 1, dtype=bool)
        found[self.tokens.heads[dependents]] = True
        return found[:-1]

    def nearest(self, wanted: Mask) -> dict[int, int]:
        """For each token with `wanted` dependents, the nearest one."""
        found, heads = np.flatnonzero(wanted), self.tokens.heads
        found = found[np.argsort(np.abs(found - heads[found]), kind="stable")[::-1]]
        return dict(zip(heads[found].tolist(), found.tolist(), strict=True))

    def _extents(self, counted: Mask) -> tuple[Indices, Indices]:
        """The first and last token under each token, by way of `counted` dependents."""
        firsts, lasts = np.arange(len(counted)), np.arange(len(counted))
        for level in self._levels:
            dependents = level[counted[level]]
            heads = self.tokens.heads[dependents]
            np.minimum.at(firsts, heads, firsts[dependents])
            np.maximum.at(lasts, heads, lasts[dependents])
        return firsts, lasts

    def _asides(self, firsts: Indices, lasts: Indices) -> Mask:
        tokens, related = self.tokens, self.related
        before = tokens.shifted(-1)[firsts]
        is_set_off = tokens.among("word", _PAUSES)[before] & (before >= 0)
        is_bracket = tokens.among("word", _BRACKETS)
        is_bracketed = (is_bracket[firsts] & (lasts > firsts)) | (
            is_bracket[before] & (before >= 0)
        )
        is_name = tokens.has("tag", "NNP")
        # "His wife, Ada," needs its second half; "Ada, his wife," does not.
        names_its_head = is_name & ~is_name[tokens.heads]
        # The parser takes these for appositions: the second of "A, B and C", and the subject of
        # "after the fall of Oslo, the League split", which no comma closes.
        last_conjuncts = np.full(len(tokens), -1)
        conjuncts = np.flatnonzero(related("conj") & is_name)
        last_conjuncts[tokens.heads[conjuncts]] = conjuncts
        is_listed = is_name & (last_conjuncts[tokens.heads] > lasts)
        is_listed &= ~self.heading(related("det", "nmod"))
        after = tokens.shifted(1)[lasts]
        is_unclosed = tokens.among("tag", _TENSED_TAGS)[after] & (after >= 0)
        is_description = related("appos") & is_set_off & ~is_listed & ~is_unclosed
        is_long = lasts - firsts >= LONGEST_DESCRIPTION
        is_circumstance = related("advcl") & ~self.is_conditional
        is_aside = (tokens.heads >= 0) & (
            (is_bracketed & ~related("punct", "nsubj", "nsubj:pass", "obj", "flat", "compound"))
            | related("parataxis", "discourse", "vocative", "advcl:relcl", "reparandum")
            | (is_description & ~names_its_head & is_name[tokens.heads])
            | (related("acl", "acl:relcl") & is_set_off)
            | (related("acl:relcl", "appos") & is_long)
            | (is_circumstance & (is_set_off | (self.is_finite & is_long)))
        )
        # What follows a noun's aside most likely belongs to the aside, whatever the parse says.
        breaks = np.flatnonzero(is_aside & is_set_off & related("appos", "acl", "acl:relcl"))
        first_breaks = np.full(len(tokens), len(tokens))
        np.minimum.at(first_breaks, tokens.heads[breaks], breaks)
        is_late = np.arange(len(tokens)) > first_breaks[tokens.heads]
        return np.asarray(is_aside | (is_late & related("appos", "acl", "acl:relcl", "nmod")))

    def spans(self, head: int, first: int | None = None, last: int | None = None) -> list[Span]:
        """The phrase of `head`, or the part of it from `first` to `last`."""
        first = self.firsts[head] if first is None else first
        last = self.lasts[head] if last is None else last
        if self._run_ends[first] >= last:
            return [(first, last)]
        spans: list[Span] = []
        piece, last = self._pieces[head], min(last, first + 4 * LONGEST_PHRASE)
        while first <= last:
            end = min(self._run_ends[first], last)
            if self._pieces[first] == piece:
                # The commas around an aside go with it.
                start = first + (bool(spans) and self.words[first] in _PAUSES)
                stop = end - (self.words[end] in _PAUSES)
                if start <= stop:
                    spans.append((start, stop))
            first = end + 1
        return spans

    def noun_phrase(self, noun: int, before: int | None = None) -> list[Span]:
        """Without its preposition or possessive ending, and stopping short of `before`."""
        first, last = self.firsts[noun], self.lasts[noun]
        # What comes before the preposition goes with it: "[a week after] the hearing".
        first = max(first, self._prepositions.get(noun, first))
        while first < noun and self._is_link(first, noun):
            first += 1
        if before is not None and noun < before <= last:
            last = before - 1
        while last > noun and (self.tags[last] == "POS" or self.words[last] in _PAUSES):
            last -= 1
        return self.spans(noun, first, last)

    def _is_link(self, token: int, noun: int) -> bool:
        """Whether it is the noun's preposition or conjunction, unlike the "at" of "at least"."""
        if self.relations[token] == "fixed":
            token = self.heads[token]
        return self.heads[token] == noun and self.relations[token] in ("case", "cc", "mark")


def members(mask: Mask) -> set[int]:
    """For code that asks about one token at a time."""
    return set(np.flatnonzero(mask).tolist())
