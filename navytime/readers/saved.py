"""Read back the annotations in navytime's own JSON, which a user may have edited."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import asdict

from navytime.core.document import DCT_ID, Anchor, Document, Event, Link, Time
from navytime.core.errors import InputError
from navytime.core.quadruple import Bounds, Quadruple
from navytime.core.schema import VERSION, VERSION_KEY, DocumentRecord, label_checksum
from navytime.core.tanchor import read_tanchor, write_tanchor

# The first release wrote no version.
_UNVERSIONED_KEYS = frozenset({"dct_source", "events", "times", "links"})
_KEYS = frozenset(DocumentRecord.__struct_encode_fields__)


def is_saved(record: Mapping[str, Any]) -> bool:
    """Whether navytime wrote this record. Other tools' records may have `events` too."""
    return record.keys() >= {VERSION_KEY, "events"} or record.keys() >= _UNVERSIONED_KEYS


def with_layers(document: Document, record: Mapping[str, Any]) -> Document:
    """`document` with the events, times, links and other fields that `record` holds."""
    saved = _validated(record)
    events = sorted(
        (_event(event, document.dct) for event in saved.events), key=attrgetter("start")
    )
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


def _event(record: Any, dct: date | None) -> Event:
    values = asdict(record)
    try:
        values["anchor"] = record.anchor and _anchor(record.anchor, dct)
    except ValueError as error:
        raise InputError(f"the anchor of {record.id}: {error}") from None
    return Event(**values)


def _anchor(record: Any, dct: date | None) -> Anchor:
    values = asdict(record)
    del values["label"], values["checksum"]
    values.update(
        begin=Bounds(*record.begin),
        end=Bounds(*record.end),
        likely=record.likely and Bounds(*record.likely),
        reasons=tuple((record.reasons or {}).items()),
    )
    anchor = Anchor(**values)
    corrected = _correction(anchor.quadruple, record.label, record.checksum)
    if corrected is None:
        return anchor
    # What the model concluded from its own date must not outrank the corrected one.
    to_dct = corrected.relation_to_day(dct) if dct else anchor.to_dct
    return replace(anchor, begin=corrected.begin, end=corrected.end, likely=None, to_dct=to_dct)


def _correction(days: Quadruple, label: str | None, checksum: str | None) -> Quadruple | None:
    """The date that a user gave by editing the days, the label or both; None if neither."""
    label_of_days = write_tanchor(days)
    are_days_edited = checksum not in (None, label_checksum(label_of_days))
    if label is None or label == label_of_days:
        return days if are_days_edited else None
    if checksum in (None, label_checksum(label)):
        return days
    try:
        labelled = read_tanchor(label)
    except ValueError:
        raise ValueError(f"its label {label!r} is not a date such as 2024-05-06") from None
    if are_days_edited and labelled != days:
        raise ValueError("its label and its begin and end were edited to different dates")
    return labelled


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
