"""Which Friday, which March: choosing an occurrence of something that comes round again."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from navytime.times.clock import NEWS_DAYS
from navytime.times.context import Context, UnplacedError
from navytime.times.mentions import word_set
from navytime.times.points import OFF_THE_CALENDAR, Point, Unit
from navytime.times.readings import Cycle
from navytime.times.roles import Role
from navytime.times.story import Told
from navytime.times.tense import Lean, lean_of, names_fixture, names_happening

# A story moves on more often than it looks back, and seldom leaves its year unannounced.
_BACK_COST = 1.5
_NEW_YEAR_COST = 2.5
# What else speaks against an occurrence, in days of distance.
_YEAR_ONLY_COST = 60
_STALE_COST = 120
_BIRTH_COST = 500
_UPCOMING_COST = 200
_SUBJECT_COST = 100
_STATED_COST = 20

_GRACE_DAYS = 2
_LATELY_DAYS = 30
_DATES_EVENT = word_set("in by until early mid late start beginning end")
_SURE = (Lean.PAST, Lean.FUTURE)
_WITNESSES = 8
_LEAP_YEAR = Point.of_year(2000)


# News asks about the same few days over and over.
@lru_cache(maxsize=4096)
def occurrences(cycle: Cycle, near: Point) -> tuple[Point, ...]:
    """In the week, month or year of `near` and in the two beside it."""
    whole, found = near.to(cycle.unit), []
    for step in (0, -1, 1):
        with suppress(*OFF_THE_CALENDAR):
            found.append(cycle.pick(whole.shift(step)))
    return tuple(found)


@lru_cache(maxsize=4096)
def closest(cycle: Cycle, near: Point, lean: Lean) -> Point:
    """The occurrence that lies nearest, in the direction of `lean`."""
    return min(occurrences(cycle, near), key=lambda point: lean.cost(point.days_from(near)))


def choose(unit: Unit, cycle: Cycle, context: Context) -> Point:
    """The occurrence that a text means by a bare "Friday", "March" or "March 5"."""
    if (unit, cycle.unit) == (Unit.DAY, Unit.YEAR) and (day := _at_hand(cycle, context)):
        return day
    if cycle.unit is Unit.YEAR and (year := _year_of_list(context)):
        return cycle.pick(year)
    if cycle.unit is Unit.YEAR and (point := _next_in_scene(cycle, context)):
        return point
    if context.follows_story(cycle.unit):
        return _in_story(cycle, context)
    if cycle.unit is Unit.WEEK:
        return _weekday(cycle, context)
    # A company "expects to report" a quarter that is already over.
    reported = unit is Unit.QUARTER and _DATES_EVENT.isdisjoint(
        (context.mention.before(), *context.mention.words)
    )
    lean = Lean.LIKELY_PAST if reported and context.lean.ahead else context.lean
    # "The July 1 election" is as likely to be ahead.
    if (
        lean is Lean.LIKELY_PAST
        and names_happening(context.mention)
        and names_fixture(context.mention)
    ):
        lean = Lean.NONE
    nearest = closest(cycle, context.present(), lean)
    return _recalled(nearest, context) if cycle.unit is Unit.YEAR else nearest


def _year_of_list(context: Context) -> Point | None:
    """The year that heads a list whose items give only a month or a day."""
    year = context.story.year_heading
    return year if year and context.role is Role.HEADING else None


def _next_in_scene(cycle: Cycle, context: Context) -> Point | None:
    """After "May 15, 1986", "May 17" is two days on, whatever the tense and the kind of text."""
    story, scene = context.story, context.scene
    if not scene or scene.point.unit is not Unit.DAY:
        return None
    is_near = story.is_history or context.is_near(scene)
    point = closest(cycle, scene.point, Lean.NONE)
    goes_on = (
        is_near and point.unit is Unit.DAY and 0 <= point.days_from(scene.point) <= _LATELY_DAYS
    )
    is_old = story.years_since(point) > 0.5
    return point if goes_on and is_old and "will" not in context.mention.sentence_words else None


def _weekday(cycle: Cycle, context: Context) -> Point:
    story, mention, today = context.story, context.mention, context.present()
    # "On a Tuesday" is any Tuesday, and so are the "Saturday classes" of a history.
    is_history = story.is_history and not story.is_thin and not context.is_reported
    if is_history if mention.precedes_noun else mention.before() == "a":
        raise UnplacedError
    nearest = closest(cycle, today, Lean.NONE)
    number = nearest.day.isoweekday()
    dated = story.dated_weekdays.get(number) if nearest.unit is Unit.DAY else None
    days = dated.days_from(today) if dated else 0
    fits = dated and context.lean is not (Lean.PAST if days > 0 else Lean.FUTURE)
    if dated and fits and abs(days) <= NEWS_DAYS:
        return dated
    # Most weekdays in news are today's, which no tense can move.
    if not nearest.days_from(today):
        return nearest
    lean = context.lean
    if nearest.unit is Unit.DAY and (lean is Lean.NONE or names_happening(context.mention)):
        # A headline, a caption or "Friday's vote" means the Friday that the text speaks of.
        others = story.bare_weekdays.get(number, [])[:_WITNESSES]
        witnessed = {lean_of(other) for other in others}.intersection(_SURE)
        lean = witnessed.pop() if len(witnessed) == 1 and lean not in _SURE else lean
    if lean is Lean.LIKELY_PAST and names_happening(mention) and not names_fixture(mention):
        lean = Lean.PAST
    return closest(cycle, today, lean)


def _in_story(cycle: Cycle, context: Context) -> Point:
    if cycle.unit is Unit.YEAR:
        costs = list(_years(cycle, context))
    else:
        near = context.reference(cycle.unit)
        costs = [(_journey(near, point, cycle), point) for point in occurrences(cycle, near)]
    for _, point in sorted(costs, key=lambda pair: pair[0]):
        if not context.belies_tense(point):
            return point
    raise UnplacedError


def _years(cycle: Cycle, context: Context) -> Iterator[tuple[float, Point]]:
    """Occurrences near the story's time, or near its other dates, with what speaks against each."""
    story, scene, ahead = context.story, context.scene, context.upcoming
    is_stale = scene is not None and context.is_stale(scene)
    if scene:
        # A life's next section is seldom in the year of its birth.
        is_birth = is_stale and "born" in scene.mention.sentence_words
        for cost, point in _near_scene(cycle, scene, context):
            yield cost + _STALE_COST * is_stale + _BIRTH_COST * is_birth, point
    if ahead:
        point = cycle.pick(ahead) if ahead.unit is Unit.YEAR else closest(cycle, ahead, Lean.PAST)
        yield _UPCOMING_COST + abs(point.days_from(ahead)), point
    is_adrift = scene is None or is_stale or scene.point.unit is Unit.YEAR
    if is_adrift and story.is_history and story.subject:
        point = closest(cycle, story.subject, Lean.NONE)
        if (days := abs(point.days_from(story.subject))) <= _LATELY_DAYS:
            yield _SUBJECT_COST + days, point
    # "The 10 March raid" is one that the text dates in full elsewhere.
    if story.subject or names_happening(context.mention):
        stated = story.stated_day(closest(cycle, _LEAP_YEAR, Lean.NONE))
        if stated:
            yield _STATED_COST, stated


def _near_scene(cycle: Cycle, scene: Told, context: Context) -> list[tuple[float, Point]]:
    near = scene.point
    if near.unit is not Unit.YEAR:
        return [(_journey(near, point, cycle), point) for point in occurrences(cycle, near)]
    if middle := scene.new_year:
        return [(0, closest(cycle, middle, Lean.NONE))]
    holds = scene.role is Role.HEADING or context.is_beside(scene)
    return [(0 if holds else _YEAR_ONLY_COST, cycle.pick(near))]


def _journey(origin: Point, point: Point, cycle: Cycle) -> float:
    days = point.days_from(origin)
    changes_year = cycle.unit is Unit.YEAR and point.year != origin.year
    return max(days, -days * _BACK_COST) * (_NEW_YEAR_COST if changes_year else 1)


def _at_hand(cycle: Cycle, context: Context) -> Point | None:
    """A day so near the day of writing that neither the tense nor a thin story outweighs it."""
    story = context.story
    if story.creation is None or (story.is_history and not story.is_thin) or context.is_reported:
        return None
    nearest = closest(cycle, story.creation, Lean.NONE)
    days = nearest.days_from(story.creation)
    if not context.follows_story(cycle.unit):
        # Wire copy and deadlines run a day or two either side of their date.
        return nearest if abs(days) <= _GRACE_DAYS else None
    # "Bypass in 2005. The pain began on May 2."
    only_a_year = story.latest is not None and story.latest.unit is Unit.YEAR
    return nearest if only_a_year and -_LATELY_DAYS <= days <= 0 else None


def _recalled(nearest: Point, context: Context) -> Point:
    """In a text that names 6 January 2021, "the January 6 riot" is that day and no later one."""
    if nearest.unit is not Unit.DAY:
        return nearest
    lately = abs(nearest.days_from(context.present())) <= _LATELY_DAYS
    stated = context.story.stated_day(nearest)
    is_other_year = (
        stated and context.lean is Lean.FUTURE and stated.day.year < context.present().year
    )
    return stated if stated and not (lately or is_other_year) else nearest
