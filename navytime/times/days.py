"""The day of a clock time that names none."""

from collections.abc import Sequence

from navytime.times.context import Context, UnplacedError
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.roles import Role
from navytime.times.story import Told

_EVENING, _DAWN = 18, 6
_PART_HOURS = {"MO": 9, "AF": 15, "EV": 19, "NI": 22}
_NEAR_WORDS = 6
_COMPARING = word_set("from against than compared")


def lends_day(told: Told) -> bool:
    """Not the "Sunday" of "20:00 EST (0000 UTC Sunday)"."""
    return told.point.unit is Unit.DAY and not (told.point.clock and told.mention.is_bracketed)


def day_beside(clock: Mention, days: Sequence[Told]) -> Told | None:
    """The nearest of a sentence's days, unless it is of another clause or a comparison."""
    if not days:
        return None
    day = min(
        days, key=lambda day: max(clock.first - day.mention.last, day.mention.first - clock.last)
    )
    between = clock.page.words[clock.last + 1 : day.mention.first]
    is_other = day.role is Role.BACKGROUND or not _COMPARING.isdisjoint(between)
    return None if is_other and len(between) > _NEAR_WORDS else day


def day_of_clock(context: Context) -> Point:
    """The day that its sentence names, or else the day that the story is at."""
    story, named = context.story, context.named_day
    # A log's stamp goes on from the last, whatever days its entry speaks of.
    stamp = _last_stamp(context)
    if stamp and not (named and named.role is Role.HEADING):
        return stamp.point
    if named:
        # "It crashed at 5 p.m., police said on Monday."
        only_attributes = named.dates_speech and named.mention.first > context.mention.last + 2
        if not (only_attributes and story.lead):
            return named.point
    return _day_in_history(context) if story.is_history else _day_in_news(context)


def _last_stamp(context: Context) -> Told | None:
    """For a time that labels an entry: the label before it, if that has a day."""
    if context.role is not Role.HEADING:
        return None
    heading = next((told for told in context.story.recalled() if told.role is Role.HEADING), None)
    return heading if heading and heading.point.unit is Unit.DAY else None


def _day_in_news(context: Context) -> Point:
    scene, lead = context.scene, context.story.lead
    if scene and context.is_in_flashback(scene) and not context.lean.ahead:
        if scene.point.unit is Unit.DAY:
            return scene.point
        if scene.point.unit <= Unit.MONTH and context.is_near(scene):
            raise UnplacedError
    # The next time in a paragraph goes on from the last. A new paragraph goes back to the lead.
    for told in context.references():
        holds = context.is_near(told) or told.role is Role.HEADING
        if lead and not holds and not context.lean.ahead:
            break
        # A later day of its sentence would have been its `named_day`.
        is_earlier_day = told.point.unit is Unit.DAY and told.mention.start <= context.mention.start
        is_candidate = is_earlier_day and not (lead and told.dates_speech)
        if is_candidate and not context.belies_tense(told.point):
            return told.point
    return lead.point if lead else context.present()


def _day_in_history(context: Context) -> Point:
    scene, subject = context.scene, context.story.subject
    # The account of a disaster gives its day first, then the background, then the hours.
    if subject and scene and scene.role is not Role.HEADING and context.is_stale(scene):
        return subject
    try:
        return context.from_story(Unit.DAY, lambda day: day)
    except UnplacedError:
        if subject and scene and not scene.point.days_from(subject):
            return subject
        raise


def past_midnight(point: Point, context: Context) -> Point:
    """Move a time on to the next day if it goes on from a late hour of its own."""
    last = _last_stamp(context) or next(context.references(), None)
    if last is None or last.point.day != point.day:
        return point
    earlier, hour = _hour_of(last.point), _hour_of(point)
    if earlier is None or hour is None or point.clock in _PART_HOURS:
        return point
    # A log never goes back, but a report may return to the morning.
    in_log = context.role is Role.HEADING and earlier - hour >= 12
    following = point.shift(1).at(point.clock)
    is_later = in_log or (earlier >= _EVENING and hour < _DAWN)
    return following if is_later and not context.belies_tense(following) else point


def _hour_of(point: Point) -> int | None:
    clock = point.clock or ""
    return int(clock[:2]) if clock[:2].isdigit() else _PART_HOURS.get(clock)
