"""Rules for ranges and lists: a span for each member, completed with what they share."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times.english.clocks import Dial, hour_in, time_of_day
from navytime.times.english.years import is_year, nth_century
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import Basis, Date, Reading, Recurrence
from navytime.times.rules import rule, shape, words
from navytime.times.tense import Lean
from navytime.times.traps import HOMONYMS, LABELS, counts_things, follows_preposition

# The reading of each captured phrase that gets a span.
Members = dict[str, Reading] | None

_BEFORE_SCORES = LABELS | word_set("won lost beat win victory rose fell aged")
_NOT_NAMES_OF_TIMES = HOMONYMS | {"fall", "spring"}
_PRICES = word_set("closed traded trading quoted shares stock index ended yen dollar euro")
_GIVEN_NAMES = word_set("april may june august and or ,")

joiners = words(
    "joiner", "to", {"-|--|to|through|thru|until|till|and|or|&|/": True, ", and|or": True}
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


def _is_appointment(mention: Mention) -> bool:
    """As in "Friday at 11.30", unless that is where a share closed."""
    return _PRICES.isdisjoint(mention.sentence_words) and not counts_things(mention)


def _members(**members: Reading | None) -> Members:
    known = {name: reading for name, reading in members.items() if reading}
    return known if len(known) == len(members) else None


def _is_day_of_month(date: Date) -> bool:
    in_month = date.cycle is not None and date.cycle.unit is not Unit.WEEK
    return in_month and date.unit is Unit.DAY and not date.mod


def _leading_up(last: Date, **earlier: Date) -> Members:
    completed = {name: op.beside(date, last, Lean.PAST) for name, date in earlier.items()}
    return _members(**completed, last=last)


@rule("range", "{first:date} {to} {last:date}", only_if=_names_times)
def dates_sharing_a_year(first: Date, to: bool, last: Date) -> Members:
    alike = first.unit == last.unit or {first.unit, last.unit} == {Unit.DAY, Unit.MONTH}
    if not (alike and first.cycle and last.cycle):
        return None
    if first.open_cycle and last.basis is Basis.STATED:
        return _leading_up(last, first=first)
    if last.open_cycle == first.cycle.unit:
        # "Friday and Thursday" may come in any order, but a range runs forwards.
        return _members(first=first, last=op.beside(last, first, Lean.LIKELY_FUTURE))
    if first.open_cycle == last.cycle.unit or first.open_cycle is Unit.YEAR is not last.open_cycle:
        return _leading_up(last, first=first) if last.cycle.unit is not Unit.WEEK else None
    return None


@rule("range", "{first:date} , {second:date} {to} {last:date}", only_if=_names_times)
def three_dates_sharing_a_year(first: Date, second: Date, to: bool, last: Date) -> Members:
    listed = first.unit == second.unit == last.unit and last.basis is not Basis.OPEN
    return _leading_up(last, first=first, second=second) if listed and last.cycle else None


@rule("range", "{first:day} , {second:day} {to} {last:date}", only_if=_starts_with_time)
def three_days_before_month(first: Date, second: Date, to: bool, last: Date) -> Members:
    return _leading_up(last, first=first, second=second) if _is_day_of_month(last) else None


@rule("range", "the? {first:day} {to} {last:date}", only_if=_starts_with_time)
def days_before_month(first: Date, to: bool, last: Date) -> Members:
    return _leading_up(last, first=first) if _is_day_of_month(last) else None


@rule("range", "{first:date} {to} {last:day}", only_if=_ends_with_day)
def days_after_month(first: Date, to: bool, last: Date) -> Members:
    fits = _is_day_of_month(first) and first.basis is Basis.OPEN
    return _members(first=first, last=op.beside(last, first, Lean.FUTURE)) if fits else None


@rule("day_and_year", "{day} ,? {year}")
def day_and_year(day: Date, year: Date) -> tuple[Date, Date]:
    return day, year


@rule("range", "{first:date} {to} {last:day_and_year}")
def days_before_year(first: Date, to: bool, last: tuple[Date, Date]) -> Members:
    day, year = last
    start = op.inside(first, year) if _is_day_of_month(first) else None
    return _members(first=start, last=start and op.beside(day, start, Lean.FUTURE))


@rule("range", "{whole:date} ,? on|in {part:date}", "{part:date} in {whole:date}")
def part_and_whole(part: Date, whole: Date) -> Members:
    """As in "next week on Friday": the preposition keeps them apart, but one lies in the other."""
    return None if whole.open_cycle else _members(whole=whole, part=op.inside(part, whole))


@shape("year_number", r"(?P<digits>1\d{3}|20\d\d)")
def year_number(digits: str) -> int:
    return int(digits)


@rule("range", "{first:year_number} - {last:two_digits}", only_if=is_year)
def years_sharing_a_century(first: int, last: int) -> Members:
    years = (last - first) % 100
    if years == 1 or (last > 12 and 0 < years < 50):
        return _members(first=op.year(first), last=op.year(first + years))
    return None


@rule("range", "{first:number} {to} {last:era_year}")
def years_sharing_an_era(first: float, to: bool, last: int) -> Members:
    start = first if last > 0 else -first
    if isinstance(start, int) and start and 0 < last - start < 2000:
        return _members(first=op.year(start), last=op.year(last))
    return None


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


@rule("last_quarter", "{ordinal} quarters of {date}")
def last_of_quarters(ordinal: int, date: Date) -> tuple[int, Date]:
    return ordinal, date


@rule("range", "{first:nth} {to} {last:last_quarter}")
def quarters(first: int, to: bool, last: tuple[int, Date]) -> Members:
    ordinal, year = last
    if not first < ordinal <= 4:
        return None
    start, end = (op.inside(op.part_of_year(nth, Unit.QUARTER), year) for nth in (first, ordinal))
    return _members(first=start, last=end)


@rule("range", "{first:dial}|{first:loose_dial} {to} {last:clock}", only_if=_starts_with_time)
def hours_sharing_a_half_day(first: Dial, to: bool, last: Dial) -> Members:
    """As in "3-5 p.m.", and "9 to 5 p.m.", which starts in the morning."""
    starts = (dial for hours in (12, 0) if (dial := first.after(hours)) and dial[:2] < last[:2])
    start = next(starts, None)
    return _members(first=start and time_of_day(start), last=time_of_day(last))


@rule("range", "{day:date} at {hour:dial}|{hour:loose_dial}", only_if=_is_appointment)
def part_of_day_at_hour(day: Date, hour: Dial) -> Members:
    """As in "yesterday afternoon at 4"."""
    return _members(day=day, hour=hour_in(day, hour))


@rule("range", "{day:date} at {hour:dotted_dial}", only_if=_is_appointment)
def day_at_dotted_time(day: Date, hour: Dial) -> Members:
    return _members(day=day, hour=op.at(day, str(hour)))


@rule("range", "{first:set} and|or {last:weekday}")
def repeated_weekdays(first: Recurrence, last: int) -> Members:
    """As in "every Monday and Thursday"."""
    if not (first.quant and first.value.startswith("XXXX-WXX-")):
        return None
    return _members(first=first, last=replace(first, value=op.weekday(last).unplaced_value))
