"""From files and standard input to documents."""

import gzip
import io
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.readers.columns import Columns, DateOrder
from navytime.readers.decoding import BINARY
from navytime.readers.registry import READERS, detected_kind
from navytime.readers.sheets import opens_as_sheet
from navytime.readers.source import UTF_16_MARKS, Entry, Source, fault
from navytime.readers.timelines import IS_TIMELINE, is_timeline

STDIN = Path("-")
_BUFFER = 1 << 16
_GZIP_MARK = b"\x1f\x8b"

Complain = Callable[[InputError], None]


def fail(error: InputError) -> None:
    raise error


def files_in(path: Path) -> list[Path]:
    """`path` itself, or the files below it in name order, without hidden ones."""
    if path == STDIN or not path.is_dir():
        return [path]
    shown = (
        file
        for file in path.rglob("*")
        if not file.is_dir() and not any(part[0] == "." for part in file.relative_to(path).parts)
        # Word and Excel keep such a file beside one that is open.
        if not file.name.startswith("~$")
    )
    # On Windows, paths themselves sort without regard to case.
    return sorted(shown, key=lambda file: file.parts)


def stem(path: Path) -> str:
    """`a` for `a.txt`, `a.txt.gz`, `a.tml` and `a.tml.TE3input`."""
    if path == STDIN:
        return "stdin"
    has_two_endings = path.name.lower().endswith((".gz", ".tml.te3input"))
    return Path(path.stem).stem if has_two_endings else path.stem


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
    path: Path,
    columns: Columns,
    kind: str | None = None,
    skipped: Counter[str] | None = None,
    date_order: DateOrder | None = None,
) -> Iterator[Entry | InputError]:
    """Each document in a file, or the fault in its place. Records are read one at a time.

    Annotations that cannot be kept are counted in `skipped`.
    """

    def look_ahead(watcher: DateOrder) -> None:
        deque(read_entries(path, columns, kind, date_order=watcher), maxlen=0)

    place = "standard input" if path == STDIN else str(path)
    try:
        can_reread = path != STDIN and path.is_file()
        date_order = date_order or DateOrder(columns.day_first, look_ahead if can_reread else None)
        with _opened(path) as (file, is_packed):
            reader = READERS[kind or _kind(path, file, columns)]
            yield from reader.read(
                Source(file, place, stem(path), columns, date_order, is_packed, skipped)
            )
    except (OSError, InputError) as error:
        yield fault(place, getattr(error, "strerror", None) or error)
    except UnicodeError:
        yield fault(place, BINARY)
    except MemoryError:
        yield fault(place, "this is too large for the memory; split it")
    # Each format's library has its own ways to say that a file is damaged.
    except Exception as error:
        damaged = fault(place, f"this is damaged, or not what its name says: {error}")
        damaged.__cause__ = error
        yield damaged


def preview(path: Path, columns: Columns) -> tuple[str | None, str]:
    """A file's format, or None if it would be refused, and its opening."""
    opening = ""
    try:
        with _opened(path) as (file, _):
            opening = _opening(file)
            return _kind(path, file, columns), opening
    # Reading the file will name the fault.
    except Exception:
        return None, opening


@contextmanager
def _opened(path: Path) -> Iterator[tuple[io.BufferedReader, bool]]:
    """The file's content, and whether that is being unpacked from gzip."""
    source = sys.stdin.fileno() if path == STDIN else path
    file: Any
    with open(source, "rb", _BUFFER, closefd=path != STDIN) as file:
        is_packed = file.peek().startswith(_GZIP_MARK)
        unpacked: Any = is_packed and gzip.GzipFile(fileobj=file)
        yield io.BufferedReader(unpacked, _BUFFER) if is_packed else file, is_packed


def _opening(file: io.BufferedReader) -> str:
    """Near enough to tell the format, which shows in ASCII."""
    data = file.peek()[:16_384]
    return data.decode("utf-16" if data.startswith(UTF_16_MARKS) else "utf-8-sig", "replace")


def _kind(path: Path, file: io.BufferedReader, columns: Columns) -> str:
    opening = _opening(file)
    if is_timeline(opening):
        raise InputError(IS_TIMELINE)
    kind = detected_kind(path, opening)
    if not opening and kind in ("xlsx", "parquet", "docx", "pdf", "eml"):
        raise InputError("this file is empty")
    if not opening and kind in ("timeml", "conllu"):
        return "text"
    if kind in ("json", "csv", "tsv") and "\0" in opening[:16]:
        raise InputError(BINARY)
    return "tsv" if kind == "text" and opens_as_sheet(opening, columns) else kind
