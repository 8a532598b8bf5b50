"""Who says so: the subject of "said" or "alleged", or the source after "according to"."""

import numpy as np

from navytime.timeline.subtrees import Subtrees

# Verbs that pass a statement on. What is denied, feared or ruled needs its verb in the row.
_REPORTING = """say tell report state add announce confirm write note explain testify claim allege
    assert contend admit acknowledge reveal disclose indicate show recall stress insist maintain
    declare quote comment remark continue mention inform emphasize emphasise point""".split()
_ACCUSING = {"accuse", "charge", "indict", "suspect", "blame", "allege", "claim"}
# A reporter's word covers these parts of a statement. An aside may be the writer's.
_COVERED = {
    "conj",
    "parataxis",
    "advcl",
    "xcomp",
    "ccomp",
    "obj",
    "obl",
    "nmod",
    "nsubj",
    "nsubj:pass",
}
_DEEPEST = 8


class Reporters:
    """`is_attribution` marks the heads of "according to" phrases."""

    def __init__(self, subtrees: Subtrees) -> None:
        tokens, related = subtrees.tokens, subtrees.related
        self.heads, self.relations, self.words = tokens.head_list, tokens.relations, tokens.lower
        self.lemmas: list[str] = tokens.column("lemma").tolist()
        self.subjects = subtrees.nearest(tokens.has("relation", "nsubj"))
        is_unsaid = subtrees.is_conditional | subtrees.heading(
            tokens.among("word", ["not", "n't", "never", "to"]) & related("advmod", "mark")
            | tokens.among("tag", ["MD"])
        )
        is_reporting = tokens.among("lemma", _REPORTING) & tokens.has("tag", "VB") & ~is_unsaid
        self._reporting = set(np.flatnonzero(is_reporting).tolist())
        # Whoever "was told" is no source, but whoever "was quoted" is.
        is_passive = subtrees.heading(related("nsubj:pass")) & ~tokens.among("lemma", ["quote"])
        self._passive = set(np.flatnonzero(is_passive).tolist())
        self._agents = subtrees.nearest(related("obl:agent"))
        self.is_attribution = subtrees.heading(
            tokens.among("word", ["according"]) & related("case")
        )
        self._sources = subtrees.nearest(self.is_attribution)
        # "The mill, police said, was empty."
        has_statement = subtrees.heading(related("ccomp", "obj", "xcomp"))
        self._comments = subtrees.nearest(is_reporting & related("parataxis") & ~has_statement)

    def reports(self, verb: int) -> bool:
        return verb in self._reporting

    def of(self, token: int) -> int | None:
        """The head of the phrase that names who reports the clause or noun at `token`."""
        for _ in range(_DEEPEST):
            if token in self._sources:
                return self._sources[token]
            if token in self._comments:
                return self._speaker(self._comments[token])
            relation, head = self.relations[token], self.heads[token]
            if relation == "ccomp" and head in self._reporting:
                return self._speaker(head)
            if relation not in _COVERED:
                break
            token = head
        return None

    def accuser(self, token: int) -> int | None:
        """The same for an allegation that is no statement: "accused him of *fraud*"."""
        for _ in range(_DEEPEST):
            if (token := self.heads[token]) < 0:
                break
            if self.lemmas[token] in _ACCUSING:
                return self._speaker(token)
        return None

    def _speaker(self, verb: int) -> int | None:
        for _ in range(_DEEPEST):
            if verb in self._passive:
                return self._agents.get(verb)
            if verb in self.subjects:
                subject = self.subjects[verb]
                is_relative = self.words[subject] in ("who", "which", "that")
                return self.heads[verb] if is_relative and self.heads[verb] >= 0 else subject
            if self.relations[verb] == "acl":
                return self.heads[verb]
            if self.relations[verb] not in ("conj", "advcl", "xcomp"):
                break
            verb = self.heads[verb]
        return None
