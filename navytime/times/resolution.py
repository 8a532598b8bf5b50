"""From a document's readings to its TIMEX3s, following the story from start to end."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from typing import NamedTuple

from navytime.core.document import Time
from navytime.core.periods import Period, months, period_of
from navytime.times import operators as op
from navytime.times.context import Context, Story
from navytime.times.dates import NUMERIC_DATE
from navytime.times.mentions import Mention
from navytime.times.points import Point, Unit
from navytime.times.readings import PRESENT, Basis, Date, Duration, Reading, Recurrence
from navytime.times.tense import is_aside

# A text is a narrative if it has this many times more old dates than signs of the present.
NARRATIVE_RATIO = 3
_OLD_DAYS = 365
_NUMERIC_DATE = re.compile(NUMERIC_DATE)


class Found(NamedTuple):
    """An expression that has been recognised but not yet placed."""

    mention: Mention
    reading: Reading
    rule: str


class _Placed(NamedTuple):
    type: str
    value: str
    period: Period | None = None
    approximate: bool = False


@dataclass(frozen=True)
class Resolver:
    """Gives values and days, under `TimeTagger`'s settings."""

    fiscal: str
    day_first: bool
    fiscal_year_start: int | None

    def resolve(self, found: Sequence[Found], dct: date | None) -> tuple[Time, ...]:
        story = Story(dct and Point(Unit.DAY, dct), False, self._is_day_first(found), self.fiscal)
        story.narrative = _is_narrative(found, story)
        sentences = groupby(found, key=lambda each: each.mention.sentence)
        placed = [each for _, group in sentences for each in self._sentence(list(group), story)]
        return tuple(
            _time(f"t{number}", *pair)
            for number, pair in enumerate(zip(found, placed, strict=True), 1)
        )

    def _is_day_first(self, found: Sequence[Found]) -> bool:
        """The order of the document's unambiguous numeric dates, or else the setting."""
        matches = (_NUMERIC_DATE.match(word) for each in found for word in _numbers(each.mention))
        votes = sum((int(m["first"]) > 12) - (int(m["second"]) > 12) for m in matches if m)
        return votes > 0 if votes else self.day_first

    def _sentence(self, found: list[Found], story: Story) -> list[_Placed]:
        """Clock times come last, as in "at 8 p.m. on Friday" they need a day that follows."""
        placed: dict[int, _Placed] = {}
        days: dict[int, Point] = {}
        for index in sorted(range(len(found)), key=lambda index: _borrows_day(found[index])):
            mention, reading, _ = found[index]
            context = Context(story, mention)
            if not isinstance(reading, Date):
                placed[index] = _undated(reading, context)
                continue
            if reading.borrows_day and days:
                nearest = min(days, key=lambda other: _gap(mention, found[other].mention))
                context.named_day = days[nearest]
            placed[index], point = self._date(reading, context)
            if point and point.unit is Unit.DAY and not reading.borrows_day:
                days[index] = point
        return [placed[index] for index in range(len(found))]

    def _date(self, reading: Date, context: Context) -> tuple[_Placed, Point | None]:
        try:
            point = reading.find(self._in_fiscal_calendar(context) if reading.fiscal else context)
            if reading.clock:
                point = replace(point, clock=reading.clock)
            value = point.value
            period, approximate = self._days(reading, point, value, context)
        except (ValueError, OverflowError):
            value = reading.unplaced_value
            return _Placed(_type_of(value), value), None
        _move_story(reading, point, context)
        return _Placed(_type_of(value), value, period, approximate), point

    @property
    def _fiscal_lead(self) -> int:
        """By how many months the fiscal year, named after the year of its end, starts early."""
        return (13 - (self.fiscal_year_start or 1)) % 12

    def _in_fiscal_calendar(self, context: Context) -> Context:
        story = context.story
        creation = story.creation and story.creation.shift(self._fiscal_lead, Unit.MONTH)
        return Context(replace(story, creation=creation), context.mention)

    def _days(
        self, reading: Date, point: Point, value: str, context: Context
    ) -> tuple[Period | None, bool]:
        """The days of a date, and whether they are only a guess at a fiscal period's."""
        period = period_of(value, reading.mod)
        if period is None:
            return None, False
        if reading.fiscal and point.unit >= Unit.QUARTER:
            first, last = period
            count = (last.year - first.year) * 12 + last.month - first.month + 1
            shifted = months(first.year, first.month - self._fiscal_lead, count)
            return shifted, self.fiscal_year_start is None
        today = context.story.creation
        if reading.side and today and period.first <= today.day <= period.last:
            period = (
                Period(period.first, today.day)
                if reading.side < 0
                else Period(today.day, period.last)
            )
        # A company's quarters need not be the calendar's.
        return period, point.unit is Unit.QUARTER and context.mention.in_earnings


def _numbers(mention: Mention) -> Iterator[str]:
    return (word for word in mention.text.split() if len(word) > 5 and word[0].isdigit())


def _borrows_day(found: Found) -> bool:
    return isinstance(found.reading, Date) and found.reading.borrows_day


def _gap(one: Mention, other: Mention) -> int:
    return max(one.first - other.last, other.first - one.last)


def _type_of(value: str) -> str:
    return "DURATION" if value[0] == "P" else "TIME" if "T" in value else "DATE"


def _is_narrative(found: Sequence[Found], story: Story) -> bool:
    """Whether the text tells of times long past, and hardly counts from the day of writing."""
    if story.creation is None:
        return True
    old = present = 0
    for mention, reading, _ in found:
        if not isinstance(reading, Date):
            continue
        if reading.basis is Basis.CREATION or reading.open_cycle is Unit.WEEK:
            present += 1
        elif reading.basis is Basis.STATED and reading.unit <= Unit.YEAR:
            with suppress(ValueError, OverflowError):
                point = reading.find(Context(story, mention))
                age = (story.creation.day - point.period.last).days
                old += point.year < 1 or age > _OLD_DAYS
    return old > NARRATIVE_RATIO * present


def _move_story(reading: Date, point: Point, context: Context) -> None:
    story = context.story
    if reading.compares or point.unit > Unit.YEAR:
        return
    if point.unit is Unit.QUARTER and story.quarter is None and story.creation:
        with suppress(ValueError):
            if -120 < point.days_from(story.creation) < 0:
                story.quarter = point
    if not (story.narrative and is_aside(context.mention)):
        story.tell(point)


def _undated(reading: Reading, context: Context) -> _Placed:
    if isinstance(reading, Recurrence):
        return _Placed("SET", reading.value)
    if isinstance(reading, Duration):
        return _Placed("DURATION", reading.value, _anchored_days(reading, context))
    assert not isinstance(reading, Date)
    today = context.story.creation
    return _Placed("DATE", reading.value, today.period if today and reading == PRESENT else None)


def _anchored_days(duration: Duration, context: Context) -> Period | None:
    """The days of "the past three weeks" and "the next two years"."""
    if not duration.side or duration.vague or context.mention.after() == "of":
        return None
    try:
        ahead_in_story = duration.side > 0 and context.follows_story
        origin = context.last_told(duration.unit) if ahead_in_story else context.creation
        # Some hours back from an unknown hour may reach into the day before.
        edge = replace(origin, clock="00:00" if duration.side < 0 else "23:59")
        far = op.moved(edge, duration, duration.side)
        first, last = sorted((origin, far), key=lambda point: point.day)
        return None if origin.years_ahead else Period(first.period.first, last.period.last)
    except (ValueError, OverflowError):
        return None


def _time(name: str, found: Found, placed: _Placed) -> Time:
    mention, reading, rule = found
    first, last = placed.period or (None, None)
    repeats = reading if isinstance(reading, Recurrence) else None
    return Time(
        name,
        mention.start,
        mention.end,
        mention.text,
        placed.type,
        placed.value,
        first,
        last,
        mod=reading.mod if isinstance(reading, Date | Duration) else None,
        quant=repeats.quant if repeats else None,
        freq=repeats.freq if repeats else None,
        approximate=placed.approximate,
        rule=rule,
    )
