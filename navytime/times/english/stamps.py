"""Rules for what machines and charts write: log stamps, "EOD", "for 10d"."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times.english.clocks import Dial
from navytime.times.english.relative import TODAY
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import Date, Duration
from navytime.times.rules import rule, shape, words

_BEFORE_DEADLINES = word_set("by before until due")
_BEFORE_LENGTHS = word_set("for x after within past last over")
# A British chart counts days in sevenths and weeks in fifty-seconds.
_CHART_UNITS = {7: Unit.DAY, 52: Unit.WEEK, 12: Unit.MONTH}


def _is_deadline(mention: Mention) -> bool:
    return mention.text.isupper() and mention.before() in _BEFORE_DEADLINES


def _closes_today(mention: Mention) -> bool:
    """In "by close of business on 3 May" the day is an expression of its own."""
    has_day = mention.after() == "on" or mention.after()[:1].isdigit()
    return mention.before() in _BEFORE_DEADLINES and not has_day


def _is_charted_length(mention: Mention) -> bool:
    """Not "for 3D printing", nor "sold for 10d" in old pence."""
    return mention.text.islower() and mention.before() in _BEFORE_LENGTHS and not _is_price(mention)


def _is_price(mention: Mention) -> bool:
    return mention.precedes_noun or mention.before(2) in ("sold", "bought", "paid")


def _is_charted_fraction(mention: Mention) -> bool:
    """Not a date, as in "booked for 3/7"."""
    is_weeks = mention.before() in ("for", "x") and mention.text.endswith("52")
    return is_weeks or mention.after() in ("history", "hx")


closes = words(
    "close",
    "close",
    dict.fromkeys(("eod|eob|cob", "end of day", "end|close of business|play"), True),
)
deadlines = words(
    "deadline",
    "lone",
    {
        f"eo{unit.name[0]}": op.modified(op.current(unit), "END")
        for unit in (Unit.WEEK, Unit.MONTH, Unit.QUARTER, Unit.YEAR)
    },
    only_if=_is_deadline,
)


@rule("lone", "{close} {date}?", only_if=_closes_today)
def end_of_day(close: bool, date: Date = TODAY) -> Date | None:
    return replace(date, mod="END") if date.unit is Unit.DAY and not date.clock else None


@shape("compact_day", r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)")
def day_without_marks(year: str, month: str, day: str) -> Date | None:
    return op.inside(op.yearly(int(month), int(day)), op.year(int(year)))


@shape("compact_dial", r"(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d)(?P<second>[0-5]\d)?(?:\.\d+)?")
def dial_without_marks(hour: str, minute: str, second: str | None) -> Dial:
    return Dial(int(hour), int(minute), int(second) if second else None)


@rule("date", "{compact_day} t {compact_dial} z?")
def compact_stamp(compact_day: Date, compact_dial: Dial) -> Date | None:
    return op.at(compact_day, str(compact_dial))


@rule("lone", "x {two_digits} {posted_unit}")
def charted_length(two_digits: int, posted_unit: Unit) -> Duration | None:
    """The "x3d" of a clinical note."""
    return Duration.of(two_digits, posted_unit) if posted_unit >= Unit.DAY else None


@rule("lone", "{two_digits} {posted_unit}", only_if=_is_charted_length)
def clipped_length(two_digits: int, posted_unit: Unit) -> Duration | None:
    return Duration.of(two_digits, posted_unit) if posted_unit >= Unit.DAY else None


@shape("lone", r"(?P<count>[1-9]\d?)/(?P<whole>7|12|52)", only_if=_is_charted_fraction)
def charted_fraction(count: str, whole: str) -> Duration:
    return Duration.of(int(count), _CHART_UNITS[int(whole)])
