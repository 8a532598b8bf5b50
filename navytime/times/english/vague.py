"""Rules for words that say only past, present or future."""

from navytime.times.mentions import Mention
from navytime.times.readings import FUTURE, PAST, PRESENT
from navytime.times.rules import words
from navytime.times.tense import Lean, lean_of
from navytime.times.traps import follows_preposition, goes_on


def _is_now(mention: Mention) -> bool:
    """Not the "Now," that only opens a remark."""
    return bool(mention.before()) or mention.after() not in (",", "for")


def _is_current(mention: Mention) -> bool:
    adjective = mention.tag(mention.first) == "JJ"
    return adjective and mention.after() not in ("account", "affairs", "events")


def _is_soon(mention: Mention) -> bool:
    """Not "as soon as" or "he soon left"."""
    return mention.after() not in ("as", "after", "afterwards") and lean_of(mention).ahead


def _is_noun(mention: Mention) -> bool:
    """As in "in the past", but not "in the past few days"."""
    goes_on = mention.precedes_noun or mention.tag_after == "CD"
    return follows_preposition(mention) and not goes_on


def _is_this_moment(mention: Mention) -> bool:
    """Not "at the moment of impact" or "at the moment he fell"."""
    # In "at the moment we have none", the clause is the main one.
    has_clause = mention.tag_after == "PRP" and bool(mention.before(2))
    is_specified = has_clause or mention.after() in ("of", "when", "that")
    return mention.before() == "at" and not is_specified and lean_of(mention) is not Lean.PAST


def _ends_range(mention: Mention) -> bool:
    """As in "2018 - present"."""
    return (
        mention.before() in ("-", "--", "to")
        and mention.before(2)[-2:].isdigit()
        and not mention.precedes_noun
    )


def _is_some_day(mention: Mention) -> bool:
    counted = follows_preposition(mention) or mention.after() in ("after", "before", "a", "of")
    return not counted and not mention.precedes_noun and lean_of(mention) is Lean.FUTURE


plain = words(
    "vague_time",
    "vague",
    {
        "currently|nowadays|presently|these_days|present-day|the_present_day": PRESENT,
        "the present time": PRESENT,
        "recently|the_other_day|then_current|then-current": PAST,
        "not? so|too? long ago": PAST,
        "a long|short time|while ago": PAST,
        "a little? while ago|back": PAST,
        "ages|moments|some_time ago": PAST,
        "the near|foreseeable|distant|immediate future": FUTURE,
        "a later|future date": FUTURE,
        "as soon as possible": FUTURE,
        "future days|weeks|months|quarters|years": FUTURE,
    },
)
future = words(
    "future", "vague", {"the future": FUTURE}, only_if=lambda mention: not goes_on(mention)
)
now = words("now", "vague", {"right|just? now": PRESENT}, only_if=_is_now)
current = words("current", "vague", {"current": PRESENT}, only_if=_is_current)
soon = words("soon", "vague", {"soon": FUTURE}, only_if=_is_soon)
some_day = words("some_day", "vague", {"one_day|some_day|someday": FUTURE}, only_if=_is_some_day)
moment = words(
    "moment",
    "vague",
    {"the moment": PRESENT},
    only_if=_is_this_moment,
)
this_day = words(
    "this_day", "vague", {"this day": PRESENT}, only_if=lambda mention: mention.before() == "to"
)
open_end = words("open_end", "lone", {"present|date": PRESENT}, only_if=_ends_range)
tenses = words(
    "past_or_present",
    "vague",
    {
        "the recent|distant? past": PAST,
        "the? present": PRESENT,
        "future|the_near_term|the_short_term": FUTURE,
    },
    only_if=lambda mention: _is_noun(mention) and mention.before() != "to",
)
