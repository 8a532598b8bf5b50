"""The values in a JSON file: JSON Lines, an array, or one object."""

import io
import json
from collections.abc import Callable, Iterator
from itertools import chain

from navytime.core.errors import InputError
from navytime.readers.decoding import BINARY
from navytime.readers.records import record_entries
from navytime.readers.source import Entry, Source


def read_json(source: Source) -> Iterator[Entry | InputError]:
    return record_entries(json_values(source.lines(), source.check_held), source)


def json_values(
    lines: Iterator[str], check_held: Callable[[int], None] = lambda size: None
) -> Iterator[tuple[str, object]]:
    """Each value, or the `InputError` in its stead, after its place in the file.

    JSON Lines are read one at a time; an array, or an object over several lines, whole.
    """
    numbered = (
        (number, line) for number, line in enumerate(lines, 1) if line.strip("\ufeff \t\r\n")
    )
    if not (first := next(numbered, None)):
        return
    number, line = first
    if line.strip() != "{" and not line.lstrip().startswith("["):
        yield from (_parsed(line, number) for number, line in chain([first], numbered))
        return
    text = io.StringIO(newline="")
    for part in chain([line], lines):
        text.write(part)
        check_held(text.tell())
    place, whole = _parsed(text.getvalue(), number)
    if isinstance(whole, InputError):
        yield place, whole
    else:
        values = whole if isinstance(whole, list) else [whole]
        yield from ((f"record {n}", value) for n, value in enumerate(values, 1))


def _parsed(text: str, line: int) -> tuple[str, object]:
    try:
        return f"line {line}", without_nan(text.lstrip("\ufeff").rstrip())
    except json.JSONDecodeError as error:
        line += error.lineno - 1
        cause = f"broken JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    except (RecursionError, ValueError):
        cause = "broken JSON: too deep or too large a value"
    return f"line {line}", InputError(BINARY if "\0" in text else cause)


def without_nan(text: str) -> object:
    """The value in `text`. NaN is not JSON, but pandas users write it for an empty cell.

    >>> without_nan("[1.5, NaN, -Infinity]")
    [1.5, None, None]
    """
    return json.loads(text, parse_constant=lambda name: None)
