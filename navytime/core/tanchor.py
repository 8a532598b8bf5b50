"""LETC's `tanchor` notation for quadruples."""

import re
from datetime import date, timedelta

from navytime.core.periods import period_of
from navytime.core.quadruple import Bounds, Quadruple

# The patterns below are quadratic.
LONGEST_ANCHOR = 1000
_MODS = {"EAR": "START", "MID": "MID", "LAT": "END"}
_DAY = re.compile(
    r"(?P<value>.+?)(?:-(?P<part>EAR|MID|LAT))?(?:-(?:(?P<end>FIRST|LAST)|(?P<nth>\d{1,3})(?:ST|ND|RD|TH)))?"
)
_BOUND = re.compile(
    r"(AFTER|BEFORE)?\s*(\d{3}[\dX](?:-(?:[A-Z]+?\d*|\d+[A-Z]{0,2}?))*?)(?=BEFORE|AFTER|[\s,]|$)"
)
_POINTS = re.compile(r"\W*BEGIN(?:POINT)?\s*[:=](?P<begin>.*?)END(?:POINT)?\s*[:=](?P<end>.*)")
# Duration, distance and frequency say nothing about the four bounds.
_QUALIFIERS = re.compile(r"(?:DUR|DIS|FREQ)\s*[:=].*", re.S)


def read_tanchor(text: str) -> Quadruple:
    """The quadruple of an anchor. Anchors joined by AND or OR give one that covers them all.

    Raises `ValueError` if it is not an anchor. Bounds in an impossible order are kept.

    >>> write_tanchor(read_tanchor("(begin:1989-Q3-FIRST, end:after 1989-10-EAR-LAST, dur:XM)"))
    '(begin:1989-07-01, end:after 1989-10-10)'
    """
    if len(text) > LONGEST_ANCHOR:
        raise ValueError(f"not a time anchor: it has {len(text)} characters")
    plain = re.sub(r"[()\s]", " ", text.upper())
    occasions = [_occasion(_QUALIFIERS.sub("", part)) for part in re.split(r"\bAND\b", plain)]
    return Quadruple(
        min((occasion.begin for occasion in occasions), key=lambda b: b.earliest or date.min),
        max((occasion.end for occasion in occasions), key=lambda b: b.latest or date.max),
    )


def _occasion(text: str) -> Quadruple:
    if len(options := re.split(r"\bOR\b", text)) > 1:
        begins, ends = zip(*map(_occasion, options), strict=True)
        return Quadruple(_cover(begins), _cover(ends))
    if points := _POINTS.match(text):
        return Quadruple(_bounds(points["begin"]), _bounds(points["end"]))
    return Quadruple.within(*_bounds(text))


def _cover(options: tuple[Bounds, ...]) -> Bounds:
    return Bounds(
        min((option.earliest for option in options), key=lambda day: day or date.min),
        max((option.latest for option in options), key=lambda day: day or date.max),
    )


def _bounds(text: str) -> Bounds:
    if text.strip(" ,") == "UNKNOWN":
        return Bounds()
    found = _BOUND.findall(text)
    if not found or _BOUND.sub("", text).strip(" ,"):
        raise ValueError(f"not a time anchor: {text.strip()!r}")
    earliest = latest = None
    # Both corpora have anchors that give a bound twice. The last one counts.
    for side, day in found:
        first, last = _days(day)
        earliest = earliest if side == "BEFORE" else first
        latest = latest if side == "AFTER" else last
    return Bounds(earliest, latest)


def _days(text: str) -> tuple[date, date]:
    match = _DAY.fullmatch(text)
    period = match and period_of(match["value"].replace("AU", "FA"), _MODS.get(match["part"]))
    if not match or not period:
        raise ValueError(f"not a day: {text!r}")
    if match["end"] == "LAST":
        return period.last, period.last
    if match["end"] or match["nth"]:
        nth = int(match["nth"] or 1)
        if not 1 <= nth <= period.days:
            raise ValueError(f"not a day: {text!r}")
        day = period.first + timedelta(nth - 1)
        return day, day
    return period


def write_tanchor(quadruple: Quadruple) -> str:
    """The shortest anchor that reads back as `quadruple`. A point without bounds is `unknown`."""
    if quadruple.begin == quadruple.end:
        return _write_bounds(quadruple.begin)
    return f"(begin:{_write_bounds(quadruple.begin)}, end:{_write_bounds(quadruple.end)})"


def _write_bounds(bounds: Bounds) -> str:
    earliest, latest = bounds
    if earliest and latest:
        return str(earliest) if earliest == latest else f"(after {earliest}, before {latest})"
    if earliest or latest:
        return f"after {earliest}" if earliest else f"before {latest}"
    return "unknown"
