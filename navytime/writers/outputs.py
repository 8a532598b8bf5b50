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
from navytime.timeline.page import page_part, to_page
from navytime.timeline.rows import to_sheet
from navytime.writers import grids
from navytime.writers.records import to_json_line
from navytime.writers.timeml import to_timeml


class Format(NamedTuple):
    """A worker can `render` one document to a part, which JSON can store; `join` writes them out.

    `endings` name the format in `-o`; the first is for files in a folder.
    """

    render: Callable[[Document], Any]
    join: Callable[[Iterable[Any]], Iterator[str]]
    endings: tuple[str, ...]
    holds_many: bool = True

    def part(self, document: Document, *, filtered: bool = False) -> Any:
        # A filtered page is made to be passed on, so it holds no text that it does not need.
        is_unwanted = filtered and not document.events and self.join is to_page
        return None if is_unwanted else self.render(document)

    def write(self, documents: Iterable[Document], *, filtered: bool = False) -> Iterator[str]:
        return self.join(self.part(document, filtered=filtered) for document in documents)


FORMATS = {
    "table": Format(to_sheet, grids.to_table, (".txt",)),
    "timeml": Format(to_timeml, iter, (".tml", ".xml"), holds_many=False),
    "tempeval3": Format(partial(to_timeml, anchors=False), iter, (".tml",), holds_many=False),
    "json": Format(to_json_line, iter, (".json", ".jsonl", ".ndjson")),
    "csv": Format(to_sheet, grids.to_csv, (".csv",)),
    "html": Format(page_part, to_page, (".html", ".htm")),
}
# Without events there is no timeline, so these list the time expressions.
TIME_FORMATS = FORMATS | {
    "table": Format(grids.time_rows, grids.times_table, (".txt",)),
    "csv": Format(grids.time_rows, grids.times_csv, (".csv",)),
}


def format_name(chosen: str | None, ending: str) -> str:
    """The format that was `chosen`, else the one that a file's ending names, else TimeML."""
    if chosen:
        check_choice("format", chosen, FORMATS)
        return chosen
    if ending.lower() in (".tsv", ".xlsx", ".xls", ".ods", ".pdf", ".png", ".svg", ".gz"):
        raise UsageError(f"no format is written as {ending}; choose one of {', '.join(FORMATS)}")
    return next((name for name, own in FORMATS.items() if ending.lower() in own.endings), "timeml")


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which can be neither replaced nor read twice."""
    return path.exists() and not path.is_file() and not path.is_dir()


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """Write beside `path`, then move the complete file into place."""
    if is_stream(path):
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
        return
    final = path.resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    draft = final.with_name(f".navytime-{uuid4().hex}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if final.exists():
                shutil.copymode(final, draft)
            file.writelines(pieces)
        draft.replace(final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
