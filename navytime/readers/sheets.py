"""Spreadsheets of articles: CSV and TSV with a text column and a date column."""

import csv
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from navytime.core.cells import distinct
from navytime.core.errors import InputError
from navytime.readers.records import Columns, Record, plain_name

# The header may stand below a title and notes.
HEADER_LINES = 50
LONGEST_HEADER = 10_000
SEPARATORS = ",\t;|"
# For each column, its names from the surest down. Two of one rank are ambiguous.
_USUAL_NAMES = {
    "text": ("text", "fulltext articletext bodytext body content", "article story"),
    "date": (
        "dct",
        "date",
        "published publishedat publishedon publisheddate publishdate publicationdate pubdate "
        "datepublished articledate",
        "created createdat creationdate posted timestamp datetime",
    ),
    "id": ("id", "docid documentid articleid"),
}


class SheetRow(NamedTuple):
    first_line: int
    last_line: int
    cells: list[str]


class Header(NamedTuple):
    last_line: int
    separator: str
    names: list[str]


def find_columns(names: Sequence[str], chosen: Columns) -> Columns:
    """The text, date and id columns among `names`: those `chosen`, else those with a usual name.

    >>> find_columns(["Title", "Body", "Published"], Columns())
    Columns(text='Body', date='Published', id=None, day_first=None)
    """
    found = {}
    for role in _USUAL_NAMES:
        matches, wanted = _matches(names, role, chosen), getattr(chosen, role)
        if len(matches) > 1:
            raise InputError(
                f"the {role} may be in {' or '.join(map(repr, matches))}; "
                f"rename one, or choose with --{role}-column"
            )
        if not matches and (wanted or role == "text"):
            listed = ", ".join(repr(name[:30]) for name in names[:20])
            raise InputError(
                f"no column {wanted or role!r} among {listed}; name one with --{role}-column"
            )
        found[role] = matches[0] if matches else None
    return replace(chosen, text=found["text"], date=found["date"], id=found["id"])


def _matches(names: Sequence[str], role: str, chosen: Columns) -> list[str]:
    wanted = getattr(chosen, role)
    ranks = [[plain_name(wanted)]] if wanted else [rank.split() for rank in _USUAL_NAMES[role]]
    by_rank = ([name for name in names if plain_name(name) in rank] for rank in ranks)
    return next(filter(None, by_rank), [])


def read_sheet(
    lines: Iterator[str], chosen: Columns, separator: str = ","
) -> tuple[Columns, Iterator[tuple[str, Record | InputError]]]:
    """The columns, and each row after its place. `separator` is the likeliest one."""
    # The default is less than a long article.
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    top = list(islice(lines, HEADER_LINES))
    if not any(line.strip() for line in top):
        return chosen, iter(())
    header = _header(top, chosen, separator)
    columns = find_columns(header.names, chosen)
    return columns, _records(chain(top[header.last_line :], lines), header)


def _header(top: list[str], chosen: Columns, likeliest: str) -> Header:
    """The row, split by the separator, that names the most of the columns that we look for."""
    candidates = [
        Header(row.last_line, separator, _stripped(row.cells))
        for separator in likeliest + SEPARATORS
        for row in _rows(enumerate((line[:LONGEST_HEADER] for line in top), 1), separator)
    ]

    def merit(header: Header) -> tuple[int, bool, int, int]:
        known = sum(bool(_matches(header.names, role, chosen)) for role in _USUAL_NAMES)
        width = sum(map(bool, header.names))
        return known, width > 1, -header.last_line, width

    return max(candidates, key=merit)


def _records(lines: Iterable[str], header: Header) -> Iterator[tuple[str, Record | InputError]]:
    names = distinct(header.names)
    for number, _, cells in _rows(enumerate(lines, header.last_line + 1), header.separator):
        plain = _stripped(cells)
        if any(plain[len(names) :]):
            cause = f"more cells than the header; put quotes around cells with {header.separator!r}"
            yield f"line {number}", InputError(cause)
        elif any(plain) and plain != header.names:
            named = zip(names, header.names, cells, strict=False)
            yield f"line {number}", {name: cell for name, own, cell in named if own or cell.strip()}


def _stripped(cells: list[str]) -> list[str]:
    return [cell.strip("\ufeff\xa0 \t\r\n") for cell in cells]


def _rows(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[SheetRow]:
    """The rows in numbered lines. A stray quote spoils no other row."""
    put_back: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        taken.clear()
        try:
            rows = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error:
            # The quote is part of the text, as in most TSV: take that one line as it stands.
            cells = taken[0][1].rstrip("\r\n").split(separator)
            put_back.extendleft(reversed(taken[1:]))
            del taken[1:]
        yield SheetRow(taken[0][0], taken[-1][0], cells)
