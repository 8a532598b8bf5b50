"""Filters on events: by date, name, basis, status and importance."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple, TypeVar

from navytime.core.document import DCT_ID, Anchor, Document, Event
from navytime.core.errors import InputError, UsageError, check_choice
from navytime.core.quadruple import Bounds
from navytime.readers.dates import read_period
from navytime.timeline.merging import merge
from navytime.timeline.rows import BASES, MergedRow, Sheet

STATUSES = ("asserted", "negated", "planned", "hypothetical", "alleged")
EVENTS = ("key", "all")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")

AnyDocument = TypeVar("AnyDocument", bound=Document)
Names = str | Iterable[str] | None


class Chronology(NamedTuple):
    """The chosen lines in order, and how many more mentions would pass were they key facts."""

    lines: list[MergedRow]
    left_out: int


class Selection:
    """Keeps the events that meet every condition given, and any one value of each.

    `start` and `end` are days, months or years, between which the event is known to lie.
    `about` holds names, of which its sentence must mention one, if only as "she" or "the firm".
    `events="key"` keeps key facts, and a timeline then has one line for each happening;
    `"all"` keeps every event, and None leaves the choice to the format.
    """

    def __init__(
        self,
        *,
        start: date | str | None = None,
        end: date | str | None = None,
        about: Names = None,
        basis: Names = None,
        status: Names = None,
        events: str | None = None,
        day_first: bool | None = None,
    ) -> None:
        try:
            self.start = None if start is None else read_period(start, day_first).first
            self.end = None if end is None else read_period(end, day_first).last
        except InputError as error:
            raise UsageError(str(error)) from None
        if self.start and self.end and self.start > self.end:
            raise UsageError(f"the period starts on {self.start}, after it ends on {self.end}")
        self.bases, self.statuses, self.events = _listed(basis), _listed(status), events
        for name, values, choices in (
            ("basis", self.bases, BASES),
            ("status", self.statuses, STATUSES),
            ("events", _listed(events), EVENTS),
        ):
            for value in values:
                check_choice(name, value, choices)
        self.about = _listed(about)
        names = [re.escape(fold(name)) for name in self.about]
        if not all(names):
            raise UsageError("about needs a name; got an empty one")
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(names)})(?!\w)")

    def __bool__(self) -> bool:
        """Whether there is any condition but `events`."""
        return any((self.start, self.end, self.about, self.bases, self.statuses))

    def apply(self, document: AnyDocument) -> AnyDocument:
        """The document with only the chosen events, and the links that are left."""
        if not self and self.events != "key":
            return document
        events = tuple(event for event in document.events if self._keeps_event(document, event))
        ids = {DCT_ID, *(event.id for event in events), *(time.id for time in document.times)}
        links = tuple(link for link in document.links if link.source in ids and link.target in ids)
        return replace(document, events=events, links=links)

    def chronology(self, sheets: Sequence[Sheet], default_events: str = "all") -> Chronology:
        """Merges before it filters, so that a line has its tightest date and all its sources."""
        events = self.events or default_events
        minor = (row for sheet in sheets for row in sheet.rows if events == "key" and not row.key)
        return Chronology(
            list(filter(self.keeps, merge(sheets, events))),
            sum(self.keeps(MergedRow(row, [], [row])) for row in minor),
        )

    def keeps(self, line: MergedRow) -> bool:
        """By the line's own date, basis and status, and by the names in any of its mentions."""
        row = line.row
        return (
            self._is_within(row.bounds[0], row.bounds[3])
            and self._has_labels(row.basis, row.status)
            and self._is_about(text for row in line.rows for text in (row.sentence, row.names))
        )

    def _keeps_event(self, document: Document, event: Event) -> bool:
        anchor = event.anchor or Anchor(Bounds(), Bounds(), basis="assumed")
        start, end = event.sentence or (event.start, event.end)
        return (
            (event.key or self.events != "key")
            and self._is_within(str(anchor.begin.earliest or ""), str(anchor.end.latest or ""))
            and self._has_labels(anchor.basis, event.status)
            and self._is_about((document.text[start:end], *event.names))
        )

    def _is_within(self, earliest: str, latest: str) -> bool:
        """The days are in ISO form, and empty if unknown."""
        return (not self.start or earliest >= str(self.start)) and (
            not self.end or "" < latest <= str(self.end)
        )

    def _has_labels(self, basis: str, status: str | None) -> bool:
        return (not self.bases or basis in self.bases) and (
            not self.statuses or status in self.statuses
        )

    def _is_about(self, texts: Iterable[str]) -> bool:
        return not self.about or any(self._names.search(fold(text)) for text in texts)


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def fold(text: str) -> str:
    """The same for all the ways to type a name.

    >>> fold("Zoë  O’Neill")
    "zoe o'neill"
    """
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).translate(_STRAIGHT_QUOTES)
        text = "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")
    return " ".join(text.casefold().split())
