"""Small calendar operators. Each builds a `Date`; rules compose them.

"March 5"                  inside(day_of_month(5), month(3))
"Wednesday of last week"   inside(weekday(3), step(-1, Unit.WEEK))
"two weeks from Friday"    offset(weekday(5), Duration.of(2, Unit.WEEK), 1)
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from dateutil.relativedelta import relativedelta
from dateutil.relativedelta import weekday as nth_of

from navytime.times.context import Context, UnplacedError
from navytime.times.cycles import choose, closest, occurrences
from navytime.times.points import BC_CYCLES, DAYS, MONTHS, SECONDS, Point, Unit
from navytime.times.readings import FUTURE, PAST, Basis, Cycle, Date, Duration
from navytime.times.tense import Lean

# A two-digit year with no reference lies between 1969 and 2068, as in POSIX.
_LAST_SHORT_YEAR = 2068

# News asks about the same few days over and over.
_remembered = lru_cache(maxsize=4096)


def stated(point: Point) -> Date:
    return Date(point.unit, Basis.STATED, lambda context: point)


def on(day: date) -> Date:
    """A fixed day."""
    return stated(Point(Unit.DAY, day))


def unknown(unit: Unit) -> Date:
    """A day, month... that nothing in the text can place."""

    def find(context: Context) -> Point:
        raise UnplacedError

    return Date(unit, Basis.STORY, find)


@_remembered
def year(number: int, unit: Unit = Unit.YEAR) -> Date:
    """A year, negative for BC, or else its decade or century."""
    return stated(Point.of_year(number + (number < 0), unit))


def short_year(digits: int, unit: Unit = Unit.YEAR) -> Date:
    """A year without its century: the latest that is not too far ahead of the reference."""

    def find(context: Context) -> Point:
        creation, latest = context.story.creation, context.story.latest
        distant = latest and (not creation or creation.year - latest.year > 100)
        if latest and distant and context.follows_story(Unit.YEAR):
            limit = latest.year + 50
        elif not creation:
            limit = _LAST_SHORT_YEAR
        else:
            # A card may expire in '31, but nobody was born then.
            past = unit is Unit.DECADE or context.lean is Lean.PAST
            limit = creation.year + (1 if past else 30 if context.lean.ahead else 10)
        return Point.of_year(limit - (limit - digits) % 100, unit)

    return Date(unit, Basis.STATED, find)


def recurring(unit: Unit, every: Unit, pick: Callable[[date], date]) -> Date:
    """A `unit` that comes once in `every`. `pick` goes from any day of the latter to the former."""
    return _open(unit, Cycle(every, lambda whole: whole.to(unit, pick(whole.day))))


@_remembered
def yearly(month: int, day: int = 15, unit: Unit = Unit.DAY) -> Date:
    """The same day of each year, or the month, season... that contains it."""
    return recurring(unit, Unit.YEAR, lambda other: date(other.year, month, day))


def month(number: int) -> Date:
    return yearly(number, unit=Unit.MONTH)


def part_of_year(number: int, unit: Unit) -> Date:
    """The first, second... quarter or half."""
    return yearly(number * MONTHS[unit] - 1, unit=unit)


@_remembered
def day_of_month(number: int) -> Date:
    return recurring(Unit.DAY, Unit.MONTH, lambda other: other.replace(day=number))


@_remembered
def weekday(number: int, unit: Unit = Unit.DAY) -> Date:
    """Monday is 1."""
    return recurring(unit, Unit.WEEK, lambda day: day + timedelta(number - day.isoweekday()))


def nth_weekday(nth: int, number: int, unit: Unit = Unit.DAY) -> Date:
    """The second Saturday of a month; the last if `nth` is -1."""

    def pick(other: date) -> date:
        day = other + relativedelta(day=1 if nth > 0 else 31, weekday=nth_of(number - 1, nth))
        if day.month != other.month:
            raise UnplacedError
        return day

    return recurring(unit, Unit.MONTH, pick)


def _open(unit: Unit, cycle: Cycle) -> Date:
    return Date(unit, Basis.OPEN, lambda context: choose(unit, cycle, context), cycle)


@_remembered
def inside(part: Date, whole: Date) -> Date | None:
    """Put "March" in "last year", or "the 5th" in "March". None unless `part` lacks `whole`."""
    cycle, outer = part.cycle, whole.cycle
    if not cycle or part.open_cycle != whole.unit or whole.mod:
        return None
    if outer and whole.basis is Basis.OPEN:
        both = _open(part.unit, Cycle(outer.unit, lambda point: cycle.pick(outer.pick(point))))
        return replace(both, clock=part.clock, choose_clock=part.choose_clock, mod=part.mod)
    return replace(
        part,
        basis=whole.basis,
        find=lambda context: cycle.pick(whole.find(context)),
        whole=whole,
        fiscal=part.fiscal or whole.fiscal,
    )


def _counted(context: Context, basis: Basis, unit: Unit, move: Callable[[Point], Point]) -> Point:
    """`move` from the reference that `basis` names."""
    if basis is Basis.STORY:
        return context.from_story(unit, move)
    point = move(context.reference(unit) if basis is Basis.OPEN else context.present(unit))
    # A history may say "next spring they sailed" for "the next spring".
    is_narrated = context.story.is_history and not context.story.is_thin
    return context.from_story(unit, move) if is_narrated and context.belies_tense(point) else point


@_remembered
def step(count: int, unit: Unit, basis: Basis = Basis.CREATION) -> Date:
    """The `unit` that lies `count` steps from that of the reference: "last week", "that year"."""

    def move(origin: Point) -> Point:
        return origin.to(unit).shift(count)

    return Date(unit, basis, lambda context: _counted(context, basis, unit, move))


def current(unit: Unit) -> Date:
    """The week, month... that the text is in: the story's in a narrative, else the writer's."""
    return step(0, unit, Basis.OPEN)


def modified(whole: Date, mod: str) -> Date | None:
    """The START, MID or END of a date. None if it is a part already."""
    if whole.mod or whole.side:
        return None

    def find_reached(context: Context) -> Point:
        # "She left at the end of the year", written in May, is last year.
        point = whole.find(context)
        told_as_past = not context.follows_story(whole.unit) and context.lean is Lean.PAST
        part = point.period.third(2 if mod == "END" else 1)
        reached = part.last if context.mention.before() == "since" and mod == "END" else part.first
        to_come = told_as_past and reached > context.present().day
        return point.shift(-1) if to_come else point

    is_current = whole.basis is Basis.OPEN and not whole.cycle and whole.unit > Unit.DAY
    may_be_ahead = is_current and mod in ("MID", "END")
    return replace(whole, mod=mod, find=find_reached if may_be_ahead else whole.find)


def neighbour(open_date: Date, direction: int, basis: Basis = Basis.CREATION) -> Date | None:
    """As in "last Friday" (-1), "this summer" (0), "next March" (1)."""
    cycle = open_date.cycle
    if not cycle or not open_date.open_cycle or open_date.mod:
        return None

    def move(near: Point, context: Context) -> Point:
        if near.unit == cycle.unit:
            return cycle.pick(near.shift(direction))
        if direction == 0:
            told = basis is Basis.STORY
            return cycle.pick(near) if told else closest(cycle, near, context.lean)
        if basis is Basis.CREATION and open_date.unit is Unit.MONTH:
            # In May, April is "last month": "last April" is a year further.
            beside = near.shift(direction, Unit.MONTH)
            near = beside if beside.year == near.year else near
        beyond = [each for each in occurrences(cycle, near) if each.days_from(near) * direction > 0]
        return min(beyond, key=lambda point: abs(point.days_from(near)))

    def find(context: Context) -> Point:
        return _counted(context, basis, cycle.unit, lambda near: move(near, context))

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
    return point.to(point.unit, moment.date()).at(f"{moment:%H:%M}")


def _keeping_clock(point: Point, count: int, unit: Unit) -> Point:
    return point.shift(count, unit).at(point.clock)


def offset(origin: Date, duration: Duration, direction: int) -> Date:
    """So long after (1) or before (-1) a named day: "two weeks from Friday"."""
    return Date(
        origin.unit,
        Basis.CREATION if origin.basis is Basis.OPEN else origin.basis,
        lambda context: moved(origin.find(context), duration, direction),
        counted=True,
    )


@_remembered
def away(duration: Duration, direction: int, basis: Basis) -> Date:
    """As in "two months ago", "six years later": as exact as the unit that it counts in."""
    finest = min(duration.counts)
    unit = min(max(finest, Unit.DAY), Unit.YEAR)
    in_whole_days = finest is Unit.HOUR and duration.counts[finest] % 24 == 0

    def move(origin: Point) -> Point:
        # "48 hours later" than an unknown hour is a day. "Two hours ago" has no hour either.
        if in_whole_days and not origin.clock:
            return moved(origin.at("12:00"), duration, direction).at(None)
        if finest < Unit.DAY and basis is Basis.CREATION:
            return moved(origin.at("12:00"), duration, direction).at("XX:XX")
        point = moved(origin, duration, direction)
        if finest < Unit.DAY:
            return point
        same_weekday = basis is Basis.STORY and (unit, origin.unit) == (Unit.WEEK, Unit.DAY)
        return point.to(Unit.DAY if same_weekday else unit)

    def find(context: Context) -> Point:
        return _counted(context, basis, unit, move)

    fallback = None
    if finest < Unit.DAY:
        # "Two hours later" than an unknown hour is still two hours.
        fallback = duration.value
    elif duration.counts.get(Unit.YEAR, 0) >= BC_CYCLES:
        fallback = (PAST if direction < 0 else FUTURE).value
    mod = "APPROX" if duration.mod else None
    return Date(unit, basis, find, mod=mod, borrows_day=finest < Unit.DAY, fallback=fallback)


def containing(inner: Date, unit: Unit) -> Date:
    """The week or weekend of a day. A Monday closes the weekend before it."""

    def widen(day: Point) -> Point:
        return day.shift(-1 if unit is Unit.WEEKEND else 0).to(unit)

    cycle = inner.cycle
    if cycle and inner.open_cycle is Unit.YEAR and unit < Unit.YEAR:
        return _open(unit, Cycle(cycle.unit, lambda whole: widen(cycle.pick(whole))))
    basis = Basis.CREATION if inner.basis is Basis.OPEN else inner.basis
    return Date(unit, basis, lambda context: widen(inner.find(context)))


@_remembered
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
        whole=other.whole,
    )
