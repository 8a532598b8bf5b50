"""The values in a JSON file: JSON Lines, an array, or one object."""

import json
from collections.abc import Iterator
from itertools import chain

from navytime.core.errors import InputError
from navytime.readers.decoding import BINARY

# Python reads deeper values than it can send to a worker.
DEEPEST = 100


def json_values(lines: Iterator[str]) -> Iterator[tuple[str, object]]:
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
        yield from (_parsed(own, n) for n, own in chain([first], numbered))
        return
    place, whole = _parsed("".join([line, *lines]), number)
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


def check_depth(value: object) -> None:
    """Raise `InputError` if the lists and objects in `value` nest too deeply."""
    level = [value]
    for _ in range(DEEPEST):
        level = [
            inner
            for own in level
            if isinstance(own, dict | list)
            for inner in (own.values() if isinstance(own, dict) else own)
        ]
        if not level:
            return
    raise InputError(f"a field is nested more than {DEEPEST} deep")
