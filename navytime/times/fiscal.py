"""Rules for quarters, halves and fiscal years, and NavyTime's readings of earnings reports."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times import traps
from navytime.times.context import Context
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date, Duration
from navytime.times.relative import Pointer
from navytime.times.rules import rule, words


def _reported_quarter(context: Context) -> Point:
    """The quarter that the text has named, or else the last to have ended."""
    return context.story.quarter or context.creation.to(Unit.QUARTER).shift(-1)


def _reported(years: int, otherwise: Date) -> Date:
    """The reported quarter, `years` on, where the fiscal reading applies."""

    def find(context: Context) -> Point:
        if context.reads_fiscally:
            return _reported_quarter(context).shift(years, Unit.YEAR)
        return otherwise.find(context)

    return replace(otherwise, find=find, compares=years != 0)


_A_YEAR = Duration.of(1, Unit.YEAR)
_YEAR_AGO = _reported(-1, op.away(_A_YEAR, -1, Basis.CREATION))
_YEAR_EARLIER = _reported(-1, op.away(_A_YEAR, -1, Basis.STORY))

years_ago = words(
    "year_ago",
    "date",
    {
        "a_year_ago|year-ago": _YEAR_AGO,
        "a_year_earlier|year-earlier": _YEAR_EARLIER,
        "the comparable? year-ago|year-earlier|prior-year quarter|period": _YEAR_AGO,
        "the same|corresponding|comparable|like? quarter|period a year ago|earlier": _YEAR_AGO,
    },
)
latest_quarters = words(
    "latest_quarter",
    "date",
    {
        "the latest|most_recent quarter": _reported(0, op.step(-1, Unit.QUARTER)),
        "the quarter": _reported(0, op.step(0, Unit.QUARTER)),
    },
    only_if=traps.is_business_period,
)
latest_periods = words(
    "latest_period",
    "date",
    {"the latest period": _reported(0, op.step(-1, Unit.QUARTER))},
    only_if=lambda mention: mention.in_earnings,
)
fiscal_words = words("fiscal", "fiscal", {"fiscal|financial": True})
halves = words("half", "part_of_year", {"the? latter|last half": op.part_of_year(2, Unit.HALF)})


def _numbered(number: int, unit: Unit) -> Date | None:
    return op.part_of_year(number, unit) if 1 <= number <= (2 if unit is Unit.HALF else 4) else None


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


@rule("date", "{part_of_year}", only_if=traps.is_business_period)
def bare_part_of_year(part_of_year: Date) -> Date:
    return part_of_year


@rule("date", "the? {year} -? {part_of_year}")
def year_and_part(year: Date, part_of_year: Date) -> Date | None:
    return op.inside(part_of_year, year)


@rule("date", "{part_of_year} of the year")
def part_of_the_year(part_of_year: Date) -> Date | None:
    return op.inside(part_of_year, op.step(0, Unit.YEAR, Basis.OPEN))


@rule(
    "date", "{number:two_digits} q {year:two_digits}", "q {number:two_digits} -|/ {year:two_digits}"
)
def quarter_and_short_year(number: int, year: int) -> Date | None:
    part = _numbered(number, Unit.QUARTER)
    return part and op.inside(part, op.short_year(year))


@rule("date", "the {year} quarter|period", only_if=lambda mention: mention.in_earnings)
def reported_quarter_of_year(year: Date) -> Date:
    def find(context: Context) -> Point:
        named = year.find(context)
        if not context.reads_fiscally:
            return named
        quarter = _reported_quarter(context)
        return quarter.shift(named.year - quarter.year, Unit.YEAR)

    return Date(Unit.QUARTER, Basis.CREATION, find, compares=True)


@rule(
    "year",
    "fiscal|fy -? {year}",
    "the? {fiscal} year {year}",
    "the? {year} {fiscal} year",
    "fy -? {two_digits}",
)
def fiscal_year(year: Date | None = None, two_digits: int = 0, fiscal: bool = True) -> Date | None:
    year = year or op.short_year(two_digits)
    return None if year.fiscal else replace(year, fiscal=True)


@rule("date", "the? {pointer} {fiscal} {unit}", "the {fiscal} {unit}")
def pointed_fiscal_unit(
    fiscal: bool, unit: Unit, pointer: Pointer = (0, Basis.CREATION)
) -> Date | None:
    if unit not in (Unit.QUARTER, Unit.YEAR):
        return None
    return replace(op.step(pointer[0], unit), fiscal=True)
