"""Whether a sentence puts a time in the past or the future, from the verb that governs it."""

from collections.abc import Iterator
from enum import Enum

from navytime.times.mentions import Mention, Page


class Lean(Enum):
    """What a day into the past costs, and a day into the future, in choosing a "Friday"."""

    PAST = (1, 1000)
    LIKELY_PAST = (1, 3)
    NONE = (1, 1)
    LIKELY_FUTURE = (3, 1)
    FUTURE = (1000, 1)

    def cost(self, days: int) -> int:
        back, ahead = self.value
        return days * ahead if days > 0 else -days * back

    @property
    def ahead(self) -> bool:
        return self in (Lean.LIKELY_FUTURE, Lean.FUTURE)


_WILL = frozenset("will 'll wo shall".split())
_MODALS = frozenset("would 'd could should may might must can ca".split())
_HAVE = frozenset("has have had 've having".split())
_WAS = frozenset("was were did".split())
_NOT_YET = frozenset(
    """scheduled rescheduled slated due expected planned set payable postponed adjourned delayed
    booked expiring maturing upcoming forecast projected deferred""".split()
)
_LOOKS_AHEAD = _NOT_YET | frozenset(
    """plan plans expect expects hope hopes hoped intend intends intended aim aims going likely
    agreed promised pledged vowed threatened offered want wants need needs poised ready proposed
    deadline let""".split()
)
_ASIDES = frozenset({"acl", "acl:relcl", "appos"})


def _ancestors(page: Page, token: int) -> Iterator[int]:
    while (token := page.heads[token]) >= 0:
        yield token


def lean_of(mention: Mention) -> Lean:
    """The direction in which to look for a date that the text leaves open."""
    page, before = mention.page, mention.before()
    if before in ("since", "ended", "dated"):
        return Lean.PAST
    if _NOT_YET.intersection((before, mention.before(2))):
        return Lean.FUTURE if _governing_lean(mention) is not Lean.PAST else Lean.LIKELY_FUTURE
    lean = _governing_lean(mention)
    if lean is Lean.PAST and before in ("until", "till", "through", "for"):
        return Lean.NONE
    # In "cancelled Friday's match" the verb does not date the match.
    modifies_noun = page.parse.relations[mention.head] in ("compound", "nmod:poss", "nummod")
    if modifies_noun and mention.tag(mention.last + 1) in ("NN", "NNS", "POS"):
        return {Lean.PAST: Lean.LIKELY_PAST, Lean.FUTURE: Lean.NONE}.get(lean, lean)
    return lean


def _governing_lean(mention: Mention) -> Lean:
    page, head = mention.page, mention.head
    infinitive = False
    for token in (head, *_ancestors(page, head)):
        word, tag = page.words[token], page.parse.tags[token]
        if infinitive and word in _LOOKS_AHEAD:
            return Lean.FUTURE
        helpers = {
            page.words[helper]
            for helper in page.dependents(token)
            if page.parse.relations[helper].startswith(("aux", "cop", "mark"))
        }
        if helpers & _WILL:
            return Lean.FUTURE
        if helpers & _HAVE and word not in _NOT_YET:
            return Lean.LIKELY_PAST if infinitive else Lean.PAST
        if helpers & _MODALS:
            return Lean.FUTURE
        if "to" in helpers:
            infinitive = True
        elif tag == "VBD" or helpers & _WAS:
            return Lean.LIKELY_PAST if infinitive else Lean.PAST
        elif tag == "VBN" and word not in _NOT_YET and token != head:
            return Lean.LIKELY_PAST if page.heads[token] >= 0 or helpers else Lean.PAST
        elif tag in ("VBZ", "VBP") or helpers & {"is", "are", "am", "'s", "'re", "'m"}:
            return Lean.LIKELY_FUTURE
        elif tag == "VB" and page.heads[token] < 0:
            return Lean.FUTURE
    return Lean.NONE


def is_aside(mention: Mention) -> bool:
    """Whether a date is background, as in "the firm, founded in 1987, shut in February"."""
    page = mention.page
    if mention.before() in ("since", "("):
        return True
    for token in _ancestors(page, mention.head):
        relation, tag = page.parse.relations[token], page.parse.tags[token]
        if relation in _ASIDES or (relation == "advcl" and tag == "VBN"):
            return True
        if tag.startswith("VB"):
            break
    return False
