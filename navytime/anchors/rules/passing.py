"""Pass time from the events that a sentence dates to those that it only places beside them.

The corpora have too few such sentences to learn from, and each has one plain meaning.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from navytime.core.document import Anchor, Document, Event, Time, rounded
from navytime.core.periods import period_of
from navytime.core.quadruple import Bounds, Quadruple
from navytime.tables.mentions import Mentions
from navytime.times.points import OFF_THE_CALENDAR, YEAR_DAYS, Point, Unit

# Where the governing event lies to the one that the word introduces.
_SIDES = {"after": 1, "following": 1, "before": -1}
_LENGTH = re.compile(r"P(\d{1,4})([DWMY])")
_UNITS = {"D": Unit.DAY, "W": Unit.WEEK, "M": Unit.MONTH, "Y": Unit.YEAR}
_EDGES = {
    **dict.fromkeys(("begin", "start", "open", "launch"), 1),
    **dict.fromkeys(("end", "close", "conclude", "finish"), -1),
}
# With other verbs, as in "has banned him for a year", the duration still lies ahead.
_LASTING = set(
    "live work serve wait know own run lead hold last stay remain teach suffer struggle fight rule "
    "study play rise fall grow exist stand rage burn continue practise practice use".split()
)
# About how often a computed anchor is exact, beside the one that it is computed from.
_TRUST = 0.5


class Length(NamedTuple):
    """An exact duration in the text."""

    amount: int
    unit: Unit
    row: int

    def away(self, bounds: Bounds, side: int) -> Bounds:
        """This far before or after `bounds`, no more precisely than its own unit."""
        earliest, latest = (
            day and period_of(Point(self.unit, day).shift(side * self.amount).value)
            for day in bounds
        )
        return Bounds(earliest and earliest.first, latest and latest.last)


class Passing:
    """Revises `anchors`, which holds each event's under its row in `mentions`."""

    def __init__(
        self, mentions: Mentions, documents: Sequence[Document], anchors: dict[int, Anchor]
    ) -> None:
        self.mentions, self.tokens, self.anchors = mentions, mentions.tokens, anchors
        self.documents = documents
        # By their last tokens.
        self.lengths = {int(mentions.lasts[own.row]): own for own in _lengths(mentions)}

    def run(self) -> None:
        self._narrate()
        for event, word in self._introduced():
            with suppress(*OFF_THE_CALENDAR):
                self._order(event, word)
        for length in self.lengths.values():
            with suppress(*OFF_THE_CALENDAR):
                self._measure(length)

    def _dct(self, row: int) -> date | None:
        return self.documents[int(self.mentions.owners[row])].dct

    def _event(self, row: int) -> Event:
        event = self.mentions.items[row]
        assert isinstance(event, Event)
        return event

    def _revise(self, row: int, new: Quadruple, confidence: float, *sources: int) -> None:
        old, dct, sources = self.anchors[row], self._dct(row), tuple(dict.fromkeys(sources))
        if new == old.quadruple or not new.is_possible:
            return
        self.anchors[row] = replace(
            old,
            begin=new.begin,
            end=new.end,
            to_dct=new.relation_to_day(dct) if dct else old.to_dct,
            basis="inferred" if self.mentions.is_event[list(sources)].any() else "stated",
            confidence=rounded(confidence),
            evidence=tuple(self.mentions.ids[source] for source in sources),
            reasons=old.reasons and ((f"placed by {self._quoted(sources)}", 1.0),),
        )

    def _quoted(self, rows: Sequence[int]) -> str:
        return " and ".join(f'"{self.mentions.items[row].text}"' for row in rows)

    def _introduced(self) -> Iterator[tuple[int, int]]:
        """Each event that one of `_SIDES` ties to the event above it, with that word's token."""
        mentions, tokens = self.mentions, self.tokens
        for word in np.flatnonzero(tokens.among("word", _SIDES)).tolist():
            # The clause of "said that before it shut, it lost money" belongs to the later verb.
            if tokens.relations[word] in ("mark", "case") and tokens.lower[word - 1] != "that":
                event = int(mentions.events_by_token[tokens.heads[word]])
                if event >= 0 and mentions.hosts[event] >= 0:
                    yield event, word

    def _order(self, event: int, word: int) -> None:
        """As in "it sank on Monday, (two days) after it sailed", whichever of them has the date."""
        known, other, side = event, int(self.mentions.hosts[event]), _SIDES[self.tokens.lower[word]]
        if self.anchors[other].basis == "stated":
            known, other, side = other, known, -side
        source, own = self.anchors[known], self.anchors[other]
        if source.basis != "stated" or own.basis == "stated":
            return
        if "negated" in (self._event(known).status, self._event(other).status):
            return
        if length := self._distance_before(word, known):
            new = Quadruple.within(*length.away(source.end if side > 0 else source.begin, side))
            self._revise(other, new, source.confidence * _TRUST, known, length.row)
        elif side > 0 and source.begin.earliest:
            self._put_after(other, source.begin.earliest, known)
        elif side < 0 and source.end.latest:
            self._put_before(other, source.end.latest, known)

    def _distance_before(self, word: int, event: int) -> Length | None:
        """The "two days" of "two days after", but not of "for two days after"."""
        if length := self.lengths.get(word - 1):
            is_span = self.mentions.signals[length.row] in ("for", "in", "within", "over")
            return None if is_span else length
        # "The day" is no time expression, so the dated event is all the evidence.
        is_one_day = self.tokens.lower[word - 2 : word] == ["the", "day"]
        return Length(1, Unit.DAY, event) if is_one_day else None

    def _put_after(self, row: int, day: date, source: int) -> None:
        own, dct = self.anchors[row], self._dct(row)
        new = Quadruple(*(Bounds(max(day, first or day), last) for first, last in own.quadruple))
        if not new.is_possible:
            is_over = dct and day <= dct and self._event(row).tense == "PAST"
            new = Quadruple.within(day, dct if is_over else None)
        self._revise(row, new, own.confidence, source)

    def _put_before(self, row: int, day: date, source: int) -> None:
        own = self.anchors[row]
        new = Quadruple(*(Bounds(first, min(day, last or day)) for first, last in own.quadruple))
        if new.is_possible:
            self._revise(row, new, own.confidence, source)
        # What is still to come cannot precede a past day: the parse has joined the wrong events.
        elif self._event(row).status == "asserted":
            self._revise(row, Quadruple.within(None, day), own.confidence, source)

    def _measure(self, length: Length) -> None:
        mentions, heads = self.mentions, self.tokens.heads
        event = int(mentions.hosts[length.row])
        if event < 0 or heads[mentions.heads[length.row]] != mentions.heads[event]:
            return
        if mentions.signals[length.row] == "for":
            self._reach_back(event, length)
        elif length.row < event and length.unit is Unit.DAY:
            self._stretch(event, length)

    def _reach_back(self, row: int, length: Length) -> None:
        """As in "she has lived here for ten years"."""
        event, dct, own = self._event(row), self._dct(row), self.anchors[row]
        is_lasting = event.aspect == "PERFECTIVE_PROGRESSIVE" or (
            event.aspect == "PERFECTIVE"
            and self.mentions.column("lemma").value(row) in _LASTING
            and "been" not in self.mentions.column("verb_group").value(row)
        )
        is_current = event.tense == "PRESENT" and event.status == "asserted"
        if dct and is_lasting and is_current and own.basis != "stated":
            begin = length.away(Bounds(dct, dct), -1)
            self._revise(row, Quadruple(begin, Bounds(dct, None)), own.confidence, length.row)

    def _stretch(self, row: int, length: Length) -> None:
        """As in "a three-day strike began on Monday"."""
        verb = int(self.mentions.hosts[row])
        side = verb >= 0 and _EDGES.get(self.mentions.column("lemma").value(verb))
        is_its_own = self.tokens.relations[self.mentions.heads[row]].startswith(("nsubj", "obj"))
        if side and is_its_own and (source := self.anchors[verb]).basis == "stated":
            far = length._replace(amount=length.amount - 1).away(source.begin, side)
            new = Quadruple(*(source.begin, far)[::side])
            self._revise(row, new, source.confidence * _TRUST, verb, length.row)

    def _narrate(self) -> None:
        """A history tells events in order, so an undated one lies between its dated neighbours."""
        owners = self.mentions.owners
        for _, rows in groupby(self._told(), key=lambda row: owners[row]):
            told = list(rows)
            dated = [index for index, row in enumerate(told) if self.anchors[row].basis == "stated"]
            for start, stop in pairwise(dated):
                self._put_between(told[start + 1 : stop], told[start], told[stop])

    def _told(self) -> list[int]:
        """The events in the simple past of main clauses."""
        tokens, events = self.tokens, self.mentions.events
        is_main = tokens.heads < 0
        is_main |= is_main[tokens.heads] & tokens.has("relation", "conj")
        return [
            row
            for row in events[is_main[self.mentions.heads[events]]].tolist()
            if ((event := self._event(row)).tense, event.aspect) == ("PAST", "NONE")
            and event.event_class != "REPORTING"
            and event.status == "asserted"
        ]

    def _put_between(self, rows: Sequence[int], previous: int, following: int) -> None:
        first, last = self.anchors[previous].begin.earliest, self.anchors[following].begin.latest
        dct = self._dct(previous)
        if not (first and last and first <= last) or (dct and (dct - last).days < YEAR_DAYS):
            return
        for row in rows:
            own = self.anchors[row]
            earliest, latest = own.begin
            if not (earliest and latest and first <= earliest and latest <= last):
                self._revise(
                    row, Quadruple.within(first, last), own.confidence, previous, following
                )


def _lengths(mentions: Mentions) -> Iterator[Length]:
    for row in mentions.times.tolist():
        time = mentions.items[row]
        if isinstance(time, Time) and time.type == "DURATION" and not time.period:
            match = _LENGTH.fullmatch(time.value)
            # "About a month" still names the month; "more than a month" does not.
            if match and time.mod in (None, "APPROX") and not (time.mod and match[2] == "D"):
                yield Length(int(match[1]), _UNITS[match[2]], row)
