"""Read back the annotations in navytime's own JSON, which a user may have edited."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar

from navytime.core.document import DCT_ID, Anchor, Document, Event, Link, Time
from navytime.core.errors import InputError
from navytime.core.quadruple import Bounds

Value = TypeVar("Value")
_EVENT_LABELS = ("tense", "aspect", "polarity", "status", "cue", "subject", "predicate", "object")


class _Fields:
    """A JSON object. `place` says where it lies in the record, as in `events[0].anchor`."""

    def __init__(self, values: object, place: str) -> None:
        if not isinstance(values, Mapping):
            raise InputError(f"{place} must be an object; got {values!r:.60}")
        self.values, self.place = values, place

    def read(self, key: str, convert: Callable[[Any], Value], expected: str) -> Value:
        value = self.values.get(key)
        try:
            return convert(value)
        except (AttributeError, TypeError, ValueError, OverflowError):
            found = f"got {value!r:.60}" if key in self.values else "it is missing"
            name = f"{self.place}.{key}" if self.place else key
            raise InputError(f"{name} must be {expected}; {found}") from None

    def objects(self, key: str) -> list["_Fields"]:
        listed = self.read(key, _list, "a list")
        return [_Fields(own, f"{key}[{index}]") for index, own in enumerate(listed)]

    def string(self, key: str) -> str:
        return self.read(key, _string, "a string")

    def labels(self, *keys: str) -> dict[str, Any]:
        """The strings under `keys`, which may be missing."""
        return {key: None if self.values.get(key) is None else self.string(key) for key in keys}

    def confidence(self) -> float:
        return self.read("confidence", _probability, "a number from 0 to 1")


def with_layers(document: Document, record: Mapping[str, Any]) -> Document:
    """`document` with the events, times, links and other fields that `record` holds."""
    fields, text = _Fields(record, ""), document.text
    events = [_event(own, text) for own in fields.objects("events")]
    times = [_time(own, text) for own in fields.objects("times")]
    links = tuple(map(_link, fields.objects("links")))
    ids = Counter([DCT_ID, *(event.id for event in events), *(time.id for time in times)])
    if twice := [name for name, count in ids.items() if count > 1]:
        raise InputError(f"the id {twice[0]!r} is used twice")
    if unknown := {name for link in links for name in (link.source, link.target)} - ids.keys():
        raise InputError(f"a link names {min(unknown)!r}, which is not there")
    return replace(
        document,
        events=tuple(sorted(events, key=lambda event: event.start)),
        times=tuple(sorted(times, key=lambda time: time.start)),
        links=links,
        meta=dict(_Fields(record.get("meta") or {}, "meta").values),
        **fields.labels("dct_source"),
    )


def _event(fields: _Fields, text: str) -> Event:
    def sentence(span: Any) -> tuple[int, int] | None:
        if span is None:
            return None
        start, end = map(int, _list(span))
        if not 0 <= start <= end <= len(text):
            raise ValueError(span)
        return start, end

    anchor = fields.values.get("anchor")
    return Event(
        *_span(fields, text),
        event_class=fields.labels("class")["class"],
        **fields.labels(*_EVENT_LABELS),
        sentence=fields.read("sentence", sentence, "[start, end] within the text"),
        confidence=fields.confidence(),
        key=bool(fields.values.get("key", True)),
        time=fields.labels("time")["time"],
        reporter=fields.labels("reporter")["reporter"],
        names=fields.read("names", lambda names: tuple(map(_string, _list(names or ()))), "a list"),
        anchor=None if anchor is None else _anchor(_Fields(anchor, f"{fields.place}.anchor")),
    )


def _anchor(fields: _Fields) -> Anchor:
    days = "two days, each YYYY-MM-DD or null"
    return Anchor(
        fields.read("begin", _bounds, days),
        fields.read("end", _bounds, days),
        fields.string("to_dct"),
        fields.string("basis"),
        fields.confidence(),
        fields.read("evidence", lambda ids: tuple(map(_string, _list(ids))), "a list of ids"),
        fields.read("reasons", _reasons, "an object of weights"),
        fields.read("likely", _bounds, days) if "likely" in fields.values else None,
    )


def _time(fields: _Fields, text: str) -> Time:
    return Time(
        *_span(fields, text),
        fields.string("type"),
        fields.string("value"),
        fields.read("first_day", _day, "YYYY-MM-DD or null"),
        fields.read("last_day", _day, "YYYY-MM-DD or null"),
        approximate=bool(fields.values.get("approximate")),
        **fields.labels("mod", "quant", "freq", "rule"),
    )


def _link(fields: _Fields) -> Link:
    source, target, relation = map(fields.string, ("source", "target", "relation"))
    return Link(source, target, relation, fields.confidence())


def _span(fields: _Fields, text: str) -> tuple[str, int, int, str]:
    name, words = fields.string("id"), fields.string("text")
    start, end = (fields.read(key, int, "an offset") for key in ("start", "end"))
    if not 0 <= start <= end <= len(text) or text[start:end] != words:
        raise InputError(
            f"{name} does not match the text at {start}-{end}; if the text was edited, "
            'annotate it again from a record with only "id", "dct" and "text"'
        )
    return name, start, end, words


def _string(value: object) -> str:
    if not isinstance(value, str | int):
        raise TypeError(value)
    return str(value)


def _list(value: object) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise TypeError(value)
    return list(value)


def _probability(value: Any) -> float:
    if not 0 <= (number := float(value)) <= 1:
        raise ValueError(value)
    return number


def _reasons(weights: Any) -> tuple[tuple[str, float], ...]:
    reasons = tuple((name, float(weight)) for name, weight in (weights or {}).items())
    if not all(math.isfinite(weight) for _, weight in reasons):
        raise ValueError(weights)
    return reasons


def _bounds(days: object) -> Bounds:
    earliest, latest = map(_day, _list(days))
    return Bounds(earliest, latest)


def _day(written: Any) -> date | None:
    return None if written in (None, "") else date.fromisoformat(written)
