"""The clock time that dates an event: one in its own clause, or the stamp of its log entry."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from navytime.core.document import Anchor, Document, Event, Time
from navytime.core.quadruple import Bounds, Quadruple
from navytime.tables.tokens import Tokens

_CLOCK = re.compile(r"T([01]\d|2[0-4])(?::(\d\d))?")
# A time after these is a limit, and not when the thing happened.
_LIMIT = re.compile(r"\b(?:until|till|by|before|after|to|through|for)\W+(?:\w+\W+)?$", re.I)
_APPROXIMATELY = r"(?:ca|circa|approx|approximately|about|around|at|from)\b"
# What can stand before a stamp on its line, but for a date: bullets, brackets and "about".
_BEFORE_STAMP = re.compile(rf"(?:\W|\d(?!:\d\d)|{_APPROXIMATELY})*", re.I)
# After a stamp, the line ends or a new statement starts. After "At 9:00," a sentence goes on.
# A note in brackets, such as the time in another zone, may come between.
_AFTER_STAMP = re.compile(
    r"(?:[ \t]*\([^()\n]*\))?+[ \t]*(?:$|[^\sa-z,.]|(?<=\d)[ \t]+[a-z])", re.M
)
_HEADING = re.compile(r"^[ \t#]*[^\W\d][^\n.:;,]{0,40}(?<!\s)[ \t\r]*(?=\n\s*\n)", re.M)
_LONGEST_PREFIX = 40
_DEEPEST = 6
_FEW_DAYS = 7
# The parts of a clause that share its time.
_SHARING = {"conj", "xcomp", "advcl", "obj", "nsubj", "nsubj:pass", "parataxis", "compound"}


class ClockTime(NamedTuple):
    time: Time
    reading: str

    def fits(self, anchor: Anchor) -> bool:
        """Whether the event begins on this clock's day, or on one day if the clock's is unknown."""
        earliest, latest = anchor.begin
        day = self.time.first_day
        return earliest == latest == day if day else earliest == latest or not earliest


# An event's clock time, such as "14:10", and its anchor.
Timing = tuple[str | None, Anchor | None]


def timings(
    document: Document, tokens: Tokens, event_heads: Sequence[int], time_heads: Sequence[int]
) -> list[Timing]:
    """One for each event. The heads are the events' and the times' tokens."""
    clocks = [
        (ClockTime(time, f"{match[1]}:{match[2] or '00'}"), token)
        for time, token in zip(document.times, time_heads, strict=True)
        if time.type == "TIME" and (match := _CLOCK.search(time.value))
    ]
    if not clocks:
        return [(None, event.anchor) for event in document.events]
    text = document.text
    moments = [(clock, token) for clock, token in clocks if not _is_limit(text, clock.time)]
    by_host = {_host(tokens, token): clock for clock, token in reversed(moments)}
    entries = list(_entries(text, [clock for clock, _ in moments]))
    openings = [clock.time.start for clock, _ in entries]

    def timing(event: Event, token: int) -> Timing:
        if not (anchor := event.anchor):
            return None, None
        for _ in range(_DEEPEST):
            if token in by_host and by_host[token].fits(anchor):
                return by_host[token].reading, anchor
            if tokens.relations[token] not in _SHARING:
                break
            token = tokens.head_list[token]
        entry = bisect_right(openings, event.start) - 1
        if entry < 0 or event.start >= entries[entry][1] or event.status == "planned":
            return None, anchor
        stamp = entries[entry][0]
        if len(entries) > 1 and event.status == "asserted":
            anchor = _pinned(anchor, stamp.time, document.dct)
        return stamp.reading if stamp.fits(anchor) else None, anchor

    return list(map(timing, document.events, event_heads))


def _pinned(anchor: Anchor, stamp: Time, dct: date | None) -> Anchor:
    """An event of a log entry, which may lie on any of a few days, lies on the entry's."""
    day, (earliest, latest), end = stamp.first_day, anchor.begin, anchor.end
    if not (day and earliest and latest and earliest <= day <= latest):
        return anchor
    if not 0 < (latest - earliest).days <= _FEW_DAYS or (end.latest and end.latest < day):
        return anchor
    begin = Bounds(day, day)
    end = begin if end == anchor.begin else Bounds(max(end.earliest or day, day), end.latest)
    return replace(
        anchor,
        begin=begin,
        end=end,
        to_dct=Quadruple(begin, end).relation_to_day(dct) if dct else anchor.to_dct,
        basis="inferred",
        evidence=(stamp.id,),
        likely=anchor.likely and begin,
    )


def _is_limit(text: str, time: Time) -> bool:
    before = text[max(time.start - _LONGEST_PREFIX, 0) : time.start].rpartition("\n")[2]
    return bool(_LIMIT.search(before))


def _host(tokens: Tokens, token: int) -> int:
    """The word that a time says something of, past the nouns between: "left the port at 9:00"."""
    heads = tokens.head_list
    while heads[token] >= 0 and tokens.relations[token].startswith(("nmod", "appos", "nummod")):
        token = heads[token]
        if tokens.relations[token].startswith("nsubj"):
            return token
    return heads[token] if heads[token] >= 0 else token


def _entries(text: str, clocks: Sequence[ClockTime]) -> Iterator[tuple[ClockTime, int]]:
    """Each stamp of a log, and where its entry ends: at the next stamp or the next heading."""
    stamps = [clock for clock in clocks if _is_stamp(text, clock.time)]
    for stamp, following in zip(stamps, [*stamps[1:], None], strict=False):
        if following:
            yield stamp, following.time.start
        else:
            line_end = text.find("\n", stamp.time.end)
            heading = _HEADING.search(text, line_end) if line_end >= 0 else None
            # One stamp is no log, but more likely the hour of publication.
            end = heading.start() if heading else len(text)
            yield stamp, end if len(stamps) > 1 or line_end < 0 else line_end


def _is_stamp(text: str, time: Time) -> bool:
    window = max(time.start - _LONGEST_PREFIX, 0)
    line_start = text.rfind("\n", window, time.start) + 1
    return bool(
        (line_start or not window)
        and _BEFORE_STAMP.fullmatch(text, line_start, time.start)
        and not time.text.lower().startswith("at ")
        and _AFTER_STAMP.match(text, time.end)
    )
