"""Small calendar operators. Each builds a `Date`; rules compose them.

"March 5"                  inside(day_of_month(5), month(3))
"Wednesday of last week"   inside(weekday(3), step(-1, Unit.WEEK))
"two weeks from Friday"    offset(weekday(5), Duration.of(2, Unit.WEEK), 1)
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from dateutil.relativedelta import relativedelta
from dateutil.relativedelta import weekday as nth_of

from navytime.times.context import Context, UnplacedError
from navytime.times.mentions import word_set
from navytime.times.points import BC_CYCLES, DAYS, MONTHS, OFF_THE_CALENDAR, SECONDS, Point, Unit
from navytime.times.readings import FUTURE, PAST, Basis, Cycle, Date, Duration
from navytime.times.tense import Lean

# A story moves on more often than it looks back, and seldom leaves its year unannounced.
_STORY_BACK_COST = 1.5
_STORY_NEW_YEAR_COST = 2.5
_DATES_EVENT = word_set("in by until early mid late start beginning end")
_GRACE_DAYS = 2
_LATELY_DAYS = 30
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


def occurrences(cycle: Cycle, near: Point) -> list[Point]:
    """In the week, month or year of `near` and in the two beside it."""
    whole, found = near.to(cycle.unit), []
    for step in (0, -1, 1):
        with suppress(*OFF_THE_CALENDAR):
            found.append(cycle.pick(whole.shift(step)))
    return found


@_remembered
def closest(cycle: Cycle, near: Point, lean: Lean) -> Point:
    """The occurrence that lies nearest, in the direction of `lean`."""
    return min(occurrences(cycle, near), key=lambda point: lean.cost(point.days_from(near)))


def _in_story(cycle: Cycle, near: Point) -> Point:
    """The occurrence that a narrative at `near` goes on to."""

    def cost(point: Point) -> float:
        days = point.days_from(near)
        changes_year = cycle.unit is Unit.YEAR and point.year != near.year
        return max(days, -days * _STORY_BACK_COST) * (_STORY_NEW_YEAR_COST if changes_year else 1)

    return cycle.pick(near) if near.unit == cycle.unit else min(occurrences(cycle, near), key=cost)


def _at_hand(cycle: Cycle, context: Context) -> Point | None:
    """A day so near the day of writing that neither the tense nor a thin story outweighs it."""
    story = context.story
    if story.creation is None or (story.narrative and not story.is_thin):
        return None
    nearest = closest(cycle, story.creation, Lean.NONE)
    days = nearest.days_from(story.creation)
    if not context.follows_story(cycle.unit):
        # Wire copy and deadlines run a day or two either side of their date.
        return nearest if abs(days) <= _GRACE_DAYS else None
    # "Bypass in 2005. The pain began on May 2."
    only_a_year = story.latest is not None and story.latest.unit is Unit.YEAR
    return nearest if only_a_year and -_LATELY_DAYS <= days <= 0 else None


@_remembered
def _is_today(cycle: Cycle, today: Point) -> bool:
    return not closest(cycle, today, Lean.NONE).days_from(today)


def _recalled(nearest: Point, context: Context) -> Point:
    """In a text that names 6 January 2021, "the January 6 riot" is that day and no later one."""
    if nearest.unit is not Unit.DAY or context.lean.ahead:
        return nearest
    lately = abs(nearest.days_from(context.creation)) <= _LATELY_DAYS
    stated = context.story.stated_days.get((nearest.day.month, nearest.day.day))
    return stated if stated and stated.day < nearest.day and not lately else nearest


def _open(unit: Unit, cycle: Cycle) -> Date:
    def find(context: Context) -> Point:
        if (unit, cycle.unit) == (Unit.DAY, Unit.YEAR) and (day := _at_hand(cycle, context)):
            return day
        if context.follows_story(cycle.unit):
            return _in_story(cycle, context.reference(cycle.unit))
        # Most weekdays in news are today's, which no tense can move.
        if cycle.unit is Unit.WEEK and _is_today(cycle, context.creation):
            return closest(cycle, context.creation, Lean.NONE)
        # A company "expects to report" a quarter that is already over.
        reported = unit is Unit.QUARTER and _DATES_EVENT.isdisjoint(
            (context.mention.before(), *context.mention.words)
        )
        lean = Lean.LIKELY_PAST if reported and context.lean.ahead else context.lean
        nearest = closest(cycle, context.creation, lean)
        return _recalled(nearest, context) if cycle.unit is Unit.YEAR else nearest

    return Date(unit, Basis.OPEN, find, cycle)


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


def _reference(context: Context, basis: Basis, unit: Unit) -> Point:
    if basis is Basis.STORY:
        return context.last_told(unit)
    return context.reference(unit) if basis is Basis.OPEN else context.creation


@_remembered
def step(count: int, unit: Unit, basis: Basis = Basis.CREATION) -> Date:
    """The `unit` that lies `count` steps from that of the reference: "last week", "that year"."""
    return Date(unit, basis, lambda context: _reference(context, basis, unit).to(unit).shift(count))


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
        to_come = told_as_past and reached > context.creation.day
        return point.shift(-1) if to_come else point

    is_current = whole.basis is Basis.OPEN and not whole.cycle and whole.unit > Unit.DAY
    may_be_ahead = is_current and mod in ("MID", "END")
    return replace(whole, mod=mod, find=find_reached if may_be_ahead else whole.find)


def neighbour(open_date: Date, direction: int, basis: Basis = Basis.CREATION) -> Date | None:
    """As in "last Friday" (-1), "this summer" (0), "next March" (1)."""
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
        if basis is Basis.CREATION and open_date.unit is Unit.MONTH:
            # In May, April is "last month": "last April" is a year further.
            beside = near.shift(direction, Unit.MONTH)
            near = beside if beside.year == near.year else near
        beyond = [each for each in occurrences(cycle, near) if each.days_from(near) * direction > 0]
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
    """As in "two months ago", "six years later": as exact as the unit that it counts in."""
    finest = min(duration.counts)
    unit = min(max(finest, Unit.DAY), Unit.YEAR)

    def find(context: Context) -> Point:
        origin = _reference(context, basis, unit)
        if finest < Unit.DAY and basis is Basis.CREATION:
            # The creation date has no hour to count from.
            noon = replace(origin, clock="12:00")
            return replace(moved(noon, duration, direction), clock="XX:XX")
        point = moved(origin, duration, direction)
        if finest < Unit.DAY:
            return point
        same_weekday = basis is Basis.STORY and (unit, origin.unit) == (Unit.WEEK, Unit.DAY)
        return point.to(Unit.DAY if same_weekday else unit)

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
