"""Gives every date of a range or list the week, month or year that the text names only once."""

import re
from collections.abc import Sequence
from dataclasses import replace

from navytime.times import operators as op
from navytime.times.mentions import Mention
from navytime.times.points import Unit
from navytime.times.readings import Basis, Date, Reading
from navytime.times.tense import Lean, lean_of

_RANGE = re.compile(r"[-‐‑–—]+|to|through|thru|until|till")
_LIST = re.compile(r"(?:,\s*)?(?:and|or|&|/)(?: on| in)?")
_INSIDE = re.compile(r",?\s*(?:on|in)|:")
_INSIDE_IF_RANGE = re.compile(r",?\s*(?:from|between)?")
# What may part an opening "Next week" from its weekday: a few words of one clause.
_SAME_CLAUSE = re.compile(r",?(?:\s*(?!said|told|that|until|since)[\w'’]+\b){1,6}")
_RESTATING = re.compile(r", (?:on|in)|[,(]|\((?:on|in)|on|of")
_LONGEST_GAP = 40


def share(mentions: Sequence[Mention], readings: Sequence[Reading]) -> list[Reading]:
    """The readings, with those completed that lean on a neighbour."""
    shared = list(readings)
    if len(shared) < 2:
        return shared
    gaps = [*map(_words_between, mentions, mentions[1:]), None]
    for index, reading in enumerate(readings):
        if gaps[index] is not None and isinstance(reading, Date) and not reading.open_cycle:
            _share_forwards(index, reading, mentions, shared, gaps)
    listed = False
    for index in reversed(range(len(shared) - 1)):
        gap = gaps[index]
        listed = _joins(gap) or (listed and gap == ",")
        date, following = shared[index : index + 2]
        if listed and isinstance(date, Date) and isinstance(following, Date):
            shared[index] = _like(date, following, gap, Lean.PAST) or date
        elif gap is not None and isinstance(date, Date) and isinstance(following, Date):
            shared[index] = _restated(date, following, gap) or date
    return shared


def _restated(date: Date, named: Date, gap: str) -> Date | None:
    """As in "three weeks later, on May 21" and "Friday (8/20)": the second says which is meant."""
    counted = date.basis is Basis.STORY and (named.basis is Basis.STATED or date.unit <= Unit.WEEK)
    is_named = named.basis is Basis.STATED or named.open_cycle is Unit.YEAR
    if not (is_named and named.unit <= date.unit and _RESTATING.fullmatch(gap)) or date.borrows_day:
        return None
    if not (
        counted
        or (date.open_cycle is Unit.WEEK and (gap in ("(", "of") or (gap == "," and date.clock)))
    ):
        return None
    unit = named.unit if date.unit is Unit.WEEK else date.unit
    return replace(
        date, basis=named.basis, cycle=None, find=lambda context: named.find(context).to(unit)
    )


def _words_between(one: Mention, other: Mention) -> str | None:
    if one.sentence != other.sentence or other.start - one.end > _LONGEST_GAP:
        return None
    return " ".join(one.text_after(other.start - one.end).lower().split()).removesuffix(" the")


def _joins(gap: str | None) -> bool:
    return gap is not None and bool(_RANGE.fullmatch(gap) or _LIST.fullmatch(gap))


def _like(date: Date, other: Date, gap: str | None, lean: Lean) -> Date | None:
    """Put `date` in the week, month or year that `other` was put in. A range may run over."""
    whole = other.whole
    if not whole or date.open_cycle is not whole.unit or date.unit is not other.unit:
        return None
    in_any_order = whole.unit is Unit.WEEK and not _RANGE.fullmatch(gap or "")
    return op.inside(date, whole) if in_any_order else op.beside(date, other, lean)


def _share_forwards(
    index: int,
    whole: Date,
    mentions: Sequence[Mention],
    shared: list[Reading],
    gaps: Sequence[str | None],
) -> None:
    """As in "last week, from Monday to Thursday"."""
    first = shared[index + 1]
    if not isinstance(first, Date) or first.open_cycle is not whole.unit:
        return
    gap, goes_on = gaps[index] or "", gaps[index + 1]
    framed = (
        _INSIDE.fullmatch(gap)
        or (_INSIDE_IF_RANGE.fullmatch(gap) and _joins(goes_on))
        or (whole.unit is Unit.WEEK and _opens_clause(mentions[index], gap, mentions[index + 1]))
    )
    date = op.inside(first, whole) if framed else None
    while date:
        index += 1
        shared[index] = date
        if not (_joins(gaps[index]) or gaps[index] == ","):
            return
        following = shared[index + 1]
        listed = isinstance(following, Date) and _like(following, date, gaps[index], Lean.FUTURE)
        date = listed or None


def _opens_clause(week: Mention, gap: str, day: Mention) -> bool:
    """As in "Next week I can do Tuesday", but not "Last week they set Friday as the deadline"."""
    dated = "next" in week.words or (day.before() == "on" and lean_of(day) is Lean.PAST)
    plain = "'s" not in (week.after(), day.after())
    return not week.before() and dated and plain and bool(_SAME_CLAUSE.fullmatch(gap))
