"""Events as rows in date order: for the terminal, for spreadsheets and for data frames."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from navytime.core.document import Anchor, Document, Event
from navytime.formats.wording import in_words

if TYPE_CHECKING:
    from pandas import DataFrame

CONTEXT_CHARACTERS = 28
# A terminal would obey these, or reorder the line for them.
_CONTROLS = re.compile("[\\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]+")
_UNDATED = {
    "before": "before the time of writing",
    "on": "on the day of writing",
    "after": "after the time of writing",
    "spans": "ongoing at the time of writing",
}


class Row(NamedTuple):
    when: str
    event: str
    status: str | None
    basis: str
    confidence: float
    source: str
    context: str
    begin_earliest: date | None
    begin_latest: date | None
    end_earliest: date | None
    end_latest: date | None
    reasons: str

    @property
    def place(self) -> tuple[date, ...]:
        """Sorts by the first known day, open starts first; rows with no day come last."""
        bounds = (self.begin_earliest, self.begin_latest, self.end_earliest, self.end_latest)
        begin, end = self.begin_earliest or date.min, self.end_latest or date.max
        return min(filter(None, bounds), default=date.max), begin, end


def timeline(documents: Iterable[Document]) -> list[Row]:
    rows = (
        _row(document, event, event.anchor)
        for document in documents
        for event in document.events
        if event.anchor
    )
    return sorted(rows, key=lambda row: row.place)


def _row(document: Document, event: Event, anchor: Anchor) -> Row:
    is_dated = any((*anchor.begin, *anchor.end))
    return Row(
        in_words(anchor.quadruple) if is_dated else _UNDATED.get(anchor.to_dct, "unknown"),
        one_line(event.text),
        event.status,
        anchor.basis,
        round(anchor.confidence, 2),
        one_line(document.id),
        _context(document.text, event),
        *anchor.begin,
        *anchor.end,
        one_line("; ".join(f"{feature} ({weight:+.2f})" for feature, weight in anchor.reasons)),
    )


def _context(text: str, event: Event) -> str:
    start, end = max(event.start - CONTEXT_CHARACTERS, 0), event.end + CONTEXT_CHARACTERS
    before, after = text[start : event.start], text[event.end : end]
    # Drop the words that the window cuts.
    before = re.sub(r"^\S*", "", before) if start else before
    after = re.sub(r"\S*\Z", "", after) if end < len(text) else after
    return one_line(f"{before}[{event.text}]{after}")


def one_line(text: str) -> str:
    """`text` as it can be shown safely in a terminal."""
    return _CONTROLS.sub(" ", text).strip()


def to_table(documents: Iterable[Document]) -> Iterator[str]:
    """The events' timeline; or the time expressions, if no document has an event."""
    from tabulate import tabulate

    rows: list[Row] = []
    times = []
    for document in documents:
        rows += timeline([document])
        times += [
            (time.value, time.type, one_line(time.text), one_line(document.id))
            for time in document.times
        ]
    if times and not rows:
        yield tabulate(times, ("value", "type", "text", "source"), disable_numparse=True) + "\n"
        return
    rows.sort(key=lambda row: row.place)
    shown = [*Row._fields[:7], *["reasons"] * any(row.reasons for row in rows)]
    cells = [[getattr(row, name) for name in shown] for row in rows]
    yield tabulate(cells, shown, disable_numparse=True) + "\n"


def to_csv(documents: Iterable[Document]) -> Iterator[str]:
    """The timeline with its four bounds. No cell can run as a spreadsheet formula."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(Row._fields)
    for row in timeline(documents):
        writer.writerow(f"'{cell}" if str(cell).startswith(tuple("=+-@")) else cell for cell in row)
    yield output.getvalue()


def timeline_frame(documents: Iterable[Document]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(timeline(documents), columns=list(Row._fields))
