"""Rules for quarters, halves and fiscal years, and NavyTime's readings of earnings reports."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times.context import Context
from navytime.times.english.relative import Pointer
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date, Duration
from navytime.times.rules import rule, words
from navytime.times.traps import DATING

_GAMES = word_set(
    """game match goals scored touchdown coach rebounds halftime innings referee playoff playoffs
    striker quarterback qualifying lap questionnaire"""
)
_BUSINESS = word_set(
    """earnings profit profits revenue revenues sales growth economy gdp income fiscal company
    shares output exports budget launch forecast"""
)


def is_business_period(mention: Mention) -> bool:
    """Whether a quarter or a half is one of the year, and not of a game or a cake."""
    vocabulary, words = mention.page.vocabulary, mention.words
    share = mention.after() == "of" and mention.tag(mention.last + 2) != "$"
    if (
        share
        or mention.text_after(1) == "-"
        or {mention.after(), mention.after(2)} & {"final", "finals"}
    ):
        return False
    # In "the third-quarter loss" the article belongs to the loss.
    if words[0] == "the" and words[-2] == "-" and mention.precedes_noun:
        return False
    if "fiscal" in words or mention.in_earnings:
        return True
    business, game = not vocabulary.isdisjoint(_BUSINESS), not vocabulary.isdisjoint(_GAMES)
    if mention.text.isupper() and mention.before() in DATING:
        return not game
    if "half" in words or len(mention.text) <= 3 or words == ["the", "quarter"]:
        return business and not game
    return business or not game


def _is_next_or_last_quarter(mention: Mention) -> bool:
    """Not "over the next quarter", which is three months from now."""
    return (
        mention.before() in ("in", "for")
        and not mention.precedes_noun
        and is_business_period(mention)
    )


def _in_earnings(mention: Mention) -> bool:
    return mention.in_earnings


def _reported(years: int, otherwise: Date) -> Date:
    """The quarter being reported, `years` on, where the fiscal reading applies."""

    def find(context: Context) -> Point:
        if context.reads_fiscally:
            return context.reported_quarter.shift(years, Unit.YEAR)
        return otherwise.find(context)

    return replace(otherwise, find=find, compares=True)


def _numbered(number: int, unit: Unit) -> Date | None:
    return op.part_of_year(number, unit) if 1 <= number <= (2 if unit is Unit.HALF else 4) else None


_HALF_LENGTHS = {Unit.WEEK: 3, Unit.QUARTER: 45}
_A_YEAR = Duration.of(1, Unit.YEAR)
_YEAR_AGO = _reported(-1, op.away(_A_YEAR, -1, Basis.CREATION))
_YEAR_EARLIER = _reported(-1, op.away(_A_YEAR, -1, Basis.STORY))
_LATEST_QUARTER = _reported(0, op.step(-1, Unit.QUARTER))

years_ago = words(
    "year_ago",
    "date",
    {
        "a_year_ago|year-ago": _YEAR_AGO,
        "a_year_earlier|year-earlier": _YEAR_EARLIER,
        "the comparable? year-ago|year-earlier|prior-year quarter|period": _YEAR_AGO,
        "the same|corresponding|comparable|like? quarter|period a year ago|earlier": _YEAR_AGO,
        "the same|corresponding|comparable|like quarter|period of? last year": _YEAR_AGO,
        "last year's quarter": _YEAR_AGO,
    },
)
latest_quarters = words(
    "latest_quarter",
    "date",
    {
        "the latest|most_recent quarter": _LATEST_QUARTER,
        "the quarter": _reported(0, op.step(0, Unit.QUARTER)),
    },
    only_if=is_business_period,
)
latest_periods = words(
    "latest_period", "date", {"the latest period": _LATEST_QUARTER}, only_if=_in_earnings
)
latest_years = words(
    "latest_year",
    "date",
    {"the latest|most_recent fiscal year": replace(op.step(-1, Unit.YEAR), fiscal=True)},
)
fiscal_words = words("fiscal", "fiscal", {"fiscal|financial": True})
latter_halves = words(
    "latter_half", "part_of_year", {"the? latter|last half": op.part_of_year(2, Unit.HALF)}
)


@rule(
    "part_of_year",
    "the? {number:ordinal} -? quarter|qtr",
    "q {number:two_digits}",
    "{number:two_digits} q",
    "the? final quarter",
)
def quarter(number: int = 4) -> Date | None:
    return _numbered(number, Unit.QUARTER)


@rule("part_of_year", "the? {number:ordinal} -? half", "h {number:two_digits}")
def half(number: int) -> Date | None:
    return _numbered(number, Unit.HALF)


@rule("part_of_year", "the? fiscal -? {part_of_year}", "the? {ordinal} fiscal quarter")
def fiscal_quarter(part_of_year: Date | None = None, ordinal: int = 0) -> Date | None:
    part = part_of_year or _numbered(ordinal, Unit.QUARTER)
    return replace(part, fiscal=True) if part and not part.fiscal else None


@rule("date", "{part_of_year}", only_if=is_business_period)
def bare_part_of_year(part_of_year: Date) -> Date:
    return part_of_year


@rule("ended", "the {unit}")
def the_period(unit: Unit) -> Unit | None:
    return unit if unit in _HALF_LENGTHS else None


@rule("range", "{period:ended} that? ended|ending on? {end:date}")
def period_ended(period: Unit, end: Date) -> dict[str, Date] | None:
    """The calendar week or quarter that it mostly lies in."""
    middle = op.offset(end, Duration.of(_HALF_LENGTHS[period], Unit.DAY), -1)
    named = {"period": op.containing(middle, period), "end": end}
    return named if end.unit is Unit.DAY else None


@rule("date", "the? {year} -? {part_of_year}")
def year_and_part(year: Date, part_of_year: Date) -> Date | None:
    return op.inside(part_of_year, year)


@rule("date", "the? first two quarters of {date}")
def first_two_quarters(date: Date) -> Date | None:
    return op.inside(op.part_of_year(1, Unit.HALF), date)


@rule("date", "the? last quarter of {date}")
def last_quarter_of_year(date: Date) -> Date | None:
    return op.inside(op.part_of_year(4, Unit.QUARTER), date)


@rule("date", "{part_of_year} of the year")
def part_of_the_year(part_of_year: Date) -> Date | None:
    return op.inside(part_of_year, op.current(Unit.YEAR))


@rule("date", "the year-ago|year-earlier|prior-year {part_of_year}")
def part_of_year_ago(part_of_year: Date) -> Date:
    return replace(op.offset(part_of_year, _A_YEAR, -1), compares=True)


@rule(
    "date",
    "{number:two_digits} h {year}|{short:padded}",
    only_if=lambda mention: "H" in mention.text,
)
def half_and_year(number: int, year: Date | None = None, short: int = 0) -> Date | None:
    """As in "1H23", but not "1h23"."""
    part = _numbered(number, Unit.HALF)
    return part and op.inside(part, year or op.short_year(short))


@rule(
    "year",
    "cy|calendar -? {year}",
    "the? calendar year {year}",
    "the? {year} calendar year",
    "cy -? {padded}",
)
def calendar_year(year: Date | None = None, padded: int = 0) -> Date:
    return year or op.short_year(padded)


@rule("date", "the? {pointer} calendar {unit}")
def pointed_calendar_unit(pointer: Pointer, unit: Unit) -> Date | None:
    return op.step(pointer.direction, unit, pointer.basis) if unit >= Unit.WEEK else None


@rule("lone", "the {reach} quarter", only_if=_is_next_or_last_quarter)
def next_or_last_quarter(reach: int) -> Date | None:
    return op.step(reach, Unit.QUARTER) if reach else None


@rule("date", "{number:two_digits} q {year:padded}", "q {number:two_digits} -|/ {year:padded}")
def quarter_and_short_year(number: int, year: int) -> Date | None:
    part = _numbered(number, Unit.QUARTER)
    return part and op.inside(part, op.short_year(year))


@rule("date", "the {year} quarter|period", only_if=_in_earnings)
def reported_quarter_of_year(year: Date) -> Date:
    def find(context: Context) -> Point:
        named = year.find(context)
        if not context.reads_fiscally:
            return named
        quarter = context.reported_quarter
        return quarter.shift(named.year - quarter.year, Unit.YEAR)

    return Date(Unit.QUARTER, Basis.CREATION, find, compares=True)


@rule(
    "year",
    "fiscal|fy -? {year}",
    "the? {fiscal} year {year}",
    "the? {year} {fiscal} year",
    "fy -? {padded}",
)
def fiscal_year(year: Date | None = None, padded: int = 0, fiscal: bool = True) -> Date | None:
    year = year or op.short_year(padded)
    return None if year.fiscal else replace(year, fiscal=True)


@rule(
    "date",
    "the? {pointer} {fiscal} {unit}",
    "the {fiscal} {unit}",
    only_if=lambda mention: mention.after() not in ("ended", "ending"),
)
def pointed_fiscal_unit(fiscal: bool, unit: Unit, pointer: Pointer | None = None) -> Date | None:
    stepped = op.step(pointer.direction if pointer else 0, unit)
    return replace(stepped, fiscal=True) if unit in (Unit.QUARTER, Unit.YEAR) else None
