"""Rules that count from a known time: offsets between events, and durations."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from navytime.anchors.rules.clues import YEAR, Clues, Proposal
from navytime.core.document import Time
from navytime.core.periods import months

_MONTH = YEAR / 12
_UNIT_DAYS = {"Y": YEAR, "M": _MONTH, "W": 7, "D": 1, "DE": 10 * YEAR, "CE": 100 * YEAR}
_CLOCK_DAYS = {"H": 1 / 24, "M": 1 / 1440, "S": 0}
# Where the event above lies to the one that the word introduces.
_SIDES = {"after": 1, "following": 1, "before": -1, "prior": -1, "ahead": -1}
# After these, "for two years" is a term that is still to run.
_SETTING_A_TERM = set(
    "ban bar suspend disqualify exclude jail imprison sentence remand appoint elect hire sign book "
    "extend renew lease loan grant approve postpone delay defer adjourn freeze".split()
)
_AMOUNT = re.compile(r"([\d.]+|X)(DE|CE|[A-Z])")
# "The week after" is no time expression.
_ONE_UNIT = {"day": 1, "morning": 1, "night": 1, "week": 7, "month": _MONTH, "year": YEAR}
# How many units "weeks" or "a few years" are, at least and at most.
_SEVERAL = (2, 7)
# What an inexact length is multiplied by, at least and at most.
_MODIFIED = {"APPROX": (0.8, 1.2), "MORE_THAN": (1, 1.5), "LESS_THAN": (0.6, 1)}


class Length(NamedTuple):
    """From `least` to `most` days, and no more precise than a `unit` of so many days."""

    least: float
    most: float
    unit: float

    def away(self, first: int, last: int, side: int) -> tuple[int, int]:
        """The days that lie this far after (1) or before (-1) those from `first` to `last`."""
        near, far = sorted((side * self.least, side * self.most))
        # Counted from the middle of a long period, so that its edges do not spill over.
        slack = min(self.unit / 4, (last - first) / 2)
        begin = date.fromordinal(round(first + near + slack))
        end = date.fromordinal(round(last + far - slack))
        grain = max(self.unit, last - first + 1)
        if grain >= 365:
            begin, end = months(begin.year, 1, 1).first, months(end.year, 12, 1).last
        elif grain >= 28:
            begin, end = begin.replace(day=1), months(end.year, end.month, 1).last
        elif self.unit == 7 and self.least > 7:
            begin, end = begin - timedelta(3), end + timedelta(3)
        return begin.toordinal(), end.toordinal()


def _length(time: Time) -> Length | None:
    calendar, _, clock = time.value[1:].partition("T")
    amounts = [
        (amount, units[unit])
        for part, units in ((calendar, _UNIT_DAYS), (clock, _CLOCK_DAYS))
        for amount, unit in _AMOUNT.findall(part)
        if unit in units
    ]
    if time.type != "DURATION" or time.period or not amounts:
        return None
    unit = amounts[-1][1]
    if any(amount == "X" for amount, _ in amounts):
        return Length(_SEVERAL[0] * unit, _SEVERAL[1] * unit, unit)
    days = sum(float(amount) * size for amount, size in amounts)
    least, most = _MODIFIED.get(time.mod or "", (1, 1))
    return Length(days * least, days * most, unit)


def _lengths(clues: Clues) -> Iterator[tuple[int, Length]]:
    """Each duration that is not on the calendar, after its row."""
    mentions = clues.mentions
    for row in np.flatnonzero(mentions.column("time_type").among(["DURATION"])).tolist():
        if isinstance(time := mentions.items[row], Time) and (length := _length(time)):
            yield row, length


class Counted:
    """Collects a rule's proposals, but for those that leave the calendar."""

    def __init__(self, clues: Clues) -> None:
        self.days = clues.mentions.days
        self.rows: list[tuple[int, int, int, int, int]] = []

    def add(self, event: int, length: Length, side: int, time: int, via: int = -1) -> None:
        """`event` lies `length` to one `side` of `time`."""
        if time >= 0:
            self.add_from(event, length, side, self.days[time, 1:].tolist(), time, via)

    def add_from(
        self, event: int, length: Length, side: int, days: list[int], time: int, via: int = -1
    ) -> None:
        with suppress(ValueError, OverflowError):
            self.rows.append((event, *length.away(days[0], days[1], side), time, via))


def _offsets(clues: Clues) -> Iterator[tuple[int, int, int, Length]]:
    """Each event that lies a length to one side of another, with that side and the other."""
    mentions, tokens = clues.mentions, clues.tokens
    # Not "for two days after".
    by_last_token = {
        int(mentions.lasts[row]): length
        for row, length in _lengths(clues)
        if mentions.signals[row] not in ("for", "in", "within", "over")
    }
    for upper, word, lower in clues.ties:
        side, unit = _SIDES.get(tokens.lower[word]), _ONE_UNIT.get(tokens.word_beside(word, -1))
        length = by_last_token.get(word - 1)
        if unit and not length and tokens.word_beside(word, -2) == "the":
            length = Length(unit, unit, unit)
        if side and length:
            yield upper, side, lower, length
            yield lower, -side, upper, length


def offset(clues: Clues) -> Proposal:
    """An exact distance from a dated event: "resigned on Monday, two days after police raided"."""
    counted = Counted(clues)
    for event, side, other, length in _offsets(clues):
        if length.least == length.most and clues.in_sentence[event] < 0:
            is_noun = clues.tokens.tags[clues.mentions.heads[other]].startswith("NN")
            is_introduced = clues.mentions.hosts[other] == event
            # "After the flood" refers back to a flood that the text has dated.
            times = clues.known if is_noun or is_introduced else clues.in_sentence
            counted.add(event, length, side, times[other], other)
    return Proposal.of(counted.rows)


def rough_offset(clues: Clues) -> Proposal:
    """Any distance from another event, which if undated is taken to be where the story stands."""
    counted = Counted(clues)
    for event, side, other, length in _offsets(clues):
        is_undated = clues.known[event] < 0 and clues.known[other] < 0
        time = clues.story[other] if is_undated else clues.known[other]
        counted.add(event, length, side, time, other)
    return Proposal.of(counted.rows)


def _lasting(clues: Clues) -> Iterator[tuple[int, int, Length]]:
    """Each event with a duration that hangs from it: "for ten years", "a two-day strike"."""
    mentions, tokens = clues.mentions, clues.tokens
    for row, length in _lengths(clues):
        event, signal = int(mentions.hosts[row]), mentions.signals[row]
        above = tokens.heads[mentions.heads[row]]
        # A parser may hang it on the object: "has run [the shop for ten years]".
        if signal == "for" and tokens.relations[above] == "obj":
            above = tokens.heads[above]
        is_direct = event >= 0 and above == mentions.heads[event]
        if is_direct and tokens.word_beside(mentions.lasts[row], 1) not in _SIDES:
            # A three-day strike ends two days after it begins.
            spent = length.unit == 1 and signal != "for"
            yield event, row, length._replace(least=length.least - spent, most=length.most - spent)


def _edge(clues: Clues, event: int) -> int:
    """A time at one end of a lasting event: its own, or that of the verb that begins or ends it."""
    bounds = (dating.first for dating in clues.datings_of.get(event, ()))
    return int(next(bounds, clues.known[event]))


def duration_end(clues: Clues) -> Proposal:
    """Its duration, counted on from its time: "a three-day strike began on Monday"."""
    counted = Counted(clues)
    for event, _, length in _lasting(clues):
        time = _edge(clues, event)
        counted.add(event, length, 1, time if time >= 0 else clues.story[event])
    return Proposal.of(counted.rows)


def duration_start(clues: Clues) -> Proposal:
    """Its duration, counted back from its time: "ended a four-day visit on Monday"."""
    counted = Counted(clues)
    for event, _, length in _lasting(clues):
        counted.add(event, length, -1, _edge(clues, event))
    return Proposal.of(counted.rows)


def duration_so_far(clues: Clues) -> Proposal:
    """Its duration, counted back from the day of writing: "has lived here for ten years"."""
    counted = Counted(clues)
    verb_groups, lemmas = map(clues.mentions.column, ("verb_group", "lemma"))
    for event, row, length in _lasting(clues):
        group = verb_groups.value(event)
        is_perfect = group.startswith(("has ", "have ", "'ve "))
        lies_ahead = group.endswith("VBN") and lemmas.value(event) in _SETTING_A_TERM
        if is_perfect and not lies_ahead and clues.mentions.signals[row] == "for":
            counted.add_from(event, length, -1, [int(counted.days[event, 0])] * 2, row)
    return Proposal.of(counted.rows)


RULES = (offset, duration_so_far, rough_offset, duration_end, duration_start)
