"""Whether a sentence puts a time in the past or the future, from the verb that governs it."""

from enum import Enum

from navytime.times.mentions import Mention, Page, word_set


class Lean(Enum):
    """What a day into the past costs, and a day into the future, in choosing a "Friday"."""

    PAST = (1, 1000)
    LIKELY_PAST = (1, 7)
    NONE = (1, 1)
    LIKELY_FUTURE = (3, 1)
    FUTURE = (1000, 1)

    def cost(self, days: int) -> int:
        back, ahead = self.value
        return days * ahead if days > 0 else -days * back

    @property
    def ahead(self) -> bool:
        return self in (Lean.LIKELY_FUTURE, Lean.FUTURE)

    @property
    def softened(self) -> "Lean":
        return {Lean.PAST: Lean.LIKELY_PAST, Lean.FUTURE: Lean.LIKELY_FUTURE}.get(self, self)


_WILL = word_set("will 'll wo shall")
_MODALS = word_set("would 'd should may might must can ca")
_HAVE = word_set("has have had 've having")
_WAS = word_set("was were did")
_IS = word_set("is are am 's 're 'm do does")
_ALREADY = word_set("since ended dated born dob said")
_NOT_YET = word_set(
    """scheduled rescheduled slated due expected planned set payable postponed adjourned delayed
    extended booked expiring maturing upcoming forecast projected deferred effective ending"""
)
_LOOKS_AHEAD = _NOT_YET | word_set(
    """plan plans expect expects hope hopes hoped intend intends intended aim aims going likely
    agreed promised pledged vowed threatened offered want wants need needs poised ready proposed
    deadline let planning hoping preparing asked ordered told"""
)
_INVITATIONS = word_set("let lets see")
_ASIDES = word_set("acl acl:relcl appos")


def lean_of(mention: Mention) -> Lean:
    """The direction in which to look for a date that the text leaves open."""
    leading = {
        mention.before(),
        mention.before(2) if mention.tag_before in ("IN", ":", "TO") else "",
    }
    if leading & _ALREADY:
        return Lean.PAST
    lean = _governing_lean(mention)
    if leading & _NOT_YET and not (mention.before() == "on" and mention.before(2) == "set"):
        # "Had been due on Friday" was ahead once, but may not be now.
        return Lean.NONE if "had" in map(mention.before, range(2, 6)) else Lean.FUTURE
    if mention.after() == "'s" or _modifies_noun(mention):
        # The verb of "follows Tuesday's ruling" does not date the ruling.
        promised = lean.ahead and not _WILL.isdisjoint(mention.sentence_words)
        return Lean.NONE if promised else Lean.LIKELY_PAST
    if lean is Lean.PAST and mention.before() in ("until", "till", "through", "for", "by"):
        return Lean.LIKELY_PAST if mention.before() == "by" else Lean.NONE
    return lean


def _modifies_noun(mention: Mention) -> bool:
    return mention.tag_after in ("NN", "NNS") and mention.tag_before in ("DT", "PRP$", "JJ", "POS")


def _governing_lean(mention: Mention) -> Lean:
    """Climb to the first verb with a tense. It is less sure where other words come between."""
    page, head = mention.page, mention.head
    if mention.sentence_words[0] in _INVITATIONS:
        return Lean.FUTURE
    infinitive = remote = False
    for token in (head, *page.ancestors(head)):
        helpers = _helpers(page, token)
        if infinitive and page.words[token] in _LOOKS_AHEAD:
            return Lean.NONE if "had" in helpers else Lean.FUTURE
        if lean := _tense(page, token, helpers):
            sure = not remote or helpers & _WILL or (infinitive and lean.ahead)
            return lean if sure else lean.softened
        infinitive = infinitive or "to" in helpers
        remote = remote or token != head
    return Lean.NONE


def _helpers(page: Page, verb: int) -> set[str]:
    relations = page.parse.relations
    return {
        page.words[token]
        for token in page.dependents(verb)
        if relations[token].startswith(("aux", "cop", "mark"))
    }


def _tense(page: Page, token: int, helpers: set[str]) -> Lean | None:
    word, tag, is_root = page.words[token], page.parse.tags[token], page.heads[token] < 0
    if helpers & _WILL:
        return Lean.FUTURE
    if word in _NOT_YET - {"set"} and tag != "VBD" and not helpers & _WAS:
        return Lean.LIKELY_FUTURE
    if helpers & _HAVE:
        return Lean.PAST
    if helpers & _MODALS:
        return Lean.FUTURE
    if "to" in helpers:
        return None
    if tag == "VBD" or helpers & _WAS:
        return Lean.PAST
    if tag in ("VBZ", "VBP") or helpers & _IS:
        # Headlines, which have no full stop, tell the past in the present tense.
        headline = page.words[page.sentence_of(token)[-1]][-1].isalnum() and not helpers
        return Lean.NONE if headline else Lean.FUTURE if is_root else Lean.LIKELY_FUTURE
    # The participle of "will stay closed" has the tense of the verb before it.
    follows_verb = page.heads[token] == token - 1 and page.parse.tags[token - 1][:2] == "VB"
    if tag == "VBN" and (is_root or not follows_verb):
        return Lean.PAST if is_root else Lean.LIKELY_PAST
    return Lean.FUTURE if tag == "VB" and is_root else None


def is_aside(mention: Mention) -> bool:
    """Whether a date is background, as in "the firm, founded in 1987, shut in February"."""
    page = mention.page
    if mention.before() in ("since", "("):
        return True
    for token in page.ancestors(mention.head):
        relation, tag = page.parse.relations[token], page.parse.tags[token]
        if relation in _ASIDES or (relation == "advcl" and tag == "VBN"):
            return True
        if tag.startswith("VB"):
            break
    return False
