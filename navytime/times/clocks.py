"""Rules for clock times and parts of the day."""

from dataclasses import replace
from typing import NamedTuple

from navytime.times import operators as op
from navytime.times import traps
from navytime.times.context import Context
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date
from navytime.times.relative import TODAY, Pointer
from navytime.times.rules import rule, shape, words


class Dial(NamedTuple):
    """What a clock shows, before "a.m." or "p.m." is taken into account."""

    hour: int
    minute: int = 0
    second: int | None = None

    def __str__(self) -> str:
        seconds = "" if self.second is None else f":{self.second:02}"
        return f"{self.hour:02}:{self.minute:02}{seconds}"

    def after(self, hours: int) -> "Dial | None":
        """In the half of the day that starts at `hours`, which is 0 or 12."""
        if self.hour > 12:
            return self if hours else None
        return self._replace(hour=self.hour % 12 + hours)


def _day_of_clock(context: Context) -> Point:
    return context.named_day or context.last_told(Unit.DAY)


# The day of a clock time that names none.
SOME_DAY = Date(Unit.DAY, Basis.OPEN, _day_of_clock, borrows_day=True)

halves = words("half_day", "half_day", {"am|a.m|a.m.": 0, "pm|p.m|p.m.": 12})
parts = words(
    "part_of_day",
    "part",
    {"morning": "MO", "afternoon": "AF", "evening": "EV", "night": "NI"},
)
noons = words(
    "noon",
    "noon",
    {"12_noon|twelve_noon|noon|midday": Dial(12), "12_midnight|midnight": Dial(24)},
)
zones = words(
    "zone",
    "zone",
    {
        "utc|gmt|z|bst|cet|cest|eet|ist|jst|kst|aest|aedt|msk|hkt|sgt": True,
        "et|est|edt|ct|cst|cdt|mt|mst|mdt|pt|pst|pdt": True,
        "local|eastern|central|mountain|pacific standard|daylight? time": True,
    },
)
nights = words(
    "tonight",
    "date",
    {"tonight|tonite": op.at(TODAY, "NI"), "last night": op.at(op.step(-1, Unit.DAY), "NI")},
)


@shape(
    "dial",
    r"(?P<hour>[01]?\d|2[0-3]|24(?=:00$)):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?",
)
def dial_with_colon(hour: str, minute: str, second: str | None) -> Dial:
    return Dial(int(hour), int(minute), int(second) if second else None)


@shape("loose_dial", r"(?P<hour>[01]?\d|2[0-3])(?:\.?(?P<minute>[0-5]\d))?")
def dial_without_colon(hour: str, minute: str | None) -> Dial:
    return Dial(int(hour), int(minute or 0))


@rule("loose_dial", "{hour:spelled}", "{hour:spelled} -? {minute:spelled}")
def dial_in_words(hour: int, minute: int = 0) -> Dial | None:
    return Dial(hour, minute) if hour <= 12 and (minute == 0 or 10 <= minute < 60) else None


@rule("dial", "{loose_dial} o'clock|oclock")
def o_clock(loose_dial: Dial) -> Dial:
    return loose_dial


minutes = words("dial_minutes", "dial_minutes", {"half": 30, "a? quarter": 15})
hands = words("hand", "hand", {"past": 1, "to": -1})


@rule(
    "dial",
    "{minutes:dial_minutes} -? {hand} {dial:loose_dial}|{dial:noon}",
    "{minutes:number} minutes {hand} {dial:loose_dial}|{dial:noon}",
    "{minutes:spelled} past {dial:loose_dial}|{dial:noon}",
)
def minutes_from_hour(minutes: int, dial: Dial, hand: int = 1) -> Dial | None:
    if dial.minute or not isinstance(minutes, int) or not 0 < minutes <= 30:
        return None
    return Dial(*divmod((dial.hour * 60 + hand * minutes) % (24 * 60), 60))


@rule("clock", "{dial}|{dial:loose_dial} {half_day}")
def clock_in_half_day(dial: Dial, half_day: int) -> Dial | None:
    return dial.after(half_day)


def _in_part(dial: Dial, part: str | None) -> Dial | None:
    small_hours = part == "NI" and dial.hour % 12 < 5 and dial.hour <= 12
    return dial.after(0 if part == "MO" or small_hours else 12)


@rule("clock", "{dial}|{dial:loose_dial} in_the|at {part}")
def clock_in_part_of_day(dial: Dial, part: str) -> Dial | None:
    return _in_part(dial, part)


@rule("clock", "{noon}")
def noon(noon: Dial) -> Dial:
    return noon


@shape("military_dial", r"(?P<hour>[01]\d|2[0-3])\.?(?P<minute>[0-5]\d)")
def four_digit_dial(hour: str, minute: str) -> Dial:
    return Dial(int(hour), int(minute))


@rule("clock", "{dial}|{dial:military_dial}|{dial:clock} {zone}", "{dial} hours|hrs|h")
def clock_in_zone(dial: Dial, zone: bool = False) -> Dial:
    """TimeML's values have no room for a zone: the time stays as it was written."""
    return dial


@rule("time", "{dial:military_dial} hours|hrs", only_if=traps.follows_at)
def military_time(dial: Dial) -> Date | None:
    return op.at(SOME_DAY, str(dial))


@rule("time", "{clock}", only_if=traps.is_clock)
def bare_clock(clock: Dial) -> Date | None:
    return op.at(SOME_DAY, str(clock))


@rule("time", "{dial}", only_if=traps.is_dial)
def bare_dial(dial: Dial) -> Date | None:
    return op.at(SOME_DAY, str(dial))


@rule("time", "the {mod:stage}? {part}", "{mod:stage} -? {part}", only_if=traps.is_part_of_day)
def bare_part_of_day(part: str, mod: str | None = None) -> Date:
    return replace(SOME_DAY, clock=part, mod=mod)


@rule("date", "{pointer} {part}")
def pointed_part_of_day(pointer: Pointer, part: str) -> Date | None:
    direction, basis = pointer
    return op.at(op.step(direction, Unit.DAY, Basis.STORY if direction > 0 else basis), part)


@rule("date", "the {part} {side}", only_if=traps.lacks_object)
def part_of_day_before(part: str, side: int) -> Date | None:
    return op.at(op.step(side, Unit.DAY, Basis.STORY), part)


@rule("date", "{date} {part}", "the {mod:stage}? {part} of {date}")
def part_of_named_day(date: Date, part: str, mod: str | None = None) -> Date | None:
    timed = op.at(date, part)
    return timed and replace(timed, mod=mod or timed.mod)


@rule("date", "the early|small hours of {date}")
def small_hours(date: Date) -> Date | None:
    timed = date if date.clock == "MO" else op.at(date, "MO")
    return timed and replace(timed, mod="START")


@rule("date", "{clock} ,? {date}", "{date} ,|t|-? {clock}")
def clock_and_day(clock: Dial, date: Date) -> Date | None:
    in_part = date.clock is not None and date.clock.isalpha()
    return op.at(replace(date, clock=None) if in_part else date, str(clock))


@rule("date", "{dial} ,? {date}", "{date} ,|t? {dial}", only_if=traps.is_dial_and_day)
def dial_and_day(dial: Dial, date: Date) -> Date | None:
    if date.clock and date.clock.isalpha():
        shown = _in_part(dial, date.clock)
        return shown and replace(date, clock=str(shown))
    return op.at(date, str(dial))


@rule("date", "{loose_dial} {date}", only_if=traps.follows_at)
def hour_in_part_of_day(loose_dial: Dial, date: Date) -> Date | None:
    """ "At eight tomorrow morning"."""
    shown = _in_part(loose_dial, date.clock) if date.clock and date.clock.isalpha() else None
    return shown and replace(date, clock=str(shown))


@rule(
    "date",
    "{date} t {dial} +|- {offset:dial}",
    "{date} t? {dial} + {offset:loose_dial}|{offset:dial}",
)
def timestamp_with_offset(date: Date, dial: Dial, offset: Dial) -> Date | None:
    return op.at(date, str(dial))


@rule("range", "{first:dial}|{first:loose_dial} {to} {last:clock}", only_if=traps.is_day_range)
def hours_sharing_a_half_day(first: Dial, to: bool, last: Dial) -> dict[str, Date] | None:
    """ "3-5 p.m.", and "9 to 5 p.m.", which starts in the morning."""
    starts = [dial for hours in (12, 0) if (dial := first.after(hours)) and dial[:2] < last[:2]]
    if not starts:
        return None
    ends = {"first": starts[0], "last": last}
    return {name: replace(SOME_DAY, clock=str(dial)) for name, dial in ends.items()}
