"""Rules for dates that point from another: "yesterday", "last week", "the following March"."""

from dataclasses import replace
from typing import NamedTuple

from navytime.times import operators as op
from navytime.times.context import Context, UnplacedError
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date, Duration
from navytime.times.rules import rule, words
from navytime.times.traps import HOMONYMS, OWNERS, lacks_object

TODAY = op.step(0, Unit.DAY)
YESTERDAY = op.step(-1, Unit.DAY)
WEEKEND = op.weekday(6, Unit.WEEKEND)

_OF_ANY_YEAR = word_set("time times part parts season")
_SPECIFIERS = word_set("of - before after when ended ending")


class Pointer(NamedTuple):
    """Backwards (-1), in place (0) or forwards (1), and from where."""

    direction: int
    basis: Basis


pointers = words(
    "pointer",
    "pointer",
    {
        "last|this_past|this_last": Pointer(-1, Basis.CREATION),
        "this|the_current|the_present": Pointer(0, Basis.CREATION),
        "next|this_coming|the_coming|the_upcoming|this_upcoming": Pointer(1, Basis.CREATION),
        "the previous|prior|preceding": Pointer(-1, Basis.STORY),
        "that|the_same|that_same|that_very": Pointer(0, Basis.STORY),
        "the next|following|very_next": Pointer(1, Basis.STORY),
    },
)
sides = words("side", "side", {"before|prior|prior_to": -1, "after": 1})
_NEAR_DAYS = {"today": TODAY, "yesterday": YESTERDAY, "tomorrow|tmrw|tmr": op.step(1, Unit.DAY)}
near_days = words("near_day", "date", _NEAR_DAYS)
counted_from = words("counted_from", "near_day", _NEAR_DAYS)


def _points_at_unit(mention: Mention) -> bool:
    """Not "his last year at school", "that quarter of the town" or the programme This Week."""
    if mention.text.istitle() and mention.before():
        return False
    if mention.words[-2:] == ["present", "day"] or (mention.before(), *mention.words) == (
        "to",
        "this",
        "day",
    ):
        return False
    if mention.words[0] in ("last", "next") and mention.after() != "'s":
        return mention.before() not in OWNERS | {"the", "'s"}
    return mention.words[-1] != "quarter" or mention.after() != "of"


def points_at_name(mention: Mention) -> bool:
    """Not "this may hurt", "prices that fall" or "said that Sun had"."""
    pointer, name = mention.words[0], mention.written(mention.last)
    if name in HOMONYMS or name == "Sun":
        return pointer in ("last", "next") and mention.tag_after not in ("VB", "RB")
    # "This March 27 deadline" points back at a deadline.
    if pointer == "this" and mention.after().isdigit() and len(mention.after()) <= 2:
        return not mention.tag(mention.last + 2).startswith("NN")
    if pointer == "that" and mention.before():
        verb = name in ("fall", "spring") and mention.tag_before == "NNS"
        return (
            not verb
            and not mention.after().isdigit()
            and mention.after() != "'s"
            and not mention.precedes_name
        )
    return True


def _is_the_unit(mention: Mention) -> bool:
    """Whether "the year" is the present one, and not "the year of the flood"."""
    unit, after = mention.words[-1], mention.after()
    if unit == "weekend" or (after == "'s" and unit == "week"):
        return True
    if unit not in ("day", "week", "month", "year") or after in _SPECIFIERS:
        return False
    if mention.before() == "of":
        # "The best film of the year" is this year's, but "this time of the year" any year's.
        leading = range(mention.first - 4, mention.first - 2)
        ranked = "JJS" in map(mention.tag, leading) and mention.before(2) not in _OF_ANY_YEAR
        return ranked or mention.before(2) in ("months", "weeks", "rest", "remainder")
    described = mention.tag_after in ("PRP", "DT", "NNP", "NN", "WDT")
    return mention.before() in ("for", "in", "during", "throughout") and not described


def _is_in_a_run(mention: Mention) -> bool:
    """Not "a second-year student", nor "the first week" of a month or a year."""
    if mention.tag_after.startswith("NN") or mention.after() == "-" or mention.text.istitle():
        return False
    return "first" not in mention.words or mention.words[-1] == "day"


def _day_of_run(context: Context) -> Point:
    """As in "the strike entered its fifth day on Wednesday"."""
    mention = context.mention
    if context.named_day and mention.after() != "after":
        return context.named_day.point
    # "It is the second day of the trial."
    if mention.before() in ("is", "'s") and not context.story.is_history:
        return context.present()
    raise UnplacedError


@rule("date", "{pointer} {unit}", "this_time {pointer} {unit}", only_if=_points_at_unit)
def pointed_unit(pointer: Pointer, unit: Unit) -> Date | None:
    if unit is Unit.WEEKEND:
        return op.neighbour(WEEKEND, *pointer)
    if unit < Unit.DAY or (unit is Unit.DAY and pointer == (-1, Basis.CREATION)):
        return None
    # "Next day" and "this day" belong to a story: the writer's own are "tomorrow" and "today".
    return op.step(pointer.direction, unit, Basis.STORY if unit is Unit.DAY else pointer.basis)


@rule("date", "{pointer} {date:month}|{date:season}|{date:holiday}", only_if=points_at_name)
def pointed_name(pointer: Pointer, date: Date) -> Date | None:
    return op.neighbour(date, *pointer)


@rule("date", "{pointer} {weekday}", only_if=points_at_name)
def pointed_weekday(pointer: Pointer, weekday: int) -> Date | None:
    return op.neighbour(op.weekday(weekday), *pointer)


@rule(
    "date",
    "{pointer} {month} {day}",
    "{pointer} {weekday} ,? {month} {day}",
    "{pointer} {day} {month}",
    only_if=lambda mention: not (mention.words[0] == "this" and mention.precedes_noun),
)
def pointed_day(pointer: Pointer, month: Date, day: Date, weekday: int = 0) -> Date | None:
    date = op.inside(day, month)
    # In "said that March 5 was too soon", "that" points at nothing.
    points = pointer.basis is Basis.CREATION or (pointer.direction and not weekday)
    return op.neighbour(date, *pointer) if date and points else None


@rule("date", "the full? {unit}", only_if=_is_the_unit)
def the_unit(unit: Unit) -> Date | None:
    if unit is Unit.WEEKEND:
        return WEEKEND
    return op.current(unit) if Unit.DAY <= unit <= Unit.CENTURY else None


@rule("lone", "{pointer} season", only_if=_points_at_unit)
def pointed_season(pointer: Pointer) -> Date:
    """A sport's season keeps a calendar that the text does not give."""
    return op.unknown(Unit.SEASON)


@rule(
    "lone",
    "the? {ordinal} straight|consecutive|successive? {unit}",
    only_if=_is_in_a_run,
)
def unit_in_run(ordinal: int, unit: Unit) -> Date | None:
    """As in "the third straight month": only the rest of the sentence could say which it is."""
    if unit is Unit.DAY:
        return Date(unit, Basis.OPEN, _day_of_run, borrows_day=True)
    return op.unknown(unit) if unit in (Unit.WEEK, Unit.MONTH, Unit.YEAR) else None


@rule("date", "the new year")
def new_year() -> Date:
    return op.containing(op.yearly(1, 1), Unit.YEAR)


@rule("date", "the? {unit} after next", "the? {unit} {side} last")
def unit_but_one(unit: Unit, side: int = 0) -> Date | None:
    return op.step(-2 if side else 2, unit) if unit > Unit.DAY and side <= 0 else None


@rule("date", "the? {date} {side} last|next", only_if=lacks_object)
def occurrence_but_one(date: Date, side: int) -> Date | None:
    """As in "the Monday before last" and "the summer after next"."""
    nearer, cycle = op.neighbour(date, side), date.open_cycle
    return op.offset(nearer, Duration.of(1, cycle), side) if nearer and cycle else None


@rule(
    "lone", "{weekday} {pointer}", only_if=lambda mention: mention.after() in ("", ".", ",", "at")
)
def weekday_and_pointer(weekday: int, pointer: Pointer) -> Date | None:
    """As in "on Friday last"."""
    return op.neighbour(op.weekday(weekday), *pointer) if pointer.direction else None


@rule("lone", "the {unit} {side}", only_if=lacks_object)
def unit_before(unit: Unit, side: int) -> Date | None:
    return op.step(side, unit, Basis.STORY) if unit >= Unit.DAY else None


@rule("date", "{part:date} ,|of? {whole:date}", "{whole:date} 's {part:date}")
def part_of_relative_date(part: Date, whole: Date) -> Date | None:
    """As in "March last year", "Wednesday of last week", "this year's third quarter"."""
    relative = whole.basis in (Basis.CREATION, Basis.STORY) and whole.cycle is None
    return op.inside(part, whole) if relative else None


@rule("date", "the same {unit} of? {pointer} year")
def same_unit_in_year(unit: Unit, pointer: Pointer) -> Date | None:
    """As in "the same month last year"."""
    same = op.step(0, unit, Basis.STORY)
    years = op.offset(same, Duration.of(abs(pointer.direction), Unit.YEAR), pointer.direction)
    return replace(years, compares=True) if Unit.DAY <= unit < Unit.YEAR else None


@rule("date", "the same {unit} of|in {year}")
def same_unit_of_named_year(unit: Unit, year: Date) -> Date | None:
    """As in "the same month of 2001"."""

    def find(context: Context) -> Point:
        same = op.step(0, unit, Basis.STORY).find(context)
        return same.shift(year.find(context).year - same.year, Unit.YEAR)

    return Date(unit, Basis.STORY, find, compares=True) if Unit.DAY <= unit < Unit.YEAR else None


@rule("date", "{pointer} week {weekday}")
def week_and_weekday(pointer: Pointer, weekday: int) -> Date | None:
    """As in "next week Friday"."""
    return op.inside(op.weekday(weekday), op.step(pointer.direction, Unit.WEEK, pointer.basis))
