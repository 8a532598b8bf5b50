"""Whether a sentence puts a time in the past or the future, from the verb that governs it."""

import re
from enum import Enum

from navytime.times.mentions import Mention, Page, word_set


class Lean(Enum):
    """What a day into the past costs, and a day into the future, in choosing a "Friday"."""

    PAST = (1, 1000)
    LIKELY_PAST = (1, 7)
    NONE = (1, 1)
    LIKELY_FUTURE = (3, 1)
    FUTURE = (1000, 1)

    def cost(self, days: int) -> float:
        back, ahead = self.value
        # Part of today has gone, so tomorrow is less than a day away.
        return (days - 0.25) * ahead if days > 0 else -days * back

    @property
    def ahead(self) -> bool:
        return self in (Lean.LIKELY_FUTURE, Lean.FUTURE)

    @property
    def softened(self) -> "Lean":
        return {Lean.PAST: Lean.LIKELY_PAST, Lean.FUTURE: Lean.LIKELY_FUTURE}.get(self, self)


_WILL = word_set("will 'll wo shall")
_MODALS = word_set("would 'd should may might must can ca")
_NOT = word_set("not n't")
_HAVE = word_set("has have had 've having")
_WAS = word_set("was were did")
_IS = word_set("is are am 's 're 'm do does")
_ALREADY = word_set("since ended dated born dob said previously back")
_NOT_YET = word_set(
    """scheduled rescheduled slated due expected planned set payable postponed adjourned delayed
    extended booked expiring maturing upcoming forecast projected deferred effective ending"""
)
_LOOKS_AHEAD = (_NOT_YET - {"extended"}) | word_set(
    """plan plans expect expects hope hopes hoped intend intends intended aim aims going likely
    agreed promised pledged vowed threatened offered want wants need needs poised ready proposed
    deadline let planning hoping preparing asked ordered told"""
)
# These put off an event only "until" or "to" a date: "delayed on Sunday" dates the delay.
_PUT_OFF = word_set("rescheduled postponed adjourned delayed extended booked deferred projected")
_HERALDS = re.compile(
    r"\b(?:ahead (?:of|to)|in time for|(?:run|lead|build)(?: -)? up to|await\w*|upcoming"
    r"|(?:prepar\w+|plans|ready|bracing|gearing up|qualif\w+) for|due (?:on|out|in)|could be"
    r"|(?<!ed )(?<!found )(?<!said )(?<!thought )to be|with effect from"
    r"|could (?!not|n't|have).* (?:by|before|as (?:soon|early) as)$)\b"
)
_RECALLS = re.compile(
    r"\b(?:after (?:an?|\w+ing)|following|despite|since|compared|than|according)\b"
)
# How many words before a date are searched for those.
_REACH = 12
_PHRASE_OPENERS = word_set(", VBD VBZ VBP")
_UP_TO = word_set("until till to for through")
# What follows these with "to" happens at their own time.
_DONE = word_set("failed managed went came began started tried refused declined continued forced")
# What is arranged beforehand, and what one does at it.
_FIXTURES = word_set(
    """election elections vote poll polls referendum ballot meeting summit talks session hearing
    debate conference ceremony funeral visit trip match game final race launch
    deadline handover takeover primary trial festival opening start"""
)
_ATTENDING = word_set("attend miss play host boycott chair join start")
_POSES = word_set(
    """walk stand sit lie look wave pose smile gesture react listen wait gather queue watche carrie
    carry watch inspect survey search searche comfort mourn cheer shout pray embrace shake burn
    billow ride wade clear pile kneel chant march"""
)
_CREDITS = word_set("photo photograph pictured getty")
_SUMMONING = word_set("invited summoned subpoenaed")
# In the present tense, these tell of what has been.
_SHOWING = word_set("show shows reveal reveals indicate indicates record records")
_HELPING = ("aux", "cop", "mark")
_INVITATIONS = word_set("let lets see")


def lean_of(mention: Mention) -> Lean:
    """The direction in which to look for a date that the text leaves open."""
    leading = {
        mention.before(),
        mention.before(2) if mention.tag_before in ("IN", ":", "TO") else "",
    }
    if leading & _ALREADY or (mention.after() == "ended" and mention.before() == "for"):
        return Lean.PAST
    lean = _governing_lean(mention)
    awaited = _NOT_YET if mention.before() in _UP_TO else _NOT_YET - _PUT_OFF
    if leading & awaited and not (mention.before() == "on" and mention.before(2) == "set"):
        # "Had been due on Friday" was ahead once, but may not be now.
        return Lean.NONE if "had" in map(mention.before, range(2, 6)) else Lean.FUTURE
    phrase, opening_tag = _phrase_before(mention)
    if not lean.ahead and _HERALDS.search(phrase):
        return Lean.NONE if _RECALLS.search(phrase) else Lean.LIKELY_FUTURE
    if lean.ahead and _RECALLS.search(phrase) and not _is_promised(mention, phrase):
        return Lean.LIKELY_PAST
    if lean in (Lean.PAST, Lean.LIKELY_PAST) and _dates_past_subject(mention):
        return Lean.PAST
    if names_happening(mention):
        # The verb of "follows Tuesday's ruling" does not date the ruling.
        promised = lean.ahead and _is_promised(mention, phrase)
        if promised and _is_still_to_come(mention):
            return Lean.LIKELY_FUTURE
        return Lean.NONE if promised else Lean.LIKELY_PAST
    # "Smith on Tuesday won" is past, wherever the parser hangs the day.
    beside_past = "VBD" in (opening_tag, mention.tag_after)
    if lean is Lean.LIKELY_FUTURE and beside_past and not _is_promised(mention, phrase):
        return Lean.LIKELY_PAST
    if lean is Lean.LIKELY_PAST and mention.before() in ("until", "till"):
        return Lean.NONE
    if lean is Lean.PAST and mention.before() in ("until", "till", "through", "for", "by"):
        return Lean.LIKELY_PAST if mention.before() == "by" else Lean.NONE
    return lean


def _phrase_before(mention: Mention) -> tuple[str, str]:
    """The words back to the last comma or verb with a tense, and the tag of that."""
    page, first = mention.page, mention.first
    tags, start = page.parse.tags, first
    limit = max(first - _REACH, page.sentence_of(first).start)
    while start > limit and tags[start - 1] not in _PHRASE_OPENERS:
        start -= 1
    return " ".join(page.words[start:first]), mention.tag(start - 1)


def _is_promised(mention: Mention, phrase: str) -> bool:
    """Whether something besides a present tense looks ahead."""
    if _HERALDS.search(phrase):
        return True
    return not (_WILL | _NOT_YET - _PUT_OFF).isdisjoint(mention.sentence_words)


def _dates_past_subject(mention: Mention) -> bool:
    """As in "Friday's vote was close", but not "Friday's vote was put off"."""
    page = mention.page
    noun = page.heads[mention.head]
    if noun < 0 or page.parse.relations[noun] != "nsubj":
        return False
    verb = page.heads[noun]
    return page.parse.tags[verb] == "VBD" or not _WAS.isdisjoint(_helpers(page, verb))


def _is_still_to_come(mention: Mention) -> bool:
    """As in "Sunday's vote will go ahead" and "he will miss Sunday's match"."""
    page = mention.page
    noun = page.heads[mention.head]
    verb = page.heads[noun] if noun >= 0 else -1
    if verb < 0 or _WILL.isdisjoint(_helpers(page, verb)):
        return False
    return names_fixture(mention) or page.words[verb] in _ATTENDING


def names_fixture(mention: Mention) -> bool:
    """Whether the noun that a date describes is something arranged beforehand."""
    return not _FIXTURES.isdisjoint(map(mention.after, range(1, 5)))


def names_happening(mention: Mention) -> bool:
    """As in "Friday's vote" and "the March 5 raid"."""
    if mention.after() == "'s":
        return True
    return mention.precedes_noun and mention.tag_before in ("DT", "PRP$", "JJ", "POS")


def _governing_lean(mention: Mention) -> Lean:
    """Climb to the first verb with a tense. It is less sure where other words come between."""
    page, head = mention.page, mention.head
    if mention.sentence_words[0] in _INVITATIONS or mention.after() in ("works", "suits"):
        return Lean.FUTURE
    infinitive = remote = False
    for token in (head, *page.ancestors(head)):
        helpers = _helpers(page, token)
        if infinitive and page.words[token] in _LOOKS_AHEAD:
            return _awaited_lean(helpers)
        if page.words[token] in _SUMMONING and "to" in page.words[token : mention.first]:
            return Lean.LIKELY_FUTURE
        # A "Wed" that is tagged as a verb has no tense.
        if token == head and not helpers:
            continue
        if lean := _tense(page, token, helpers):
            done = infinitive and page.words[token] in _DONE
            sure = not remote or done or helpers & _WILL or (infinitive and lean.ahead)
            return lean if sure else lean.softened
        infinitive = infinitive or "to" in helpers
        remote = remote or token != head
    return Lean.NONE


def _awaited_lean(helpers: set[str]) -> Lean:
    """What "was expected" on Wednesday may have come since, and more so what "had been"."""
    if "had" in helpers:
        return Lean.NONE
    return Lean.FUTURE if helpers.isdisjoint(_WAS) else Lean.LIKELY_FUTURE


def _helper_tokens(page: Page, verb: int) -> list[int]:
    relations = page.parse.relations
    return [token for token in page.dependents(verb) if relations[token].startswith(_HELPING)]


def _helpers(page: Page, verb: int) -> set[str]:
    return {page.words[token] for token in _helper_tokens(page, verb)}


def _tense(page: Page, token: int, helpers: set[str]) -> Lean | None:
    word, tag, is_root = page.words[token], page.parse.tags[token], page.heads[token] < 0
    if helpers & _WILL:
        return Lean.FUTURE
    if word in _NOT_YET - {"set"} and tag != "VBD" and not helpers & _WAS:
        return Lean.LIKELY_FUTURE
    if helpers & _HAVE:
        return Lean.PAST
    refuses = "could" in helpers or ("would" in helpers and is_root)
    if refuses and any(page.words[child] in _NOT for child in page.dependents(token)):
        return Lean.LIKELY_PAST
    if helpers & _MODALS:
        return Lean.FUTURE
    if "to" in helpers:
        return None
    if tag == "VBD" or helpers & _WAS:
        return Lean.PAST
    if tag in ("VBZ", "VBP") or helpers & _IS:
        if not helpers and (word in _SHOWING or _is_caption(page, token)):
            return Lean.LIKELY_PAST
        # Headlines, which have no full stop, tell the past in the present tense.
        headline = page.words[page.sentence_of(token)[-1]][-1].isalnum() and not helpers
        return Lean.NONE if headline else Lean.FUTURE if is_root else Lean.LIKELY_FUTURE
    # The participle of "will stay closed" has the tense of the verb before it.
    follows_verb = page.heads[token] == token - 1 and page.parse.tags[token - 1][:2] == "VB"
    if tag == "VBN" and (is_root or not follows_verb):
        return Lean.PAST if is_root else Lean.LIKELY_PAST
    return Lean.FUTURE if tag == "VB" and is_root else None


def _is_caption(page: Page, verb: int) -> bool:
    """Whether a present tense describes a picture: "A man walks past the bank on Friday"."""
    tokens = page.sentence_of(verb)
    words = page.words[tokens.start : tokens.stop]
    is_pose = page.heads[verb] < 0 and page.words[verb].removesuffix("s") in _POSES
    return is_pose or not _CREDITS.isdisjoint(words) or ", left ," in " ".join(words)


def speaks_in_present(mention: Mention) -> bool:
    """Whether the nearest verb with a tense is not in the past: "is now", "has now gone"."""
    page = mention.page
    for token in page.ancestors(mention.head):
        if page.parse.relations[token] == "appos":
            break
        for verb in (*_helper_tokens(page, token), token):
            if page.parse.tags[verb] in ("VBD", "VBZ", "VBP", "MD"):
                return page.parse.tags[verb] != "VBD" and page.words[verb] not in ("would", "could")
    return True
