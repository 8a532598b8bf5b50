"""From what a Python caller holds to documents: texts, records, data frames and parses."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import index
from typing import Any

from navytime.core.cells import distinct
from navytime.core.document import Document, Event
from navytime.core.errors import InputError
from navytime.readers.columns import Columns, DateOrder, check_header
from navytime.readers.records import from_record
from navytime.readers.source import Entry


def entries_of(
    inputs: Any, columns: Columns, date_order: DateOrder | None = None
) -> Iterator[Entry | InputError]:
    """An entry for each input, or the fault in its place."""

    def look_ahead(watcher: DateOrder) -> None:
        deque(entries_of(inputs, columns, watcher), maxlen=0)

    items, names = inputs, None
    # A pandas data frame, known without importing pandas. Its index names the rows.
    if hasattr(inputs, "itertuples"):
        header, names = list(map(str, inputs.columns)), inputs.index
        check_header(header, columns)
        keys = distinct(header)
        items = (dict(zip(keys, row, strict=True)) for row in inputs.itertuples(index=False))
    can_reread = names is not None or isinstance(inputs, Sequence)
    date_order = date_order or DateOrder(columns.day_first, look_ahead if can_reread else None)
    for number, item in enumerate(items, 1):
        name = str(number if names is None else names[number - 1])
        try:
            document = _document(item, name, columns, date_order)
        except InputError as error:
            yield InputError(f"input {number}: {error}")
        else:
            yield Entry(f"input {number}", document.id, document)


def _document(item: object, name: str, columns: Columns, date_order: DateOrder) -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
        return Document(item, id=name)
    if isinstance(item, Mapping):
        return from_record(item, name, columns, date_order)
    if hasattr(item, "sentences"):
        from navytime.syntax.stanza_parser import from_stanza

        return replace(from_stanza(item), id=name)
    raise InputError(f"expected a text, a record or a document; got {type(item).__name__}")


def with_spans(document: Document, spans: Iterable[Any]) -> Document:
    """The document with an event at each span: a pair, or a mapping with `start` and `end`."""
    try:
        pairs = (
            (span["start"], span["end"]) if isinstance(span, Mapping) else span for span in spans
        )
        offsets = sorted((index(start), index(end)) for start, end in pairs)
    except (KeyError, TypeError, ValueError):
        raise InputError("events must be a list of [start, end] character offsets") from None
    events, reached = [], 0
    for number, (start, end) in enumerate(offsets, 1):
        if not 0 <= start < end <= len(document.text) or document.text[start:end].isspace():
            raise InputError(f"the event span {start}-{end} is empty or outside the text")
        if start < reached:
            raise InputError(f"the event span {start}-{end} overlaps another")
        events.append(Event(f"e{number}", start, end, document.text[start:end]))
        reached = end
    return replace(document, events=tuple(events), links=())
