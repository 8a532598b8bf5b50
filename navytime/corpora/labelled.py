"""A reader's labels in JSON Lines: each event's span, date and status, and whether it is key."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import Any

import msgspec

from navytime.core.document import Anchor, Document, Event
from navytime.core.errors import InputError
from navytime.core.quadruple import Bounds, Quadruple

STATUSES = ("asserted", "negated", "planned", "hypothetical", "alleged")


def with_reader_labels(document: Document) -> Document:
    """The document with the `events` of its input record, which arrive among its other fields."""
    meta = dict(document.meta)
    labels = meta.pop("events")
    if not isinstance(labels, list):
        raise InputError(f"events must be a list; got {labels!r:.60}")
    events = []
    for index, label in enumerate(labels):
        try:
            events.append(_event(f"e{index + 1}", label, document))
        except InputError as error:
            raise InputError(f"events[{index}]: {error}") from None
    events.sort(key=lambda event: event.start)
    for event, following in pairwise(events):
        if following.start == event.start:
            raise InputError(f"two events start at {event.start}")
    return replace(document, events=tuple(events), meta=meta)


def anchor_of(label: object, dct: date | None) -> Anchor:
    """From `{"begin": [earliest, latest], "end": [earliest, latest]}`."""
    quadruple = _quadruple(label)
    return Anchor(*quadruple, to_dct=quadruple.relation_to_day(dct) if dct else "unknown")


def _event(name: str, label: object, document: Document) -> Event:
    if not isinstance(label, Mapping):
        raise InputError(f"expected an object with start, end and anchor; got {label!r:.60}")
    start, end = _span(label, document.text)
    words = document.text[start:end]
    if words.isspace() or label.get("text", words) != words:
        raise InputError(
            f"the text at {start}-{end} is {words!r:.60}, not {label.get('text', 'a word')!r:.60}; "
            "offsets count characters from 0"
        )
    key, status = label.get("key", True), label.get("status") or "asserted"
    if key not in (True, False):
        raise InputError(f"key must be true or false; got {key!r:.60}")
    if status not in STATUSES:
        raise InputError(f"status must be one of {', '.join(STATUSES)}; got {status!r:.60}")
    anchor = anchor_of(label.get("anchor"), document.dct)
    return Event(name, start, end, words, status=status, anchor=anchor, key=bool(key))


def _span(label: Mapping[str, Any], text: str) -> tuple[int, int]:
    written = label.get("start"), label.get("end")
    # A data frame may have written 9 as 9.0 or "9".
    with suppress(msgspec.ValidationError):
        start, end = msgspec.convert(written, tuple[int, int], strict=False)
        if 0 <= start < end <= len(text):
            return start, end
    raise InputError(f"start and end must be offsets in the text; got {written!r:.60}")


def _quadruple(anchor: Any) -> Quadruple:
    try:
        quadruple = Quadruple(_bounds(anchor["begin"]), _bounds(anchor["end"]))
    except (KeyError, TypeError, ValueError):
        raise InputError(
            "anchor must have a begin and an end, each a list of two days (YYYY-MM-DD or null); "
            f"got {anchor!r:.100}"
        ) from None
    if not quadruple.is_possible:
        raise InputError(f"the anchor runs backwards: {anchor!r:.100}")
    return quadruple


def _bounds(days: Any) -> Bounds:
    earliest, latest = (None if day in (None, "") else date.fromisoformat(day) for day in days)
    return Bounds(earliest, latest)
