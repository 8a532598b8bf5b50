"""Documents as JSON records."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from navytime.core.document import Document, Event, Time, rounded
from navytime.core.errors import InputError
from navytime.core.tanchor import write_tanchor
from navytime.readers.dates import read_day
from navytime.readers.saved import with_layers

Record = dict[str, Any]
_OPTIONAL_TIME_KEYS = ("mod", "quant", "freq", "approximate", "rule")
_SAVED_KEYS = frozenset({"dct_source", "events", "times", "links"})


@dataclass(frozen=True, kw_only=True)
class Columns:
    """Which fields of a record hold its text, date and id, where the usual names do not."""

    text: str | None = None
    date: str | None = None
    id: str | None = None
    # Whether 03/04/2021 is in April. Unless this is given, such a date is refused.
    day_first: bool | None = None


def plain_name(name: object) -> str:
    """A column's name, however it is typed.

    >>> plain_name(" Publication-Date ")
    'publicationdate'
    """
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def to_record(document: Document) -> Record:
    record = {
        "id": document.id,
        "dct": _iso(document.dct),
        "dct_source": document.dct_source,
        "text": document.text,
        "events": [_event_record(event) for event in document.events],
        "times": [_time_record(time) for time in document.times],
        "links": [
            {
                "source": link.source,
                "target": link.target,
                "relation": link.relation,
                "confidence": rounded(link.confidence),
            }
            for link in document.links
        ],
    }
    return record | {"meta": dict(document.meta)} if document.meta else record


def _span_record(mention: Event | Time) -> Record:
    return {"id": mention.id, "start": mention.start, "end": mention.end, "text": mention.text}


def _event_record(event: Event) -> Record:
    anchor = event.anchor
    reasons = anchor and {feature: rounded(weight) for feature, weight in anchor.reasons}
    return _span_record(event) | {
        "class": event.event_class,
        "tense": event.tense,
        "aspect": event.aspect,
        "polarity": event.polarity,
        "status": event.status,
        "cue": event.cue,
        "subject": event.subject,
        "predicate": event.predicate,
        "object": event.object,
        "key": event.key,
        "time": event.time,
        "reporter": event.reporter,
        "names": list(event.names),
        "sentence": event.sentence and list(event.sentence),
        "confidence": rounded(event.confidence),
        "anchor": anchor
        and {
            "begin": [_iso(day) for day in anchor.begin],
            "end": [_iso(day) for day in anchor.end],
            "likely": [_iso(day) for day in anchor.likely or anchor.begin],
            "label": write_tanchor(anchor.quadruple),
            "to_dct": anchor.to_dct,
            "basis": anchor.basis,
            "confidence": rounded(anchor.confidence),
            "evidence": list(anchor.evidence),
            **({"reasons": reasons} if reasons else {}),
        },
    }


def _time_record(time: Time) -> Record:
    return _span_record(time) | {
        "type": time.type,
        "value": time.value,
        "first_day": _iso(time.first_day),
        "last_day": _iso(time.last_day),
        **{key: value for key in _OPTIONAL_TIME_KEYS if (value := getattr(time, key))},
    }


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def is_saved(record: Iterable[str]) -> bool:
    """Whether `to_record` wrote this."""
    return _SAVED_KEYS.issubset(record)


def from_record(
    record: Mapping[str, Any], default_id: str, columns: Columns | None = None
) -> Document:
    """A document from an input record, or from one that `to_record` wrote."""
    if columns is None or is_saved(record):
        columns = Columns()
    others, text_key = dict(record), columns.text or "text"
    text, name, dct = (
        _take(others, key) for key in (text_key, columns.id or "id", columns.date or "dct")
    )
    if not isinstance(text, str):
        found = "there is none" if is_blank(text) else f"it holds {type(text).__name__}"
        raise InputError(f"a record needs a string under {text_key!r}; {found}")
    day = None if is_blank(dct) else read_day(dct, columns.day_first)
    name = default_id if is_blank(name) else str(name).strip()
    document = Document(text, name, day, "document" if day else None, meta=others)
    return with_layers(document, others) if is_saved(record) else document


def _take(record: Record, name: str) -> object:
    if name not in record:
        wanted = plain_name(name)
        name = next((key for key in record if plain_name(key) == wanted), name)
    return record.pop(name, None)


def is_blank(value: object) -> bool:
    # A data frame's empty cells arrive as NaN or NaT.
    return value is None or str(value).strip() in ("", "nan", "NaT", "<NA>")
