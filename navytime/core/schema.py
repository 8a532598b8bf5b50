"""The shape of navytime's own JSON, which checks what is read and gives the published schema.

It follows the classes in `document.py`: a field added there is written, read back and published
with no change here, unless it is left out of `repr`. `make schema` then renews the schema.
"""

import sys
from dataclasses import MISSING, fields
from datetime import date
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, defstruct
from xxhash import xxh32_hexdigest

from navytime.core.document import Anchor, Event, Link, Time

VERSION_KEY = "navytime_format"
# Raise it only when an earlier release would misread the records. A new key does not count.
VERSION = 1
JSON_NAMES = {"event_class": "class"}

Offset = Annotated[int, Meta(ge=0)]
Probability = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=-1e9, le=1e9)]
Days = tuple[date | None, date | None]


def label_checksum(label: str) -> str:
    """An anchor is saved both as days and as a label. This shows which of them was edited."""
    return xxh32_hexdigest(label.encode(errors="replace"))


def saved_fields(layer: type) -> list[str]:
    return [field.name for field in fields(layer) if field.repr]


def _record_of(layer: type, *extra: tuple[str, Any, Any], **json_types: Any) -> Any:
    """A record with the fields of `layer`. `json_types` has those whose type differs in JSON."""
    declared: list[Any] = []
    for field in fields(layer):
        if field.repr:
            typed = field.name, json_types.get(field.name, field.type)
            declared.append(typed if field.default is MISSING else (*typed, field.default))
    by_name = {declaration[0]: declaration for declaration in [*declared, *extra]}
    return defstruct(layer.__name__, list(by_name.values()), kw_only=True, rename=JSON_NAMES)


AnchorRecord = _record_of(
    Anchor,
    ("label", str | None, None),
    ("checksum", str | None, None),
    ("reasons", dict[str, Weight] | None, None),
    begin=Days,
    end=Days,
    likely=Days | None,
    confidence=Probability,
)
EventRecord = _record_of(
    Event, anchor=AnchorRecord | None, sentence=tuple[Offset, Offset] | None, confidence=Probability
)
TimeRecord = _record_of(Time)
LinkRecord = _record_of(Link, confidence=Probability)


class DocumentRecord(Struct, kw_only=True, rename={"version": VERSION_KEY}):
    """One line of navytime's JSON output. See formats.md for the meaning of each key."""

    version: int = VERSION
    id: str | int | None = None
    dct: str | None = None
    dct_source: str | None = None
    text: str
    events: list[EventRecord]  # type: ignore[valid-type]
    times: list[TimeRecord] = []  # type: ignore[valid-type]
    links: list[LinkRecord] = []  # type: ignore[valid-type]
    meta: dict[Any, Any] | None = None


def json_schema() -> str:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema = msgspec.json.encode(dialect | msgspec.json.schema(DocumentRecord))
    return msgspec.json.format(schema).decode() + "\n"


if __name__ == "__main__":
    sys.stdout.write(json_schema())
