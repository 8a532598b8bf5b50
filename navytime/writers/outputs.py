"""The output formats, and writing them without loss."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from navytime.core.document import Document
from navytime.core.errors import UsageError, check_choice
from navytime.timeline.columns import Grid, time_grid, time_rows
from navytime.timeline.page import page_part, to_page
from navytime.timeline.rows import to_sheet
from navytime.timeline.view import View
from navytime.writers.records import to_json_line
from navytime.writers.spreadsheets import timeline_grid, to_csv, to_xlsx
from navytime.writers.table import times_table, to_table
from navytime.writers.timeml import to_timeml

Piece = str | bytes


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
        return self.assemble(parts, self.view)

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


def encoded(pieces: Iterable[Piece]) -> Iterator[bytes]:
    return (piece.encode() if isinstance(piece, str) else piece for piece in pieces)


def format_name(chosen: str | None, ending: str) -> str:
    """The format that was `chosen`, else the one that a file's ending names, else TimeML."""
    if chosen:
        check_choice("format", chosen, FORMATS)
        return chosen
    if ending.lower() in (".tsv", ".xls", ".ods", ".pdf", ".png", ".svg", ".gz"):
        raise UsageError(f"no format is written as {ending}; choose one of {', '.join(FORMATS)}")
    return next((name for name, own in FORMATS.items() if ending.lower() in own.endings), "timeml")


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which can be neither replaced nor read twice."""
    return path.exists() and not path.is_file() and not path.is_dir()


def write_whole(path: Path, pieces: Iterable[Piece]) -> None:
    """Write beside `path`, then move the complete file into place."""
    if is_stream(path):
        with path.open("wb") as file:
            file.writelines(encoded(pieces))
        return
    final = path.resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    draft = final.with_name(f".navytime-{uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if final.exists():
                shutil.copymode(final, draft)
            file.writelines(encoded(pieces))
        draft.replace(final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
