"""The files of a folder that hold documents, apart from navytime's earlier outputs."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from navytime.core.errors import InputError
from navytime.readers.columns import Columns
from navytime.readers.inputs import files_in, preview, read_entries, stem
from navytime.readers.source import Entry
from navytime.readers.timelines import IS_TIMELINE, is_timeline

PROGRESS_ENDING = ".unfinished"
_OUR_TIMEML = '<?xml version="1.0" encoding="UTF-8"?>\n<TimeML>\n<DOCID>'
_OUR_JSON = re.compile(r'[\s\[]*\{\s*"navytime_format"|.{0,1000}"dct_source":', re.DOTALL)


class Contents(NamedTuple):
    documents: list[Path]
    outputs: list[Path]


def contents_of(folder: Path, columns: Columns, kind: str | None = None) -> Contents:
    """`outputs` are our timelines, and our JSON or TimeML of documents that are in the folder too.

    Other saved JSON and TimeML are documents like any others.
    """
    files = [file for file in files_in(folder) if file.suffix != PROGRESS_ENDING]
    outputs, annotated, raw = set(), [], []
    for file in filter(Path.is_file, files):
        found, opening = preview(file, columns)
        if is_timeline(opening) or (found == "xlsx" and _is_timeline_workbook(file)):
            outputs.add(file)
        elif opening.startswith(_OUR_TIMEML) or (found == "json" and _OUR_JSON.match(opening)):
            annotated.append(file)
        else:
            raw.append(file)
    if annotated and raw:
        # By name too, since a text may have been edited after it was annotated.
        sources = {*map(stem, raw)}
        sources.update(entry.document.fingerprint for entry in _entries(raw, columns, kind))
        for file in annotated:
            saved = (entry.document for entry in _entries([file], columns, None))
            if any(doc.fingerprint in sources or doc.id in sources for doc in saved):
                outputs.add(file)
    return Contents([file for file in files if file not in outputs], sorted(outputs))


def _entries(files: Iterable[Path], columns: Columns, kind: str | None) -> Iterator[Entry]:
    read = (entry for file in files for entry in read_entries(file, columns, kind))
    return (entry for entry in read if isinstance(entry, Entry))


def _is_timeline_workbook(file: Path) -> bool:
    first = next(read_entries(file, Columns()), None)
    return isinstance(first, InputError) and str(first).endswith(IS_TIMELINE)
