"""Documents as JSON, one a line. `core/schema.py` has the shape."""

import codecs
import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec

from navytime.core.document import Anchor, Document, Event, Link, Time, rounded
from navytime.core.quadruple import Bounds, Quadruple
from navytime.core.schema import JSON_NAMES, VERSION, VERSION_KEY, label_checksum, saved_fields
from navytime.core.tanchor import write_tanchor
from navytime.readers.json_values import without_nan

Record = dict[str, Any]
# A time's other keys are written only where they say something.
_ON_EVERY_TIME = frozenset("id start end text type value first_day last_day".split())


def to_json_line(document: Document) -> str:
    """In ASCII, so that it reads the same in any encoding and by any idea of a line."""
    record = _record(document)
    try:
        line = msgspec.json.encode(record).decode()
    except UnicodeEncodeError:
        # Half of a surrogate pair, as in a cut-off emoji, has no UTF-8.
        return json.dumps(record, default=str, separators=(",", ":")) + "\n"
    return line.encode("ascii", "navytime.json").decode() + "\n"


def _escaped(error: Any) -> tuple[str, int]:
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("navytime.json", _escaped)


def to_record(document: Document) -> Record:
    """What the JSON holds, but with the values in `meta` as they are."""
    record: Record = json.loads(to_json_line(replace(document, meta={})))
    return record | {"meta": dict(document.meta)} if document.meta else record


def _record(document: Document) -> Record:
    record = {
        VERSION_KEY: VERSION,
        "id": document.id,
        "dct": document.dct,
        "dct_source": document.dct_source,
        "text": document.text,
        "events": list(map(_event_record, document.events)),
        "times": list(map(_time_record, document.times)),
        "links": list(map(_link_record, document.links)),
    }
    if document.meta:
        record["meta"] = without_nan(json.dumps(dict(document.meta), default=str))
    return record


def _fields_getter(layer: type) -> Callable[[object], Record]:
    names = saved_fields(layer)
    keys, values_of = [JSON_NAMES.get(name, name) for name in names], attrgetter(*names)
    return lambda annotation: dict(zip(keys, values_of(annotation), strict=False))


_anchor_fields, _event_fields, _time_fields = map(_fields_getter, (Anchor, Event, Time))


def _event_record(event: Event) -> Record:
    record = _event_fields(event)
    record["confidence"] = rounded(event.confidence)
    record["anchor"] = event.anchor and _anchor_record(event.anchor)
    return record


def _anchor_record(anchor: Anchor) -> Record:
    record = _anchor_fields(anchor)
    record["confidence"] = rounded(anchor.confidence)
    record["likely"] = anchor.likely or anchor.begin
    record["label"], record["checksum"] = _label_and_checksum(anchor.begin, anchor.end)
    if reasons := record.pop("reasons"):
        record["reasons"] = {feature: rounded(weight) for feature, weight in reasons}
    return record


@lru_cache(maxsize=4096)
def _label_and_checksum(begin: Bounds, end: Bounds) -> tuple[str, str]:
    label = write_tanchor(Quadruple(begin, end))
    return label, label_checksum(label)


def _time_record(time: Time) -> Record:
    return {
        key: value for key, value in _time_fields(time).items() if value or key in _ON_EVERY_TIME
    }


def _link_record(link: Link) -> Record:
    return {
        "source": link.source,
        "target": link.target,
        "relation": link.relation,
        "confidence": rounded(link.confidence),
    }
