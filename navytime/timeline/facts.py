"""Each event as a fact: its subject, its verb group and its object, read off the parse."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from navytime.core.document import Document, Event
from navytime.core.parse import Indices
from navytime.core.stage import Request, Stage
from navytime.tables.tokens import Mask, Tokens, tokens_of

LONGEST_PHRASE = 14
# What stays with a noun. Clauses and most prepositional phrases are left behind.
_NOUN_PARTS = (
    "det", "det:predet", "amod", "advmod", "nummod", "compound", "flat", "fixed", "nmod:poss",
    "nmod:desc", "conj",
)  # fmt: skip
_RELATIVE_PRONOUNS = {"who", "which", "that", "whom"}


class Fact(NamedTuple):
    """Field for field as in `Event`."""

    subject: str | None
    predicate: str
    object: str | None
    sentence: tuple[int, int]


class FactWriter(Stage):
    """The stage that words each event."""

    def predict(
        self, documents: Sequence[Document], request: Request | None = None
    ) -> list[Document]:
        tokens = tokens_of(documents)
        reader = FactReader(documents, tokens, tokens.inside(doc.times for doc in documents))
        facts = iter(reader.facts(*tokens.locate(doc.events for doc in documents)))

        def worded(event: Event) -> Event:
            fact = next(facts)
            # A span may reach into the white space around its sentence.
            sentence = min(fact.sentence[0], event.start), max(fact.sentence[1], event.end)
            return replace(event, **fact._replace(sentence=sentence)._asdict())

        return [replace(doc, events=tuple(map(worded, doc.events))) for doc in documents]


class FactReader:
    """Reads the facts of one batch. `in_time` marks the tokens of time expressions."""

    def __init__(self, documents: Sequence[Document], tokens: Tokens, in_time: Mask) -> None:
        self.tokens, self.texts = tokens, [document.text for document in documents]
        self.words, self.tags, self.relations = tokens.lower, tokens.tags, tokens.relations
        self.heads = tokens.head_list
        self.starts: list[int] = tokens.starts.tolist()
        self.ends: list[int] = tokens.ends.tolist()

        def related(*relations: str) -> Mask:
            return tokens.among("relation", relations)

        # The nearest: a dateline can pass for a first subject.
        self.subjects = self._nearest(related("nsubj", "nsubj:pass"))
        self.patients, self.copulas = (
            self._nearest(related(*own)) for own in (("obj", "iobj"), ("cop",))
        )
        # The direct object, else the agent, else the first prepositional phrase but a time.
        follows = (np.arange(len(tokens)) > tokens.heads) & ~in_time
        self.objects: dict[int, int] = {}
        for relation in ("obl", "obl:agent", "obj"):
            self.objects |= self._nearest(related(relation) & follows)
        self.helpers = self._grouped(
            related("aux", "aux:pass", "cop", "compound:prt")
            | tokens.among("tag", ["TO"])
            | tokens.among("word", ["not", "n't", "never"])
        )
        takes_of = np.zeros(len(tokens), dtype=bool)
        takes_of[tokens.heads[related("case") & tokens.among("word", ["of"])]] = True
        self.noun_parts = self._grouped(
            (related(*_NOUN_PARTS) & ~tokens.among("tag", ["VBD", "VBZ"]))
            | (related("nmod") & takes_of)
            | related("case")
        )

    def _nearest(self, wanted: Mask) -> dict[int, int]:
        """For each token with `wanted` dependents, the nearest one."""
        own = np.flatnonzero(wanted)
        own = own[np.argsort(np.abs(own - self.tokens.heads[own]), kind="stable")[::-1]]
        return dict(zip(self.tokens.heads[own].tolist(), own.tolist(), strict=True))

    def _grouped(self, wanted: Mask) -> dict[int, list[int]]:
        groups = defaultdict(list)
        for token in np.flatnonzero(wanted).tolist():
            groups[self.heads[token]].append(token)
        return dict(groups)

    def facts(self, firsts: Indices, lasts: Indices, heads: Indices) -> list[Fact]:
        """For the events with these first, last and head tokens."""
        tokens = self.tokens
        owners = np.searchsorted(tokens.offsets, heads, side="right") - 1
        opening = tokens.sentences.searchsorted(tokens.sentences[firsts])
        closing = tokens.sentences.searchsorted(tokens.sentences[lasts], side="right") - 1
        columns = np.stack(
            [owners, firsts, lasts, heads, tokens.starts[opening], tokens.ends[closing]]
        )
        return [
            self._fact(self.texts[owner], range(first, last + 1), head, (start, end))
            for owner, first, last, head, start, end in zip(*columns.tolist(), strict=True)
        ]

    def _fact(self, text: str, own: range, token: int, sentence: tuple[int, int]) -> Fact:
        if self.relations[token] in ("amod", "compound"):
            token = self.heads[token]
        if self.tags[token][:2] == "NN" and token not in self.copulas:
            # A noun's participants are in its own phrase: "the sale of the bank".
            return Fact(None, self._spelt(text, {*own, *self._noun_phrase(token)}), None, sentence)
        subject, other = self._subject(token), self.objects.get(token)
        return Fact(
            None if subject is None else self._spelt(text, self._noun_phrase(subject)),
            self._spelt(text, {*own, *self._verb_group(token)}),
            None if other is None else self._spelt(text, self._noun_phrase(other, True)),
            sentence,
        )

    def _subject(self, token: int) -> int | None:
        while (subject := self.subjects.get(token)) is None:
            relation, head = self.relations[token], self.heads[token]
            if relation == "acl" and self.tags[token] in ("VBG", "VBN"):
                return head
            if relation not in ("conj", "xcomp"):
                return None
            # Whoever "ordered the crew to leave" did not leave.
            if relation == "xcomp" and head in self.patients:
                return self.patients[head]
            token = head
        is_relative = self.words[subject] in _RELATIVE_PRONOUNS
        return (
            self.heads[token] if is_relative and self.relations[token] == "acl:relcl" else subject
        )

    def _verb_group(self, token: int) -> list[int]:
        """The verb with its auxiliaries and negation, and a verb that governs it: "plans to"."""
        group = [token, *self.helpers.get(token, ())]
        relation, head = self.relations[token], self.heads[token]
        if relation == "conj" and len(group) == 1 and self.tags[token] in ("VB", "VBN", "VBG"):
            if token not in self.subjects:
                group += self.helpers.get(head, ())
        elif relation == "xcomp" and head not in self.patients:
            group += head, *self.helpers.get(head, ())
        return group

    def _noun_phrase(self, noun: int, with_preposition: bool = False) -> range:
        first = last = noun
        waiting = [noun]
        while waiting:
            head = waiting.pop()
            for own in self.noun_parts.get(head, ()):
                is_wanted = with_preposition or head != noun or self.relations[own] != "case"
                if is_wanted and last - LONGEST_PHRASE < own < first + LONGEST_PHRASE:
                    first, last = own if own < first else first, own if own > last else last
                    waiting.append(own)
        return range(first, last + 1)

    def _spelt(self, text: str, tokens: Collection[int]) -> str:
        """The tokens as the text spells them, on one line."""
        first, last = min(tokens), max(tokens)
        if len(tokens) > last - first:
            return " ".join(text[self.starts[first] : self.ends[last]].split())
        gap = next(token for token in range(first, last) if token not in tokens)
        rest = {token for token in tokens if token > gap}
        return f"{self._spelt(text, range(first, gap))} {self._spelt(text, rest)}"
