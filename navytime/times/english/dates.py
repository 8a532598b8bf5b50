"""Rules for the dates that have names: months, days, weekdays and seasons."""

import re
from dataclasses import replace

from navytime.times import operators as op
from navytime.times.context import Context
from navytime.times.cycles import occurrences
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date, Duration
from navytime.times.rules import rule, words
from navytime.times.traps import (
    DATING,
    HOMONYMS,
    LABELS,
    counts_things,
    follows_preposition,
    goes_on,
    is_in_title,
)

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_SHORT_WEEKDAYS = "mon tue|tues wed|weds thu|thur|thurs fri sat sun".split()
_MONTHS = """january|jan|jan. february|feb|feb. march|mar|mar. april|apr|apr. may june|jun|jun.
    july|jul|jul. august|aug|aug. september|sept|sept.|sep|sep. october|oct|oct. november|nov|nov.
    december|dec|dec.""".split()
_SEASON_MIDDLES = {"winter": 1, "spring": 4, "summer": 7, "autumn|fall": 10}

_ALSO_NAMES = word_set("april may june august march jan mar dec sep jun")
_BEFORE_MONTHS = DATING | word_set("of for last next this every each early late mid")
_BEFORE_WEEKDAYS = word_set("on by until till from - /")
_LISTED_WEEKDAYS = word_set("mon tue tues thu thur thurs fri sat")
_BEFORE_SEASONS = word_set("in since until till by through during for over throughout spent")
_TITLES = word_set("aunt auntie mr mr. mrs mrs. ms ms. miss dr dr. sister uncle named dear hi")
_SUBJECTS = word_set("i you he she we they it who that this which to")
_PUBLICATIONS = word_set("times telegraph mail news post express mirror journal herald school")
_PLURAL_UNITS = word_set("days weeks months years hours minutes")
_BEFORE_END_DAYS = word_set("to until and -")
_YEAR_AFTER = re.compile(r",?\s\d{4}\b")
_SPACED_DASH = re.compile(r"\s[-–—]\s")
_SCORE_BEFORE = re.compile(r"\d[-‐‑–]\Z")

months = words("month", "month", {names: op.month(n) for n, names in enumerate(_MONTHS, 1)})
weekdays = words(
    "weekday",
    "weekday",
    {
        f"{name}|{short}|{short.replace('|', '.|')}.": number
        for number, (name, short) in enumerate(zip(WEEKDAYS, _SHORT_WEEKDAYS, strict=True), 1)
    },
)
seasons = words(
    "season",
    "season",
    {names: op.yearly(month, unit=Unit.SEASON) for names, month in _SEASON_MIDDLES.items()},
)
last_place = words("last_place", "place", {"last|final": -1})


def _is_month(mention: Mention) -> bool:
    """Not a verb ("may", "march") or a person."""
    name, before, after = mention.text.rstrip("."), mention.before(), mention.after()
    if name in HOMONYMS:
        return before in DATING - {"after", "before"} and mention.tag_after != "VB"
    # DEC made computers, and an OCT is a scan.
    if name.isupper() and len(name) == 3 and name != "MAY":
        return before in DATING - {"by", "from"}
    if name == "Mar" and (after in ("del", "de") or mention.text_after(3) == "-a-"):
        return False
    if name.lower() not in _ALSO_NAMES or before in DATING - {"by", "from"}:
        return True
    if before in _TITLES or mention.precedes_name or (name == "March" and after in ("for", "of")):
        return False
    if before in _BEFORE_MONTHS:
        return True
    signature = (before == "," and not after) or mention.sentence_words[1:] == [","]
    if signature or mention.follows_name or (after == "'s" and name in ("May", "Jan")):
        return False
    if after in ("was", "is", "saw", "marks", "marked", "brought"):
        return mention.tag(mention.last + 2) in ("DT", "JJ", "JJR", "NN", "NNS")
    acts = mention.tag_after in ("VBD", "VBZ") and not follows_preposition(mention)
    asks = name == "May" and mention.tag_after in ("PRP", "DT", "PRP$", "VB", "RB")
    return not (acts or asks)


def _is_short_weekday(name: str, mention: Mention) -> bool:
    """Whether "Wed", "Sat", "Sun" or "Mon" is a day, and not a verb, a star or a name."""
    before, after = mention.before(), mention.after()
    if name.islower():
        return name != "sun" and before in ("on", "until", "till") and not mention.precedes_noun
    if {before, after, mention.before(2), mention.after(2)} & _LISTED_WEEKDAYS:
        return True
    if mention.precedes_name:
        return False
    if before in _BEFORE_WEEKDAYS or name == "Sun" or name.isupper():
        return before in _BEFORE_WEEKDAYS and (name, before) not in (("Sun", "by"), ("Sun", "from"))
    # A verb has a capital only at the start of a sentence, or in a headline.
    if not before:
        return after in ("is", "works", "at", ":", "-")
    return mention.written(mention.first - 1).islower() and before not in ("to", "the")


def _is_weekday(mention: Mention) -> bool:
    """Not the Sunday Times, nor "sat" and "Sun"."""
    name = mention.text.rstrip(".")
    if name.lower() in HOMONYMS | {"weds"}:
        return _is_short_weekday(name, mention)
    is_titled = mention.after() in _PUBLICATIONS and mention.precedes_name
    with_next = replace(mention, last=min(mention.last + 1, mention.around[-1]))
    return not (is_titled or is_in_title(with_next))


def _is_season(mention: Mention) -> bool:
    """Not a fall in prices, a steel spring or Mr Winter."""
    season, before, after = mention.words[-1], mention.before(), mention.after()
    titled = mention.written(mention.last).istitle()
    acts = len(mention.words) == 1 and (after == "'s" or (before and mention.tag_after == "VBD"))
    in_name = mention.follows_name or (mention.written(mention.last + 1).istitle() and after != "i")
    if titled and (in_name or (acts and before not in DATING)):
        return False
    if season not in ("fall", "spring"):
        return before not in ("a", "an") or mention.precedes_noun
    if after in ("semester", "term", "season", "offensive", "break"):
        return True
    return before in _BEFORE_SEASONS and not (season == "fall" and after in ("of", "in", "from"))


def _ends_in_day(mention: Mention) -> bool:
    """Whether the number in "March 5" is a day."""
    spelled = mention.words[-1].isalpha()
    if counts_things(mention) or mention.after() in _PLURAL_UNITS:
        return False
    if mention.written(mention.first) in HOMONYMS and (spelled or mention.before() in _SUBJECTS):
        return False
    return not (spelled and (mention.precedes_noun or mention.tag_after == "VBN"))


def _starts_with_day(mention: Mention) -> bool:
    """Whether the number in "5 March" is a day."""
    month = mention.written(mention.last)
    if mention.before() in LABELS or _SCORE_BEFORE.search(mention.text_before(2)):
        return False
    if month in HOMONYMS and (
        mention.tag_after in ("VB", "RB") or not follows_preposition(mention)
    ):
        return False
    # In "rose 12 March 24" the day comes after, but not in "5 May 6 June".
    day_follows = mention.after().isdigit() and len(mention.after()) <= 2
    return not day_follows or mention.before() == "on" or mention.tag(mention.last + 2) == "NNP"


def _is_bare_day(mention: Mention) -> bool:
    """As in "on the 18th", but not "on the 18th floor"."""
    dated = mention.before() in ("on", "by", "until", "till", "since")
    listed = mention.after() in ("and", "or") and mention.after(2)[:1].isdigit()
    return dated and mention.words[-1][0].isdigit() and not (listed or goes_on(mention))


def _is_day_after_weekday(mention: Mention) -> bool:
    """As in "Tuesday 14th", but not "on Tuesday the third witness spoke"."""
    number = mention.words[-1]
    if number.isdigit():
        ends = (
            mention.after() in ("", ".", ",", ")", "at", "from")
            and not mention.after(2)[:1].isdigit()
        )
        return ends or (mention.after() in _BEFORE_END_DAYS and mention.after(2) in WEEKDAYS)
    return number[0].isdigit() and not mention.precedes_noun


def _ends_in_year(mention: Mention) -> bool:
    """In "on March 5, 2000 people marched" the number is a crowd."""
    crowd = mention.text.endswith("00") and mention.tag_after == "NNS" and "," in mention.words
    return not crowd and mention.after() != "%"


def _is_one_date(mention: Mention) -> bool:
    """Not the two ends of a life: "1818 - January 8, 1880"."""
    return not _YEAR_AFTER.match(mention.text_after(8)) and not _SPACED_DASH.search(mention.text)


def _ends_in_short_year(mention: Mention) -> bool:
    """In "on 5 March 12 people died" and "5 March 10 am" the number is no year."""
    if mention.text[-3] in "-/":
        return True
    return not (mention.precedes_noun or mention.after().replace(".", "") in ("am", "pm"))


@rule("day", "{number:two_digits}|{number:ordinal}")
def day_number(number: int) -> Date | None:
    return op.day_of_month(number) if 1 <= number <= 31 else None


@rule("nth_day", "{ordinal}")
def day_ordinal(ordinal: int) -> Date | None:
    return op.day_of_month(ordinal) if ordinal <= 31 else None


@rule("date", "{month}", only_if=_is_month)
def bare_month(month: Date) -> Date:
    return month


@rule("date", "the month of {month}")
def month_by_name(month: Date) -> Date:
    return month


@rule("date", "{weekday}", only_if=_is_weekday)
def bare_weekday(weekday: int) -> Date:
    return op.weekday(weekday)


@rule("date", "the? {season}", only_if=_is_season)
def bare_season(season: Date) -> Date:
    return season


@rule("lone", "the {nth_day}", only_if=_is_bare_day)
def bare_day(nth_day: Date) -> Date:
    return nth_day


@rule("date", "{month} -|/? {day}", "{month} the {day:nth_day}", ends_if=_ends_in_day)
def month_and_day(month: Date, day: Date) -> Date | None:
    return op.inside(day, month)


@rule("date", "{month} {spelled}", ends_if=_ends_in_day)
def month_and_spelled_day(month: Date, spelled: int) -> Date | None:
    return op.inside(op.day_of_month(spelled), month) if spelled <= 31 else None


@rule("date", "{day} -|/|.? {month}", "the {day:nth_day} {month}", only_if=_starts_with_day)
def day_and_month(day: Date, month: Date) -> Date | None:
    return op.inside(day, month)


@rule("date", "the? {nth_day} day? of {date}", "the {nth_day:day} of {date}")
def day_of_named_month(nth_day: Date, date: Date) -> Date | None:
    return op.inside(nth_day, date)


@rule("date", "the? last|final day of {date}")
def last_day(date: Date) -> Date | None:
    last = op.recurring(Unit.DAY, date.unit, lambda day: Point(date.unit, day).period.last)
    return op.inside(last, date) if date.unit in (Unit.MONTH, Unit.YEAR) else None


@rule("nth_weekday", "the? {nth:ordinal}|{nth:place} {weekday}")
def nth_weekday(nth: int, weekday: int) -> Date | None:
    return op.nth_weekday(nth, weekday) if nth <= 5 else None


@rule("nth_weekday", "the? {nth:ordinal}|{nth:place} {unit}")
def nth_week(nth: int, unit: Unit) -> Date | None:
    # A week belongs to the month of its Thursday.
    weekday = {Unit.WEEK: 4, Unit.WEEKEND: 6}.get(unit)
    return op.nth_weekday(nth, weekday, unit) if weekday and nth <= 5 else None


@rule("date", "{nth_weekday} of|in {date}")
def nth_weekday_of_month(nth_weekday: Date, date: Date) -> Date | None:
    return op.inside(nth_weekday, date)


@rule("date", "the {nth:ordinal}|{nth:place} {unit} of {date}")
def nth_of_year(nth: int, unit: Unit, date: Date) -> Date | None:
    """As in "the last week of 1999" and "the first month of next year"."""
    if unit is Unit.MONTH and nth <= 12:
        return op.inside(op.month(nth if nth > 0 else 12), date)
    # The first ISO week holds 4 January, and the last 28 December.
    days = {1: (1, 4), -1: (12, 28)}.get(nth)
    return op.inside(op.yearly(*days, unit), date) if days and unit is Unit.WEEK else None


@rule("date", "the {unit} of|beginning|starting|commencing|ending {date}")
def week_of(unit: Unit, date: Date) -> Date | None:
    fits = unit in (Unit.WEEK, Unit.WEEKEND) and date.unit is Unit.DAY
    return op.containing(date, unit) if fits else None


@rule("date", "{date} ,|of|-|/? {year}|{year:thousands}", ends_if=_ends_in_year)
def date_and_year(date: Date, year: Date) -> Date | None:
    return op.inside(date, year)


@rule("date", "{year} -|/? {month} -|/? {day}", ends_if=_is_one_date)
def year_month_day(year: Date, month: Date, day: Date) -> Date | None:
    both = op.inside(day, month)
    return both and op.inside(both, year)


@rule(
    "date",
    "{day} - {month} - {year:two_digits}",
    "{day} / {month} / {year:two_digits}",
    "{day} {month} {year:padded}",
    "{month} - {day} - {year:two_digits}",
    "{month} / {day} / {year:two_digits}",
    ends_if=_ends_in_short_year,
)
def date_and_short_year(day: Date, month: Date, year: int) -> Date | None:
    both = op.inside(day, month)
    return both and op.inside(both, op.short_year(year))


@rule("date", "the? {season} of? {year} -|/ {padded}")
def winter_of_two_years(season: Date, year: Date, padded: int) -> Date | None:
    """Name "the winter of 2009-10" after its January."""
    second = op.offset(year, Duration.of(1, Unit.YEAR), 1)
    return op.inside(season, second) if season.unplaced_value.endswith("WI") else None


@rule("day_after_weekday", "the? {nth_day}", "{nth_day:day}", ends_if=_is_day_after_weekday)
def day_after_weekday(nth_day: Date) -> Date:
    return nth_day


@rule("date", "{weekday} ,? {date}", "{weekday} {date:day_after_weekday}", "{date} ( {weekday} )")
def weekday_and_date(weekday: int, date: Date) -> Date | None:
    """The weekday settles which year or month is meant, unless it is wrong for all near ones."""
    named = date.basis in (Basis.STATED, Basis.OPEN) and date.open_cycle is not Unit.WEEK
    if not named or date.unit is not Unit.DAY or date.mod:
        return None

    def find(context: Context) -> Point:
        guess = date.find(context)
        others = occurrences(date.cycle, guess) if date.cycle and date.open_cycle else ()
        return next((point for point in others if point.day.isoweekday() == weekday), guess)

    return replace(date, find=find)
