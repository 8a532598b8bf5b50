"""Small calendar operators. Each builds a `Date`; rules compose them.

"March 5"                  inside(day_of_month(5), month(3))
"Wednesday of last week"   inside(weekday(3), step(-1, Unit.WEEK))
"two weeks from Friday"    offset(weekday(5), Duration.of(2, Unit.WEEK), 1)
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta, weekdays

from navytime.times.context import Context, UnplacedError
from navytime.times.points import DAYS, MONTHS, SECONDS, Point, Unit
from navytime.times.readings import Basis, Cycle, Date, Duration
from navytime.times.tense import Lean

# A story moves on more often than it looks back.
_STORY_LEAN = Lean.LIKELY_FUTURE


def stated(point: Point) -> Date:
    return Date(point.unit, Basis.STATED, lambda context: point)


def on(day: date) -> Date:
    """A fixed day."""
    return stated(Point(Unit.DAY, day))


def year(number: int, unit: Unit = Unit.YEAR) -> Date:
    """A year, or its decade or century. Year 0 is 1 BC."""
    return Date(unit, Basis.STATED, lambda context: Point.of_year(number, unit))


def short_year(digits: int, unit: Unit = Unit.YEAR) -> Date:
    """A year without its century: the latest that is not far ahead of the reference."""

    def find(context: Context) -> Point:
        story = context.story
        near = (story.latest if context.follows_story else None) or context.creation
        # "The twenties" is seldom a decade still to come, but a card may well expire in '31.
        limit = near.year + (15 if unit is Unit.YEAR else 0)
        return Point.of_year(limit - (limit - digits) % 100, unit)

    written = f"XX{digits:02}" if unit is Unit.YEAR else f"XX{digits // 10}"
    return Date(unit, Basis.STATED, find, fallback=written)


def recurring(unit: Unit, every: Unit, pick: Callable[[date], date]) -> Date:
    """A `unit` that comes once in `every`. `pick` goes from any day of the latter to the former."""
    return _open(unit, Cycle(every, lambda whole: whole.to(unit, pick(whole.day))))


def yearly(month: int, day: int = 15, unit: Unit = Unit.DAY) -> Date:
    """The same day of each year, or the month, season... that contains it."""
    return recurring(unit, Unit.YEAR, lambda other: date(other.year, month, day))


def month(number: int) -> Date:
    return yearly(number, unit=Unit.MONTH)


def part_of_year(number: int, unit: Unit) -> Date:
    """The first, second... quarter or half."""
    return yearly(number * MONTHS[unit] - 1, unit=unit)


def day_of_month(number: int) -> Date:
    return recurring(Unit.DAY, Unit.MONTH, lambda other: other.replace(day=number))


def weekday(number: int, unit: Unit = Unit.DAY) -> Date:
    """Monday is 1."""
    return recurring(unit, Unit.WEEK, lambda day: day + timedelta(number - day.isoweekday()))


def nth_weekday(nth: int, number: int, unit: Unit = Unit.DAY) -> Date:
    """The second Saturday of a month; the last if `nth` is -1."""

    def pick(other: date) -> date:
        day = other + relativedelta(day=1 if nth > 0 else 31, weekday=weekdays[number - 1](nth))
        if day.month != other.month:
            raise UnplacedError
        return day

    return recurring(unit, Unit.MONTH, pick)


def _occurrences(cycle: Cycle, near: Point) -> list[Point]:
    """In the week, month or year of `near` and in the two beside it."""
    whole, found = near.to(cycle.unit), []
    for step in (0, -1, 1):
        with suppress(ValueError, OverflowError):
            found.append(cycle.pick(whole.shift(step)))
    return found


def closest(cycle: Cycle, near: Point, lean: Lean) -> Point:
    """The occurrence that lies nearest, in the direction of `lean`."""
    return min(_occurrences(cycle, near), key=lambda point: lean.cost(point.days_from(near)))


def _open(unit: Unit, cycle: Cycle) -> Date:
    def find(context: Context) -> Point:
        near = context.reference(cycle.unit)
        if not context.follows_story:
            return closest(cycle, near, context.lean)
        if near.unit == cycle.unit:
            return cycle.pick(near)
        return closest(cycle, near, _STORY_LEAN)

    return Date(unit, Basis.OPEN, find, cycle)


def inside(part: Date, whole: Date) -> Date | None:
    """ "March" of "last year", "the 5th" of "March". None unless `whole` is what `part` lacks."""
    cycle, outer = part.cycle, whole.cycle
    if not cycle or part.open_cycle != whole.unit or whole.mod:
        return None
    if outer and whole.basis is Basis.OPEN:
        both = _open(part.unit, Cycle(outer.unit, lambda point: cycle.pick(outer.pick(point))))
        return replace(both, clock=part.clock, mod=part.mod)
    return replace(
        part,
        basis=whole.basis,
        find=lambda context: cycle.pick(whole.find(context)),
        fiscal=part.fiscal or whole.fiscal,
    )


def _reference(context: Context, basis: Basis, unit: Unit) -> Point:
    if basis is Basis.STORY:
        return context.last_told(unit)
    return context.reference(unit) if basis is Basis.OPEN else context.creation


def step(count: int, unit: Unit, basis: Basis = Basis.CREATION) -> Date:
    """The `unit` that lies `count` steps from that of the reference: "last week", "that year"."""
    return Date(unit, basis, lambda context: _reference(context, basis, unit).to(unit).shift(count))


def neighbour(direction: int, open_date: Date, basis: Basis = Basis.CREATION) -> Date | None:
    """ "Last Friday" (-1), "this summer" (0), "next March" (1)."""
    cycle = open_date.cycle
    if not cycle or not open_date.open_cycle or open_date.mod:
        return None

    def find(context: Context) -> Point:
        near = _reference(context, basis, cycle.unit)
        if near.unit == cycle.unit:
            return cycle.pick(near.shift(direction))
        if direction == 0:
            told = basis is Basis.STORY
            return cycle.pick(near) if told else closest(cycle, near, context.lean)
        beyond = [
            each for each in _occurrences(cycle, near) if each.days_from(near) * direction > 0
        ]
        return min(beyond, key=lambda point: abs(point.days_from(near)))

    return replace(open_date, basis=basis, find=find)


def moved(point: Point, duration: Duration, direction: int) -> Point:
    """`point`, so much later (1) or earlier (-1). Hours need a point with a clock time."""
    seconds = 0
    for unit, count in duration.counts.items():
        if unit in SECONDS:
            seconds += round(count * SECONDS[unit])
        elif unit in DAYS:
            point = _keeping_clock(point, round(count * DAYS[unit]) * direction, Unit.DAY)
        else:
            point = _keeping_clock(point, round(count * MONTHS[unit]) * direction, Unit.MONTH)
    if not seconds:
        return point
    if not point.clock or not point.clock[0].isdigit():
        raise UnplacedError
    hours, minutes, *_ = map(int, point.clock.split(":"))
    elapsed = timedelta(hours=hours, minutes=minutes, seconds=seconds * direction)
    moment = datetime.combine(point.day, time()) + elapsed
    return replace(point, day=moment.date(), clock=f"{moment:%H:%M}")


def _keeping_clock(point: Point, count: int, unit: Unit) -> Point:
    return replace(point.shift(count, unit), clock=point.clock)


def offset(origin: Date, duration: Duration, direction: int) -> Date:
    """So long after (1) or before (-1) a named day: "two weeks from Friday"."""
    return Date(
        origin.unit,
        Basis.CREATION if origin.basis is Basis.OPEN else origin.basis,
        lambda context: moved(origin.find(context), duration, direction),
        counted=True,
    )


def away(duration: Duration, direction: int, basis: Basis) -> Date:
    """ "Two months ago", "six years later": as exact as the unit that it counts in."""
    unit = min(max(duration.unit, Unit.DAY), Unit.YEAR)

    def find(context: Context) -> Point:
        origin = _reference(context, basis, unit)
        point = moved(origin, duration, direction)
        if duration.unit < Unit.DAY:
            return point
        same_weekday = basis is Basis.STORY and (unit, origin.unit) == (Unit.WEEK, Unit.DAY)
        return point.to(Unit.DAY if same_weekday else unit)

    # "Two hours later" than an unknown hour is still two hours.
    fallback = duration.value if duration.unit < Unit.DAY else None
    return Date(unit, basis, find, mod="APPROX" if duration.mod else None, fallback=fallback)


def containing(inner: Date, unit: Unit) -> Date:
    """The week or weekend of a day. A Monday closes the weekend before it."""

    def widen(day: Point) -> Point:
        return day.shift(-1 if unit is Unit.WEEKEND else 0).to(unit)

    cycle = inner.cycle
    return Date(
        unit,
        inner.basis,
        lambda context: widen(inner.find(context)),
        cycle and Cycle(cycle.unit, lambda whole: widen(cycle.pick(whole))),
    )


def at(day: Date, clock: str) -> Date | None:
    """A time of a day. None unless `day` is a whole day."""
    return replace(day, clock=clock) if day.unit is Unit.DAY and not day.clock else None


def beside(open_date: Date, other: Date, lean: Lean) -> Date | None:
    """One end of a range, completed from the other: "April" in "April to July 2021"."""
    cycle = open_date.cycle
    if not cycle or not open_date.open_cycle or other.unit >= cycle.unit:
        return None
    return replace(
        open_date,
        basis=other.basis,
        find=lambda context: closest(cycle, other.find(context), lean),
    )
