"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from itertools import chain, islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from navytime.core.errors import InputError
from navytime.readers.columns import Columns, check_header, names_for, roles_among
from navytime.readers.records import record_entries
from navytime.readers.sheets import (
    HEADER_LINES,
    Header,
    Rows,
    best_header,
    holds_data,
    row_records,
    stripped,
)
from navytime.readers.source import Entry, Source
from navytime.readers.timelines import IS_TIMELINE, is_timeline


def read_workbook(source: Source) -> Iterator[Entry | InputError]:
    """The rows of every visible sheet that has a text column."""
    workbook = CalamineWorkbook.from_filelike(source.office_file())
    sheets = (
        workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    )
    tables = [_table(sheet, source.columns) for sheet in sheets if sheet.height]
    if tables and is_timeline(",".join(tables[0][0])):
        raise InputError(IS_TIMELINE)
    with_text = [table for table in tables if names_for("text", table[0], source.columns)]
    if tables and not with_text:
        check_header(tables[0][0], source.columns)
    records = (row_records(names, rows, source.columns) for names, rows in with_text)
    yield from record_entries(chain.from_iterable(records), source)


def _table(sheet: CalamineSheet, chosen: Columns) -> tuple[list[str], Rows]:
    rows = enumerate((list(map(_as_text, row)) for row in sheet.iter_rows()), 1)
    top = list(islice((row for row in rows if any(row[1])), HEADER_LINES)) or [(0, [])]
    candidates = (Header(number, stripped(cells)) for number, cells in top)
    header = best_header(candidates, partial(roles_among, chosen=chosen))
    return header.names, (
        (f"sheet {sheet.name}, row {number}", cells)
        for number, cells in chain(top, rows)
        if number > header.last_line and holds_data(cells, header)
    )


def _as_text(cell: object) -> str:
    """As CSV would hold it, but with a date cell in ISO form, however the sheet shows it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
