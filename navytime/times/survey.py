"""A first reading of a document's dates: whether it is news or a history, and what it states."""

from collections.abc import Sequence

from navytime.times.clock import Clock, is_news
from navytime.times.context import Context
from navytime.times.cycles import closest
from navytime.times.mentions import Mention, word_set
from navytime.times.points import OFF_THE_CALENDAR, YEAR_DAYS, Point, Unit
from navytime.times.readings import Basis, Date, Reading
from navytime.times.roles import Role
from navytime.times.story import Story, Told
from navytime.times.tense import Lean

# A full date this near the day of writing is a sign of news.
_RECENT_YEARS = 1 / 4
_TODAY = word_set("today tonight")
# Any week will do to learn which weekday a reading names.
_SOME_WEEK = Point.of_year(2000, Unit.WEEK)


def survey(
    story: Story, mentions: Sequence[Mention], readings: Sequence[Reading]
) -> list[Point | None]:
    """Fill in what holds through `story`. Returns each mention's point, if it needs no other."""
    points: list[Point | None] = []
    signs: list[bool] = []
    for mention, reading in zip(mentions, readings, strict=True):
        points.append(point := _stated_point(mention, reading, story))
        if point:
            story.stated.append(Told(mention, Role.MAIN, point))
            story.names_today |= point == story.creation
        if isinstance(reading, Date):
            signs.append(_speaks_of_present(mention, reading, is_first=not signs))
            if signs[-1] and reading.unit is Unit.DAY:
                _note_day(mention, reading, story)
    ages = [story.years_since(told.point) for told in story.stated]
    story.old_dates = sum(age > 1 for age in ages)
    signs += [abs(age) < _RECENT_YEARS for age in ages]
    creation = story.creation.day if story.creation else None
    story.clock = Clock(creation, is_news(signs, story.old_dates))
    return points


def upcoming(stated: Sequence[Point | None]) -> list[Point | None]:
    """For each expression, the next stated point after it."""
    following: list[Point | None] = [None] * len(stated)
    for index in reversed(range(len(stated) - 1)):
        following[index] = stated[index + 1] or following[index + 1]
    return following


def _stated_point(mention: Mention, reading: Reading, story: Story) -> Point | None:
    """Where a date lies, if it needs no reference and is no longer than a year."""
    if not isinstance(reading, Date) or reading.basis is not Basis.STATED:
        return None
    try:
        point = reading.find(Context(story, mention))
        # Asking for its days also weeds out a point that is off the calendar.
        return point if point.period.days <= YEAR_DAYS + 1 else None
    except OFF_THE_CALENDAR:
        return None


def _speaks_of_present(mention: Mention, reading: Date, *, is_first: bool) -> bool:
    # A month that comes before any year it could belong to must be a recent one.
    if is_first and reading.open_cycle and reading.unit <= Unit.MONTH:
        return True
    is_deictic = reading.basis is Basis.CREATION or reading.open_cycle is Unit.WEEK
    return is_deictic and not mention.is_quoted


def _note_day(mention: Mention, reading: Date, story: Story) -> None:
    if reading.cycle and reading.open_cycle is Unit.WEEK:
        number = closest(reading.cycle, _SOME_WEEK, Lean.NONE).day.isoweekday()
        story.bare_weekdays.setdefault(number, []).append(mention)
        is_today = story.creation is not None and number == story.creation.day.isoweekday()
    else:
        is_part_of_today = mention.words[0] == "this" and reading.clock is not None
        is_today = is_part_of_today or not _TODAY.isdisjoint(mention.words)
    story.names_today |= is_today
