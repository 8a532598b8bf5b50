"""Documents as JSON records."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.readers.dates import read_day
from navytime.readers.saved import is_saved, with_layers

Record = dict[str, Any]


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


def from_record(
    record: Mapping[str, Any], default_id: str, columns: Columns | None = None
) -> Document:
    """A document from an input record, or from one that navytime saved."""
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
    return with_layers(document, record) if is_saved(record) else document


def _take(record: Record, name: str) -> object:
    if name not in record:
        wanted = plain_name(name)
        name = next((key for key in record if plain_name(key) == wanted), name)
    return record.pop(name, None)


def is_blank(value: object) -> bool:
    # A data frame's empty cells arrive as NaN or NaT.
    return value is None or str(value).strip() in ("", "nan", "NaT", "<NA>")
