"""From a document's readings to its TIMEX3s, following the story from start to end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count, groupby, pairwise
from typing import NamedTuple

from navytime.core.document import Time
from navytime.core.periods import Period, months, period_of
from navytime.times.context import Context
from navytime.times.covering import days_ended, days_of_duration, days_of_now, days_on_side
from navytime.times.days import day_beside, lends_day, past_midnight
from navytime.times.english.clocks import zone_in
from navytime.times.english.numeric import NUMERIC_DATE
from navytime.times.english.relative import TODAY
from navytime.times.lookalikes import dates_nothing, is_unspecific
from navytime.times.mentions import Mention
from navytime.times.points import OFF_THE_CALENDAR, Point, Unit
from navytime.times.readings import PRESENT, Date, Duration, Reading, Recurrence, Vague
from navytime.times.sharing import share
from navytime.times.story import Story, Told
from navytime.times.survey import survey, upcoming
from navytime.times.telling import tell, tell_unplaced

_NUMERIC_DATE = re.compile(rf"(?<![\d./-]){NUMERIC_DATE}")
_TIME_OF_DAY = re.compile(r"T\d\d:")
_ROUGHLY = ("around", "about", "circa", "c.", "ca.")


class Found(NamedTuple):
    """An expression that has been recognised but not yet placed."""

    mention: Mention
    reading: Reading
    rule: str
    # The whole range, if it is one end of one: both ends must see the same tense.
    phrase: Mention


class _Pending(NamedTuple):
    mention: Mention
    reading: Reading
    context: Context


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
        ahead = upcoming(survey(story, [each.phrase for each in found], readings))
        pending = (
            _Pending(each.mention, reading, Context(story, each.phrase, point))
            for each, reading, point in zip(found, readings, ahead, strict=True)
        )
        sentences = groupby(pending, key=lambda each: each.mention.sentence)
        placed = [each for _, group in sentences for each in self._sentence(list(group))]
        return tuple(map(_time, count(1), found, readings, placed))

    def _is_day_first(self, found: Sequence[Found]) -> bool:
        """The order of the document's unambiguous numeric dates, or else the setting."""
        dates = _NUMERIC_DATE.finditer(" ".join(each.mention.text for each in found))
        votes = sum((int(each["first"]) > 12) - (int(each["second"]) > 12) for each in dates)
        return votes > 0 if votes else self.day_first

    def _sentence(self, pending: list[_Pending]) -> list[_Placed]:
        """Clock times come last, as in "at 8 p.m. on Friday" they need a day that follows."""
        if len(pending) == 1:
            return [self._place(pending[0].reading, pending[0].context)]
        dates = [
            None if _borrows_day(reading) else self._place(reading, context)
            for _, reading, context in pending
        ]
        days = [each.told for each in dates if each and each.told and lends_day(each.told)]
        placed: list[_Placed] = []
        for (mention, reading, context), dated in zip(pending, dates, strict=True):
            if dated is None:
                context.named_day = day_beside(mention, days)
            placed.append(dated or self._place(reading, context))
        for index, (length, end) in enumerate(pairwise(pending)):
            last = placed[index + 1].period
            if last and (period := days_ended(length.reading, length.mention, end.mention, last)):
                placed[index : index + 2] = (
                    _Placed(each.value, period) for each in placed[index : index + 2]
                )
        return placed

    def _place(self, reading: Reading, context: Context) -> _Placed:
        if reading is TODAY and _means_nowadays(context):
            reading = PRESENT
        match reading:
            case Date():
                if reading.choose_clock:
                    reading = replace(reading, clock=reading.choose_clock(context.mention))
                if is_unspecific(reading, context.mention):
                    return _Placed(reading.unplaced_value)
                try:
                    return self._place_date(reading, context)
                except OFF_THE_CALENDAR:
                    tell_unplaced(reading, context)
                    return _Placed(reading.unplaced_value)
            case Duration():
                return _Placed(reading.value, days_of_duration(reading, context))
            case _:
                return _Placed(reading.value, days_of_now(context) if reading == PRESENT else None)

    def _place_date(self, reading: Date, context: Context) -> _Placed:
        fiscal = self._is_fiscal(reading, context)
        point = reading.find(self._in_fiscal_calendar(context) if fiscal else context)
        if reading.clock:
            point = point.at(reading.clock)
            point = past_midnight(point, context) if reading.borrows_day else point
        value = point.value
        if dates_nothing(reading, context.mention):
            return _Placed(value)
        if reading.stretch:
            return _Placed(value, days_of_duration(reading.stretch, context))
        period = period_of(value, reading.mod)
        told = tell(reading, point, context)
        if period and fiscal:
            approximate = self.fiscal_year_start is None
            return _Placed(value, self._in_real_calendar(period), approximate, told)
        if period and reading.side:
            period = days_on_side(period, reading.side, context)
        return _Placed(value, period, False, told)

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
        length = (last.year - first.year) * 12 + last.month - first.month + 1
        return months(first.year, first.month - self._fiscal_lead, length)


def _borrows_day(reading: Reading) -> bool:
    return isinstance(reading, Date) and reading.borrows_day


def _means_nowadays(context: Context) -> bool:
    """As in "today it is a museum", at the end of a history."""
    story = context.story
    if not story.is_history or story.creation is None or context.is_reported:
        return False
    return "will" not in context.mention.sentence_words and (
        context.lean.ahead or not story.is_thin
    )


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


def _time(number: int, found: Found, reading: Reading, placed: _Placed) -> Time:
    mention, _, rule, _ = found
    first, last = placed.period or (None, None)
    repeats = reading if isinstance(reading, Recurrence) else None
    return Time(
        f"t{number}",
        mention.start,
        mention.end,
        mention.page.source[mention.start : mention.end],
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
