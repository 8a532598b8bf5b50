"""The output formats, and writing them without loss."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from navytime.core.document import Document
from navytime.formats.records import to_record
from navytime.formats.timeline import to_csv, to_table
from navytime.formats.timeml_writer import to_timeml


class Format(NamedTuple):
    """`endings` name it in `-o`; the first is for files in a folder."""

    write: Callable[[Iterable[Document]], Iterator[str]]
    endings: tuple[str, ...]
    holds_many: bool = True


def _timeml(documents: Iterable[Document]) -> Iterator[str]:
    return (to_timeml(document) for document in documents)


def _tempeval3(documents: Iterable[Document]) -> Iterator[str]:
    return (to_timeml(document, anchors=False) for document in documents)


def _json(documents: Iterable[Document]) -> Iterator[str]:
    return (json.dumps(to_record(document)) + "\n" for document in documents)


FORMATS = {
    "table": Format(to_table, (".txt",)),
    "timeml": Format(_timeml, (".tml", ".xml"), holds_many=False),
    "tempeval3": Format(_tempeval3, (".tml",), holds_many=False),
    "json": Format(_json, (".json", ".jsonl", ".ndjson")),
    "csv": Format(to_csv, (".csv",)),
}


def write_whole(
    path: Path,
    pieces: Iterable[str],
    destination: Callable[[Path], Path | None] = lambda path: path,
) -> None:
    """Write beside `path`, then move the complete file into place.

    `destination` may redirect the finished file, or discard it by returning None.
    """
    if path.exists() and not path.is_file():
        # A pipe or a device must be written to, never replaced.
        _write(path, pieces)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".navytime-{os.getpid()}.tmp")
    try:
        _write(draft, pieces)
        if path.exists():
            shutil.copymode(path, draft)
        if final := destination(path):
            draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)


def _write(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)
