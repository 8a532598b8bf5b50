"""Events and their anchors in plain words."""

import re
from datetime import date, timedelta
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
_MANY_YEARS = 4
_UNREAL = (
    "will|shall|wo|ll|would|to|may|might|could|can|should|must|if|unless|whether|plan\\w*|propos\\w+"
    "|schedul\\w+|expect\\w+|upcoming|forthcoming|possib\\w+|potential\\w*|call\\w* for|demand\\w*"
    "|seek\\w*|sought|urg\\w+|request\\w*|threat\\w*|fear\\w*|hop\\w+|consider\\w*|order\\w*"
)
# The words by which a row shows each status.
_SIGNS = {
    status: re.compile(
        rf"(?:\b(?:{words})|n['’]t)\b" if status == "negated" else rf"\b(?:{words})\b"
    )
    for status, words in {
        "negated": "not|never|no|none|neither|nor|nobody|nothing|without|cannot|unable|fail\\w*"
        "|refus\\w+|declin\\w+|den[iy]\\w*|prevent\\w*|avoid\\w*|cancel\\w*",
        "planned": _UNREAL,
        "hypothetical": _UNREAL,
        "alleged": "alleg\\w+|accus\\w+|claim\\w*|charge\\w*|suspect\\w*|suspicion|indict\\w*"
        "|reportedly|supposed\\w*|purported\\w*|believe\\w*|den[iy]\\w*",
    }.items()
}


def what(event: Event) -> str:
    """The predicate, marked with its status unless it is asserted or the row shows it.

    >>> what(Event("e1", 0, 5, "stole", status="alleged", cue="claimed"))
    '[alleged] stole'
    """
    predicate = event.predicate or event.text
    if event.status in (None, "asserted") or (event.status == "alleged" and event.reporter):
        return predicate
    words = f"{event.subject or ''} {predicate}".lower()
    if event.status == "negated" or not event.subject:
        # The sign may come next: "found / no fault", "the talks / are not over".
        words = " ".join([words, *(event.object or "").split()[:2]])
    signs = _SIGNS.get(event.status or "")
    is_plain = (signs and signs.search(words)) or event.cue in words.split()
    return predicate if is_plain else f"[{event.status}] {predicate}"


def attribution(reporter: str, status: str) -> str:
    """
    >>> attribution("prosecutors", "alleged")
    '(alleged by prosecutors)'
    """
    if not reporter:
        return ""
    return f"(alleged by {reporter})" if status == "alleged" else f"(according to {reporter})"


def when(anchor: Anchor, time: str = "") -> str:
    """The anchor's days and the clock time, marked if the days are named and only assumed."""
    clock = f", {time}" if time else ""
    if not any((*anchor.begin, *anchor.end)):
        relation = _UNDATED.get(anchor.to_dct)
        return f"undated: {relation}{clock}" if relation else f"undated{clock}"
    is_guess = anchor.basis == "assumed" and (anchor.begin.earliest or anchor.end.earliest)
    is_open = anchor.begin.latest is None and anchor.end.latest is None
    return in_words(anchor.quadruple) + clock + (" (assumed)" if is_guess and not is_open else "")


@lru_cache(maxsize=4096)
def in_words(quadruple: Quadruple) -> str:
    """
    >>> in_words(Quadruple.within(date(2021, 1, 1), date(2021, 12, 31)))
    'during 2021'
    >>> in_words(Quadruple.within(date(2024, 5, 6), date(2024, 5, 9)))
    'between 6 and 9 May 2024'
    >>> in_words(Quadruple(Bounds(None, date(2024, 5, 9)), Bounds(date(2024, 5, 9), None)))
    'ongoing on 9 May 2024'
    """
    begin, end = quadruple
    if begin == end:
        return _point(begin)
    if begin.latest is None and end.earliest is None:
        return _point(Bounds(begin.earliest, end.latest))
    if begin.earliest and end.latest and (begin.latest, end.earliest) == (begin[0], end[1]):
        whole = _calendar_unit(begin.earliest, end.latest)
        return f"throughout {whole}" if whole else f"{_day(begin.earliest)} to {_day(end.latest)}"
    if begin.earliest and begin.latest:
        is_unit = begin.earliest == begin.latest or _calendar_unit(begin.earliest, begin.latest)
        if not is_unit and (end.earliest or begin.latest) <= begin.latest and end.latest:
            # Two wide ranges that overlap say little more than their outer bounds.
            return _point(Bounds(begin.earliest, end.latest))
        since = _range(begin.earliest, begin.latest)
        if end.latest is None:
            is_later = end.earliest and end.earliest > begin.latest
            if not is_later and not is_unit:
                return f"starting {_point(begin)}"
            return f"from {since}" + (f", ongoing on {_day(end[0])}" if end[0] and is_later else "")
        if end.earliest is None or end.earliest <= begin.earliest < end.latest:
            return f"from {since}, ending {_point(Bounds(None, end.latest))}"
        return f"from {since} to {_range(end.earliest, end.latest)}"
    if not begin.earliest and end.earliest:
        if end.latest and (begin.latest is None or begin.latest >= end.earliest):
            return f"until {_range(end.earliest, end.latest)}"
        if not end.latest and begin.latest and begin.latest > end.earliest:
            return f"at some time between {' and '.join(_ends(end.earliest, begin.latest))}"
        if not end.latest and begin.latest == end.earliest:
            return f"ongoing on {_day(end.earliest)}"
    if begin.earliest and not begin.latest and not end.latest and begin[0] == end[0]:
        return _point(begin)
    points = (("starting", begin), ("ending", end))
    return ", ".join(f"{name} {_point(bounds)}" for name, bounds in points if any(bounds))


def _point(bounds: Bounds) -> str:
    earliest, latest = bounds
    if earliest and latest:
        if earliest == latest:
            return _day(earliest)
        whole = _calendar_unit(earliest, latest)
        return f"during {whole}" if whole else "between {} and {}".format(*_ends(earliest, latest))
    if earliest:
        is_new_year = (earliest.month, earliest.day) == (1, 1)
        return f"in or after {earliest.year}" if is_new_year else f"on or after {_day(earliest)}"
    if latest:
        ends_year = (latest.month, latest.day) == (12, 31)
        return f"in or before {latest.year}" if ends_year else f"on or before {_day(latest)}"
    return "unknown"


def _range(first: date, last: date) -> str:
    """The days on which one end of a lasting event may lie: "1998", "March–May 2020"."""
    if first == last:
        return _day(first)
    return _calendar_unit(first, last) or "–".join(_ends(first, last))


def _ends(first: date, last: date) -> tuple[str, str]:
    """The first and the last day, no finer than they need to be, and with what they share once."""
    if last.year - first.year >= _MANY_YEARS:
        return str(first.year), str(last.year)
    if first.day == 1 and (last == date.max or (last + timedelta(1)).day == 1):
        if (first.month, last.month) == (1, 12):
            return str(first.year), str(last.year)
        opening, closing = _MONTHS[first.month - 1], f"{_MONTHS[last.month - 1]} {last.year}"
    else:
        is_one_month = (first.year, first.month) == (last.year, last.month)
        opening = str(first.day) if is_one_month else f"{first.day} {_MONTHS[first.month - 1]}"
        closing = _day(last)
    return opening if first.year == last.year else f"{opening} {first.year}", closing


def _calendar_unit(first: date, last: date) -> str | None:
    if (first, last) == months(first.year, 1, 12):
        return str(first.year)
    if (first, last) == months(first.year, first.month, 1):
        return f"{_MONTHS[first.month - 1]} {first.year}"
    if first.year % 10 == 0 and first.year % 100 and (first, last) == months(first.year, 1, 120):
        return f"the {first.year}s"
    return None


def _day(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"
