"""Rules for ranges and lists: a span for each end, completed with what the ends share."""

from navytime.times import operators as op
from navytime.times import traps
from navytime.times.points import Unit
from navytime.times.readings import Basis, Date
from navytime.times.rules import rule, shape, words
from navytime.times.tense import Lean

joiners = words(
    "joiner", "to", {"-|--|to|through|thru|until|till|and|or|&|/": True, ", and|or": True}
)


def _ends(first: Date | None, last: Date | None) -> dict[str, Date] | None:
    return {"first": first, "last": last} if first and last else None


@rule("range", "{first:date} {to} {last:date}", only_if=traps.is_range)
def dates_sharing_a_year(first: Date, to: bool, last: Date) -> dict[str, Date] | None:
    alike = first.unit == last.unit or {first.unit, last.unit} == {Unit.DAY, Unit.MONTH}
    if not alike or first.open_cycle is None:
        return None
    if last.open_cycle == first.open_cycle:
        return _ends(first, op.beside(last, first, Lean.FUTURE))
    if last.cycle and first.cycle and last.cycle.unit < first.cycle.unit:
        return None
    names_its_year = last.cycle is not None and (last.basis is Basis.STATED or last.open_cycle)
    return _ends(op.beside(first, last, Lean.PAST), last) if names_its_year else None


@rule("range", "{first:day} {to} {last:date}", only_if=traps.is_day_range)
def days_before_month(first: Date, to: bool, last: Date) -> dict[str, Date] | None:
    return _ends(op.beside(first, last, Lean.PAST), last) if _names_month(last) else None


@rule("range", "{first:day} , {second:day} {to} {last:date}", only_if=traps.is_day_range)
def three_days_before_month(
    first: Date, second: Date, to: bool, last: Date
) -> dict[str, Date | None] | None:
    if not _names_month(last):
        return None
    days = {"first": first, "second": second}
    return {name: op.beside(day, last, Lean.PAST) for name, day in days.items()} | {"last": last}


@rule("day_of_year", "{day} ,? {year}")
def day_and_year(day: Date, year: Date) -> tuple[Date, Date]:
    return day, year


@rule("range", "{first:date} {to} {last:day}", only_if=traps.ends_day_range)
def days_after_month(first: Date, to: bool, last: Date) -> dict[str, Date] | None:
    fits = _names_month(first) and first.basis is Basis.OPEN
    return _ends(first, op.beside(last, first, Lean.FUTURE)) if fits else None


@rule("range", "{first:date} {to} {last:day_of_year}")
def days_before_year(first: Date, to: bool, last: tuple[Date, Date]) -> dict[str, Date] | None:
    day, year = last
    start = op.inside(first, year) if _names_month(first) else None
    return _ends(start, start and op.beside(day, start, Lean.FUTURE))


def _names_month(date: Date) -> bool:
    in_month = date.cycle is not None and date.cycle.unit is not Unit.WEEK
    return in_month and date.unit is Unit.DAY and not date.mod


@shape("plain_year", r"(?P<digits>1\d{3}|20\d\d)")
def year_number(digits: str) -> int:
    return int(digits)


@rule("range", "{first:plain_year} - {last:two_digits}", only_if=traps.is_year)
def years_sharing_a_century(first: int, last: int) -> dict[str, Date] | None:
    years = (last - first) % 100
    # 2019-07 is a month, but 2011-12 two years.
    if years == 1 or (last > 12 and 0 < years < 50):
        return _ends(op.year(first), op.year(first + years))
    return None


@rule("range", "{first:number} {to} {last:year_of_era}")
def years_sharing_an_era(first: int, to: bool, last: tuple[int, int]) -> dict[str, Date] | None:
    number, era = last
    if not (isinstance(first, int) and 0 < first < 8000 and (number - first) * era > 0):
        return None
    return _ends(*(op.year(each if era > 0 else 1 - each) for each in (first, number)))


@rule("year_of_era", "{number} {era}")
def number_and_era(number: int, era: int) -> tuple[int, int] | None:
    return (number, era) if isinstance(number, int) and 0 < number < 8000 else None
