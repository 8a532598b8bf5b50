"""Each event as a fact: its subject, its verb group and its object, read off the parse."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from navytime.core.document import Document, Event

LONGEST_PHRASE = 14
_NEGATORS = {"not", "n't", "never"}
# What stays with a noun. Clauses and most prepositional phrases are left behind.
_NOUN_PARTS = {
    "det", "det:predet", "amod", "advmod", "nummod", "compound", "flat", "fixed", "nmod:poss",
    "nmod:desc", "conj",
}  # fmt: skip
_VERB_PARTS = {"aux", "aux:pass", "cop", "compound:prt"}
_RELATIVE_PRONOUNS = {"who", "which", "that", "whom"}


class Fact(NamedTuple):
    """Field for field as in `Event`."""

    subject: str | None
    predicate: str
    object: str | None
    sentence: tuple[int, int]


class FactReader:
    """Reads the facts of one parsed document."""

    def __init__(self, document: Document) -> None:
        self.text, self.parse = document.text, document.parse
        self.words, self.tags, self.relations = (
            self.parse.words,
            self.parse.tags,
            self.parse.relations,
        )
        self.heads: list[int] = self.parse.heads.tolist()
        self.starts: list[int] = self.parse.starts.tolist()
        self.ends: list[int] = self.parse.ends.tolist()
        self.sentences: list[int] = self.parse.sentences.tolist()
        self.last_tokens = {sentence: token for token, sentence in enumerate(self.sentences)}
        self.dependents: dict[int, list[int]] = defaultdict(list)
        for token, head in enumerate(self.heads):
            self.dependents[head].append(token)
        self.time_ends = {time.end for time in document.times}

    def fact(self, event: Event) -> Fact:
        token = min(bisect_right(self.ends, event.start), len(self.ends) - 1)
        tokens = range(token, token + 1)
        if self.ends[token] < event.end:
            token = self.parse.head_of(tokens := self.parse.tokens_of(event.start, event.end))
        sentence = self.sentences[token]
        first, last = self.last_tokens.get(sentence - 1, -1) + 1, self.last_tokens[sentence]
        span = min(self.starts[first], event.start), max(self.ends[last], event.end)
        if self.relations[token] in ("amod", "compound"):
            token = self.heads[token]
        if self.tags[token][:2] == "NN" and self._dependent(token, "cop") is None:
            # A noun's participants are in its own phrase: "the sale of the bank".
            return Fact(None, self._spelt({*tokens, *self._noun_phrase(token)}), None, span)
        subject = self._subject(token)
        return Fact(
            None if subject is None else self._spelt(self._noun_phrase(subject)),
            self._spelt({*tokens, *self._verb_group(token)}),
            self._object(token),
            span,
        )

    def _dependent(self, token: int, *relations: str) -> int | None:
        """The nearest with one of these relations: a dateline can pass for a first subject."""
        found = [own for own in self.dependents[token] if self.relations[own] in relations]
        return min(found, key=lambda own: abs(own - token)) if found else None

    def _subject(self, token: int) -> int | None:
        while (subject := self._dependent(token, "nsubj", "nsubj:pass")) is None:
            relation, head = self.relations[token], self.heads[token]
            if relation == "acl" and self.tags[token] in ("VBG", "VBN"):
                return head
            if relation not in ("conj", "xcomp"):
                return None
            # Whoever "ordered the crew to leave" did not leave.
            if relation == "xcomp" and (other := self._dependent(head, "obj", "iobj")) is not None:
                return other
            token = head
        is_relative = self.words[subject].lower() in _RELATIVE_PRONOUNS
        return (
            self.heads[token] if is_relative and self.relations[token] == "acl:relcl" else subject
        )

    def _verb_group(self, token: int) -> set[int]:
        """The verb with its auxiliaries and negation, and a verb that governs it: "plans to"."""
        group = self._auxiliaries(token)
        relation, head = self.relations[token], self.heads[token]
        if relation == "conj" and len(group) == 1 and self.tags[token] in ("VB", "VBN", "VBG"):
            if self._dependent(token, "nsubj", "nsubj:pass") is None:
                group |= self._auxiliaries(head) - {head}
        elif relation == "xcomp" and self._dependent(head, "obj", "iobj") is None:
            group |= self._auxiliaries(head)
        return group

    def _auxiliaries(self, token: int) -> set[int]:
        return {token} | {
            own
            for own in self.dependents[token]
            if self.relations[own] in _VERB_PARTS
            or self.tags[own] == "TO"
            or self.words[own].lower() in _NEGATORS
        }

    def _object(self, token: int) -> str | None:
        """The direct object, else the agent, else the first prepositional phrase but a time."""
        after = [own for own in self.dependents[token] if self.ends[own] not in self.time_ends]
        for relation in ("obj", "obl:agent", "obl"):
            for own in after:
                if self.relations[own] == relation and own > token:
                    return self._spelt(self._noun_phrase(own, with_preposition=True))
        return None

    def _noun_phrase(self, noun: int, with_preposition: bool = False) -> range:
        first = last = noun
        waiting = [noun]
        while waiting:
            head = waiting.pop()
            for own in self.dependents[head]:
                is_case = self.relations[own] == "case" and (with_preposition or head != noun)
                fits = max(last, own) - min(first, own) < LONGEST_PHRASE
                if fits and (is_case or self._is_part(own)):
                    first, last = min(first, own), max(last, own)
                    waiting.append(own)
        return range(first, last + 1)

    def _is_part(self, token: int) -> bool:
        if self.relations[token] != "nmod":
            return self.relations[token] in _NOUN_PARTS and self.tags[token] not in ("VBD", "VBZ")
        case = self._dependent(token, "case")
        return case is not None and self.words[case].lower() == "of"

    def _spelt(self, tokens: set[int] | range) -> str:
        """The tokens as the text spells them, on one line."""
        first, last = min(tokens), max(tokens)
        if len(tokens) > last - first:
            return " ".join(self.text[self.starts[first] : self.ends[last]].split())
        gap = next(token for token in range(first, last) if token not in tokens)
        rest = {token for token in tokens if token > gap}
        return f"{self._spelt(range(first, gap))} {self._spelt(rest)}"
