"""Whether the text says that an event happened: its polarity and status, by rule."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from navytime.tables.tokens import Tokens


class Status(NamedTuple):
    """`asserted`, `negated`, `planned`, `hypothetical` or `alleged`, and the word that shows it."""

    name: str = "asserted"
    cue: str | None = None


_ASSERTED = Status()


def _table(**words: str) -> dict[str, str]:
    return {word: status for status, listed in words.items() for word in listed.split()}


_NEGATORS = {"not", "n't", "never", "no", "neither", "nor", "without", "cannot"}
# The "no" of "said no".
_QUOTED = {"discourse", "obj", "ccomp", "xcomp", "parataxis"}
_FUTURE = {"will", "shall", "'ll", "wo", "would"}
_NOBODY = {"nobody", "none", "nothing", "neither"}
_NOT_NEGATED = {"only", "just", "until", "doubt", "fewer", "less", "more", "sooner"}
# Auxiliaries, conjunctions, adverbs and adjectives that depend on the event.
_MODIFIERS = _table(
    planned="will shall 'll wo planned scheduled upcoming forthcoming expected intended impending",
    hypothetical="may might could would 'd should can ca must if unless whether lest perhaps maybe "
    "possibly possible potential proposed hypothetical",
    alleged="allegedly reportedly supposedly purportedly alleged suspected purported rumored "
    "rumoured supposed",
    negated="cancelled canceled aborted",
)
# Lemmas of words that take the event as a clause...
_CLAUSE_GOVERNORS = _table(
    negated="fail failure refuse refusal decline unable inability neglect forget prevent avoid",
    planned="plan intend intention schedule set due poised slate about expect agree agreement "
    "promise pledge vow decide decision prepare arrange",
    hypothetical="want hope wish try attempt seek aim urge ask demand propose proposal suggest "
    "recommend consider threaten threat fear doubt wonder imagine suppose assume predict forecast "
    "likely unlikely possible possibility chance risk need offer insist",
    alleged="accuse accusation allege allegation claim charge suspect suspicion deny rumor rumour "
    "indict believe think",
)
# ...and as an object.
_OBJECT_GOVERNORS = _table(
    negated="cancel prevent avoid avert abandon scrap foil thwart",
    planned="plan schedule",
    hypothetical="propose consider threaten demand urge seek want fear risk predict recommend",
    alleged="allege deny",
)
_PREVENTERS = {"prevent", "stop", "keep", "refrain", "bar", "ban", "block", "prohibit"}
_ACCUSERS = {"accuse", "charge", "suspect", "suspicion", "allegation", "accusation", "indict"}
# What is "according to" one of these is an accusation.
_ACCUSATIONS = set(
    "complaint indictment lawsuit suit allegation accusation affidavit charge prosecutor "
    "prosecution plaintiff accuser".split()
)
# Verbs that imply their infinitive: whoever "managed to leave" left.
_IMPLICATIVES = set(
    "manage begin start continue force compel happen proceed get come help cause prompt spur "
    "lead make let see hear watch use cease go turn prove able first last".split()
)
_COMPLEMENTS = {"xcomp", "ccomp", "acl", "advcl", "csubj"}


class StatusReader:
    """Reads cues off the dependency trees of one batch."""

    def __init__(self, tokens: "Tokens") -> None:
        self.words, self.tags, self.relations = tokens.lower, tokens.tags, tokens.relations
        self._next_tokens: list[int] = tokens.shifted(1).tolist()
        self.lemmas = tokens.column("lemma").tolist()
        self.heads = tokens.head_list
        self._by_head, self._offsets = (part.tolist() for part in tokens.by_head)
        helpers = tokens.has("relation", "aux", "cop") & tokens.has(
            "tag", "VBD", "VBZ", "VBP", "MD"
        )
        self._with_tensed_helper = set(tokens.heads[helpers].tolist())
        # Most events have no cue near them, and need no search.
        heads = tokens.heads[tokens.among("word", _NEGATORS | _NOBODY)]
        self._near_negator = {*heads.tolist(), *tokens.heads[heads].tolist()}
        self._modified = set(tokens.heads[tokens.among("word", [*_MODIFIERS, "?"])].tolist())
        cited = tokens.heads[tokens.among("word", ["according"])]
        cited = cited[tokens.among("lemma", _ACCUSATIONS)[cited]]
        self._accused = set(tokens.heads[cited].tolist())
        self._modified |= self._accused
        governs = tokens.among("lemma", {*_OBJECT_GOVERNORS, *_ACCUSERS, *_PREVENTERS})
        governs[list(self._near_negator)] = True
        may_have_cue = governs[tokens.heads] | tokens.among("relation", {*_COMPLEMENTS, "conj"})
        may_have_cue[list(self._near_negator | self._modified)] = True
        may_have_cue &= ~tokens.among("relation", ["punct"])
        # The status of each token that is not simply asserted.
        self.cued = {
            token: status
            for token in np.flatnonzero(may_have_cue[:-1]).tolist()
            if (status := self._read(token)) != _ASSERTED
        }

    def dependents(self, token: int) -> list[int]:
        dependents: list[int] = self._by_head[self._offsets[token] : self._offsets[token + 1]]
        return dependents

    def polarity(self, token: int) -> str:
        """TimeML's polarity, which only a negative word on the event itself turns."""
        return "NEG" if self._negator(token) else "POS"

    def status(self, token: int) -> Status:
        return self.cued.get(token, _ASSERTED)

    def _read(self, token: int) -> Status:
        if cue := self._negator(token):
            return Status("negated", cue)
        status = self._modifier(token) or self._inherited(token) or _ASSERTED
        # A simple past is not a plan, whatever the parser has hung on it.
        is_past = self.tags[token] == "VBD" and status.cue in _FUTURE
        return _ASSERTED if is_past else status

    def _negator(self, token: int) -> str | None:
        for dependent in self.dependents(token) if token in self._near_negator else ():
            word, relation = self.words[dependent], self.relations[dependent]
            if word in _NEGATORS and self._negates(dependent):
                return word
            if relation.startswith(("nsubj", "obj")) or word == "longer":
                if word in _NOBODY:
                    return word
                for inner in self.dependents(dependent):
                    if self.words[inner] in ("no", "neither") and self._negates(inner):
                        return self.words[inner]
        return None

    def _negates(self, negator: int) -> bool:
        following = self.words[self._next_tokens[negator]]
        return following not in _NOT_NEGATED and self.relations[negator] not in _QUOTED

    def _modifier(self, token: int) -> Status | None:
        if token in self._accused:
            return Status("alleged", "according")
        for dependent in self.dependents(token) if token in self._modified else ():
            word = self.words[dependent]
            if word == "?":
                return Status("hypothetical", word)
            if word in _MODIFIERS and self.tags[dependent][:2] != "NN":
                # "Said it would close" reports a "will".
                reported = word == "would" and self.relations[token] == "ccomp"
                return Status("planned" if reported else _MODIFIERS[word], word)
        return None

    def _inherited(self, token: int) -> Status | None:
        head, relation = self.heads[token], self.relations[token]
        if head < 0:
            return None
        if relation == "conj":
            return self._shared(token, head, self._is_finite(token))
        lemma, cue, dependents = self.lemmas[head], self.words[head], self.dependents(token)
        markers = {self.words[dependent] for dependent in dependents}
        is_infinitive = self.tags[token][:2] != "NN" and "TO" in [self.tags[d] for d in dependents]
        is_finite = self._is_finite(token)
        if relation in ("obj", "nsubj:pass") and lemma in _OBJECT_GOVERNORS:
            return Status(_OBJECT_GOVERNORS[lemma], cue)
        if "any" in markers and (negator := self._negator(head)):
            return Status("negated", negator)
        if lemma in _ACCUSERS and not is_finite and markers & {"of", "with"}:
            return Status("alleged", cue)
        if "from" in markers and lemma in _PREVENTERS:
            return Status("negated", cue)
        if relation not in _COMPLEMENTS:
            return None
        if is_infinitive and cue == "going":
            return Status("planned", cue)
        is_bound = token == head + 1 or markers & {"of", "to", "on"}
        is_adjunct = relation == "advcl" and (is_finite or not is_bound)
        if lemma in _CLAUSE_GOVERNORS and not is_adjunct:
            name = _CLAUSE_GOVERNORS[lemma]
            if name == "negated" and is_finite:
                return None
            # Whoever does not plan to leave has no such plan.
            unplanned = name == "planned" and self._negator(head)
            return Status("hypothetical" if unplanned else name, cue)
        if is_infinitive and lemma not in _IMPLICATIVES:
            return Status("hypothetical", "to")
        return self._read(head) if relation == "xcomp" else None

    def _shared(self, token: int, head: int, is_finite: bool) -> Status | None:
        """A conjunct without its own subject or tense stands under the first one's cues."""
        if not is_finite:
            return self._read(head)
        has_subject = any(self.relations[d].startswith("nsubj") for d in self.dependents(token))
        if has_subject and self.heads[head] < 0:
            return None
        shared = self._modifier(head)
        return shared if shared and shared.name != "planned" else self._inherited(head)

    def _is_finite(self, token: int) -> bool:
        return self.tags[token] in ("VBD", "VBZ", "VBP") or token in self._with_tensed_helper
