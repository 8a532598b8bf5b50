"""What the parse says of the names, nouns and pronouns in a batch."""

import re
from collections.abc import Sequence

import numpy as np

from navytime.core.document import Document
from navytime.core.parse import Indices
from navytime.tables.tokens import Mask, Tokens
from navytime.timeline.subtrees import Subtrees, members

# Each with the form that it has as a subject.
PRONOUNS = {
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her"), "she"),
    "it": "it",
    "they": "they",
}
PARTICLES = ("de", "da", "di", "del", "der", "van", "von", "bin", "ibn", "al", "el", "la", "-", "&")
LEGAL_FORMS = "inc inc. corp corp. co co. ltd ltd. plc llc ag gmbh".split()
_PLACE_PREPOSITIONS = ("in", "at", "near", "into", "across", "throughout")
_BODIES = ("noun.group", "noun.location", "noun.artifact", "noun.object")
# A quotation that is not closed ends with its paragraph.
_QUOTATION = re.compile(r'["“](?:[^"“”\n]+|\n(?!\s*\n))*["”]?')


class NameHints:
    """`mentions` are the tokens at which a mention may start. The sets hold tokens."""

    def __init__(self, subtrees: Subtrees, in_date: Mask, documents: Sequence[Document]) -> None:
        tokens, related, heading = subtrees.tokens, subtrees.related, subtrees.heading
        self.tokens, self.subtrees = tokens, subtrees
        before, after = tokens.shifted(-1), tokens.shifted(1)

        is_proper = tokens.has("tag", "NNP") & ~in_date
        joins = tokens.among("word", PARTICLES)
        in_name = is_proper | (joins & (is_proper | joins)[before] & (is_proper | joins)[after])
        is_ending = tokens.among("word", LEGAL_FORMS) & is_proper
        in_name |= tokens.among("word", [","]) & is_proper[before] & is_ending[after]
        firsts = np.flatnonzero(in_name & ~in_name[before])
        lasts = np.flatnonzero(in_name & ~in_name[after])
        # The last token of each run of proper nouns, by its first.
        self.name_lasts = dict(zip(firsts.tolist(), lasts.tolist(), strict=True))

        is_common = tokens.among("tag", ["NN", "NNS"]) & ~in_date
        is_common &= ~related("compound", "nmod:desc", "amod", "flat")
        is_human = tokens.among("supersense", ["noun.person"])
        is_modified = heading(~related("det", "case", "punct", "cc"))
        is_description = tokens.among("tag", ["NN"]) & tokens.among("word", ["the"])[before]
        is_description &= is_common & ~is_modified
        is_predicate = heading(related("cop")) | related("appos")
        is_mention = (tokens.among("word", PRONOUNS) & tokens.has("tag", "PRP")) | (
            is_common & (tokens.has("relation", "nsubj") | is_human | is_description | is_predicate)
        )
        is_mention[firsts] = True
        self.mentions: list[int] = np.flatnonzero(is_mention).tolist()

        self.descriptions = members(is_description)
        self.predicates = members(is_predicate)
        self.humans = members(is_human)
        may_be_kind = is_proper | is_description
        self.bodies = members(tokens.among("supersense", _BODIES) & may_be_kind)
        self.groups = members(tokens.among("supersense", ["noun.group"]) & is_proper)
        self.organisations = members(tokens.among("supersense", ["noun.group"]) & is_predicate)
        self.places = members(tokens.among("supersense", ["noun.location"]) & is_proper)
        # A word that the dictionary lacks, or knows as a person's.
        self.personal = members(tokens.among("supersense", ["", "noun.person"]) & is_proper)
        self.transitive = members(heading(related("obj", "ccomp")))
        self.determined = members(heading(related("det")) & is_proper)
        is_located = heading(related("case") & tokens.among("word", _PLACE_PREPOSITIONS))
        self.located = members(is_located & is_proper)
        self.coordinated = members(heading(related("conj")) & ~subtrees.is_clause)
        self.quoted = members(_in_quotation(tokens, documents) & (is_mention | in_name))
        # "It is clear that", "it was decided to": an "it" that stands for nothing.
        self.impersonal = members(
            ~tokens.has("tag", "VB") & subtrees.is_clause
            | heading(related("csubj", "csubj:pass"))
            | (heading(related("ccomp", "xcomp")) & heading(related("nsubj:pass")))
        )
        self.earlier_uses = _earlier_uses(tokens)


def _in_quotation(tokens: Tokens, documents: Sequence[Document]) -> Mask:
    inside = np.zeros(len(tokens), dtype=bool)
    for document, offset in zip(documents, tokens.offsets, strict=False):
        edges = [edge for match in _QUOTATION.finditer(document.text) for edge in match.span()]
        if edges:
            starts = document.parse.starts
            inside[offset : offset + len(starts)] = np.searchsorted(edges, starts, "right") % 2
    return inside


def _earlier_uses(tokens: Tokens) -> Indices:
    """For each token, the last one before it in the batch with the same word, or -1."""
    codes = tokens.column("word").codes
    order = np.argsort(codes, kind="stable")
    earlier = np.full(len(codes), -1)
    is_repeat = codes[order[1:]] == codes[order[:-1]]
    earlier[order[1:][is_repeat]] = order[:-1][is_repeat]
    return earlier
