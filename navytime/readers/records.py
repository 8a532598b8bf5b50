"""From records to documents, whether they are JSON objects, rows of a table or dictionaries."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.readers.columns import Columns, DateOrder, fields_of
from navytime.readers.dates import read_day
from navytime.readers.saved import is_saved, with_layers
from navytime.readers.source import Entry, Source, fault

# Python reads deeper values than it can send to a worker.
DEEPEST = 100
_SAVED_COLUMNS = Columns(text="text", date="dct", id="id")


def from_record(
    record: Mapping[str, Any],
    default_id: str,
    columns: Columns | None = None,
    date_order: DateOrder | None = None,
) -> Document:
    """A document from an input record, or from one that navytime saved."""
    chosen = _SAVED_COLUMNS if is_saved(record) else columns or Columns()
    found = fields_of(tuple(record), chosen)
    others: dict[Any, Any] = dict(record)
    text, name, dct = (key and others.pop(key) for key in (found.text, found.id, found.date))
    if not isinstance(text, str):
        held = "there is none" if is_blank(text) else f"it holds {type(text).__name__}"
        key = found.text or chosen.text or "text"
        raise InputError(f"a record needs a string under {key!r}; {held}")
    if date_order:
        date_order.check(dct)
    day = None if is_blank(dct) else read_day(dct, chosen.day_first)
    name = default_id if is_blank(name) else str(name).strip()
    document = Document(text, name, day, "document" if day else None, meta=others)
    return with_layers(document, record) if is_saved(record) else document


def is_blank(value: object) -> bool:
    # A data frame's empty cells arrive as NaN or NaT.
    return value is None or str(value).strip() in ("", "nan", "NaT", "<NA>")


def record_entries(
    records: Iterable[tuple[str, object]], source: Source
) -> Iterator[Entry | InputError]:
    """An entry for each of a file's `records`, which follow their places and may be faults."""
    for number, (place, record) in enumerate(records, 1):
        try:
            if isinstance(record, InputError):
                raise record
            if not isinstance(record, dict):
                raise InputError('expected an object such as {"text": "..."}')
            name = f"{source.name}-{number}"
            document = from_record(record, name, source.columns, source.date_order)
            _check_depth(document.meta)
        except InputError as error:
            yield fault(f"{source.place}, {place}", error)
        else:
            yield Entry(f"{source.place}, {place}", document.id, document, is_saved(record))


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
        if not level:
            return
    raise InputError(f"a field is nested more than {DEEPEST} deep")
