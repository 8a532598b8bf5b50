"""Rules for durations and for sets of times."""

from dataclasses import replace
from fractions import Fraction

from navytime.times import operators as op
from navytime.times import traps
from navytime.times.dates import WEEKDAYS
from navytime.times.points import Unit
from navytime.times.readings import Date, Duration, Recurrence
from navytime.times.rules import rule, words

_UNITS = {
    Unit.SECOND: ("second", "seconds", "sec|secs"),
    Unit.MINUTE: ("minute", "minutes", "min|mins"),
    Unit.HOUR: ("hour", "hours", "hr|hrs|h"),
    Unit.DAY: ("day", "days", "nights|working_days|business_days|trading_days|calendar_days"),
    Unit.WEEKEND: ("weekend", "", ""),
    Unit.WEEK: ("week", "weeks", "wk|wks"),
    Unit.MONTH: ("month", "months", "mo|mos|mth|mths"),
    Unit.QUARTER: ("quarter", "quarters", ""),
    Unit.YEAR: ("year", "years", "yr|yrs"),
    Unit.DECADE: ("decade", "decades", ""),
    Unit.CENTURY: ("century", "centuries", ""),
    Unit.MILLENNIUM: ("millennium", "millennia", ""),
}

singulars = words("unit", "unit", {names[0]: unit for unit, names in _UNITS.items()})
plurals = words("units", "units", {names[1]: unit for unit, names in _UNITS.items() if names[1]})
# These are units only after a number.
counted_units = words(
    "counted_unit", "counted_unit", {names[2]: unit for unit, names in _UNITS.items() if names[2]}
)
several = words(
    "several",
    "several",
    {
        "several|a_few|few|many|some|a_number_of|numerous|countless": True,
        "dozens|hundreds|thousands|millions|billions of": True,
    },
)
bounds = words(
    "bound",
    "bound",
    {
        "about|around|approximately|roughly|some|approx|approx.|~": "APPROX",
        "almost|nearly|less_than|fewer_than|under|just_under|close_to": "LESS_THAN",
        "more_than|just_over|well_over|longer_than|upwards_of": "MORE_THAN",
        "at_least|no_less_than|no_fewer_than": "EQUAL_OR_MORE",
        "at_most|up_to|no_more_than|no_longer_than": "EQUAL_OR_LESS",
    },
)
reaches = words(
    "reach",
    "reach",
    {"past|last|recent": -1, "next|coming|upcoming": 1, "first|final|latest|previous|following": 0},
)
fortnights = words("fortnight", "length", {"a|one? fortnight": Duration.of(2, Unit.WEEK)})


# A length is a bare amount of time; a duration is one as a text names it.


@rule(
    "length",
    "{number} -? {unit}|{unit:units}|{unit:counted_unit}",
    "{number} more|full|whole|straight|consecutive|additional|long|short {unit}|{unit:units}",
)
def counted(number: Fraction | int, unit: Unit) -> Duration | None:
    return None if unit is Unit.WEEKEND else Duration.of(number, unit)


@rule("length", "a|an|another full|whole|single|additional|entire|extra|further? {unit}")
def single(unit: Unit) -> Duration | None:
    return None if unit is Unit.WEEKEND else Duration.of(1, unit)


@rule("length", "a? couple of? {units}")
def couple(units: Unit) -> Duration:
    return Duration.of(2, units)


@rule("length", "half a|an {unit}", "a? half -? {unit}", "{fraction} of_a|of_an|-? {unit}")
def fraction_of_unit(unit: Unit, fraction: Fraction = Fraction(1, 2)) -> Duration | None:
    return None if unit in (Unit.WEEKEND, Unit.QUARTER) else Duration.of(fraction, unit)


@rule("length", "{length} and a half")
def and_a_half(length: Duration) -> Duration | None:
    (count, unit), *finer = length.amounts
    whole = count is not None and count.denominator == 1 and not finer
    return Duration.of(count + Fraction(1, 2), unit) if count and whole else None


@rule("length", "{coarse:length} ,|and|,_and? {fine:length}")
def compound(coarse: Duration, fine: Duration) -> Duration | None:
    """ "Two hours and 19 minutes". In "five years and 40 hours" the two have nothing to share."""
    count, unit = fine.amounts[0]
    largest = _LARGEST_REMAINDER.get((coarse.unit, unit), 0)
    if coarse.vague or count is None or count > largest:
        return None
    return Duration(coarse.amounts + fine.amounts)


_LARGEST_REMAINDER = {
    (Unit.YEAR, Unit.MONTH): 11, (Unit.YEAR, Unit.DAY): 364, (Unit.MONTH, Unit.WEEK): 4,
    (Unit.MONTH, Unit.DAY): 30, (Unit.WEEK, Unit.DAY): 6, (Unit.DAY, Unit.HOUR): 23,
    (Unit.HOUR, Unit.MINUTE): 59, (Unit.MINUTE, Unit.SECOND): 59,
}  # fmt: skip


@rule("length", "{least:number} -|to|or {length}")
def uncertain_count(least: Fraction | int, length: Duration) -> Duration | None:
    """ "Two to three weeks" is at most three."""
    count = length.amounts[0][0]
    rises = count is not None and least < count <= least * 10 and not length.mod
    return replace(length, mod="EQUAL_OR_LESS") if rises else None


@rule("length", "{several} more? {units}")
def vague_count(several: bool, units: Unit) -> Duration:
    return Duration.of(None, units)


@rule("duration", "{length}", "{length} -? long", only_if=traps.is_duration)
def length(length: Duration) -> Duration:
    return length


@rule("duration", "{bound} {length}", "{length} or so", only_if=traps.is_duration)
def bounded(length: Duration, bound: str = "APPROX") -> Duration:
    return replace(length, mod=bound)


@rule("duration", "over {length}", only_if=traps.is_more_than)
def more_than(length: Duration) -> Duration | None:
    return None if length.vague else replace(length, mod="MORE_THAN")


@rule("duration", "the? {reach} {length}", "the? {reach} {units}", only_if=traps.is_duration)
def reaching(reach: int, length: Duration | None = None, units: Unit = Unit.DAY) -> Duration:
    return replace(length or Duration.of(None, units), side=reach)


@rule("duration", "the past|last {unit}", "past {unit}", only_if=traps.is_past_unit)
def past_unit(unit: Unit) -> Duration | None:
    return replace(Duration.of(1, unit), side=-1) if unit >= Unit.HOUR else None


@rule("duration", "the {number} {units}", only_if=traps.is_duration)
def the_length(number: Fraction | int, units: Unit) -> Duration:
    return Duration.of(number, units)


@rule("duration", "the? {units}", only_if=traps.is_bare_plural)
def bare_plural(units: Unit) -> Duration | None:
    return None if units is Unit.QUARTER else Duration.of(None, units)


@rule("duration", "{unit} - long", "{units} - long", "all {unit}", only_if=traps.is_duration)
def unit_long(unit: Unit | None = None, units: Unit = Unit.DAY) -> Duration:
    return Duration.of(1, unit) if unit else Duration.of(None, units)


fused_lengths = words(
    "fused_length",
    "duration",
    {f"{_UNITS[unit][0]}long": Duration.of(1, unit) for unit in Unit if unit in _UNITS},
)


# Sets

quantifiers = words("quantifier", "quantifier", {"every": "EVERY", "each": "EACH"})
frequencies = words("frequency", "frequency", {"once": 1, "twice": 2, "thrice": 3})
plural_weekdays = words(
    "plural_weekday", "weekdays", {f"{name}s": number for number, name in enumerate(WEEKDAYS, 1)}
)
plural_parts = words(
    "plural_part",
    "parts",
    {"mornings": "MO", "afternoons": "AF", "evenings": "EV", "nights": "NI"},
)
periodic_words = words(
    "periodic_word",
    "periodic",
    {
        "hourly": "PT1H", "daily": "P1D", "nightly": "XXXX-XX-XXTNI", "weekly": "P1W",
        "fortnightly|biweekly|bi-weekly": "P2W", "monthly": "P1M", "bimonthly|bi-monthly": "P2M",
        "quarterly": "P3M", "semiannually|semi-annually|half-yearly": "P6M",
        "yearly|annually": "P1Y", "biennially": "P2Y",
    },
)  # fmt: skip
doses = words(
    "dose",
    "set",
    {
        "qd|q.d.": Recurrence("P1D", freq="1X"),
        "b.i.d|b.i.d.": Recurrence("P1D", freq="2X"),
        "tid|t.i.d|t.i.d.": Recurrence("P1D", freq="3X"),
        "qid|q.i.d|q.i.d.": Recurrence("P1D", freq="4X"),
        "qhs|q.h.s.": Recurrence("XXXX-XX-XXTNI", quant="EVERY"),
    },
)
twice_daily = words("dose", "set", {"bid": Recurrence("P1D", freq="2X")}, only_if=traps.is_dose)
weekends = words(
    "weekends", "set", {"weekends": Recurrence("XXXX-WXX-WE")}, only_if=traps.follows_preposition
)


@rule("frequency", "{number} -? times|x")
def times(number: Fraction | int) -> int | None:
    return number if isinstance(number, int) else None


@rule("set", "{periodic}", only_if=traps.is_periodic)
def periodic(periodic: str) -> Recurrence:
    return Recurrence(periodic)


@rule("set", "{quantifier} single? {unit}", "per {unit}")
def every_unit(unit: Unit, quantifier: str | None = None) -> Recurrence:
    value = "XXXX-WXX-WE" if unit is Unit.WEEKEND else Duration.of(1, unit).value
    return Recurrence(value, quantifier)


@rule("set", "{quantifier} other|{ordinal} {unit}")
def every_nth_unit(quantifier: str, unit: Unit, ordinal: int = 2) -> Recurrence:
    return Recurrence(
        Duration.of(ordinal, Unit.WEEK if unit is Unit.WEEKEND else unit).value, quantifier
    )


@rule("set", "{quantifier}|q {length}")
def every_length(length: Duration, quantifier: str = "EVERY") -> Recurrence:
    return Recurrence(length.value, quantifier)


@rule("set", "{quantifier} other? {date}", only_if=traps.is_pointed_name)
def every_date(quantifier: str, date: Date) -> Recurrence | None:
    return Recurrence(date.unplaced_value, quantifier) if date.open_cycle else None


@rule("set", "{quantifier} {part}")
def every_part_of_day(quantifier: str, part: str) -> Recurrence:
    return Recurrence(f"XXXX-XX-XXT{part}", quantifier)


@rule("set", "{weekday:weekdays} {parts}?", "{weekday} {parts}")
def weekdays(weekday: int, parts: str | None = None) -> Recurrence:
    return Recurrence(replace(op.weekday(weekday), clock=parts).unplaced_value)


@rule("set", "{frequency} a|an|per|/ {unit}", "{frequency} -? {periodic}|{every:set}")
def times_in_unit(
    frequency: int, unit: Unit = Unit.DAY, periodic: str = "", every: Recurrence | None = None
) -> Recurrence | None:
    if every and (every.freq or not every.quant):
        return None
    base = every or Recurrence(periodic or Duration.of(1, unit).value)
    return replace(base, freq=f"{frequency}X")
