"""Which words of its sentence say what an event is: who did what to whom.

A row starts from the event's word and climbs the tree until it has a clause that stands alone
and claims no more than the text does. It is that clause, less its asides and its date.
"""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

import numpy as np

from navytime.tables.tokens import Mask
from navytime.timeline.relatives import Relatives
from navytime.timeline.reporters import Reporters
from navytime.timeline.subtrees import LONGEST_PHRASE, Span, Subtrees, Wording, members

LONGEST_CLIMB = 8
LONGEST_OPENING = 9
# Words that tie a clause to its neighbours, which a row does not have.
_CONNECTIVES = """also however then later meanwhile additionally subsequently moreover furthermore
    therefore thus nevertheless nonetheless instead too so accordingly consequently thereafter
    afterwards afterward earlier respectively likewise similarly""".split()
_HEDGES = {"allegedly", "reportedly", "supposedly", "apparently", "perhaps", "maybe", "possibly"}
# "Until May" and "since May" say more than the date beside the row does.
_LIMITS = ("until", "till", "since", "by", "before", "after", "for", "than", "through", "within")
# A phrase that opens a sentence is kept, at the row's end, if it says where or in what role.
_SETTINGS = {"in", "at", "on", "near", "during", "under", "as", "without", "outside", "for"}
_TEMPORAL_MARKS = {"after", "before", "while", "since", "when"}
_SUBORDINATORS = {"because", "although", "though", *_TEMPORAL_MARKS}
# With these, a participle is as true as its host: "after leaving", but not "without leaving".
_FACTUAL_MARKS = {"", "upon", "on", "by", "despite", *_TEMPORAL_MARKS}
# Verbs that only say that their noun happened, or who had a part in it.
_LIGHT_VERBS = set(
    """occur happen take begin start end hold launch make have give do suffer cause carry conduct
    undergo receive win reach sign file issue stage break come last commit experience""".split()
)
_NOUN_LINKS = {"nmod", "nmod:poss", "conj", "appos", "amod", "compound", "flat", "nmod:unmarked"}
_UNBROKEN = {"compound:prt", "flat", "fixed", "punct"}
_NEGATIONS = ("not", "n't", "never")
_LINKS = {"mark", "case", "cc"}
_HELPERS = {"aux", "aux:pass", "cop"}


class Step(NamedTuple):
    """A token on the way up from an event. One that is `passed` gives only what they share."""

    token: int
    passed: bool = False


class Clauses:
    """`in_date` marks the tokens of dates and clock times."""

    def __init__(self, subtrees: Subtrees, reporters: Reporters, in_date: Mask) -> None:
        tokens, related = subtrees.tokens, subtrees.related
        self.subtrees, self.reporters = subtrees, reporters
        self.words, self.tags, self.relations = tokens.lower, tokens.tags, tokens.relations
        self.heads, self.lemmas = tokens.head_list, reporters.lemmas
        self.is_clause: list[bool] = subtrees.is_clause.tolist()
        self.finite = members(subtrees.is_finite)
        self.conditional = members(subtrees.is_conditional)
        self.subjects = reporters.subjects | subtrees.nearest(related("expl"))
        self.marks = subtrees.nearest(related("mark", "case"))
        self.with_helper = members(subtrees.heading(related(*_HELPERS)))
        self.relatives = Relatives(subtrees, self.subjects, self.marks)
        self.transitive = members(subtrees.heading(related("obj")))
        self.bare_passives = members(
            tokens.among("tag", ["VBN"])
            & related("acl", "advcl")
            & ~subtrees.heading(related("obj", "nsubj", "nsubj:pass", "expl", *_HELPERS))
        )

        of_clause = subtrees.is_clause[tokens.heads]
        is_limit = subtrees.heading(related("case") & tokens.among("word", _LIMITS))
        is_date = in_date & ~in_date[tokens.heads] & ~is_limit
        is_date &= tokens.has("relation", "obl", "advmod") | (
            tokens.has("relation", "nmod") & related("nmod:unmarked", "nmod:tmod")
        )
        self.dates = members(is_date)
        # A parser may hang a verb's date on the last noun before it. By their last tokens:
        trailing = np.flatnonzero(in_date & ~in_date[tokens.heads] & related("nmod") & ~is_limit)
        hosts = tokens.nearest_above(subtrees.is_clause)[trailing]
        self._trailing_dates = {
            subtrees.lasts[date]: (date, host)
            for date, host in zip(trailing.tolist(), hosts.tolist(), strict=True)
            if self._mark(date) in ("in", "on", "at")
        }
        is_coordinate = related("conj") & subtrees.is_clause & of_clause
        # "Bought and sold shares": the first verb's object comes after the second.
        shares_object = (tokens.heads == np.arange(len(tokens)) - 2) & ~subtrees.heading(
            tokens.has("relation", "nsubj")
        )
        shares_object &= related("cc")[tokens.shifted(-1)]
        # "Destroyed or damaged" does not say that anything was destroyed.
        is_alternative = subtrees.heading(related("cc") & tokens.among("word", ["or"]))
        is_alternative &= ~subtrees.heading(tokens.among("word", _NEGATIONS))[tokens.heads]
        self.alternatives = members(is_alternative & is_coordinate)
        is_kept_conjunct = shares_object | is_alternative
        is_left_out = (
            subtrees.is_aside
            | (related("punct") & ~tokens.among("tag", ["HYPH"]))
            | (related("cc", "cc:preconj") & of_clause & ~tokens.among("word", ["or", "either"]))
            | (is_coordinate & ~is_kept_conjunct)
            | (related("advmod") & tokens.among("word", _CONNECTIVES) & ~in_date)
            | reporters.is_attribution
        )
        kept = np.flatnonzero(~is_left_out & (tokens.heads >= 0))
        kept = kept[np.argsort(tokens.heads[kept], kind="stable")]
        self._kept: list[int] = kept.tolist()
        self._offsets: list[int] = (
            tokens.heads[kept].searchsorted(np.arange(len(tokens) + 1)).tolist()
        )

    def dependents(self, token: int) -> list[int]:
        """Those that a row may keep."""
        start, end = self._offsets[token], self._offsets[token + 1]
        return self._kept[start : end if end - start < LONGEST_PHRASE else start + LONGEST_PHRASE]

    def wording(
        self,
        event: int,
        is_asserted: bool,
        events: Container[int],
        same_date: Callable[[int], bool],
    ) -> Wording:
        """`same_date` tells whether the event's date is also that of another token's clause."""
        if self.relations[event] in ("amod", "compound", "compound:prt", "flat", *_HELPERS):
            event = self.heads[event]
        if self.is_clause[event] or self.relations[event] in ("xcomp", "advcl"):
            return self._clause(self._climb([Step(event)], same_date), same_date)
        path = [Step(event)]
        while self.relations[path[-1].token] in _NOUN_LINKS and len(path) < LONGEST_CLIMB:
            path.append(Step(self.heads[path[-1].token]))
            if self.is_clause[path[-1].token]:
                break
        else:
            if (above := self.heads[path[-1].token]) >= 0:
                path.append(Step(above))
        host = path[-1].token
        if host == event:
            return Wording([], self.subtrees.noun_phrase(event), [], [], event)
        is_light = len(path) == 2 and self.lemmas[host] in _LIGHT_VERBS
        is_argument = self.relations[event] in ("obj", "nsubj", "nsubj:pass")
        # "After the storm, the port closed" is not about the storm.
        opens = event < self.subjects.get(host, -1) and self.relations[path[-2].token] == "obl"
        # "The sale of the bank" is known already; "a deal with the bank" is the clause's news.
        has_participants = self._has_participants(event)
        is_acted_on = is_argument and host in events
        is_known = has_participants and not is_acted_on and self._is_definite(event)
        needs_host = same_date(host) and not opens and not is_known
        if needs_host or not is_asserted or (is_light and is_argument):
            return self._clause(self._climb(path, same_date), same_date)
        phrase, context = self.subtrees.noun_phrase(event), []
        if not has_participants:
            whole = self._clause(self._climb(path, same_date), _never)
            context = whole.subject + whole.predicate + whole.object
        return Wording([], phrase, [], context, event)

    def missing_helper(self, wording: Wording, event: int) -> str:
        """The "was" without which "the contract, signed in May," would read as an active.

        `event` is one of `bare_passives`.
        """
        if not wording.subject:
            return ""
        before = (token for first, last in wording.predicate for token in range(first, last + 1))
        if any(self.tags[token] != "RB" for token in before if token < event):
            return ""
        first, last = wording.subject[0]
        nouns = (
            token for token in range(first, last + 1) if not first <= self.heads[token] <= last
        )
        noun = next((token for token in nouns if self.tags[token][:2] in ("NN", "PR", "CD")), last)
        is_plural = self.tags[noun] in ("NNS", "CD") or self.words[noun] in ("they", "we", "you")
        is_plural |= "and" in self.words[noun : last + 1] and any(
            self.relations[dependent] == "conj" for dependent in self.dependents(noun)
        )
        return "were" if is_plural else "was"

    def host_clause(self, clause: int) -> list[Span]:
        """The clause before this one in its sentence, which says who its "they" or "it" is."""
        host = self.heads[clause]
        is_joined = self.relations[clause] in ("advcl", "conj") and host < clause
        if not is_joined or self.tags[self.subjects.get(host, host)][:2] != "NN":
            return []
        whole = self._clause(self._climb([Step(host)], _never), _never)
        end = self.subtrees.firsts[clause] - 1
        spans = whole.subject + whole.predicate + whole.object
        return [(first, min(last, end)) for first, last in spans if first <= end]

    def drop_date(self, wording: Wording, event: int, evidence: Iterable[int]) -> None:
        """Cuts off a date that ends the row, if it is among the times that date the event."""
        if wording.object and wording.object[-1][1] in self._trailing_dates:
            first, last = wording.object[-1]
            date, host = self._trailing_dates[last]
            if host == event and first < self.subtrees.firsts[date] and date in evidence:
                wording.object[-1] = first, self.subtrees.firsts[date] - 1

    def _has_participants(self, noun: int) -> bool:
        first, last = self.subtrees.firsts[noun], self.subtrees.lasts[noun]
        return last - noun > 2 or (last - first > 3 and "NNP" in self.tags[first : last + 1])

    def _is_definite(self, noun: int) -> bool:
        return any(
            self.words[dependent] == "the"
            or (self.relations[dependent] == "nmod:poss" and self.words[dependent] != "their")
            for dependent in self.dependents(noun)
        )

    def _climb(self, path: list[Step], same_date: Callable[[int], bool]) -> list[Step]:
        """Adds to `path` the tokens above it that the row cannot do without."""
        while (head := self.heads[token := path[-1].token]) >= 0 and len(path) < LONGEST_CLIMB:
            relation = self.relations[token]
            if relation == "conj" and token in self.alternatives:
                path.append(Step(head))
            elif relation == "conj" and self.is_clause[token] and self.is_clause[head]:
                if token in self.subjects and not self._is_bound(head):
                    break
                path.append(Step(head, passed=True))
            elif token in self.subjects or relation == "acl:relcl":
                if not self._is_bound(token):
                    break
                path.append(Step(head))
            elif self._describes_noun(token) or self._hides_subject(token):
                break
            elif relation == "advcl" and self._is_participle(token):
                path.append(Step(head, passed=token < head or not same_date(head)))
            else:
                path.append(Step(head))
        return path

    def _is_bound(self, clause: int) -> bool:
        """Whether a clause with a subject would mislead, or make no sense, without its head."""
        relation = self.relations[clause]
        if relation == "ccomp":
            return not self.reporters.reports(self.heads[clause])
        if relation == "advcl":
            return clause in self.conditional or self._mark(clause) in ("to", "that", "so")
        if relation == "advcl:relcl":
            return self.subjects.get(clause) == self.relatives.pronouns.get(clause)
        if relation == "acl:relcl" and clause not in self.relatives.pronouns:
            # In "the rumour he took bribes", no gap is left for the noun.
            is_whole = clause in self.subjects and clause in self.transitive
            return is_whole and self.heads[clause] not in self.relatives.occasions
        if relation == "acl" and self._mark(clause) in _TEMPORAL_MARKS:
            return False
        return relation in ("acl", "csubj", "csubj:pass", "xcomp")

    def _mark(self, token: int) -> str:
        return self.words[self.marks[token]] if token in self.marks else ""

    def _is_participle(self, token: int) -> bool:
        return self.tags[token] in ("VBG", "VBN") and self._mark(token) in _FACTUAL_MARKS

    def _describes_noun(self, token: int) -> bool:
        """As in "a report issued by the board", or "Ada Lane (born 1950)"."""
        return (
            self.relations[token] in ("acl", "parataxis", "appos")
            and self.tags[token] in ("VBG", "VBN", "VBD")
            and token not in self.marks
            and self.tags[self.heads[token]][:2] != "VB"
        )

    def _hides_subject(self, clause: int) -> bool:
        """Whether a tensed clause has words after its "because", but no subject in the parse."""
        return (
            clause in self.finite
            and clause not in self.subjects
            and self._mark(clause) in _SUBORDINATORS
            and self.marks[clause] + 1 < self._verb_group_start(clause)
        )

    def _verb_group_start(self, verb: int) -> int:
        helpers = (each for each in self.dependents(verb) if self.relations[each] in _HELPERS)
        return min(verb, next(helpers, verb))

    def _clause(self, path: list[Step], same_date: Callable[[int], bool]) -> Wording:
        event, top = path[0].token, path[-1].token
        on_path = {step.token for step in path}
        # A conjunct with a subject has no use for the first one's, unless a host comes between.
        owner, index = top, len(path) - 1
        while path[index].passed:
            index -= 1
            owner = path[index].token if path[index].token in self.subjects else owner
        subject = self.subjects.get(owner)
        opening = -1 if subject is None else min(subject, owner)
        # A row that begins at or before its subject keeps the order of the text.
        if subject in on_path or (event < opening and not path[-1].passed):
            subject, opening = None, min(event, opening)

        who = [] if subject is None else self.subtrees.noun_phrase(subject, before=owner)
        hidden = 0
        if top in self.marks and self._hides_subject(top):
            hidden = self._verb_group_start(top)
            who = [(self.marks[top] + 1, hidden - 1)]

        body: list[Span] = []
        moved: list[int] = []
        below = event
        for token, passed in path:
            if passed:
                body += self._shared(token, below, token == top)
            else:
                body.append((token, token))
                is_dated = token == event or same_date(token)
                for dependent in self.dependents(token):
                    if dependent == subject or dependent in on_path or dependent < hidden:
                        continue
                    if is_dated and dependent in self.dates:
                        continue
                    is_fronted = dependent < opening < token and self.is_clause[token]
                    if is_fronted and self.relations[dependent] not in _HELPERS:
                        moved.append(dependent)
                    elif self.relations[dependent] not in _LINKS or self._leads_on(dependent, path):
                        body += self.subtrees.spans(dependent)
            below = token if not passed else below
        body.sort()

        # The predicate ends with a verb's particle, or with a noun's whole phrase.
        end = event if self.is_clause[event] else self.subtrees.lasts[event]
        cut = bisect_left(body, (end + 1,))
        while cut < len(body) and self.relations[body[cut][0]] in _UNBROKEN:
            cut += 1
        wording = Wording(who, body[:cut], body[cut:], [], top)
        for dependent in moved:
            self._move(dependent, wording)
        if self.relations[top] == "acl:relcl" or (subject is None and self._describes_noun(top)):
            self.relatives.name_antecedent(wording, event)
        if self.words[event] == "born":
            self._stop_at_dash(wording.object, event)
        return wording

    def _stop_at_dash(self, spans: list[Span], event: int) -> None:
        """In "(born 1926 in Siegen – 2010 in Bonn)", the second half tells of a death."""
        for token in range(event, spans[-1][1] if spans else event):
            if self.words[token] in ("–", "—", "--", ";", "died"):
                spans[:] = [(first, min(last, token - 1)) for first, last in spans if first < token]
                return

    def _leads_on(self, link: int, path: list[Step]) -> bool:
        """Whether an "after" or an "and" has something in the row to link to."""
        head = self.heads[link]
        if link > head or (self.words[link] == "to" and self.relations[link] == "mark"):
            return True
        if head in self.relatives.copular and self._verb_group_start(head) < link:
            # "Was on sale".
            return True
        if head == path[-1].token:
            return False
        return not all(step.passed for step in path[path.index(Step(head)) + 1 :])

    def _shared(self, passed: int, below: int, is_top: bool) -> list[Span]:
        """What a first conjunct lends to a later one: "[has not] come or written"."""
        is_conjunct = self.relations[below] == "conj"
        is_bare = is_conjunct and below not in self.with_helper and below not in self.subjects
        # A tagger takes the participle of "was tried and jailed" for a past tense.
        is_mistagged = below == passed + 2 and self.tags[passed] == "VBN"
        lends_helpers = is_bare and (below not in self.finite or is_mistagged)
        shared = []
        for dependent in self.dependents(passed):
            relation = self.relations[dependent]
            if dependent > passed:
                # "Was arrested and deported [to Siberia]".
                is_wanted = is_conjunct and dependent > below == passed + 2
                is_wanted &= relation in ("obj", "obl", "obl:agent") and dependent not in self.dates
            elif relation == "mark":
                is_wanted = not is_top and self._mark(below) != self.words[dependent]
            elif relation in ("nsubj", "nsubj:pass"):
                is_wanted = not is_top and below not in self.subjects
            else:
                is_negation = self.words[dependent] in _NEGATIONS
                # A bare infinitive can share "will" or "did", but not "has been".
                fits = self.tags[below] != "VB" or self.lemmas[dependent] not in ("be", "have")
                is_wanted = lends_helpers and fits and (relation in _HELPERS or is_negation)
            if is_wanted:
                shared += self.subtrees.spans(dependent)
        return shared

    def _move(self, dependent: int, wording: Wording) -> None:
        """Finds a place for a phrase that comes before the subject, if the row needs it."""
        relation, spans = self.relations[dependent], self.subtrees.spans(dependent)
        first, last = self.subtrees.firsts[dependent], self.subtrees.lasts[dependent]
        if self.words[dependent] in _HEDGES:
            wording.predicate[:0] = spans
        elif relation == "obj":
            wording.object[:0] = spans
        elif (
            relation in ("ccomp", "xcomp")
            or dependent in self.conditional
            or (
                first <= self.relatives.pronouns.get(wording.top, -1) <= last
                and self.words[last] != "when"
            )
            or (
                relation == "obl"
                and self.words[first] in _SETTINGS
                and last - first < LONGEST_OPENING
                and "NNP" in self.tags[first : last + 1]
            )
        ):
            wording.object.extend(spans)


def _never(token: int) -> bool:
    return False
