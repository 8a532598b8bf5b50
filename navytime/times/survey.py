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
_RECENT_DAYS = 90
_TODAY = word_set("today tonight")
# Any week will do to learn which weekday a reading names.
_SOME_WEEK = Point.of_year(2000, Unit.WEEK)


def survey(
    story: Story, mentions: Sequence[Mention], readings: Sequence[Reading]
) -> list[Told | None]:
    """Fill in what holds through `story`. Returns, for each mention, the next stated date."""
    stated = [_stated(*pair, story) for pair in zip(mentions, readings, strict=True)]
    story.stated = [told for told in stated if told]
    points = [told.point for told in story.stated if told.point]
    dates = [pair for pair in zip(mentions, readings, strict=True) if isinstance(pair[1], Date)]
    signs: list[bool] = []
    for mention, reading in dates:
        assert isinstance(reading, Date)
        signs.append(_speaks_of_present(mention, reading, is_first=not signs))
        if signs[-1] and reading.unit is Unit.DAY:
            _note_day(mention, reading, story)
    creation = story.creation
    ages = [-point.days_from(creation) for point in points] if creation else []
    story.old_dates = sum(age > YEAR_DAYS for age in ages) if creation else len(points)
    story.names_today |= 0 in (
        age for age, point in zip(ages, points, strict=False) if point.unit is Unit.DAY
    )
    signs += [abs(age) < _RECENT_DAYS for age in ages]
    news = is_news(signs, story.old_dates)
    story.clock = Clock(creation.day if creation else None, news)
    upcoming: list[Told | None] = [None] * len(stated)
    for index in reversed(range(len(stated) - 1)):
        upcoming[index] = stated[index + 1] or upcoming[index + 1]
    return upcoming


def _stated(mention: Mention, reading: Reading, story: Story) -> Told | None:
    """A date that needs no reference and is no longer than a year."""
    if not isinstance(reading, Date) or reading.basis is not Basis.STATED:
        return None
    try:
        point = reading.find(Context(story, mention))
        # Asking for its days also weeds out a point that is off the calendar.
        return Told(mention, Role.MAIN, point) if point.period.days <= YEAR_DAYS + 1 else None
    except OFF_THE_CALENDAR:
        return None


def _speaks_of_present(mention: Mention, reading: Date, *, is_first: bool) -> bool:
    # A month that comes before any year it could belong to must be a recent one.
    if is_first and reading.open_cycle and reading.unit <= Unit.MONTH:
        return True
    is_deictic = reading.basis is Basis.CREATION or reading.open_cycle is Unit.WEEK
    return is_deictic and not mention.is_quoted


def _note_day(mention: Mention, reading: Date, story: Story) -> None:
    creation = story.creation
    if reading.cycle and reading.open_cycle is Unit.WEEK:
        number = closest(reading.cycle, _SOME_WEEK, Lean.NONE).day.isoweekday()
        story.bare_weekdays.setdefault(number, []).append(mention)
        story.names_today |= creation is not None and number == creation.day.isoweekday()
    else:
        story.names_today |= not _TODAY.isdisjoint(mention.words) or (
            mention.words[0] == "this" and reading.clock is not None
        )
