"""Rules for ranges and lists: a span for each member, completed with what they share."""

import re
from dataclasses import replace

from navytime.times import operators as op
from navytime.times.context import Context
from navytime.times.english.clocks import Dial, set_clock, time_of_day
from navytime.times.english.fiscal import is_business_period
from navytime.times.english.years import is_year, nth_century
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date, Reading, Recurrence
from navytime.times.rules import rule, shape, words
from navytime.times.tense import Lean
from navytime.times.traps import HOMONYMS, LABELS, counts_things, follows_preposition, goes_on

# The reading of each captured phrase that gets a span.
Members = dict[str, Reading] | None

_BEFORE_SCORES = LABELS | word_set("won lost beat win victory rose fell aged")
_NOT_NAMES_OF_TIMES = HOMONYMS | {"fall", "spring"}
_MOVED = word_set("moved postponed rescheduled pushed changed delayed switched")
_GIVEN_NAMES = word_set("april may june august and or ,")

# True for a range, False for a list.
joiners = words(
    "joiner", "to", {"-|--|to|through|thru|until|till": True, "and|or|&|/|,_and|,_or": False}
)


def _names_times(mention: Mention) -> bool:
    """Not "spring or fall" as verbs, nor the sisters May and June."""
    if _GIVEN_NAMES.issuperset(mention.words):
        return follows_preposition(mention)
    written = map(mention.written, range(mention.first, mention.last + 1))
    return _NOT_NAMES_OF_TIMES.isdisjoint(written) or follows_preposition(mention)


def _starts_with_time(mention: Mention) -> bool:
    """Whether the first number of "3-5 March" is a day, and not a score or a sum."""
    return mention.before() not in _BEFORE_SCORES


def _ends_with_day(mention: Mention) -> bool:
    """Whether the last number of "March 3-5" is a day."""
    dashed = mention.words[-2:-1] in ([], ["-"], ["--"])
    counted = mention.tag_after in ("NNS", "JJ", "CD") and not dashed
    return not (counted or counts_things(mention) or mention.words[-1].isalpha())


def _are_bare_days(mention: Mention) -> bool:
    """Not "on the 3rd and 4th floors"."""
    dated = mention.before() in ("on", "from", "between", "away")
    return dated and mention.words[-1][0].isdigit() and not goes_on(mention)


def _is_one_stretch(mention: Mention) -> bool:
    """Not "moved from Monday to Friday, June 7"."""
    return _MOVED.isdisjoint(mention.sentence_words)


def _members(**members: Reading | None) -> Members:
    known = {name: reading for name, reading in members.items() if reading}
    return known if len(known) == len(members) else None


def _is_day_of_month(date: Date) -> bool:
    in_month = date.cycle is not None and date.cycle.unit is not Unit.WEEK
    return in_month and date.unit is Unit.DAY and not date.mod


def _leading_up(last: Date, **earlier: Date) -> Members:
    completed = {name: op.beside(date, last, Lean.PAST) for name, date in earlier.items()}
    return _members(**completed, last=last)


def _following_on(first: Date, **later: Date) -> Members:
    completed = {name: op.beside(date, first, Lean.FUTURE) for name, date in later.items()}
    return _members(first=first, **completed)


def _start_before(first: Dial, last: Dial) -> Dial | None:
    starts = (dial for hours in (12, 0) if (dial := first.after(hours)) and dial[:2] < last[:2])
    return next(starts, None)


@rule("the_day", "the {nth_day}")
def the_day(nth_day: Date) -> Date:
    return nth_day


@rule("range", "{first:date} {to} {last:date}", only_if=_names_times)
def dates_sharing_a_year(first: Date, to: bool, last: Date) -> Members:
    alike = first.unit == last.unit or {first.unit, last.unit} == {Unit.DAY, Unit.MONTH}
    if not (alike and first.cycle and last.cycle):
        return None
    if first.open_cycle and last.basis is Basis.STATED:
        return _leading_up(last, first=first)
    if last.open_cycle == first.cycle.unit:
        # "Friday and Thursday" may come in any order, but a range runs forwards.
        forwards = to or first.cycle.unit is Unit.YEAR
        lean = Lean.FUTURE if forwards else Lean.LIKELY_FUTURE
        return _members(first=first, last=op.beside(last, first, lean))
    if first.open_cycle == last.cycle.unit or first.open_cycle is Unit.YEAR is not last.open_cycle:
        return _leading_up(last, first=first) if last.cycle.unit is not Unit.WEEK else None
    return None


@rule(
    "range",
    "{first:day} , {second:day} {to} {last:date}",
    "{first:day} , {second:day} , {third:day} {to} {last:date}",
    only_if=_starts_with_time,
)
def listed_days_before_month(to: bool, last: Date, **earlier: Date) -> Members:
    return _leading_up(last, **earlier) if _is_day_of_month(last) else None


@shape("two_days", r"(?P<first>\d\d?)/(?P<last>\d\d?)")
def two_days(first: str, last: str) -> Date | None:
    """The "9/10" of a night, which is named after the day that it starts on."""
    return op.day_of_month(int(first)) if 0 < int(first) == int(last) - 1 < 31 else None


@rule("date", "{two_days} {month}")
def night_of_two_days(two_days: Date, month: Date) -> Date | None:
    return op.inside(two_days, month)


@rule("range", "{first:day}|{first:the_day} {to} {last:date}", only_if=_starts_with_time)
def days_before_month(first: Date, to: bool, last: Date) -> Members:
    return _leading_up(last, first=first) if _is_day_of_month(last) else None


@rule("day_and_year", "{day} ,? {year}")
def day_and_year(day: Date, year: Date) -> tuple[Date, Date]:
    return day, year


_DAYS_AFTER_MONTH = (
    "{first:date} {to}",
    "{first:date} , {second:day} {to}",
    "{first:date} , {second:day} , {third:day} {to}",
)


@rule("range", *(f"{lead} {{last:day}}" for lead in _DAYS_AFTER_MONTH), only_if=_ends_with_day)
def days_after_month(first: Date, to: bool, **later: Date) -> Members:
    fits = _is_day_of_month(first) and first.basis is Basis.OPEN
    return _following_on(first, **later) if fits else None


@rule("range", *(f"{lead} {{last:day_and_year}}" for lead in _DAYS_AFTER_MONTH))
def days_before_year(first: Date, to: bool, last: tuple[Date, Date], **between: Date) -> Members:
    day, year = last
    start = op.inside(first, year) if _is_day_of_month(first) else None
    return _following_on(start, **between, last=day) if start else None


@rule("range", "{first:the_day} {to} {last:the_day}|{last:nth_day}", only_if=_are_bare_days)
def bare_days(first: Date, to: bool, last: Date) -> Members:
    """As in "from the 3rd to the 7th"."""
    return _following_on(first, last=last)


@rule("range", "{part:date} in {whole:date}")
def part_and_whole(part: Date, whole: Date) -> Members:
    """As in "March in 2019": the preposition keeps them apart, but one lies in the other."""
    return None if whole.open_cycle else _members(whole=whole, part=op.inside(part, whole))


@rule("range", "{first:date} {to} {last:date} in {whole:date}", only_if=_names_times)
def range_and_whole(first: Date, to: bool, last: Date, whole: Date) -> Members:
    """As in "from February to May in 2016"."""
    end = op.inside(last, whole) if first.unit is last.unit and not whole.open_cycle else None
    start = end and op.beside(first, end, Lean.PAST)
    return _members(first=start, last=end, whole=whole)


@rule(
    "range",
    "{first:weekday} , {second:weekday} {to} {last:weekday}",
    "{first:weekday} , {second:weekday} , {third:weekday} {to} {last:weekday}",
    only_if=_names_times,
)
def listed_weekdays(first: int, to: bool, **later: int) -> Members:
    """One tense for them all, wherever the parser hangs each."""
    days = {name: op.weekday(number) for name, number in later.items()}
    return _following_on(op.weekday(first), **days)


@rule("dated_weekday", "{weekday} ,? {date}")
def dated_weekday(weekday: int, date: Date) -> Date | None:
    return date if _is_day_of_month(date) else None


@rule("range", "{first:weekday} {to} {last:dated_weekday}", only_if=_is_one_stretch)
def weekdays_before_date(first: int, to: bool, last: Date) -> Members:
    """As in "Monday to Friday, April 19"."""
    return _leading_up(last, first=op.weekday(first)) if to else None


@rule("weekday_and_parts", "{weekday} {parts}")
def weekday_and_parts(weekday: int, parts: str) -> Recurrence:
    return Recurrence(replace(op.weekday(weekday), clock=parts).unplaced_value)


@rule("range", "{first:weekday} and|or {last:weekday_and_parts}")
def weekdays_sharing_a_part(first: int, last: Recurrence) -> Members:
    """As in "Monday and Tuesday nights"."""
    start = replace(op.weekday(first), clock=last.value.partition("T")[2])
    return _members(first=Recurrence(start.unplaced_value), last=last)


@shape("year_number", r"(?P<digits>1\d{3}|20\d\d)")
def year_number(digits: str) -> int:
    return int(digits)


def _is_run_of_years(mention: Mention) -> bool:
    """Only a life or a reign, in brackets, runs past fifty years."""
    first, last = map(int, re.findall(r"\d+", mention.text))
    return ((last - first) % 100 < 50 or mention.is_bracketed) and is_year(mention)


@rule("range", "{first:year_number} - {last:two_digits}", only_if=_is_run_of_years)
def years_sharing_a_century(first: int, last: int) -> Members:
    years = (last - first) % 100
    if (
        years == 1
        or (last > 12 and 0 < years < 50)
        or last > first % 100 > 0
        or last > 50 > first % 100
    ):
        return _members(first=op.year(first), last=op.year(first + years))
    return None


@rule("range", "{first:number} {to} {last:era_year}")
def years_sharing_an_era(first: float, to: bool, last: int) -> Members:
    start = first if last > 0 else -first
    if isinstance(start, int) and start and 0 < last - start < 2000:
        return _members(first=op.year(start), last=op.year(last))
    return None


@rule("range", "{first:date} {to} {last:short_decade}")
def decades_sharing_a_century(first: Date, to: bool, last: tuple[int, str | None]) -> Members:
    """As in "the 1950s and 60s"."""
    tens, stage = last

    def find(context: Context) -> Point:
        start = first.find(context).year // 10 * 10
        return Point.of_year(start + (tens - start) % 100, Unit.DECADE)

    following = Date(Unit.DECADE, Basis.STATED, find, mod=stage)
    return _members(first=first, last=following) if first.unit is Unit.DECADE else None


@rule("short_decade", "the? {stage}? '? {tens}")
def short_decade(tens: int, stage: str | None = None) -> tuple[int, str | None]:
    return tens, stage


@rule("nth", "the? {ordinal}")
def bare_ordinal(ordinal: int) -> int:
    return ordinal


@rule("last_century", "the? {ordinal} centuries|century {era}?")
def last_of_centuries(ordinal: int, era: int = 1) -> tuple[int, int]:
    return ordinal, era


@rule("range", "{first:nth} {to} {last:last_century}")
def centuries(first: int, to: bool, last: tuple[int, int]) -> Members:
    ordinal, era = last
    return _members(first=nth_century(first, era), last=nth_century(ordinal, era))


@rule("last_quarter", "{ordinal} quarters", "{ordinal} quarters of {date}")
def last_of_quarters(ordinal: int, date: Date | None = None) -> tuple[int, Date | None]:
    return ordinal, date


@rule("range", "{first:nth} {to} {last:last_quarter}", only_if=is_business_period)
def quarters(first: int, to: bool, last: tuple[int, Date | None]) -> Members:
    ordinal, year = last
    if not first < ordinal <= 4:
        return None
    start, end = (op.part_of_year(nth, Unit.QUARTER) for nth in (first, ordinal))
    if year:
        return _members(first=op.inside(start, year), last=op.inside(end, year))
    return _members(first=start, last=end)


@rule("range", "{first:dial}|{first:loose_dial} {to} {last:clock}", only_if=_starts_with_time)
def hours_sharing_a_half_day(first: Dial, to: bool, last: Dial) -> Members:
    """As in "3-5 p.m.", and "9 to 5 p.m.", which starts in the morning."""
    start = _start_before(first, last)
    return _members(first=start and time_of_day(start), last=time_of_day(last))


@rule("timed_day", "{clock} ,? {date}")
def timed_day(clock: Dial, date: Date) -> tuple[Dial, Date]:
    return clock, date


@rule("range", "{first:dial}|{first:loose_dial} {to} {last:timed_day}", only_if=_starts_with_time)
def hours_sharing_a_day(first: Dial, to: bool, last: tuple[Dial, Date]) -> Members:
    """As in "between 2 and 4 a.m. Sunday"."""
    end, day = last
    start = _start_before(first, end)
    return _members(first=start and set_clock(day, start), last=set_clock(day, end))


@rule("range", "{first:set} and|or {last:weekday}")
def repeated_weekdays(first: Recurrence, last: int) -> Members:
    """As in "every Monday and Thursday"."""
    if not (first.quant and first.value.startswith("XXXX-WXX-")):
        return None
    return _members(first=first, last=replace(first, value=op.weekday(last).unplaced_value))
