"""Rules for a part of a period: "early March", "the end of the year", "later this week"."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times.english.fiscal import is_business_period
from navytime.times.mentions import Mention
from navytime.times.points import Unit
from navytime.times.readings import Basis, Date
from navytime.times.rules import rule, words
from navytime.times.traps import HOMONYMS, OWNERS

_FUSED = (Unit.WEEK, Unit.MONTH, Unit.YEAR, Unit.CENTURY)

stages = words("stage", "stage", {"very? early": "START", "mid": "MID", "very? late": "END"})
edges = words(
    "edge",
    "edge",
    {
        "beginning|start|early_part|first_part|early_days|early_months|early_years": "START",
        "middle": "MID",
        "end|close|latter_part|later_part|very_end": "END",
    },
)
comparatives = words("comparative", "comparative", {"earlier": -1, "later": 1})


def _is_stage(mention: Mention) -> bool:
    """Not "in his early thirties", "the end of the day" or "late in the first half"."""
    first, last = mention.words[0], mention.words[-1]
    if mention.written(mention.last) in HOMONYMS:
        return last in ("may", "march", "august") and mention.tag_after != "VB"
    if last.endswith(("0s", "ties")):
        return mention.before() not in OWNERS
    if last in ("half", "quarter"):
        return is_business_period(mention)
    if mention.words[-2:] == ["the", "day"]:
        return first != "the"
    return not (mention.before() == "as" and first in ("early", "late"))


def _is_no_style(mention: Mention) -> bool:
    """Not "mid-century furniture" or A Midsummer Night's Dream."""
    styled = (
        mention.words[-1].endswith("century") and mention.precedes_noun and mention.before() != "by"
    )
    return not (styled or (mention.text.istitle() and mention.precedes_name))


def _is_unit_end(mention: Mention) -> bool:
    """A "week-end" is a weekend."""
    return mention.words[0] != "week" or "'s" in mention.words or "’s" in mention.words


@rule(
    "date",
    "{mod:stage} -|in|on? {date}",
    "the? {mod:edge} of {date}",
    "{mod:stage} -? to|- {until:stage} -? {date}",
    only_if=_is_stage,
)
def stage_of_date(mod: str, date: Date, until: str | None = None) -> Date | None:
    return op.modified(date, "APPROX" if until else mod)


@rule(
    "date",
    "the {mod:stage} -? {date}",
    "the {mod:stage} -? to -? {until:stage} -? {date}",
    only_if=_is_stage,
)
def stage_of_age(mod: str, date: Date, until: str | None = None) -> Date | None:
    """Decades, centuries and seasons keep their article: "the late 1990s"."""
    articled = date.unit in (Unit.SEASON, Unit.DECADE, Unit.CENTURY)
    return op.modified(date, "APPROX" if until else mod) if articled else None


@rule("date", "{unit} 's|-? end", "end -? of -? {unit}", only_if=_is_unit_end)
def unit_end(unit: Unit) -> Date | None:
    closes = unit >= Unit.WEEK
    return op.modified(op.current(unit), "END") if closes else None


fused_middles = words(
    "fused_middle",
    "date",
    {
        **{f"mid{unit.name}": op.modified(op.current(unit), "MID") for unit in _FUSED},
        "midsummer": op.modified(op.yearly(7, unit=Unit.SEASON), "MID"),
        "midwinter": op.modified(op.yearly(1, unit=Unit.SEASON), "MID"),
        "yearend": op.modified(op.current(Unit.YEAR), "END"),
    },
    only_if=_is_no_style,
)


@rule("date", "mid -? {unit}", only_if=_is_no_style)
def middle_of_unit(unit: Unit) -> Date | None:
    halved = unit >= Unit.WEEK
    return op.modified(op.current(unit), "MID") if halved else None


@rule("date", "{comparative} in|on? {date}", only_if=_is_stage)
def earlier_in_date(comparative: int, date: Date) -> Date | None:
    unmarked = not (date.mod or date.side) and date.basis is not Basis.STATED
    # The corpora mark only the day of "earlier Thursday".
    weekday = date.open_cycle is Unit.WEEK and date.unit is Unit.DAY
    return replace(date, side=comparative) if unmarked and not weekday else None


@rule("date", "the? first|second|last|latter half of {date}")
def half_of_period(date: Date) -> Date | None:
    """Only a year has halves with values of their own. START and END would leave a third."""
    halved = date.unit > Unit.DAY and date.unit is not Unit.YEAR
    return op.modified(date, "APPROX") if halved else None


@rule("date", "the turn of the {unit}")
def turn_of_unit(unit: Unit) -> Date | None:
    """The year that opens a decade or a millennium."""
    years = {Unit.DECADE: 10, Unit.MILLENNIUM: 1000}.get(unit)
    if years is None:
        return None
    return op.recurring(Unit.YEAR, unit, lambda day: day.replace(day.year // years * years, 7, 1))


@rule("date", "sometime|some_time {date}")
def sometime(date: Date) -> Date | None:
    return date if date.basis is Basis.CREATION else None
