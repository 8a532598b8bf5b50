"""A grid as CSV, as an Excel workbook or as a data frame."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from navytime.core.cells import inert
from navytime.timeline.columns import Grid, Sources
from navytime.timeline.filters import Selection

if TYPE_CHECKING:
    from pandas import DataFrame

# Excel's limits. It has no days before 1900, and its 1900 has a 29 February.
SHEET_ROWS = 1_048_575
LONGEST_CELL = 32_767
FIRST_DAY = "1900-03-01"
_DAY_ZERO = date(1899, 12, 30)
# In characters. These columns also wrap.
_WIDE = {"when": 28, "subject": 28, "event": 24, "object": 36, "sentence": 90, "text": 36}
_NARROW = 13


def timeline_grid(sheets: Iterable[Sequence[Any]], selection: Selection) -> Grid:
    sources = Sources(sheets)
    return sources.grid(selection.chronology(sources.sheets, "all").lines)


def to_csv(grid: Grid) -> Iterator[str]:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(inert, grid.header))
    writer.writerows(map(inert, row) for row in grid.rows)
    yield output.getvalue()


def to_frame(grid: Grid) -> "DataFrame":
    from pandas import DataFrame

    frame = DataFrame(grid.rows, columns=list(grid.header))
    # Seconds reach back to year 1, as nanoseconds do not.
    return frame.assign(
        **{name: np.array(frame[name].tolist(), "datetime64[s]") for name in grid.days}
    )


def to_xlsx(grid: Grid) -> Iterator[bytes]:
    """Rows that one sheet cannot hold go on to the next."""
    from xlsxwriter import Workbook

    output, rows = io.BytesIO(), iter(grid.rows)
    with Workbook(output, {"in_memory": True, "use_zip64": True}) as book:
        # Or the same timeline would give other bytes each time.
        book.set_properties({"created": datetime(2000, 1, 1)})
        while (some := list(islice(rows, SHEET_ROWS))) or not book.worksheets():
            _add_sheet(book, grid._replace(rows=some), len(some))
    yield output.getvalue()


def _add_sheet(book: Any, grid: Grid, length: int) -> None:
    earlier = len(book.worksheets())
    sheet = book.add_worksheet(f"Timeline {earlier + 1}" if earlier else "Timeline")
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, length, len(grid.header) - 1)
    bold = book.add_format({"bold": True})
    for column, name in enumerate(grid.header):
        style = {"valign": "top", "text_wrap": name in _WIDE}
        dated = {"num_format": "yyyy-mm-dd", "align": "left"} if name in grid.days else {}
        width = _WIDE.get(name, max(_NARROW, len(name) + 3))
        sheet.set_column(column, column, width, book.add_format(style | dated))
        _write_text(sheet, 0, column, name, bold)
    days = set(map(grid.header.index, grid.days))
    for number, row in enumerate(grid.rows, 1):
        for column, cell in enumerate(row):
            if cell == "":
                continue
            if isinstance(cell, bool):
                sheet.write_boolean(number, column, cell)
            elif not isinstance(cell, str):
                sheet.write_number(number, column, cell)
            elif column in days and cell >= FIRST_DAY:
                sheet.write_number(number, column, _serial(cell))
            else:
                _write_text(sheet, number, column, cell)


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    """Never as a formula, a number or a link."""
    if len(text) > LONGEST_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * LONGEST_CELL:
        text = units[: 2 * (LONGEST_CELL - 1)].decode("utf-16-le", "ignore") + "…"
    if text.startswith("<r>"):
        # XlsxWriter would take it for its own markup, and copy it into the file unescaped.
        sheet.write_rich_string(row, column, "<", "r", text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)


@lru_cache(maxsize=4096)
def _serial(day: str) -> int:
    return (date.fromisoformat(day) - _DAY_ZERO).days
