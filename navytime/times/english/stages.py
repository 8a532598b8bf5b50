"""Rules for a part of a period: "early March", "the end of the year", "later this week"."""

from dataclasses import replace

from navytime.times import operators as op
from navytime.times.english.fiscal import is_business_period
from navytime.times.mentions import Mention
from navytime.times.points import Unit
from navytime.times.readings import Basis, Date
from navytime.times.rules import rule, words
from navytime.times.traps import HOMONYMS, OWNERS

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


@rule("date", "{unit} 's|-? end", "end -? of -? {unit}")
def unit_end(unit: Unit) -> Date | None:
    closes = unit in (Unit.MONTH, Unit.QUARTER, Unit.YEAR)
    return op.modified(op.current(unit), "END") if closes else None


fused_middles = words(
    "fused_middle",
    "date",
    {
        "midweek": op.modified(op.current(Unit.WEEK), "MID"),
        "midyear": op.modified(op.current(Unit.YEAR), "MID"),
    },
)


@rule("date", "mid -? {unit}")
def middle_of_unit(unit: Unit) -> Date | None:
    halved = unit in (Unit.WEEK, Unit.MONTH, Unit.YEAR)
    return op.modified(op.current(unit), "MID") if halved else None


@rule("date", "{comparative} in|on? {date}", only_if=_is_stage)
def earlier_in_date(comparative: int, date: Date) -> Date | None:
    unmarked = not (date.mod or date.side) and date.basis is not Basis.STATED
    return replace(date, side=comparative) if unmarked else None


@rule("date", "sometime|some_time {date}")
def sometime(date: Date) -> Date | None:
    return date if date.basis is Basis.CREATION else None
