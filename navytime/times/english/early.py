"""Rules for years of three digits, which are far more often amounts."""

import re

from navytime.times import operators as op
from navytime.times.context import Context
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date
from navytime.times.rules import rule, shape
from navytime.times.traps import counts_things

_ONLY_BEFORE_YEARS = word_set("in since circa")
_BEFORE_AMOUNTS = word_set("to from by and - around")
_BEFORE_YEARS = _ONLY_BEFORE_YEARS | _BEFORE_AMOUNTS | word_set("c. until between ( d. b. r.")
_JOINERS = word_set("- -- to and or through")
_ONE = word_set("one 1")
# The tags of what may follow a year, and cannot be what a number counts.
_CLOSING = word_set(", . DT PRP WRB -RRB-") | {""}
_SURE_YEAR = re.compile(
    r"""\b (?:[Ii]n|AD|until) \s [1-9]\d\d (?: ,?\s(?:the\b|s?he\b|[A-Z]) | [,.]\s )
      | \d \s (?:AD|CE|BCE?) \b
      | \d \s (?:[A-Z][a-z]+(?:ber|ary)|March|April|May|June|July|August) \s [1-9]\d\d [.,)]\s""",
    re.VERBOSE,
)
# In characters.
_REACH = 2000
# A bare year is BC if it is within this many years of the last, and that was.
_ERA_YEARS = 150
_LONGEST_REIGN = 100


def _is_among_early_years(mention: Mention) -> bool:
    """Whether the text around is plainly about the first millennium."""
    text, start, end = mention.page.text, mention.start, mention.end
    before = _SURE_YEAR.search(text, max(start - _REACH, 0), start)
    return bool(before or _SURE_YEAR.search(text, end, end + _REACH))


def is_dated_number(mention: Mention) -> bool:
    """Whether a number that is seldom a year is one here: "fell in 476", not "one in 500"."""
    before, tag_after = mention.before(), mention.tag_after
    if before not in _BEFORE_YEARS or counts_things(mention) or _are_odds(mention):
        return False
    if mention.after(2)[:1].isdigit() and mention.after() not in _JOINERS:
        return False
    opens_sentence = not mention.before(2) and mention.written(mention.last + 1).istitle()
    if before in _ONLY_BEFORE_YEARS and (opens_sentence or tag_after in _CLOSING):
        return True
    if mention.precedes_noun or mention.after() == "of" or tag_after == "CD":
        return False
    return (before not in _BEFORE_AMOUNTS or _is_reign(mention)) and _is_among_early_years(mention)


def _are_odds(mention: Mention) -> bool:
    """As in "3 in 100" and "one child in 150"."""
    is_counted = mention.before(2).isdigit() or not _ONE.isdisjoint(map(mention.before, (2, 3)))
    return mention.before() == "in" and is_counted


def _is_reign(mention: Mention) -> bool:
    """As in "from 527 to 565", but not "from 100 to 150" or "527 to 565 men"."""
    is_first = mention.after() in _JOINERS and mention.after(2).isdecimal()
    other = mention.after(2) if is_first else mention.before(2)
    if not (other.isdecimal() and mention.text.isdecimal()):
        return False
    one, two = int(mention.text), int(other)
    is_round = one % 10 == two % 10 == 0
    is_counted = is_first and mention.tag(mention.last + 3).startswith(("NN", "JJ"))
    return abs(one - two) < _LONGEST_REIGN and not (is_round or is_counted)


def _ends_in_year(mention: Mention) -> bool:
    """In "on 5 March 300 people marched" and "in March, 300 were hurt" the number is no year."""
    # "I. & N. Dec. 467" is a law report.
    if "." in mention.text or counts_things(mention):
        return False
    if mention.tag_after in _CLOSING:
        return True
    if mention.tag_after in ("NN", "NNS", "JJ", "JJR"):
        return False
    is_subject = mention.tag_after in ("VBD", "VBP", "VBN", "MD")
    is_count = mention.after() in ("of", "to") or mention.tag(mention.last + 2) == "NNS"
    return not (is_subject or is_count) or _is_among_early_years(mention)


@shape("early_year", r"(?P<digits>[1-9]\d\d)")
def early_year(digits: str) -> Date:
    def find(context: Context) -> Point:
        latest = context.story.latest
        is_bc = latest and latest.year < 1 and abs(latest.year + int(digits)) <= _ERA_YEARS
        return op.year(int(digits) * (-1 if is_bc else 1)).find(context)

    return Date(Unit.YEAR, Basis.STATED, find)


@rule("lone", "{early_year}", only_if=is_dated_number)
def bare_early_year(early_year: Date) -> Date:
    return early_year


@rule("date", "{date} ,|of? {year:early_year}", ends_if=_ends_in_year)
def date_and_early_year(date: Date, year: Date) -> Date | None:
    return op.inside(date, year)
