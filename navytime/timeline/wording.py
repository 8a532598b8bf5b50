"""Events and their anchors in plain words."""

from datetime import date
from functools import lru_cache

from navytime.core.document import Anchor, Event
from navytime.core.periods import months
from navytime.core.quadruple import Bounds, Quadruple

# `strftime` would follow the locale.
_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_UNDATED = {
    "before": "before the time of writing",
    "on": "on the day of writing",
    "after": "after the time of writing",
    "spans": "ongoing at the time of writing",
}


def what(event: Event) -> str:
    """The verb group, marked with its status unless it is asserted or its words show it.

    >>> what(Event("e1", 0, 5, "stole", status="alleged", cue="claimed"))
    '[alleged] stole'
    """
    predicate = event.predicate or event.text
    words = predicate.lower().replace("’", "'").replace("n't", " n't").split()
    is_plain = event.cue != "to" and event.cue in words
    return (
        predicate
        if is_plain or event.status in (None, "asserted")
        else f"[{event.status}] {predicate}"
    )


def attribution(reporter: str, status: str) -> str:
    """
    >>> attribution("prosecutors", "alleged")
    '(alleged by prosecutors)'
    """
    if not reporter:
        return ""
    return f"(alleged by {reporter})" if status == "alleged" else f"(according to {reporter})"


def when(anchor: Anchor, time: str = "") -> str:
    """The anchor's days in words, with the clock time if there is one."""
    return f"{_days(anchor)}, {time}" if time else _days(anchor)


def _days(anchor: Anchor) -> str:
    """The anchor's days, marked if they are named and only assumed."""
    if not any((*anchor.begin, *anchor.end)):
        return f"undated: {_UNDATED[anchor.to_dct]}" if anchor.to_dct in _UNDATED else "undated"
    is_guess = anchor.basis == "assumed" and (anchor.begin.earliest or anchor.end.earliest)
    is_open = anchor.begin.latest is None and anchor.end.latest is None
    return in_words(anchor.quadruple) + (" (assumed)" if is_guess and not is_open else "")


@lru_cache(maxsize=4096)
def in_words(quadruple: Quadruple) -> str:
    """
    >>> in_words(Quadruple.within(date(2021, 1, 1), date(2021, 12, 31)))
    'during 2021'
    >>> in_words(Quadruple(Bounds(None, date(2024, 5, 9)), Bounds(date(2024, 5, 9), None)))
    'ongoing on 9 May 2024'
    """
    begin, end = quadruple
    if begin == end:
        return _point(begin)
    if begin.latest and quadruple == ((None, begin.latest), (begin.latest, None)):
        return f"ongoing on {_day(begin.latest)}"
    if (
        begin.earliest
        and end.latest
        and begin.earliest == begin.latest
        and end.earliest == end.latest
    ):
        whole = _calendar_unit(begin.earliest, end.latest)
        return f"throughout {whole}" if whole else f"{_day(begin.earliest)} to {_day(end.latest)}"
    if begin.latest is None and end.earliest is None:
        return _point(Bounds(begin.earliest, end.latest))
    points = (("start", begin), ("end", end))
    return ", ".join(f"{name} {_point(bounds)}" for name, bounds in points if any(bounds))


def _point(bounds: Bounds) -> str:
    earliest, latest = bounds
    if earliest and latest:
        if earliest == latest:
            return _day(earliest)
        whole = _calendar_unit(earliest, latest)
        return f"during {whole}" if whole else f"between {_day(earliest)} and {_day(latest)}"
    if earliest:
        return f"on or after {_day(earliest)}"
    return f"on or before {_day(latest)}" if latest else "unknown"


def _calendar_unit(first: date, last: date) -> str | None:
    if (first, last) == months(first.year, 1, 12):
        return str(first.year)
    if (first, last) == months(first.year, first.month, 1):
        return f"{_MONTHS[first.month - 1]} {first.year}"
    return None


def _day(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"
