"""Filters on events: by date, name, basis and status."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import TypeVar

from navytime.core.document import DCT_ID, Anchor, Document, Event
from navytime.core.errors import InputError, UsageError, check_choice
from navytime.core.quadruple import Bounds
from navytime.readers.dates import read_period

BASES = ("stated", "inferred", "assumed")
STATUSES = ("asserted", "negated", "planned", "hypothetical", "alleged")

AnyDocument = TypeVar("AnyDocument", bound=Document)
Names = str | Iterable[str] | None


class Selection:
    """Keeps the events that meet every condition given, and any one value of each.

    `start` and `end` are days, months or years, between which the event is known to lie.
    `about` holds names, of which its sentence must mention one.
    """

    def __init__(
        self,
        *,
        start: date | str | None = None,
        end: date | str | None = None,
        about: Names = None,
        basis: Names = None,
        status: Names = None,
        day_first: bool | None = None,
    ) -> None:
        try:
            self.start = None if start is None else read_period(start, day_first).first
            self.end = None if end is None else read_period(end, day_first).last
        except InputError as error:
            raise UsageError(str(error)) from None
        if self.start and self.end and self.start > self.end:
            raise UsageError(f"the period starts on {self.start}, after it ends on {self.end}")
        self.bases, self.statuses = _listed(basis), _listed(status)
        for name, values, choices in (
            ("basis", self.bases, BASES),
            ("status", self.statuses, STATUSES),
        ):
            for value in values:
                check_choice(name, value, choices)
        names = [re.escape(_folded(name)) for name in _listed(about)]
        if not all(names):
            raise UsageError("about needs a name; got an empty one")
        self.names = re.compile(rf"(?<!\w)(?:{'|'.join(names)})(?!\w)") if names else None

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def apply(self, document: AnyDocument) -> AnyDocument:
        """The document with only the chosen events, and the links that are left."""
        if not self:
            return document
        events = tuple(event for event in document.events if self._keeps(document, event))
        ids = {DCT_ID, *(event.id for event in events), *(time.id for time in document.times)}
        links = tuple(link for link in document.links if link.source in ids and link.target in ids)
        return replace(document, events=events, links=links)

    def _keeps(self, document: Document, event: Event) -> bool:
        anchor = event.anchor or Anchor(Bounds(), Bounds(), basis="assumed")
        earliest, latest = anchor.begin.earliest, anchor.end.latest
        start, end = event.sentence or (event.start, event.end)
        return (
            (not self.start or (earliest is not None and earliest >= self.start))
            and (not self.end or (latest is not None and latest <= self.end))
            and (not self.bases or anchor.basis in self.bases)
            and (not self.statuses or event.status in self.statuses)
            and (not self.names or bool(self.names.search(_folded(document.text[start:end]))))
        )


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _folded(text: str) -> str:
    """The same for all the ways to type a name."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
