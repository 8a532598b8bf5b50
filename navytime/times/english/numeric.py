"""Rules for dates in digits: 2021-03-05, 3/5/21, 05.03.2021, 2020-W53."""

import re
from dataclasses import replace

from navytime.times import operators as op
from navytime.times.context import Context
from navytime.times.english.years import is_year
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.readings import Date
from navytime.times.rules import rule, shape
from navytime.times.traps import DATING, LABELS, MEASURES, counts_things

# A day and a month, in either order, and a year.
NUMERIC_DATE = r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>[12]\d{3}|\d\d)"

_BEFORE_DAYS = word_set("on dated date since until till due dob born")
_BEFORE_SHORT_DAYS = _BEFORE_DAYS | word_set("by from through thru admitted discharged seen")
_FRACTIONS = word_set("1/2 1/3 2/3 1/4 3/4 1/8 3/8 5/8 7/8 24/7")
_AFTER_FRACTIONS = MEASURES | word_set("of pain")
_TALLIES = word_set("score scored scores figures wickets odds vote votes marks ratio size gcs mmse")
_DAY_WORDS = ("day", "night", "morning", "evening")
_FULL_MARKS = (20, 30)
_COUNTING_WEEKS = word_set(
    """season game league trial study baseline treatment patient patients pregnancy gestation course
    term semester dose"""
)
_SCALES = word_set("pain score rated strength")


def _is_dated(mention: Mention) -> bool:
    return mention.before(2 if mention.before() == ":" else 1) in _BEFORE_DAYS


def _is_numeric_date(mention: Mention) -> bool:
    """3.10.12 is a version and 10-12-14 a record, unless padded or introduced as a date."""
    text = mention.text
    if mention.before() in LABELS:
        return False
    padded = len(text) == 8 and "0" in (text[0], text[3])
    return "/" in text or text[-4:].isdigit() or padded or _is_dated(mention)


def _is_day_and_month(mention: Mention) -> bool:
    """Whether 3/14 is a date, and not a fraction or a score."""
    text, before, after = mention.text, mention.before(), mention.after()
    scored = text.endswith(("/10", "/5")) and not _SCALES.isdisjoint(mention.sentence_words)
    if text in _FRACTIONS or after in _AFTER_FRACTIONS or scored:
        return before == "on" and after not in _AFTER_FRACTIONS and mention.tag_after != "NN"
    if before in _BEFORE_SHORT_DAYS or _is_dated(mention) or (len(text) == 5 and text[0] == "0"):
        return True
    if (before, after) == ("(", ")") and mention.before(2).endswith(_DAY_WORDS):
        return True
    # A note puts its date straight after a noun: "chest film 4/22 showed".
    month, day = map(int, re.findall(r"\d+", text))
    is_count = mention.precedes_noun or not _TALLIES.isdisjoint(mention.sentence_words)
    is_placed = not before or mention.tag_before.startswith("NN")
    return is_placed and not is_count and month <= 12 < day and day not in _FULL_MARKS


def _is_month_and_year(mention: Mention) -> bool:
    """Not a decimal, nor the number of a case."""
    return mention.before() in DATING and not counts_things(mention)


def _day_in(year: Date | None, month: int, day: int) -> Date | None:
    """None if the numbers cannot be a month and a day. February 30 is a date, without a value."""
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    return op.inside(op.yearly(month, day), year) if year else op.yearly(month, day)


def _in_either_order(year: Date | None, first: int, second: int) -> Date | None:
    month_first, day_first = _day_in(year, first, second), _day_in(year, second, first)
    if not (month_first and day_first):
        return month_first or day_first

    def find(context: Context) -> Point:
        return (day_first if context.story.day_first else month_first).find(context)

    return replace(month_first, find=find, cycle=None)


def _is_numbered_week(mention: Mention) -> bool:
    """Not the week of a pregnancy, a trial or a league's season."""
    if mention.words[0] != "week":
        return True
    is_dated = mention.before() in DATING and mention.after() != "of"
    return is_dated and mention.page.vocabulary.isdisjoint(_COUNTING_WEEKS)


@shape("date", r"(?P<year>[12]\d{3})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)")
def year_first_date(year: str, mark: str, month: str, day: str) -> Date | None:
    return _day_in(op.year(int(year)), int(month), int(day))


@shape("date", NUMERIC_DATE, only_if=_is_numeric_date)
def numeric_date(first: str, mark: str, second: str, year: str) -> Date | None:
    whole = op.year(int(year)) if len(year) == 4 else op.short_year(int(year))
    return _in_either_order(whole, int(first), int(second))


@shape("date", r"(?P<first>\d\d?)/(?P<second>\d\d?)", only_if=_is_day_and_month)
def numeric_day(first: str, second: str) -> Date | None:
    return _in_either_order(None, int(first), int(second))


@shape("date", r"(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)")
def numeric_month(month: str, year: str) -> Date | None:
    return op.inside(op.month(int(month)), op.year(int(year)))


@shape("lone", r"(?P<month>0[1-9]|1[0-2])\.(?P<year>(?:19|20)\d\d)", only_if=_is_month_and_year)
def dotted_month(month: str, year: str) -> Date | None:
    return _month_in(op.year(int(year)), int(month))


@rule("lone", "{padded} - {year_number}", only_if=_is_month_and_year)
def hyphenated_month(padded: int, year_number: int) -> Date | None:
    return _month_in(op.year(year_number), padded)


@shape("date", r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)", only_if=_is_dated)
def compact_date(year: str, month: str, day: str) -> Date | None:
    return _day_in(op.year(int(year)), int(month), int(day))


@shape("date", r"(?P<year>(?:19|20)\d\d)/(?P<last>(?:19|20)?\d\d)")
def split_year(year: str, last: str) -> Date | None:
    """2019/20 is a school or sporting year, named after its first; 2019/07 is a month."""
    if (int(last) - int(year)) % 100 == 1:
        return op.year(int(year))
    return _month_in(op.year(int(year)), int(last))


def _month_in(year: Date, number: int) -> Date | None:
    return op.inside(op.month(number), year) if 1 <= number <= 12 else None


@rule("lone", "{year_number} - {padded}", only_if=is_year)
def iso_month(year_number: int, padded: int) -> Date | None:
    """2019-07 is a month, but 2011-12 two years."""
    return None if (year_number + 1) % 100 == padded else _month_in(op.year(year_number), padded)


@rule("numbered_week", "calendar? week|wk {two_digits}", "cw {two_digits}")
def numbered_week(two_digits: int) -> Date | None:
    return _week(two_digits)


@rule("lone", "{numbered_week}", only_if=_is_numbered_week)
def bare_week(numbered_week: Date) -> Date:
    return numbered_week


@rule("date", "{year} -? w {number:two_digits}", "{week:numbered_week} of|,? {year}")
def iso_week(year: Date, week: Date | None = None, number: int = 0) -> Date | None:
    week = week or _week(number)
    return week and op.inside(week, year)


def _week(number: int) -> Date | None:
    week = op.recurring(Unit.WEEK, Unit.YEAR, lambda day: day.fromisocalendar(day.year, number, 4))
    return week if 1 <= number <= 53 else None


@shape("slashed_day", r"(?P<first>\d\d?)/(?P<second>\d\d?)")
def slashed_day(first: str, second: str) -> tuple[int, int]:
    return int(first), int(second)


@rule(
    "range",
    "{first:slashed_day} {to} {last:date}",
    only_if=lambda mention: mention.text.count("/") == 3,
)
def slashed_days_sharing_a_year(
    first: tuple[int, int], to: bool, last: Date
) -> dict[str, Date] | None:
    """As in "3/4 to 3/28/2018"."""
    start = _in_either_order(op.containing(last, Unit.YEAR), *first)
    if not start or last.unit is not Unit.DAY:
        return None

    def find(context: Context) -> Point:
        day = start.find(context)
        return day.shift(-1, Unit.YEAR) if day.days_from(last.find(context)) > 0 else day

    return {"first": replace(start, find=find), "last": last}
