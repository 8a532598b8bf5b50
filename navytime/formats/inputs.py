"""From files, folders and standard input to documents."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import charset_normalizer

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.formats.records import from_record
from navytime.formats.timeml_reader import read_timeml

STDIN = Path("-")
_TIMEML_ENDINGS = (".tml", ".xml", ".te3input")
_JSON_ENDINGS = (".jsonl", ".ndjson", ".json")
_TIMEML_OPENING = re.compile(r"\s*<(?:\?xml|TimeML|!DOCTYPE TimeML)")
_JSON_OPENING = re.compile(r'\s*\{\s*"')

Complain = Callable[[InputError], None]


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


def holds_records(path: Path) -> bool:
    return path.suffix.lower() in _JSON_ENDINGS


def read_file(
    path: Path, complain: Complain = fail, skipped: Counter[str] | None = None
) -> Iterator[tuple[str, Document]]:
    """Each document in a text, TimeML or JSON Lines file, after a name for its output.

    A fault in the file, or in one record, goes to `complain`. Annotations that cannot be kept
    are counted in `skipped`.
    """
    where = "standard input" if path == STDIN else str(path)
    try:
        data = sys.stdin.buffer.read() if path == STDIN else path.read_bytes()
        if path.suffix.lower() in _TIMEML_ENDINGS and data.strip():
            yield stem(path), read_timeml(data, stem(path), skipped)
            return
        text = decode(data)
        if _TIMEML_OPENING.match(text):
            yield stem(path), read_timeml(data, stem(path), skipped)
            return
    except (OSError, InputError) as error:
        complain(InputError(f"{where}: {getattr(error, 'strerror', None) or error}"))
        return
    if not holds_records(path) and (path.suffix or not _JSON_OPENING.match(text)):
        yield stem(path), Document(text, id=stem(path))
        return
    for number, (place, record) in enumerate(json_values(text), 1):
        try:
            if isinstance(record, json.JSONDecodeError):
                raise InputError(f"broken JSON: {record.msg} at column {record.colno}")
            if not isinstance(record, dict):
                raise InputError('expected an object such as {"text": "..."}')
            document = from_record(record, f"{stem(path)}-{number}")
        except InputError as error:
            complain(InputError(f"{where}, {place}: {error}"))
        else:
            yield document.id, document


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    # Any text that decodes is accepted, however odd its characters, and valid UTF-8 is UTF-8.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10
    )
    match = max(matches, key=lambda own: "utf_8" in own.could_be_from_charset, default=None)
    if match is None or "\0" in str(match):
        raise InputError("this is a binary file, or text in none of UTF-8, UTF-16 and Windows-1252")
    return str(match)


def json_values(text: str) -> Iterator[tuple[str, object]]:
    """The values of a JSON array or of JSON Lines, each after its place in the file."""
    whole = _parsed(text)
    if not isinstance(whole, json.JSONDecodeError):
        values = whole if isinstance(whole, list) else [whole]
        return ((f"record {number}", value) for number, value in enumerate(values, 1))
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    return ((f"line {number}", _parsed(line)) for number, line in lines if line.strip())


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        return error
    except (RecursionError, ValueError):
        return json.JSONDecodeError("too deep or too large a value", text, 0)
