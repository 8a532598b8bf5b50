"""Documents as JSON records."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from navytime.core.document import DCT_ID, Anchor, Document, Event, Link, Time
from navytime.core.errors import InputError
from navytime.core.quadruple import Bounds
from navytime.formats.dates import read_day
from navytime.formats.tanchor import write_tanchor

Record = dict[str, Any]
_DIGITS = 3
_OPTIONAL_TIME_KEYS = ("mod", "quant", "freq", "approximate", "rule")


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
                "confidence": round(link.confidence, _DIGITS),
            }
            for link in document.links
        ],
    }
    return record | {"meta": dict(document.meta)} if document.meta else record


def _span_record(mention: Event | Time) -> Record:
    return {"id": mention.id, "start": mention.start, "end": mention.end, "text": mention.text}


def _event_record(event: Event) -> Record:
    anchor = event.anchor
    reasons = anchor and {feature: round(weight, _DIGITS) for feature, weight in anchor.reasons}
    return _span_record(event) | {
        "class": event.event_class,
        "tense": event.tense,
        "aspect": event.aspect,
        "polarity": event.polarity,
        "status": event.status,
        "cue": event.cue,
        "confidence": round(event.confidence, _DIGITS),
        "anchor": anchor
        and {
            "begin": [_iso(day) for day in anchor.begin],
            "end": [_iso(day) for day in anchor.end],
            "label": write_tanchor(anchor.quadruple),
            "to_dct": anchor.to_dct,
            "basis": anchor.basis,
            "confidence": round(anchor.confidence, _DIGITS),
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


def from_record(record: Mapping[str, Any], default_id: str) -> Document:
    """A document from an input record, or from one that `to_record` wrote."""
    others = dict(record)
    spellings = {str(key).strip().lower(): key for key in others}
    text, name, dct = (
        others.pop(key if key in others else spellings.get(key, key), None)
        for key in ("text", "id", "dct")
    )
    if not isinstance(text, str):
        found = f"it holds {type(text).__name__}" if "text" in spellings else "there is none"
        raise InputError(f"a record needs a string under 'text'; {found}")
    day = None if _is_blank(dct) else read_day(dct)
    name = default_id if _is_blank(name) else str(name)
    document = Document(text, name, day, "document" if day else None, meta=others)
    if not {"dct_source", "events", "times", "links"} <= others.keys():
        return document
    try:
        return _with_layers(document, others)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"the record's annotations are not as navytime writes them: {error!r}"
        ) from None


def _is_blank(value: object) -> bool:
    # A data frame's empty cells arrive as NaN or NaT.
    return value is None or str(value).strip() in ("", "nan", "NaT", "<NA>")


def _with_layers(document: Document, record: Mapping[str, Any]) -> Document:
    events, times = tuple(map(_event, record["events"])), tuple(map(_time, record["times"]))
    links = tuple(
        Link(link["source"], link["target"], link["relation"], link["confidence"])
        for link in record["links"]
    )
    document = replace(document, events=events, times=times, links=links)
    for mention in document.mentions:
        if document.text[mention.start : mention.end] != mention.text:
            raise ValueError(f"{mention.id} does not match the text")
    named = {name for link in links for name in (link.source, link.target)}
    if unknown := named - {DCT_ID, *(mention.id for mention in document.mentions)}:
        raise ValueError(f"a link names {min(unknown)}, which is not there")
    return replace(document, dct_source=record["dct_source"], meta=record.get("meta", {}))


def _event(record: Record) -> Event:
    keys = ("id", "start", "end", "text", "class", "tense", "aspect", "polarity", "status", "cue")
    anchor = record["anchor"] and Anchor(
        Bounds(*map(_day, record["anchor"]["begin"])),
        Bounds(*map(_day, record["anchor"]["end"])),
        record["anchor"]["to_dct"],
        record["anchor"]["basis"],
        record["anchor"]["confidence"],
        tuple(record["anchor"]["evidence"]),
        tuple(record["anchor"].get("reasons", {}).items()),
    )
    event = Event(*(record[key] for key in keys))
    return replace(event, confidence=record["confidence"], anchor=anchor)


def _time(record: Record) -> Time:
    time = Time(*(record[key] for key in ("id", "start", "end", "text", "type", "value")))
    optional = {key: record[key] for key in _OPTIONAL_TIME_KEYS if key in record}
    days = {key: _day(record[key]) for key in ("first_day", "last_day")}
    return replace(time, **days | optional)  # type: ignore[arg-type]


def _day(written: str | None) -> date | None:
    return date.fromisoformat(written) if written else None
