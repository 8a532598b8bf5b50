"""Which of a document's dates move its story along."""

from navytime.times.context import Context
from navytime.times.mentions import word_set
from navytime.times.points import YEAR_DAYS, Point, Unit
from navytime.times.readings import Basis, Date
from navytime.times.roles import Role
from navytime.times.story import Told

# How long after its end a quarter is still being reported.
_REPORTING_DAYS = 120
_SHORT_STEP_DAYS = 30
_LONGEST_STEP_DAYS = 4 * YEAR_DAYS
_FORETELLING = word_set("would will eventually")
_WEEKDAY_STEMS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def tell(reading: Date, point: Point, context: Context) -> Told | None:
    """Make `point` a reference for what follows, unless it is a comparison or a whole age."""
    story = context.story
    if (reading.compares and context.reads_fiscally) or point.unit > Unit.YEAR:
        return None
    if point.unit is Unit.QUARTER and _is_being_reported(reading, point, context):
        story.quarter = point
    if point.unit is Unit.DAY and reading.open_cycle is not Unit.WEEK:
        _note_weekday(point, context)
    role = _weight(reading, point, context)
    told = Told(context.mention, role, point, role < context.role)
    story.tell(told)
    return told


def tell_unplaced(reading: Date, context: Context) -> None:
    """After a "Monday" that cannot be placed, neither can "the next day"."""
    is_day = reading.unit is Unit.DAY and not reading.borrows_day
    if (is_day or reading.basis is Basis.CREATION) and context.role >= Role.MAIN:
        context.story.lost_at = context.mention.start


def _note_weekday(day: Point, context: Context) -> None:
    """A text that starts with "Friday, May 3" goes on to call that day "Friday"."""
    story, mention, number = context.story, context.mention, day.day.isoweekday()
    if _WEEKDAY_STEMS[number - 1] in mention.text.lower() and context.role >= Role.MAIN:
        bare = story.bare_weekdays.get(number)
        if story.is_history or not bare or bare[0].start > mention.start:
            story.dated_weekdays[number] = day.to(Unit.DAY)


def _weight(reading: Date, point: Point, context: Context) -> Role:
    """Its role by the syntax, corrected by how the date fits among the others."""
    role, story = context.role, context.story
    if role in (Role.ASIDE, Role.HEADING):
        return role
    # Minutes stay at their meeting when they fix the next.
    if story.heading_at(context.mention) and context.is_reported and context.lean.ahead:
        return Role.BACKGROUND
    # A history passes over the "today" of its writer.
    if story.is_history and reading.basis is Basis.CREATION and not reading.counted and story.told:
        return Role.ASIDE
    if role is Role.BACKGROUND:
        return Role.MAIN if _goes_on(point, context) else role
    scene = context.scene if story.is_history else None
    if scene is None:
        return role
    days = point.days_from(scene.point)
    # A winter lies in two years, and a year adds nothing to a day of it in the same sentence.
    blurs = point.unit > scene.point.unit and not days and context.is_beside(scene)
    is_winter = point.unit is Unit.SEASON and point.value.endswith("WI")
    looks_back = reading.basis is Basis.STORY and days < 0
    digresses = _is_digression(point, scene.point, context) and context.mention.before(3)
    return Role.BACKGROUND if blurs or is_winter or looks_back or digresses else role


def _goes_on(point: Point, context: Context) -> bool:
    """Whether a date in a lesser clause is the next step of its paragraph's story."""
    scene, mention = context.scene, context.mention
    if not scene or context.story.clock.is_recent(scene.point.period):
        return False
    is_near = context.story.is_history or context.is_near(scene)
    if not is_near or not 0 <= point.days_from(scene.point) <= _LONGEST_STEP_DAYS:
        return False
    foretells = not _FORETELLING.isdisjoint(mention.sentence_words)
    return not foretells and not _is_digression(point, scene.point, context)


def _is_digression(point: Point, scene: Point, context: Context) -> bool:
    """Whether the story leaves for `point` only to come back to where it was."""
    following = context.upcoming
    if not following or 0 <= point.days_from(scene) <= _SHORT_STEP_DAYS:
        return False
    return abs(following.days_from(scene)) < abs(following.days_from(point))


def _is_being_reported(reading: Date, quarter: Point, context: Context) -> bool:
    creation = context.story.creation
    if reading.compares or creation is None:
        return False
    age = -quarter.days_from(creation)
    # A fiscal quarter's name says little about how long ago it ended.
    if context.mention.after() == "ended":
        return age < YEAR_DAYS
    return 0 < age < (YEAR_DAYS if reading.fiscal else _REPORTING_DAYS)
