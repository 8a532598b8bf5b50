"""Read back the annotations in navytime's own JSON, which a user may have edited."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import asdict

from navytime.core.document import DCT_ID, Anchor, Document, Event, Link, Time
from navytime.core.errors import InputError
from navytime.core.quadruple import Bounds
from navytime.core.schema import VERSION, VERSION_KEY, DocumentRecord
from navytime.core.tanchor import write_tanchor

# The first release wrote no version.
_UNVERSIONED_KEYS = frozenset({"dct_source", "events", "times", "links"})
_KEYS = frozenset(DocumentRecord.__struct_encode_fields__)


def is_saved(record: Mapping[str, Any]) -> bool:
    """Whether navytime wrote this record. Other tools' records may have `events` too."""
    return record.keys() >= {VERSION_KEY, "events"} or record.keys() >= _UNVERSIONED_KEYS


def with_layers(document: Document, record: Mapping[str, Any]) -> Document:
    """`document` with the events, times, links and other fields that `record` holds."""
    saved = _validated(record)
    events = sorted(map(_event, saved.events), key=attrgetter("start"))
    times = sorted((Time(**asdict(time)) for time in saved.times), key=attrgetter("start"))
    added_by_user = {key: value for key, value in record.items() if key not in _KEYS}
    document = replace(
        document,
        dct_source=saved.dct_source,
        events=tuple(events),
        times=tuple(times),
        links=tuple(Link(**asdict(link)) for link in saved.links),
        meta=(saved.meta or {}) | added_by_user,
    )
    _check_spans(document)
    _check_ids(document)
    return document


def _validated(record: Mapping[str, Any]) -> DocumentRecord:
    version = record.get(VERSION_KEY)
    if isinstance(version, int) and version > VERSION:
        raise InputError(f"a later navytime saved this, in format {version}; upgrade to read it")
    try:
        return msgspec.convert(record, DocumentRecord, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $.")
        cause = cause.replace("Invalid RFC3339 encoded date", "expected a day as YYYY-MM-DD")
        raise InputError(f"{path}: {cause}" if path else cause) from None


def _event(record: Any) -> Event:
    values = asdict(record)
    values["anchor"] = record.anchor and _anchor(record.anchor)
    return Event(**values)


def _anchor(record: Any) -> Anchor:
    values = asdict(record)
    label = values.pop("label")
    values.update(
        begin=Bounds(*record.begin),
        end=Bounds(*record.end),
        likely=record.likely and Bounds(*record.likely),
        reasons=tuple((record.reasons or {}).items()),
    )
    anchor = Anchor(**values)
    # Corrected days no longer match the label, and the model's best guess must not outrank them.
    is_corrected = label != write_tanchor(anchor.quadruple)
    return replace(anchor, likely=None) if is_corrected else anchor


def _check_spans(document: Document) -> None:
    text = document.text
    for mention in document.mentions:
        start, end = mention.start, mention.end
        if not 0 <= start <= end <= len(text) or text[start:end] != mention.text:
            raise InputError(
                f"{mention.id} does not match the text at {start}-{end}; if the text was edited, "
                'annotate it again from a record with only "id", "dct" and "text"'
            )
    for event in document.events:
        if event.sentence and not event.sentence[0] <= event.sentence[1] <= len(text):
            raise InputError(f"the sentence of {event.id} must be [start, end] within the text")


def _check_ids(document: Document) -> None:
    ids = Counter([DCT_ID, *(mention.id for mention in document.mentions)])
    if twice := [name for name, count in ids.items() if count > 1]:
        raise InputError(f"the id {twice[0]!r} is used twice")
    linked = {name for link in document.links for name in (link.source, link.target)}
    if unknown := linked - ids.keys():
        raise InputError(f"a link names {min(unknown)!r}, which is not there")
