"""Rules for the dates that the calendar names: years, months, days, seasons, numeric dates."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times import traps
from navytime.times.context import Context
from navytime.times.numerals import TENS
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date
from navytime.times.rules import rule, shape, words

_MONTHS = """january|jan|jan. february|feb|feb. march|mar|mar. april|apr|apr. may june|jun|jun.
    july|jul|jul. august|aug|aug. september|sept|sept.|sep|sep. october|oct|oct. november|nov|nov.
    december|dec|dec.""".split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_SHORT_WEEKDAYS = "mon tue|tues wed|weds thu|thur|thurs fri sat sun".split()
# Year first, or else day and month in either order. A two-digit year with dots is more often
# a version, so it has a rule of its own.
NUMERIC_DATE = r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>[12]\d{3}|\d\d)"

months = words("month", "month", {names: op.month(n) for n, names in enumerate(_MONTHS, 1)})
weekdays = words("weekday", "weekday", {name: n for n, name in enumerate(WEEKDAYS, 1)})
short_weekdays = words(
    "short_weekday", "weekday", {f"{names} .?": n for n, names in enumerate(_SHORT_WEEKDAYS, 1)}
)
seasons = words(
    "season",
    "season",
    {
        names: op.yearly(month, unit=Unit.SEASON)
        for names, month in {"winter": 1, "spring": 4, "summer": 7, "autumn|fall": 10}.items()
    },
)
eras = words("era", "era", {"bc|b.c|b.c.|bce|b.c.e|b.c.e.": -1, "ad|a.d|a.d.|ce|c.e|c.e.": 1})
places = words("place", "place", {"last|final": -1})


# Years, decades and centuries


@shape("year", r"(?P<digits>1\d{3}|2[01]\d\d)")
def year_in_digits(digits: str) -> Date:
    return op.year(int(digits))


@rule("year", "' {two_digits}")
def clipped_year(two_digits: int) -> Date:
    return op.short_year(two_digits)


@rule("year", "{century:spelled} -? {rest:spelled}", "{century:spelled} -? oh|o -? {digit:spelled}")
def year_in_pairs(century: int, rest: int = 0, digit: int = 0) -> Date | None:
    paired = 10 <= rest < 100 or 0 < digit < 10
    return op.year(century * 100 + rest + digit) if paired and 14 <= century <= 20 else None


@rule("date", "{spelled}", only_if=traps.is_dated_number)
def year_in_thousands(spelled: int) -> Date | None:
    return op.year(spelled) if 1800 <= spelled < 2100 else None


@rule("year", "{number} {era}", "ad|a.d|a.d. {number}")
def year_of_era(number: int, era: int = 1) -> Date | None:
    if not isinstance(number, int) or not 0 < number < 8000:
        return None
    return op.year(number if era > 0 else 1 - number)


@rule("date", "{year}", only_if=traps.is_year)
def bare_year(year: Date) -> Date:
    return year


@shape("date", r"(?P<digits>[1-9]\d\d)", only_if=traps.is_dated_number)
def early_year(digits: str) -> Date:
    number = int(digits)

    def find(context: Context) -> Point:
        latest = context.story.latest
        return Point.of_year(1 - number if latest and latest.year < 1 else number)

    return Date(Unit.YEAR, Basis.STATED, find)


@rule("date", "the year {year}|{number}")
def named_year(year: Date | None = None, number: int = 0) -> Date | None:
    return year or (op.year(number) if isinstance(number, int) and 100 <= number < 3000 else None)


@shape("decade", r"(?P<digits>1\d\d0|20\d0)'?s")
def decade_in_digits(digits: str) -> Date:
    # "The 1800s" is a century, but "the 2000s" a decade.
    number = int(digits)
    return op.year(number, Unit.CENTURY if number % 100 == 0 and number < 2000 else Unit.DECADE)


@shape("short_decade", r"(?P<digits>\d0)'?s")
def clipped_decade(digits: str) -> Date:
    return op.short_year(int(digits), Unit.DECADE)


spelled_decades = words(
    "spelled_decade", "tens_plural", {f"{word[:-1]}ies": number for word, number in TENS.items()}
)


@rule("short_decade", "{tens_plural}")
def decade_in_words(tens_plural: int) -> Date:
    return op.short_year(tens_plural, Unit.DECADE)


@rule("decade", "{century:spelled} -? {tens_plural}")
def full_decade_in_words(century: int, tens_plural: int) -> Date | None:
    return op.year(century * 100 + tens_plural, Unit.DECADE) if 10 <= century <= 20 else None


@rule("date", "the? {decade}", "the? '? {decade:short_decade}", only_if=traps.is_decade)
def decade(decade: Date) -> Date:
    return decade


@rule("date", "the? {ordinal} -? century {era}?")
def century(ordinal: int, era: int = 1) -> Date | None:
    return op.year(era * (ordinal * 100 - 50), Unit.CENTURY) if ordinal < 40 else None


# Months, days and seasons


@rule("day", "{number:two_digits}|{number:ordinal}")
def day_number(number: int) -> Date | None:
    return op.day_of_month(number) if 1 <= number <= 31 else None


@rule("date", "{month}", only_if=traps.is_month)
def bare_month(month: Date) -> Date:
    return month


@rule("date", "the month of {month}")
def month_by_name(month: Date) -> Date:
    return month


@rule("date", "{weekday}", only_if=traps.is_weekday)
def bare_weekday(weekday: int) -> Date:
    return op.weekday(weekday)


@rule("date", "the? {season}", only_if=traps.is_season)
def bare_season(season: Date) -> Date:
    return season


@rule("date", "{month} -|the? {day}", only_if=traps.ends_in_day)
def month_and_day(month: Date, day: Date) -> Date | None:
    return op.inside(day, month)


@rule("date", "{month} {spelled}", only_if=traps.ends_in_day)
def month_and_spelled_day(month: Date, spelled: int) -> Date | None:
    return op.inside(op.day_of_month(spelled), month) if spelled <= 31 else None


@rule("date", "{day} -? {month}", only_if=traps.starts_with_day)
def day_and_month(day: Date, month: Date) -> Date | None:
    return op.inside(day, month)


@rule("date", "the? {ordinal} day? of {date}")
def day_of_named_month(ordinal: int, date: Date) -> Date | None:
    return op.inside(op.day_of_month(ordinal), date) if ordinal <= 31 else None


@rule("date", "the {ordinal}", only_if=traps.is_bare_day)
def bare_day(ordinal: int) -> Date | None:
    return op.day_of_month(ordinal) if ordinal <= 31 else None


@rule("date", "the {ordinal} {month}", only_if=traps.starts_with_day)
def the_day_and_month(ordinal: int, month: Date) -> Date | None:
    return op.inside(op.day_of_month(ordinal), month) if ordinal <= 31 else None


@rule("date", "the? last|final day of {date}")
def last_day(date: Date) -> Date | None:
    last = op.recurring(Unit.DAY, date.unit, lambda day: Point(date.unit, day).period.last)
    return op.inside(last, date) if date.unit in (Unit.MONTH, Unit.YEAR) else None


@rule("date", "the? {nth:ordinal}|{nth:place} {weekday} of|in {date}")
def nth_weekday(nth: int, weekday: int, date: Date) -> Date | None:
    return op.inside(op.nth_weekday(nth, weekday), date) if nth <= 5 else None


@rule("date", "the? {nth:ordinal}|{nth:place} {unit} of|in {date}")
def nth_week(nth: int, unit: Unit, date: Date) -> Date | None:
    # A week belongs to the month of its Thursday.
    weekday = {Unit.WEEK: 4, Unit.WEEKEND: 6}.get(unit)
    return op.inside(op.nth_weekday(nth, weekday, unit), date) if weekday and nth <= 5 else None


@rule("date", "the {unit} of|beginning|starting|commencing|ending {date}")
def week_of(unit: Unit, date: Date) -> Date | None:
    fits = unit in (Unit.WEEK, Unit.WEEKEND) and date.unit is Unit.DAY
    return op.containing(date, unit) if fits else None


@rule("date", "{date} ,|of|-|/? {year}", only_if=traps.ends_in_year)
def date_and_year(date: Date, year: Date) -> Date | None:
    return op.inside(date, year)


@rule("date", "{year} -|/? {month} -|/? {day}")
def year_month_day(year: Date, month: Date, day: Date) -> Date | None:
    both = op.inside(day, month)
    return both and op.inside(both, year)


@rule("date", "{day} -|/|. {month} -|/ {two_digits}", "{month} -|/ {day} -|/ {two_digits}")
def date_and_short_year(day: Date, month: Date, two_digits: int) -> Date | None:
    both = op.inside(day, month)
    return both and op.inside(both, op.short_year(two_digits))


@rule("date", "{weekday} ,? {date}")
def weekday_and_date(weekday: int, date: Date) -> Date | None:
    # A list of weekdays is not one date.
    named = date.basis is Basis.STATED or date.open_cycle in (Unit.MONTH, Unit.YEAR)
    return date if named and date.unit is Unit.DAY and not date.mod else None


@rule("date", "{weekday} {ordinal}", only_if=traps.ends_in_day)
def weekday_and_day(weekday: int, ordinal: int) -> Date | None:
    return op.day_of_month(ordinal) if 3 < ordinal <= 31 else None


# Numeric dates


def _day_in(year: Date | None, month: int, day: int) -> Date | None:
    """None if the numbers cannot be a month and a day. February 30 is a date, without a value."""
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    return op.inside(op.yearly(month, day), year) if year else op.yearly(month, day)


def _in_either_order(year: Date | None, first: int, second: int) -> Date | None:
    month_first, day_first = _day_in(year, first, second), _day_in(year, second, first)
    if not (month_first and day_first):
        return month_first or day_first
    return replace(
        month_first,
        find=lambda context: (day_first if context.story.day_first else month_first).find(context),
        cycle=None,
    )


@shape("date", r"(?P<year>[12]\d{3})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)")
def year_first_date(year: str, mark: str, month: str, day: str) -> Date | None:
    return _day_in(op.year(int(year)), int(month), int(day))


@shape("date", NUMERIC_DATE, only_if=traps.is_numeric_date)
def numeric_date(first: str, mark: str, second: str, year: str) -> Date | None:
    whole = op.year(int(year)) if len(year) == 4 else op.short_year(int(year))
    return _in_either_order(whole, int(first), int(second))


@shape("date", r"(?P<first>\d\d?)/(?P<second>\d\d?)", only_if=traps.is_day_and_month)
def numeric_day(first: str, second: str) -> Date | None:
    return _in_either_order(None, int(first), int(second))


@shape("date", r"(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)")
def numeric_month(month: str, year: str) -> Date | None:
    return op.inside(op.month(int(month)), op.year(int(year)))


@shape(
    "date", r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)", only_if=traps.is_compact_date
)
def compact_date(year: str, month: str, day: str) -> Date | None:
    return _day_in(op.year(int(year)), int(month), int(day))


@shape("month_number", r"(?P<digits>0[1-9]|1[0-2])")
def month_number(digits: str) -> Date:
    return op.month(int(digits))


@rule("date", "{year} - {month_number}", only_if=traps.is_year)
def iso_month(year: Date, month_number: Date) -> Date | None:
    return op.inside(month_number, year)


@rule("date", "{year} -? w {week:two_digits}", "week {week:two_digits} of|,? {year}")
def iso_week(year: Date, week: int) -> Date | None:
    numbered = op.recurring(
        Unit.WEEK, Unit.YEAR, lambda day: day.fromisocalendar(day.year, week, 4)
    )
    return op.inside(numbered, year) if 1 <= week <= 53 else None


@shape("date", r"(?P<year>(?:19|20)\d\d)/(?P<last>(?:19|20)?\d\d)")
def split_year(year: str, last: str) -> Date | None:
    """A school or sporting year, which takes the name of its first."""
    if (int(last) - int(year)) % 100 == 1:
        return op.year(int(year))
    return op.inside(op.month(int(last)), op.year(int(year))) if 1 <= int(last) <= 12 else None
