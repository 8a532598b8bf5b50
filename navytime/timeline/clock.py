"""The clock time that dates an event: one in its own clause, or the stamp of its log entry."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from navytime.core.document import Document, Event, Time
from navytime.tables.tokens import Tokens

_CLOCK = re.compile(r"T([01]\d|2[0-4])(?::(\d\d))?")
# A time after these is a limit, and not when the thing happened.
_LIMIT = re.compile(r"\b(?:until|till|by|before|after|to|through|for)\W+(?:\w+\W+)?$", re.I)
_APPROXIMATELY = r"(?:ca|circa|approx|approximately|about|around|at|from)\b"
# What can stand before a stamp on its line, but for a date: bullets, brackets and "about".
_BEFORE_STAMP = re.compile(rf"(?:\W|\d|{_APPROXIMATELY})*", re.I)
# After a stamp, the line ends or a new statement starts. After "At 9:00," a sentence goes on.
_AFTER_STAMP = re.compile(r"[ \t]*(?:$|[^\sa-z,.]|(?<=\d)[ \t]+[a-z])", re.M)
_HEADING = re.compile(r"^[ \t#]*[^\W\d][^\n.:;,]{0,40}(?<!\s)[ \t\r]*(?=\n\s*\n)", re.M)
_LONGEST_PREFIX = 40
_DEEPEST = 6
# The parts of a clause that share its time.
_SHARING = {"conj", "xcomp", "advcl", "obj", "nsubj", "nsubj:pass", "parataxis", "compound"}


class Clock(NamedTuple):
    time: Time
    reading: str

    def fits(self, event: Event) -> bool:
        """Whether the event begins on this clock's day, or neither has a known day."""
        earliest, latest = event.anchor.begin if event.anchor else (None, None)
        day: date | None = self.time.first_day
        return earliest == latest == day if day else earliest == latest or not earliest


def clock_times(
    document: Document, tokens: Tokens, event_heads: Sequence[int], time_heads: Sequence[int]
) -> list[str | None]:
    """For each event, a time such as "14:10". The heads are the events' and the times' tokens."""
    clocks = [
        (Clock(time, f"{match[1]}:{match[2] or '00'}"), token)
        for time, token in zip(document.times, time_heads, strict=True)
        if time.type == "TIME" and (match := _CLOCK.search(time.value))
    ]
    if not clocks:
        return [None] * len(document.events)
    text = document.text
    moments = [(clock, token) for clock, token in clocks if not _is_limit(text, clock.time)]
    by_host = {_host(tokens, token): clock for clock, token in reversed(moments)}
    entries = list(_entries(text, [clock for clock, _ in moments]))
    openings = [clock.time.start for clock, _ in entries]

    def candidates(event: Event, token: int) -> Iterator[Clock]:
        for _ in range(_DEEPEST):
            if token in by_host:
                yield by_host[token]
            if tokens.relations[token] not in _SHARING:
                break
            token = tokens.head_list[token]
        entry = bisect_right(openings, event.start) - 1
        if entry >= 0 and event.start < entries[entry][1] and event.status != "planned":
            yield entries[entry][0]

    def reading(event: Event, token: int) -> str | None:
        return next(
            (clock.reading for clock in candidates(event, token) if clock.fits(event)), None
        )

    return list(map(reading, document.events, event_heads))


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


def _entries(text: str, clocks: Sequence[Clock]) -> Iterator[tuple[Clock, int]]:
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
