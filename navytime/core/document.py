"""The one document model. Spans are half-open, in code points of the unchanged text."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import starmap
from operator import attrgetter
from typing import Any, Self

from xxhash import xxh3_64_hexdigest

from navytime.core.parse import Parse
from navytime.core.periods import Period
from navytime.core.quadruple import Bounds, Quadruple

DCT_ID = "t0"


def rounded(number: float) -> float:
    """A confidence or a weight as documents hold it, so that JSON is short and reads back equal."""
    return round(number * 1000) / 1000


@dataclass(frozen=True, slots=True)
class Anchor:
    """When an event happened, and why we think so. `evidence` holds ids of times and events."""

    begin: Bounds
    end: Bounds
    to_dct: str = "unknown"
    basis: str = "stated"
    confidence: float = 1.0
    evidence: tuple[str, ...] = ()
    # On request: what decided it, with the weight of each.
    reasons: tuple[tuple[str, float], ...] = ()
    # The most probable range of the begin, where the model weighs several. It may be tighter.
    likely: Bounds | None = field(default=None, compare=False)

    @property
    def quadruple(self) -> Quadruple:
        return Quadruple(self.begin, self.end)


@dataclass(frozen=True, slots=True)
class Event:
    """A TimeML EVENT with its instance's attributes. None marks what a corpus leaves out."""

    id: str
    start: int
    end: int
    text: str
    event_class: str | None = None
    tense: str | None = None
    aspect: str | None = None
    polarity: str | None = None
    status: str | None = None
    # The word that shows why the event is not simply asserted.
    cue: str | None = None
    confidence: float = 1.0
    anchor: Anchor | None = None
    # The event as a fact: "The authority", "did not report", "any faults".
    subject: str | None = None
    predicate: str | None = None
    object: str | None = None
    # The span of its sentence.
    sentence: tuple[int, int] | None = None
    # Whether the fact belongs in a chronology. A model that cannot tell keeps every event.
    key: bool = True
    # The clock time that dates it, such as "14:10".
    time: str | None = None
    # Who reports or alleges it: "prosecutors".
    reporter: str | None = None
    # Those whom its sentence means by a pronoun, a surname or words such as "the company".
    names: tuple[str, ...] = ()
    # The id that TimeML links and some corpora use for this event.
    instance: str | None = field(default=None, compare=False, repr=False)


def _setter(name: str) -> Callable[[Event, Any], Event]:
    """Like `replace` for one field of an event, and several times as fast."""
    names, place = Event.__match_args__, Event.__match_args__.index(name)
    before, after = attrgetter(*names[:place]), attrgetter(*names[place + 1 :])
    return lambda event, value: Event(*before(event), value, *after(event))  # type: ignore[call-arg]


_with_anchor, _with_key = _setter("anchor"), _setter("key")


@dataclass(frozen=True, slots=True)
class Time:
    """A TIMEX3. `first_day` and `last_day` are None unless the calendar can place it."""

    id: str
    start: int
    end: int
    text: str
    type: str
    value: str
    first_day: date | None = None
    last_day: date | None = None
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    # Whether the days are the calendar's, for a fiscal period whose own are not known.
    approximate: bool = False
    # The rule that found it.
    rule: str | None = field(default=None, compare=False)
    # The time zone that the text gives a clock time, as written: "EST", "+02:00".
    zone: str | None = None

    @property
    def period(self) -> Period | None:
        return Period(self.first_day, self.last_day) if self.first_day and self.last_day else None


@dataclass(frozen=True, slots=True)
class Link:
    """A TLINK: "source relation target", between ids of events and times."""

    source: str
    target: str
    relation: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Document:
    """A text and its layers. Events and times are in text order; a stage returns a new document.

    `dct` is the creation date and `dct_source` says where it came from: `document`, `option`
    or `dateline`.
    """

    text: str
    id: str = "document"
    dct: date | None = None
    dct_source: str | None = None
    events: tuple[Event, ...] = ()
    times: tuple[Time, ...] = ()
    links: tuple[Link, ...] = ()
    meta: Mapping[str, Any] = field(default_factory=dict)
    syntax: Parse | None = field(default=None, compare=False, repr=False)

    @property
    def parse(self) -> Parse:
        """The syntax, for the stages that cannot work without it."""
        if self.syntax is None:
            raise ValueError(f"{self.id} has not been parsed: call a parser's predict() first")
        return self.syntax

    @property
    def has_readers_labels(self) -> bool:
        """Whether its events carry a reader's status, and not TimeML's attributes."""
        return any(event.status and not event.event_class for event in self.events)

    def with_anchors(self, anchors: Iterable[Anchor | None]) -> Self:
        """A copy whose events have these anchors."""
        pairs = zip(self.events, anchors, strict=True)
        return replace(self, events=tuple(starmap(_with_anchor, pairs)))

    def with_keys(self, keys: Iterable[bool]) -> Self:
        """A copy in which these events are key facts, and the others are not."""
        pairs = zip(self.events, keys, strict=True)
        events = (event if event.key == key else _with_key(event, key) for event, key in pairs)
        return replace(self, events=tuple(events))

    @property
    def mentions(self) -> list[Event | Time]:
        """The events and times together, in text order."""
        mentions: list[Event | Time] = [*self.times, *self.events]
        return sorted(mentions, key=lambda mention: (mention.start, -mention.end))

    @property
    def fingerprint(self) -> str:
        """A hash of the text that survives changes in white space."""
        return xxh3_64_hexdigest("".join(self.text.split()).encode(errors="replace"))

    @property
    def periods(self) -> dict[str, Period]:
        """The days of every time that has any, the creation time included, by id."""
        creation = {DCT_ID: Period(self.dct, self.dct)} if self.dct else {}
        return creation | {time.id: period for time in self.times if (period := time.period)}
