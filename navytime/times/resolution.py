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
from navytime.times.context import Context
from navytime.times.days import past_midnight
from navytime.times.english.clocks import zone_in
from navytime.times.english.numeric import NUMERIC_DATE
from navytime.times.english.relative import TODAY
from navytime.times.lookalikes import dates_nothing, is_named_event
from navytime.times.mentions import Mention, word_set
from navytime.times.points import OFF_THE_CALENDAR, Point, Unit
from navytime.times.readings import PRESENT, Date, Duration, Reading, Recurrence, Vague
from navytime.times.roles import Role
from navytime.times.sharing import share
from navytime.times.story import Story, Told
from navytime.times.survey import survey
from navytime.times.telling import tell
from navytime.times.tense import speaks_in_present

_NUMERIC_DATE = re.compile(rf"(?<![\d./-]){NUMERIC_DATE}")
_IN_THE = (("in", "the"), ("for", "the"), ("during", "the"), ("over", "the"))
_NEAR_WORDS = 6
_COMPARING = word_set("from against than compared")
_ENDED = re.compile(r"(?:period )?(?:that |which )?(?:ended|ending|to end)(?: on| in)?|to")
_TIME_OF_DAY = re.compile(r"T\d\d:")
_ROUGHLY = ("around", "about", "circa", "c.", "ca.")


class Found(NamedTuple):
    """An expression that has been recognised but not yet placed."""

    mention: Mention
    reading: Reading
    rule: str
    # The whole range, if it is one end of one: both ends must see the same tense.
    phrase: Mention
    upcoming: Told | None = None


class _Placed(NamedTuple):
    value: str
    period: Period | None = None
    approximate: bool = False
    told: Told | None = None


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
        upcoming = survey(story, [each.phrase for each in found], readings)
        ahead = zip(found, readings, upcoming, strict=True)
        found = [each._replace(reading=reading, upcoming=told) for each, reading, told in ahead]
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
        days = [i for i, each in placed.items() if _lends_day(each.told)]
        for index in clocks:
            mention, reading, _, phrase, _ = found[index]
            place = bisect(days, index)
            beside = days[max(place - 1, 0) : place + 1]
            nearest = min(beside, key=lambda day: _gap(mention, found[day].mention), default=None)
            day = None if nearest is None else placed[nearest].told
            day = day if day and _is_day_of(day, mention) else None
            placed[index] = self._place(reading, Context(story, phrase, named_day=day))
        for index in range(1, len(found)):
            if days_ended := _period_ended(found[index - 1], found[index], placed[index].period):
                for member in (index - 1, index):
                    placed[member] = placed[member]._replace(period=days_ended, approximate=False)
        return [placed[index] for index in range(len(found))]

    def _place(self, reading: Reading, context: Context) -> _Placed:
        if reading is TODAY and _means_nowadays(context):
            reading = PRESENT
        match reading:
            case Date():
                if reading.choose_clock:
                    reading = replace(reading, clock=reading.choose_clock(context.mention))
                if is_named_event(reading, context.mention):
                    return _Placed(reading.unplaced_value)
                try:
                    return self._place_date(reading, context)
                except OFF_THE_CALENDAR:
                    tell(reading, None, context)
                    return _Placed(reading.unplaced_value)
            case Duration():
                return _Placed(reading.value, _anchored_days(reading, context))
            case _:
                return _Placed(reading.value, _now(context) if reading == PRESENT else None)

    def _place_date(self, reading: Date, context: Context) -> _Placed:
        fiscal = self._is_fiscal(reading, context)
        point = reading.find(self._in_fiscal_calendar(context) if fiscal else context)
        if reading.clock:
            point = replace(point, clock=reading.clock)
            point = past_midnight(point, context) if reading.borrows_day else point
        value = point.value
        if dates_nothing(reading, context.mention):
            return _Placed(value)
        if reading.stretch:
            return _Placed(value, _anchored_days(reading.stretch, context))
        period = period_of(value, reading.mod)
        told = tell(reading, point, context)
        if period and fiscal:
            approximate = self.fiscal_year_start is None
            return _Placed(value, self._in_real_calendar(period), approximate, told)
        return _Placed(value, period and _clipped(period, reading.side, context), False, told)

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


def _lends_day(told: Told | None) -> bool:
    """Not the "Sunday" of "20:00 EST (0000 UTC Sunday)"."""
    if not (told and told.point and told.point.unit is Unit.DAY):
        return False
    return not (told.point.clock and told.mention.is_bracketed)


def _is_day_of(day: Told, clock: Mention) -> bool:
    """Not a day in another clause, nor one that a figure is compared with."""
    between = clock.page.words[clock.last + 1 : day.mention.first]
    is_far = len(between) > _NEAR_WORDS and day.mention.first > clock.last
    return not (is_far and (day.role is Role.BACKGROUND or not _COMPARING.isdisjoint(between)))


def _gap(one: Mention, other: Mention) -> int:
    return max(one.first - other.last, other.first - one.last)


def _period_ended(length: Found, end: Found, last: Period | None) -> Period | None:
    """The days of "the year ended June 30, 2022". Neither part of it is a single day."""
    between = length.mention.page.words[length.mention.last + 1 : end.mention.first]
    if not (last and 0 < len(between) <= 3 and _ENDED.fullmatch(" ".join(between))):
        return None
    if between == ["to"] and (length.mention.before(), length.mention.words[0]) not in _IN_THE:
        return None
    # "The year ended on June 30" can also be a sentence.
    if not length.mention.before() and not end.mention.after().isalpha():
        return None
    reading = length.reading
    if isinstance(reading, Date):
        reading = Duration.of(1, reading.unit)
    if not isinstance(reading, Duration) or reading.vague:
        return None
    try:
        return Period(op.moved(Point(Unit.DAY, last.last).shift(1), reading, -1).day, last.last)
    except OFF_THE_CALENDAR:
        return None


def _means_nowadays(context: Context) -> bool:
    """As in "today it is a museum", at the end of a history."""
    promised = "will" in context.mention.sentence_words
    is_dated = context.story.creation is not None and not context.is_reported
    return context.story.is_history and is_dated and not promised and context.lean.ahead


def _now(context: Context) -> Period | None:
    """The day of a "now" or "currently", if it has one."""
    mention, story = context.mention, context.story
    # "Present-day Iraq" and "the now-defunct club" describe a thing, and date no happening.
    if mention.text_after(1) == "-" or "-" in mention.text or mention.before() == "(":
        return None
    # The "now" of "he was now a captain" is the story's.
    is_told = story.is_history and story.told and not context.is_reported
    if is_told and not speaks_in_present(mention):
        return None
    try:
        return context.present().period
    except OFF_THE_CALENDAR:
        return None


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
        origin = context.reference(Unit.YEAR) if in_story else context.present()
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
        zone=zone_in(found.phrase.text) if _TIME_OF_DAY.search(placed.value) else None,
    )
