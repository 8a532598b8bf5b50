"""The day of a clock time that names none."""

from dataclasses import replace

from navytime.times.context import Context, UnplacedError
from navytime.times.points import Point, Unit
from navytime.times.roles import Role
from navytime.times.story import Told

_EVENING, _DAWN = 18, 6
_PART_HOURS = {"MO": 9, "AF": 15, "EV": 19, "NI": 22}


def day_of_clock(context: Context) -> Point:
    """The day that its sentence names, or else the day that the story is at."""
    story, named = context.story, context.named_day
    if named and named.point and not (story.lead and _only_attributes(named, context)):
        return named.point
    if story.is_history:
        return _day_in_history(context)
    scene = context.scene
    if scene and context.goes_on_with(scene) and not context.lean.ahead:
        if scene.point and scene.point.unit is Unit.DAY:
            return scene.point
        if (
            scene.mention.paragraph == context.mention.paragraph
            and scene.point
            and scene.point.unit <= Unit.MONTH
        ):
            raise UnplacedError
    # The next time in a paragraph goes on from the last. A new paragraph goes back to the lead.
    for told in context.references():
        is_near = told.mention.paragraph == context.mention.paragraph or told.role is Role.HEADING
        if not is_near and story.lead and not context.lean.ahead:
            break
        if told.point is None and story.creation is None:
            break
        day = None if story.lead and told.dates_speech else told.point
        if day and day.unit is Unit.DAY and not context.belies_tense(day):
            return day
    return story.lead.point if story.lead and story.lead.point else context.present()


def _only_attributes(day: Told, context: Context) -> bool:
    """As in "it crashed at 5 p.m., police said on Monday"."""
    return day.dates_speech and day.mention.first > context.mention.last + 2


def _day_in_history(context: Context) -> Point:
    scene, subject = context.scene, context.story.subject
    # The account of a disaster gives its day first, then the background, then the hours.
    if subject and scene and scene.role is not Role.HEADING and context.is_stale(scene):
        return subject
    try:
        return context.from_story(Unit.DAY, lambda day: day)
    except UnplacedError:
        if subject and scene and scene.point and not scene.point.days_from(subject):
            return subject
        raise


def past_midnight(point: Point, context: Context) -> Point:
    """Move a time on to the next day if it goes on from a late hour of its own."""
    last = next((told.point for told in context.references() if told.point), None)
    if not (last and last.clock and point.clock and last.day == point.day):
        return point
    if not point.clock[0].isdigit() or not last.clock[0].isalnum() or last.clock[0] == "X":
        return point
    earlier, hour = _PART_HOURS.get(last.clock) or int(last.clock[:2]), int(point.clock[:2])
    # A log never goes back, but a report may return to the morning.
    in_log = context.role is Role.HEADING and earlier - hour >= 12
    if not (in_log or (earlier >= _EVENING and hour < _DAWN)):
        return point
    following = replace(point.shift(1), clock=point.clock)
    return point if context.belies_tense(following) else following
