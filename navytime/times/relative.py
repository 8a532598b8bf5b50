"""Rules for dates that count from another: "last week", "the next day", "early March", "now"."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times import traps
from navytime.times.points import Unit
from navytime.times.readings import FUTURE, PAST, PRESENT, Basis, Date, Duration, Vague
from navytime.times.rules import rule, words
from navytime.times.tense import Lean

TODAY = op.step(0, Unit.DAY)
WEEKEND = op.weekday(6, Unit.WEEKEND)

# A pointer is a direction, and what it counts from.
Pointer = tuple[int, Basis]

pointers = words(
    "pointer",
    "pointer",
    {
        "last|this_past|this_last": (-1, Basis.CREATION),
        "this|the_current|the_present": (0, Basis.CREATION),
        "next|this_coming|the_coming|the_upcoming|this_upcoming": (1, Basis.CREATION),
        "the previous|prior|preceding": (-1, Basis.STORY),
        "that|the_same|that_same|that_very": (0, Basis.STORY),
        "the next|following|very_next": (1, Basis.STORY),
    },
)
directions = words(
    "direction",
    "direction",
    {
        "ago": (-1, Basis.CREATION),
        "from_now|hence": (1, Basis.CREATION),
        "earlier|previously|beforehand": (-1, Basis.STORY),
        "later|afterwards|afterward|thereafter": (1, Basis.STORY),
    },
)
sides = words("side", "side", {"before|prior|prior_to": -1, "after": 1})
stages = words("stage", "stage", {"very? early": "START", "mid": "MID", "very? late": "END"})
edges = words(
    "edge",
    "edge",
    {
        "beginning|start|early_part|first_part|early_days|early_months": "START",
        "middle": "MID",
        "end|close|latter_part|later_part|very_end": "END",
    },
)
near_days = words(
    "near_day",
    "date",
    {
        "today": TODAY,
        "yesterday": op.step(-1, Unit.DAY),
        "tomorrow|tmrw|tmr": op.step(1, Unit.DAY),
    },
)
vague_times = words(
    "vague_time",
    "vague",
    {
        "right|just? now": PRESENT,
        "currently|current|nowadays|presently|these_days|present-day|the_present_day": PRESENT,
        "the present|moment|present_time": PRESENT,
        "the recent|distant? past": PAST,
        "recently|long_ago": PAST,
        "the near|foreseeable|distant|immediate? future": FUTURE,
        "future|soon": FUTURE,
    },
    only_if=traps.is_vague_time,
)


@rule("date", "{pointer} {unit}", only_if=traps.is_pointed_unit)
def pointed_unit(pointer: Pointer, unit: Unit) -> Date | None:
    direction, basis = pointer
    if unit is Unit.WEEKEND:
        return op.neighbour(direction, WEEKEND, basis)
    if unit < Unit.DAY or (unit is Unit.DAY and pointer == (-1, Basis.CREATION)):
        return None
    # "Next day" and "this day" belong to a story: the writer's own are "tomorrow" and "today".
    return op.step(direction, unit, Basis.STORY if unit is Unit.DAY else basis)


@rule("date", "{pointer} {date:month}|{date:season}|{date:holiday}", only_if=traps.is_pointed_name)
def pointed_name(pointer: Pointer, date: Date) -> Date | None:
    direction, basis = pointer
    return op.neighbour(direction, date, basis)


@rule("date", "{pointer} {weekday}", only_if=traps.is_pointed_name)
def pointed_weekday(pointer: Pointer, weekday: int) -> Date | None:
    direction, basis = pointer
    return op.neighbour(direction, op.weekday(weekday), basis)


@rule("date", "{pointer} {month} {day}", "{pointer} {weekday} ,? {month} {day}")
def pointed_day(pointer: Pointer, month: Date, day: Date, weekday: int = 0) -> Date | None:
    direction, basis = pointer
    date = op.inside(day, month)
    return date and op.neighbour(direction, date, basis) if basis is Basis.CREATION else None


@rule("date", "the {unit}", only_if=traps.is_the_unit)
def the_unit(unit: Unit) -> Date | None:
    if unit is Unit.WEEKEND:
        return WEEKEND
    return op.step(0, unit, Basis.OPEN) if Unit.DAY <= unit <= Unit.CENTURY else None


@rule("date", "the? {unit} 's|-? end", "end - of - {unit}", "end of {unit}")
def unit_end(unit: Unit) -> Date | None:
    closes = unit in (Unit.MONTH, Unit.QUARTER, Unit.YEAR)
    return replace(op.step(0, unit, Basis.OPEN), mod="END") if closes else None


@rule("date", "the? {unit} after next", "the? {unit} {before:side} last")
def unit_but_one(unit: Unit, before: int = 0) -> Date | None:
    return op.step(-2 if before else 2, unit) if unit > Unit.DAY and before <= 0 else None


@rule("date", "{part:date} ,|of? {whole:date}", "{whole:date} 's {part:date}")
def part_of_relative_date(part: Date, whole: Date) -> Date | None:
    """ "March last year", "Wednesday of last week", "this year's third quarter"."""
    relative = whole.basis in (Basis.CREATION, Basis.STORY) and whole.cycle is None
    return op.inside(part, whole) if relative else None


@rule("date", "{duration} {direction}")
def duration_away(duration: Duration, direction: Pointer) -> Date | None:
    return None if duration.vague or duration.side else op.away(duration, *direction)


@rule("date", "{duration} {side}", only_if=traps.lacks_object)
def duration_before(duration: Duration, side: int) -> Date | None:
    return None if duration.vague or duration.side else op.away(duration, side, Basis.STORY)


@rule("date", "the {unit} {side}", only_if=traps.lacks_object)
def unit_before(unit: Unit, side: int) -> Date | None:
    return op.step(side, unit, Basis.STORY) if unit >= Unit.DAY else None


@rule("date", "{duration} '_time|'s_time|time?", only_if=traps.is_awaited)
def duration_awaited(duration: Duration) -> Date | None:
    """ "It will open in three weeks"."""
    exact = not (duration.vague or duration.side) and duration.unit >= Unit.DAY
    return op.away(duration, 1, Basis.CREATION) if exact else None


@rule("vague", "{duration} {direction}")
def vaguely_away(duration: Duration, direction: Pointer) -> Vague | None:
    sign, basis = direction
    if duration.vague and basis is Basis.CREATION:
        return PAST if sign < 0 else FUTURE
    return None


def _from_day(duration: Duration, side: int, date: Date) -> Date | None:
    exact = not (duration.vague or duration.side or duration.mod) and duration.unit >= Unit.DAY
    plain_day = date.unit is Unit.DAY and not date.clock and not date.counted
    return op.offset(date, duration, side) if exact and plain_day else None


@rule("date", "{duration} from|{side} {date}", only_if=traps.is_offset)
def duration_from_day(duration: Duration, date: Date, side: int = 1) -> Date | None:
    return _from_day(duration, side, date)


@rule("date", "the? {unit} {side} {date}", only_if=traps.is_offset)
def day_beside_day(unit: Unit, side: int, date: Date) -> Date | None:
    beside = _from_day(Duration.of(1, unit), side, date)
    return beside and (beside if unit is Unit.DAY else op.containing(beside, unit))


@rule("date", "the {weekday} {side} {date}", only_if=traps.is_offset)
def weekday_beside_day(weekday: int, side: int, date: Date) -> Date | None:
    origin = _from_day(Duration.of(1, Unit.DAY), side, date)
    return origin and op.beside(op.weekday(weekday), origin, Lean.FUTURE if side > 0 else Lean.PAST)


@rule("date", "{duration} ago today")
def anniversary(duration: Duration) -> Date | None:
    return _from_day(duration, -1, TODAY)


@rule(
    "date",
    "the? {mod:stage} -|in|on? {date}",
    "the? {mod:edge} of {date}",
    only_if=traps.is_stage,
)
def stage_of_date(mod: str, date: Date) -> Date | None:
    return None if date.mod or date.side else replace(date, mod=mod)


@rule("date", "mid -? {unit}")
def middle_of_unit(unit: Unit) -> Date | None:
    halved = unit in (Unit.WEEK, Unit.MONTH, Unit.YEAR)
    return replace(op.step(0, unit, Basis.OPEN), mod="MID") if halved else None


comparatives = words("comparative", "comparative", {"earlier": -1, "later": 1})


@rule("date", "{comparative} in|on? {date}", only_if=traps.is_stage)
def earlier_in_date(comparative: int, date: Date) -> Date | None:
    unmarked = not (date.mod or date.side) and date.basis is not Basis.STATED
    return replace(date, side=comparative) if unmarked else None
