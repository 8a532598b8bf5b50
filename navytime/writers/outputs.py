"""The output formats."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from navytime.core.document import Document
from navytime.core.errors import UsageError, check_choice
from navytime.timeline.columns import Grid, time_grid, time_rows
from navytime.timeline.page import page_part, to_page
from navytime.timeline.rows import to_sheet
from navytime.timeline.view import View
from navytime.writers.files import Piece
from navytime.writers.records import to_json_line
from navytime.writers.spreadsheets import timeline_grid, to_csv, to_xlsx
from navytime.writers.table import times_table, to_table
from navytime.writers.timeml import to_timeml

# Whatever the format asked for, text under one of these names would not open.
_BINARY_ENDINGS = ".doc .docx .odt .rtf .pdf .xls .xlsx .ods .parquet .png .gz .zip".split()


class Format(NamedTuple):
    """A worker can `render` one document to a part, which JSON can store; `assemble` joins parts.

    `endings` name the format in `-o`; the first is for files in a folder. A timeline is filtered
    only when it is assembled, because it merges its rows first.
    """

    render: Callable[[Document], Any]
    assemble: Callable[[Iterable[Any], View], Iterator[Any]]
    endings: tuple[str, ...]
    holds_many: bool = True
    is_timeline: bool = False
    view: View = View()

    def showing(self, view: View) -> "Format":
        return self._replace(view=view)

    def part(self, document: Document) -> Any:
        return self.render(document if self.is_timeline else self.view.selection.apply(document))

    def join(self, parts: Iterable[Any]) -> Iterator[Any]:
        """Pieces of text, or of bytes for a workbook."""
        if not self.is_timeline:
            return self.assemble(parts, self.view)
        return self.assemble(list(parts), self.view)

    def write(self, documents: Iterable[Document]) -> Iterator[Any]:
        return self.join(map(self.part, documents))


def _in_turn(parts: Iterable[str], view: View) -> Iterator[str]:
    return iter(parts)


def _timeline_spreadsheet(write: Callable[[Grid], Iterator[Piece]], ending: str) -> Format:
    def assemble(sheets: Iterable[Any], view: View) -> Iterator[Piece]:
        return write(timeline_grid(sheets, view.selection))

    return Format(to_sheet, assemble, (ending,), is_timeline=True)


FORMATS = {
    "table": Format(to_sheet, to_table, (".txt",), is_timeline=True),
    "timeml": Format(to_timeml, _in_turn, (".tml", ".xml"), holds_many=False),
    "tempeval3": Format(partial(to_timeml, anchors=False), _in_turn, (".tml",), holds_many=False),
    "json": Format(to_json_line, _in_turn, (".json", ".jsonl", ".ndjson")),
    "csv": _timeline_spreadsheet(to_csv, ".csv"),
    "xlsx": _timeline_spreadsheet(to_xlsx, ".xlsx"),
    "html": Format(page_part, to_page, (".html", ".htm"), is_timeline=True),
}
# Without events there is no timeline, so these list the time expressions.
TIME_FORMATS = FORMATS | {
    "table": Format(time_rows, times_table, (".txt",)),
    "csv": Format(time_rows, lambda parts, view: to_csv(time_grid(parts)), (".csv",)),
    "xlsx": Format(time_rows, lambda parts, view: to_xlsx(time_grid(parts)), (".xlsx",)),
}


def format_name(chosen: str | None, ending: str) -> str:
    """The format that was `chosen`, else the one that a file's ending names, else TimeML."""
    ending = ending.lower()
    named = next((name for name, format in FORMATS.items() if ending in format.endings), None)
    if chosen:
        check_choice("format", chosen, FORMATS)
        if ending not in _BINARY_ENDINGS or chosen == named:
            return chosen
        raise UsageError(
            f"{chosen} cannot be written as {ending}; use {FORMATS[chosen].endings[0]}"
        )
    if ending and not named:
        endings = ", ".join(dict.fromkeys(format.endings[0] for format in FORMATS.values()))
        raise UsageError(f"no format is written as {ending}; use {endings}, or name the format")
    return named or "timeml"
