"""Rules for times that recur."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times.english.dates import WEEKDAYS
from navytime.times.english.relative import points_at_name
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import Date, Duration, Recurrence
from navytime.times.rules import rule, words
from navytime.times.traps import follows_preposition, is_flow, is_rate

_DOSES = word_set("mg mcg po ml units g iv tab tablet puffs")
_UNITS_OF_HABIT = (Unit.DAY, Unit.WEEK, Unit.MONTH, Unit.YEAR)
_OF_PAPERS = word_set("local national business financial official leading")
_PERIODS = {
    "hourly": "PT1H", "daily|everyday": "P1D", "nightly": "XXXX-XX-XXTNI", "weekly": "P1W",
    "fortnightly|biweekly|bi-weekly": "P2W", "monthly": "P1M", "bimonthly|bi-monthly": "P2M",
    "quarterly": "P3M", "semiannually|semi-annually|half-yearly": "P6M", "yearly|annually": "P1Y",
    "biennially": "P2Y",
}  # fmt: skip


def _is_periodic(mention: Mention) -> bool:
    """Not the Daily Mail, "everyday life", or a "quarterly dividend", which names a kind."""
    if mention.words[0] in ("quarterly", "everyday"):
        return not mention.precedes_noun and mention.tag_before != "JJ"
    # A newspaper is "a daily".
    named = mention.follows_name or mention.before() in _OF_PAPERS
    if named and mention.before(2) in ("the", "a") and mention.words[0] in ("daily", "weekly"):
        return False
    # A growth rate is no recurring time.
    if mention.before() in ("%", "percent"):
        return False
    return not (mention.precedes_name or (mention.text.istitle() and mention.before()))


def _is_habit(mention: Mention) -> bool:
    """Not "he gave three men a week to leave"."""
    return is_rate(mention) and mention.after() not in ("to", "of") and not is_flow(mention)


def _recurs(mention: Mention) -> bool:
    return mention.words[0] != "per" or not is_flow(mention)


quantifiers = words("quantifier", "quantifier", {"every": "EVERY", "each": "EACH"})
frequencies = words("frequency", "frequency", {"once": 1, "twice": 2, "thrice": 3})
periods = words("period", "period", _PERIODS)
plural_weekdays = words(
    "plural_weekday", "weekdays", {f"{name}s": number for number, name in enumerate(WEEKDAYS, 1)}
)
plural_parts = words(
    "plural_part", "parts", {"mornings": "MO", "afternoons": "AF", "evenings": "EV", "nights": "NI"}
)
prescriptions = words(
    "prescription",
    "set",
    {
        "qd|q.d.": Recurrence("P1D", freq="1X"),
        "b.i.d|b.i.d.": Recurrence("P1D", freq="2X"),
        "tid|t.i.d|t.i.d.": Recurrence("P1D", freq="3X"),
        "qid|q.i.d|q.i.d.": Recurrence("P1D", freq="4X"),
        "qam": Recurrence("XXXX-XX-XXTMO", quant="EVERY"),
        "qhs|q.h.s.": Recurrence("XXXX-XX-XXTNI", quant="EVERY"),
    },
)
twice_daily = words(
    "twice_daily",
    "set",
    {"bid": Recurrence("P1D", freq="2X")},
    only_if=lambda mention: mention.before() in _DOSES,
)
weekends = words(
    "weekends",
    "set",
    {"the? weekends": Recurrence("XXXX-WXX-WE"), "weekdays": Recurrence("XXXX-WXX-X")},
    only_if=follows_preposition,
)
regular_days = words(
    "regular_day",
    "set",
    {"every weekday": Recurrence("XXXX-WXX-X", "EVERY"), "alternate days": Recurrence("P2D")},
)
at_night = words(
    "at_night",
    "set",
    {"night": Recurrence("XXXX-XX-XXTNI")},
    only_if=lambda mention: mention.before() == "at" and not mention.precedes_noun,
)


@rule("frequency", "{number} -? times|x")
def times(number: float) -> int | None:
    return number if isinstance(number, int) else None


@rule("frequency", "{least:number}|{least:frequency} -|to|or {frequency}")
def uncertain_frequency(least: float, frequency: int) -> int | None:
    """Read "once or twice" as twice."""
    return frequency if least < frequency else None


@rule("set", "{period}", only_if=_is_periodic)
def periodic(period: str) -> Recurrence:
    return Recurrence(period)


@rule("set", "a|an {unit}", only_if=_is_habit)
def rate(unit: Unit) -> Recurrence | None:
    """As in "two pills a day"."""
    return Recurrence(Duration.of(1, unit).value) if unit in _UNITS_OF_HABIT else None


@rule("set", "a|per night", only_if=_is_habit)
def nightly_rate() -> Recurrence:
    return Recurrence(_PERIODS["nightly"])


@rule("set", "{quantifier} single? {unit}", "per {unit}", only_if=_recurs)
def every_unit(unit: Unit, quantifier: str | None = None) -> Recurrence | None:
    # "Per second" and "per hour" make units of speed.
    if unit < Unit.DAY and not quantifier:
        return None
    value = "XXXX-WXX-WE" if unit is Unit.WEEKEND else Duration.of(1, unit).value
    return Recurrence(value, quantifier)


@rule("set", "{quantifier} other|{ordinal} {unit}")
def every_nth_unit(quantifier: str, unit: Unit, ordinal: int = 2) -> Recurrence:
    interval = Duration.of(ordinal, Unit.WEEK if unit is Unit.WEEKEND else unit)
    return Recurrence(interval.value, quantifier)


@rule("set", "{quantifier}|q {length}")
def every_length(length: Duration, quantifier: str = "EVERY") -> Recurrence:
    return Recurrence(length.value, quantifier)


@rule("set", "{quantifier} other|second? {date}", only_if=points_at_name)
def every_date(quantifier: str, date: Date) -> Recurrence | None:
    return Recurrence(date.unplaced_value, quantifier) if date.open_cycle else None


@rule("set", "the {day:nth_day} day? of {quantifier} calendar? month")
def day_of_every_month(day: Date, quantifier: str) -> Recurrence:
    return Recurrence(day.unplaced_value, quantifier)


@rule("set", "the {place} business|working? day of {quantifier} calendar? {unit}")
def last_day_of_every_unit(place: int, quantifier: str, unit: Unit) -> Recurrence:
    return Recurrence(Duration.of(1, unit).value, quantifier)


@rule("set", "{date} of|in? {quantifier} calendar? year")
def date_in_every_year(date: Date, quantifier: str) -> Recurrence | None:
    return Recurrence(date.unplaced_value, quantifier) if date.open_cycle is Unit.YEAR else None


@rule("set", "the {ordinal}|{place} {weekday} of {quantifier} month")
def weekday_of_every_month(weekday: int, quantifier: str, **nth: int) -> Recurrence:
    return Recurrence(op.weekday(weekday).unplaced_value, quantifier)


@rule("set", "{quantifier} {part}")
def every_part_of_day(quantifier: str, part: str) -> Recurrence:
    return Recurrence(f"XXXX-XX-XXT{part}", quantifier)


@rule("set", "the {parts}", only_if=lambda mention: mention.before() in ("in", "during"))
def usual_part_of_day(parts: str) -> Recurrence:
    return Recurrence(f"XXXX-XX-XXT{parts}")


@rule("set", "{weekday:weekdays} {parts}?", "{weekday} {parts}")
def weekdays(weekday: int, parts: str | None = None) -> Recurrence:
    return Recurrence(replace(op.weekday(weekday), clock=parts).unplaced_value)


@rule("set", "{frequency} a|an|/ {unit}")
def times_in_unit(frequency: int, unit: Unit) -> Recurrence:
    return Recurrence(Duration.of(1, unit).value, freq=f"{frequency}X")


@rule("set", "{frequency} -? {every:set}")
def times_in_set(frequency: int, every: Recurrence) -> Recurrence | None:
    """As in "twice daily", "once every two weeks"."""
    return None if every.freq else replace(every, freq=f"{frequency}X")
