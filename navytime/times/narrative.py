"""Whether a text is news or a narrative, and which of its dates move the story along."""

from collections.abc import Sequence

from navytime.times.context import Context, Story
from navytime.times.points import OFF_THE_CALENDAR, YEAR_DAYS, Point, Unit
from navytime.times.readings import Basis, Date, Reading
from navytime.times.tense import is_aside

# A narrative has this many times more old dates than signs of the day of writing.
NARRATIVE_RATIO = 3
# How many signs the first date counts for: an obituary opens with "died on Tuesday".
_LEAD_WEIGHT = 5
# A full date this near the day of writing is a sign too.
_RECENT_DAYS = 90
# How long after its end a quarter is still being reported.
_REPORTING_DAYS = 120
# A date among the first words of a sentence sets the scene: "By the spring of 1943, ..."
_OPENING_WORDS = 2


def stated_point(reading: Reading, context: Context) -> Point | None:
    """Where a date lies, if it needs no reference and is no longer than a year."""
    if not isinstance(reading, Date) or reading.basis is not Basis.STATED:
        return None
    try:
        point = reading.find(context)
        # Asking for its days also weeds out a point that is off the calendar.
        return point if point.period.days <= YEAR_DAYS + 1 else None
    except OFF_THE_CALENDAR:
        return None


def upcoming(stated: Sequence[Point | None]) -> list[Point | None]:
    """For each expression, the next stated point after it."""
    following: list[Point | None] = [None] * len(stated)
    for index in reversed(range(len(stated) - 1)):
        following[index] = stated[index + 1] or following[index + 1]
    return following


def days_by_name(stated: Sequence[Point | None]) -> dict[tuple[int, int], Point]:
    days = (point for point in stated if point and point.unit is Unit.DAY and point.year > 0)
    return {(point.day.month, point.day.day): point for point in days}


def count_old(stated: Sequence[Point | None], creation: Point | None) -> int:
    """How many dates lie more than a year before the day of writing."""
    points = filter(None, stated)
    return sum(not creation or point.days_from(creation) < -YEAR_DAYS for point in points)


def is_narrative(readings: Sequence[Reading], stated: Sequence[Point | None], story: Story) -> bool:
    """Whether the text tells of times long past, and hardly speaks of the day of writing."""
    if (creation := story.creation) is None:
        return True
    dates = [reading for reading in readings if isinstance(reading, Date)]
    signs = [date.basis is Basis.CREATION or date.open_cycle is Unit.WEEK for date in dates]
    recent = sum(abs(point.days_from(creation)) < _RECENT_DAYS for point in stated if point)
    # A month that comes before any year it could belong to must be a recent one.
    opens_with_month = any(date.open_cycle and date.unit <= Unit.MONTH for date in dates[:1])
    present = sum(signs) + recent + _LEAD_WEIGHT * (any(signs[:1]) or opens_with_month)
    return story.old_dates > NARRATIVE_RATIO * present


def move_story(reading: Date, point: Point, context: Context) -> None:
    """Make `point` the reference of what follows, unless it is only background."""
    story, mention = context.story, context.mention
    if (reading.compares and context.reads_fiscally) or point.unit > Unit.YEAR:
        return
    if point.unit is Unit.QUARTER and _is_being_reported(reading, point, context):
        story.quarter = point
    if story.narrative:
        # A narrative passes over "yesterday" in a quotation, and over a year in passing.
        quoted = reading.basis is Basis.CREATION and not reading.counted
        if quoted or ((point.unit is Unit.YEAR or story.is_thin) and is_aside(mention)):
            return
    in_passing = story.narrative and _is_digression(point, context)
    story.tell(point, mention.sentence, in_passing=in_passing)


def _is_being_reported(reading: Date, quarter: Point, context: Context) -> bool:
    if reading.compares or context.story.creation is None:
        return False
    age = -quarter.days_from(context.creation)
    # A fiscal quarter's name says little about how long ago it ended.
    if context.mention.after() == "ended":
        return age < YEAR_DAYS
    return 0 < age < (YEAR_DAYS if reading.fiscal else _REPORTING_DAYS)


def _is_digression(point: Point, context: Context) -> bool:
    """Whether the story leaves for `point` only to come back to where it was."""
    mention, scene, following = context.mention, context.story.scene, context.upcoming
    if not (scene and following) or not mention.before(_OPENING_WORDS + 1):
        return False
    return abs(following.days_from(scene)) < abs(following.days_from(point))
