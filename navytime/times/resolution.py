"""From a document's readings to its TIMEX3s, following the story from start to end."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from typing import NamedTuple

from navytime.core.document import Time
from navytime.core.periods import Period, months, period_of
from navytime.times import operators as op
from navytime.times.context import Context, Story
from navytime.times.english.numeric import NUMERIC_DATE
from navytime.times.english.relative import TODAY
from navytime.times.mentions import Mention
from navytime.times.narrative import (
    count_old,
    days_by_name,
    is_narrative,
    move_story,
    stated_point,
    upcoming,
)
from navytime.times.points import OFF_THE_CALENDAR, Point, Unit
from navytime.times.readings import PRESENT, Date, Duration, Reading, Recurrence, Vague
from navytime.times.sharing import share

_NUMERIC_DATE = re.compile(rf"(?<![\d./-]){NUMERIC_DATE}")
_ROUGHLY = ("around", "about", "circa", "c.", "ca.")


class Found(NamedTuple):
    """An expression that has been recognised but not yet placed."""

    mention: Mention
    reading: Reading
    rule: str
    # The whole range, if it is one end of one: both ends must see the same tense.
    phrase: Mention
    upcoming: Point | None = None


class _Placed(NamedTuple):
    value: str
    period: Period | None = None
    approximate: bool = False
    point: Point | None = None


@dataclass(frozen=True)
class Resolver:
    """Gives values and days, under `TimeTagger`'s settings."""

    fiscal: str
    day_first: bool
    fiscal_year_start: int | None

    def resolve(self, found: Sequence[Found], dct: date | None) -> tuple[Time, ...]:
        creation = Point(Unit.DAY, dct) if dct else None
        story = Story(creation, self.fiscal, self._is_day_first(found))
        readings = share([each.mention for each in found], [each.reading for each in found])
        contexts = (Context(story, each.phrase) for each in found)
        stated = list(map(stated_point, readings, contexts))
        story.stated_days = days_by_name(stated)
        story.old_dates = count_old(stated, creation)
        story.narrative = is_narrative(readings, stated, story)
        ahead = zip(found, readings, upcoming(stated), strict=True)
        found = [each._replace(reading=reading, upcoming=point) for each, reading, point in ahead]
        sentences = groupby(found, key=lambda each: each.mention.sentence)
        placed = [each for _, group in sentences for each in self._sentence(list(group), story)]
        return tuple(
            _time(f"t{number}", *pair)
            for number, pair in enumerate(zip(found, placed, strict=True), 1)
        )

    def _is_day_first(self, found: Sequence[Found]) -> bool:
        """The order of the document's unambiguous numeric dates, or else the setting."""
        dates = _NUMERIC_DATE.finditer(" ".join(each.mention.text for each in found))
        votes = sum((int(each["first"]) > 12) - (int(each["second"]) > 12) for each in dates)
        return votes > 0 if votes else self.day_first

    def _sentence(self, found: list[Found], story: Story) -> list[_Placed]:
        """Clock times come last, as in "at 8 p.m. on Friday" they need a day that follows."""
        clocks = [index for index, each in enumerate(found) if _borrows_day(each.reading)]
        placed = {
            index: self._place(each.reading, Context(story, each.phrase, each.upcoming))
            for index, each in enumerate(found)
            if not _borrows_day(each.reading)
        }
        days = [i for i, each in placed.items() if each.point and each.point.unit is Unit.DAY]
        for index in clocks:
            mention, reading, _, phrase, _ = found[index]
            place = bisect(days, index)
            beside = days[max(place - 1, 0) : place + 1]
            nearest = min(beside, key=lambda day: _gap(mention, found[day].mention), default=None)
            day = None if nearest is None else placed[nearest].point
            placed[index] = self._place(reading, Context(story, phrase, named_day=day))
        return [placed[index] for index in range(len(found))]

    def _place(self, reading: Reading, context: Context) -> _Placed:
        creation = context.story.creation
        if reading is TODAY and creation and _means_nowadays(context):
            reading = PRESENT
        match reading:
            case Date():
                if reading.choose_clock:
                    reading = replace(reading, clock=reading.choose_clock(context.mention))
                try:
                    return self._place_date(reading, context)
                except OFF_THE_CALENDAR:
                    return _Placed(reading.unplaced_value)
            case Duration():
                return _Placed(reading.value, _anchored_days(reading, context))
            case _:
                present = reading == PRESENT
                return _Placed(reading.value, creation.period if creation and present else None)

    def _place_date(self, reading: Date, context: Context) -> _Placed:
        fiscal = self._is_fiscal(reading, context)
        point = reading.find(self._in_fiscal_calendar(context) if fiscal else context)
        if reading.clock:
            point = replace(point, clock=reading.clock)
        value = point.value
        if reading.stretch:
            return _Placed(value, _anchored_days(reading.stretch, context))
        period = period_of(value, reading.mod)
        move_story(reading, point, context)
        if period and fiscal:
            approximate = self.fiscal_year_start is None
            return _Placed(value, self._in_real_calendar(period), approximate, point)
        return _Placed(value, period and _clipped(period, reading.side, context), False, point)

    def _is_fiscal(self, reading: Date, context: Context) -> bool:
        """Whether it says so, or is a quarter of a company that we know to keep a fiscal year."""
        if reading.fiscal:
            return True
        quarterly = reading.unit is Unit.QUARTER or (reading.compares and context.reads_fiscally)
        if not (quarterly and context.mention.in_earnings):
            return False
        return self.fiscal_year_start is not None or "fiscal" in context.mention.page.vocabulary

    @property
    def _fiscal_lead(self) -> int:
        """By how many months the fiscal year, named after the year of its end, starts early."""
        return (13 - (self.fiscal_year_start or 1)) % 12

    def _in_fiscal_calendar(self, context: Context) -> Context:
        story = context.story
        creation = story.creation and story.creation.shift(self._fiscal_lead, Unit.MONTH)
        return Context(replace(story, creation=creation), context.mention)

    def _in_real_calendar(self, period: Period) -> Period:
        first, last = period
        count = (last.year - first.year) * 12 + last.month - first.month + 1
        return months(first.year, first.month - self._fiscal_lead, count)


def _borrows_day(reading: Reading) -> bool:
    return isinstance(reading, Date) and reading.borrows_day


def _gap(one: Mention, other: Mention) -> int:
    return max(one.first - other.last, other.first - one.last)


def _means_nowadays(context: Context) -> bool:
    """As in "today it is a museum", at the end of a history."""
    promised = "will" in context.mention.sentence_words
    return context.story.narrative and not promised and context.lean.ahead


def _clipped(period: Period, side: int, context: Context) -> Period:
    """End "earlier this year" on the day of writing, and start "later this year" there."""
    creation = context.story.creation
    if not (side and creation and period.first <= creation.day <= period.last):
        return period
    return Period(period.first, creation.day) if side < 0 else Period(creation.day, period.last)


def _anchored_days(duration: Duration, context: Context) -> Period | None:
    """The days of "the past three weeks" and "the next two years"."""
    if not duration.side or duration.vague or context.mention.after() == "of":
        return None
    try:
        in_story = duration.side > 0 and context.follows_story(Unit.YEAR)
        origin = context.last_told(Unit.YEAR) if in_story else context.creation
        # Some hours back from an unknown hour may reach into the day before.
        edge = replace(origin, clock="00:00" if duration.side < 0 else "23:59")
        far = op.moved(edge, duration, duration.side)
        first, last = sorted((origin, far), key=lambda point: point.day)
        return None if far.years_ahead else Period(first.period.first, last.period.last)
    except OFF_THE_CALENDAR:
        return None


def _type_of(reading: Reading, value: str) -> str:
    if isinstance(reading, Recurrence):
        return "SET"
    if value.endswith("_REF"):
        return "DATE"
    return "DURATION" if value.startswith("P") else "TIME" if "T" in value else "DATE"


def _mod_of(reading: Reading, mention: Mention) -> str | None:
    if isinstance(reading, Recurrence | Vague):
        return None
    return reading.mod or ("APPROX" if mention.before() in _ROUGHLY else None)


def _time(name: str, found: Found, placed: _Placed) -> Time:
    mention, reading, rule, *_ = found
    first, last = placed.period or (None, None)
    repeats = reading if isinstance(reading, Recurrence) else None
    return Time(
        name,
        mention.start,
        mention.end,
        mention.text,
        _type_of(reading, placed.value),
        placed.value,
        first,
        last,
        mod=_mod_of(reading, mention),
        quant=repeats.quant if repeats else None,
        freq=repeats.freq if repeats else None,
        approximate=placed.approximate,
        rule=rule,
    )
