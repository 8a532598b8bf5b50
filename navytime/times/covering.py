"""The days that a time covers, where its value does not give them."""

import re

from navytime.core.periods import Period
from navytime.times import operators as op
from navytime.times.context import Context
from navytime.times.mentions import Mention, word_set
from navytime.times.points import OFF_THE_CALENDAR, Point, Unit
from navytime.times.readings import Date, Duration, Reading
from navytime.times.tense import speaks_in_present

_ENDED = re.compile(r"(?:period )?(?:that |which )?(?:ended|ending|to end)(?: on| in)?|to")
_LONGEST_LINK = 4
_DURING = word_set("in for during over")


def days_of_now(context: Context) -> Period | None:
    """The day of a "now" or "currently", if it has one."""
    mention, story = context.mention, context.story
    # "Present-day Iraq" and "the now-defunct club" describe a thing, and date no happening.
    if (
        mention.text_after(1) == "-"
        or "-" in mention.text
        or mention.is_bracketed
        or mention.after() == "'s"
    ):
        return None
    # The "now" of "he was now a captain" is the story's.
    is_told = story.is_history and story.told and not context.is_reported
    if is_told and (mention.is_quoted or not speaks_in_present(mention)):
        return None
    try:
        return context.present().period
    except OFF_THE_CALENDAR:
        return None


def days_on_side(period: Period, side: int, context: Context) -> Period:
    """End "earlier this year" on the day of writing, and start "later this year" there."""
    try:
        today = context.present().day
    except OFF_THE_CALENDAR:
        return period
    if not period.first <= today <= period.last:
        return period
    return Period(period.first, today) if side < 0 else Period(today, period.last)


def days_of_duration(duration: Duration, context: Context) -> Period | None:
    """The days of "the past three weeks" and "the next two years"."""
    if not duration.side or duration.vague or context.mention.after() == "of":
        return None
    try:
        in_story = duration.side > 0 and context.follows_story(Unit.YEAR)
        origin = context.reference(Unit.YEAR) if in_story else context.present()
        # Some hours back from an unknown hour may reach into the day before.
        far = op.moved(
            origin.at("00:00" if duration.side < 0 else "23:59"), duration, duration.side
        )
        first, last = sorted((origin, far), key=lambda point: point.day)
        return None if far.years_ahead else Period(first.period.first, last.period.last)
    except OFF_THE_CALENDAR:
        return None


def days_ended(length: Reading, mention: Mention, end: Mention, last: Period) -> Period | None:
    """The days of "the year ended June 30, 2022", if `mention` and `end` are its two parts."""
    if end.first - mention.last > _LONGEST_LINK + 1:
        return None
    link = " ".join(mention.page.words[mention.last + 1 : end.first])
    if not _ENDED.fullmatch(link):
        return None
    if link == "to" and not (mention.before() in _DURING and mention.words[0] == "the"):
        return None
    # "The year ended on June 30" can also be a sentence.
    if not mention.before() and not end.after().isalpha():
        return None
    duration = Duration.of(1, length.unit) if isinstance(length, Date) else length
    if not isinstance(duration, Duration) or duration.vague:
        return None
    try:
        return Period(op.moved(Point(Unit.DAY, last.last).shift(1), duration, -1).day, last.last)
    except OFF_THE_CALENDAR:
        return None
