"""The noun that a relative clause or a participle describes, and its place in the row."""

from collections.abc import Container, Mapping

import numpy as np

from navytime.timeline.subtrees import Subtrees, Wording, members

_RELATIVES = ("who", "whom", "which", "that", "whose", "where", "when", "whereby", "wherein")
_SUMMING_UP = [[",", word, "which"] for word in ("for", "after", "following", "upon")]
_FARTHEST_PERSON = 8


class Relatives:
    """`subjects` and `marks` hold the subject, and the preposition or the like, of each token."""

    def __init__(
        self, subtrees: Subtrees, subjects: Mapping[int, int], marks: Mapping[int, int]
    ) -> None:
        tokens, related = subtrees.tokens, subtrees.related
        self.subtrees, self.subjects, self.marks = subtrees, subjects, marks
        self.words, self.tags, self.relations = tokens.lower, tokens.tags, tokens.relations
        self.heads = tokens.head_list
        self.pronouns = self._relative_words()
        self.copular = members(subtrees.heading(related("cop")))
        self.with_object = members(subtrees.heading(related("obj", "ccomp", "xcomp")))
        self.humans = members(tokens.among("supersense", ["noun.person"]))
        is_occasion = tokens.among("supersense", ["noun.time"]) | tokens.among("word", ["time"])
        self.occasions = members(is_occasion)

    def _relative_words(self) -> dict[int, int]:
        """The "who" or "where" of each relative clause that has one."""
        tokens = self.subtrees.tokens
        is_relative = tokens.among("word", _RELATIVES) & ~self.subtrees.related("mark", "det")
        words = np.flatnonzero(is_relative)[::-1]
        clauses = tokens.nearest_above(self.subtrees.related("acl:relcl", "advcl:relcl"))[words]
        opens = words < clauses
        return dict(zip(clauses[opens].tolist(), words[opens].tolist(), strict=True))

    def _follows(self, noun: int, prepositions: Container[str]) -> bool:
        return noun in self.marks and self.words[self.marks[noun]] in prepositions

    def _person_above(self, noun: int) -> int:
        """In "a leader of the party who was shot", it is the leader, whatever the parse says."""
        token = noun
        for _ in range(_FARTHEST_PERSON):
            if token in self.humans or self.relations[token] not in ("nmod", "obl", "amod"):
                break
            token = self.heads[token]
        return token if token in self.humans and self._follows(noun, ("in", "at", "from")) else noun

    def name_antecedent(self, wording: Wording, event: int) -> None:
        """Puts the noun that a clause describes in the place of its "who", or in its gap."""
        clause = wording.top
        noun = self.heads[clause]
        relative = self.pronouns.get(clause)
        if relative is not None and self.words[relative] in ("where", "wherein", "whereby"):
            # The noun comes with its preposition, or not at all.
            has_place = self._follows(noun, ("in", "at", "on", "near"))
            last = min(self.subtrees.lasts[noun], relative - 1)
            antecedent = self.subtrees.spans(noun, last=max(last, noun)) if has_place else []
        elif relative is not None and self.words[relative - 2 : relative + 1] in _SUMMING_UP:
            # What came before is meant as a whole.
            for spans in (wording.predicate, wording.object):
                spans[:] = [span for span in spans if span != (relative - 1, relative)]
            return
        else:
            if relative is not None and self.words[relative] == "who":
                noun = self._person_above(noun)
            if self.relations[noun] == "appos" and self.tags[noun][:3] != "NNP":
                noun = self.heads[noun]
            if noun in self.copular and noun in self.subjects and noun not in self.marks:
                noun = self.subjects[noun]
            antecedent = self.subtrees.noun_phrase(noun, before=self.subtrees.firsts[clause])
        if relative is None:
            if not wording.subject:
                wording.subject.extend(antecedent)
            elif event not in self.with_object and noun not in self.occasions:
                wording.object[:0] = antecedent
            return
        if self.words[relative] == "whose":
            antecedent.append((relative, relative))
        for spans in (wording.subject, wording.predicate, wording.object):
            for index, (first, last) in enumerate(spans):
                if first <= relative <= last:
                    around = [(first, relative - 1), *antecedent, (relative + 1, last)]
                    spans[index : index + 1] = [span for span in around if span[0] <= span[1]]
                    return
