"""From files, folders and standard input to documents."""

import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.readers.decoding import BINARY, decode, read_lines
from navytime.readers.json_values import check_depth, json_values
from navytime.readers.records import Columns, from_record
from navytime.readers.saved import is_saved
from navytime.readers.sheets import read_sheet
from navytime.readers.timeml import read_timeml

STDIN = Path("-")
MAX_CHARACTERS = 5_000_000
TOO_LONG = f"the text is over the limit of {MAX_CHARACTERS:,} characters; split it"
_KINDS = {
    ".tml": "timeml", ".xml": "timeml", ".te3input": "timeml",
    ".jsonl": "json", ".ndjson": "json", ".json": "json",
    ".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".conllu": "conllu",
    ".xlsx": "workbook", ".xls": "workbook", ".ods": "workbook",
}  # fmt: skip
_TIMEML_OPENING = re.compile(rb"\s*<(?:\?xml|TimeML|!DOCTYPE TimeML)")
_JSON_OPENING = re.compile(rb'\s*(?:\[\s*)?\{\s*"')

Complain = Callable[[InputError], None]


class Entry(NamedTuple):
    """A document with its `place` in the input, for messages, and a `name` for its output."""

    place: str
    name: str
    document: Document
    # Whether it is navytime's own JSON, which needs no annotating.
    is_saved: bool = False


def fail(error: InputError) -> None:
    raise error


def files_in(path: Path) -> list[Path]:
    """`path` itself, or the files below it in name order, without hidden ones."""
    if path == STDIN or not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if not file.is_dir() and not any(part[0] == "." for part in file.relative_to(path).parts)
    )


def stem(path: Path) -> str:
    """`a` for `a.txt`, `a.tml` and `a.tml.TE3input`."""
    if path == STDIN:
        return "stdin"
    return Path(path.stem).stem if path.name.lower().endswith(".tml.te3input") else path.stem


def kind_of(path: Path) -> str:
    """The input format that a file's ending names."""
    return _KINDS.get(path.suffix.lower(), "text")


def read_file(
    path: Path, complain: Complain = fail, skipped: Counter[str] | None = None
) -> Iterator[Document]:
    """Each document in a file. Faults go to `complain`."""
    for entry in read_entries(path, Columns(), skipped=skipped):
        if isinstance(entry, InputError):
            complain(entry)
        else:
            yield entry.document


def read_entries(
    path: Path, columns: Columns, kind: str | None = None, skipped: Counter[str] | None = None
) -> Iterator[Entry | InputError]:
    """Each document in a file, or the fault in its place. Records are read one at a time.

    Annotations that cannot be kept are counted in `skipped`.
    """
    place, name = "standard input" if path == STDIN else str(path), stem(path)
    try:
        source = sys.stdin.fileno() if path == STDIN else path
        with open(source, "rb", closefd=path != STDIN) as file:
            kind = kind or _kind(path, file.peek())
            if kind in ("json", "csv", "tsv"):
                yield from _record_entries(read_lines(file), kind, columns, place, name)
            else:
                yield from _whole_entries(file, kind, place, name, skipped)
    except (OSError, InputError) as error:
        yield _fault(place, getattr(error, "strerror", None) or error)


def _fault(place: str, cause: object) -> InputError:
    """A long value that the `cause` quotes is cut short, so that the cause can be seen."""
    return InputError(f"{place}: " + re.sub(r"(\S{60})\S{10,}(\S{10})", r"\1…\2", str(cause)))


def _kind(path: Path, opening: bytes) -> str:
    if not opening:
        return "json" if kind_of(path) in ("json", "csv", "tsv") else "text"
    if kind_of(path) != "text":
        return kind_of(path)
    # What is left of any of our encodings without its byte-order mark and UTF-16's zeros.
    plain = opening.translate(None, b"\0\xef\xbb\xbf\xfe\xff")
    if _TIMEML_OPENING.match(plain):
        return "timeml"
    return "json" if not path.suffix and _JSON_OPENING.match(plain) else "text"


def _whole_entries(
    file: io.BufferedReader, kind: str, place: str, name: str, skipped: Counter[str] | None
) -> Iterator[Entry]:
    if kind == "workbook":
        raise InputError("a workbook cannot be read; save the sheet as CSV")
    if kind == "timeml":
        yield Entry(place, name, read_timeml(file.read(), name, skipped))
    elif kind == "conllu":
        from navytime.syntax.conllu_reader import read_conllu

        documents = read_conllu(decode(file.read()), name)
        yield from (Entry(f"{place}, {own.id}", own.id, own) for own in documents)
    else:
        # No character takes more than four bytes.
        data = file.read(4 * (MAX_CHARACTERS + 1))
        if file.peek():
            raise InputError(TOO_LONG)
        yield Entry(place, name, Document(decode(data), id=name))


def _record_entries(
    lines: Iterator[str], kind: str, columns: Columns, file: str, name: str
) -> Iterator[Entry | InputError]:
    records: Iterable[tuple[str, object]]
    if kind == "json":
        records = json_values(lines)
    else:
        columns, records = read_sheet(lines, columns, "\t" if kind == "tsv" else ",")
    for number, (place, record) in enumerate(records, 1):
        try:
            if isinstance(record, InputError):
                raise record
            if not isinstance(record, dict):
                raise InputError('expected an object such as {"text": "..."}')
            if kind != "json" and any("\0" in cell for cell in record.values()):
                raise InputError(BINARY)
            document = from_record(record, f"{name}-{number}", columns)
            check_depth(document.meta)
        except InputError as error:
            yield _fault(f"{file}, {place}", error)
        else:
            yield Entry(f"{file}, {place}", document.id, document, is_saved(record))
