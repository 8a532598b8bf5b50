"""Tables of articles, and the one place that finds a table's separator and header."""

import csv
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from navytime.core.cells import distinct
from navytime.core.errors import InputError
from navytime.readers.columns import Columns, check_header, names_for, roles_among
from navytime.readers.decoding import BINARY
from navytime.readers.records import record_entries
from navytime.readers.source import MAX_TEXT_BYTES, TOO_LONG, Entry, Source

# The header may stand below a title and notes.
HEADER_LINES = 50
LONGEST_HEADER = 10_000
SEPARATORS = ",\t;|"
# What Python spends on holding a line, besides its characters.
_LINE_COST = 100
_DATE_CELL = re.compile(r"\s*(?:\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}|\d\d? \w{3,9} \d{4})\b[^a-z]*")
_ID_CELL = re.compile(r'[^\s"\d]*\d[^\s"]*\s*')

# Scores a row by how many of the expected columns it names.
Known = Callable[[list[str]], int]
Rows = Iterator[tuple[str, list[str] | InputError]]


class Header(NamedTuple):
    last_line: int
    names: list[str]
    separator: str = ""


class _Split(NamedTuple):
    first_line: int
    last_line: int
    cells: list[str]


def read_csv(source: Source, likeliest: str = ",") -> Iterator[Entry | InputError]:
    known = partial(roles_among, chosen=source.columns)
    names, rows = read_table(source.lines(), known, likeliest)
    if names:
        yield from record_entries(row_records(names, rows, source.columns), source)


read_tsv = partial(read_csv, likeliest="\t")


def row_records(names: list[str], rows: Rows, chosen: Columns) -> Iterator[tuple[str, object]]:
    """A record for each row. A column with no name is kept where it holds something."""
    check_header(names, chosen)
    keys = distinct(names)
    for place, cells in rows:
        if isinstance(cells, InputError):
            yield place, cells
        elif any("\0" in cell for cell in cells):
            yield place, InputError(BINARY)
        else:
            named = zip(keys, names, cells, strict=False)
            yield place, {key: cell for key, name, cell in named if name or cell.strip()}


def read_table(lines: Iterator[str], known: Known, likeliest: str = ",") -> tuple[list[str], Rows]:
    """The header's names, and each row below it after its place, but for empty rows and headers.

    The header is the row, and the separator the one, that `known` scores best.
    """
    # The default is less than a long article.
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    top = _top(lines)
    if not any(line.strip() for line in top):
        return [], iter(())
    header = best_header(_possible_headers(top, likeliest), known)
    return header.names, _rows(chain(top[header.last_line :], lines), header)


def read_headerless(
    lines: Iterator[str], known: Known, likeliest: str = ","
) -> Iterator[tuple[str, list[str]]]:
    """Every row after its place, split at the separator that `known` scores best."""
    top = _top(lines)
    if any(line.strip() for line in top):
        separator = best_header(_possible_headers(top, likeliest), known).separator
        for number, _, cells in _split(enumerate(chain(top, lines), 1), separator):
            yield f"line {number}", cells


def _top(lines: Iterator[str]) -> list[str]:
    top = []
    for line in islice(lines, HEADER_LINES):
        top.append(line)
        if len(line) > LONGEST_HEADER:
            break
    return top


def opens_as_sheet(opening: str, chosen: Columns) -> bool:
    """Whether a file that no ending names, such as Excel's "Unicode Text", is a table of texts."""
    top = [line for line in opening.splitlines(keepends=True) if line.strip()][:5]
    for header in _possible_headers([line for line in top if len(line) < 500], "\t"):
        if len(header.names) > 1 and names_for("text", header.names, chosen):
            # A contract may open "Article<tab>1", but nothing else opens "Text<tab>Author".
            is_sure = header.separator == "\t" and "text" in map(str.lower, header.names)
            if is_sure or chosen.text or roles_among(header.names, chosen) > 1:
                return True
    return False


def _possible_headers(top: list[str], likeliest: str) -> Iterator[Header]:
    for separator in dict.fromkeys(likeliest + SEPARATORS):
        for row in _split(enumerate((line[:LONGEST_HEADER] for line in top), 1), separator):
            yield Header(row.last_line, stripped(row.cells), separator)


def best_header(candidates: Iterable[Header], known: Known) -> Header:
    def merit(header: Header) -> tuple[int, bool, int, int]:
        width = sum(map(bool, header.names))
        return known(header.names), width > 1, -header.last_line, width

    return max(candidates, key=merit)


def _rows(lines: Iterable[str], header: Header) -> Rows:
    separator, width = header.separator, len(header.names)
    for number, _, cells in _split(enumerate(lines, header.last_line + 1), separator, width):
        if any(stripped(cells[width:])):
            cause = f"more cells than the header; put quotes around cells with {separator!r}"
            yield f"line {number}", InputError(cause)
        elif holds_data(cells, header):
            yield f"line {number}", cells


def holds_data(cells: Sequence[str], header: Header) -> bool:
    plain = stripped(cells)
    return any(plain) and plain != header.names


def stripped(cells: Sequence[str]) -> list[str]:
    return [cell.strip("\ufeff\xa0 \t\r\n") for cell in cells]


def _split(lines: Iterator[tuple[int, str]], separator: str, width: int = 0) -> Iterator[_Split]:
    """The rows in numbered lines. A stray quote spoils no other row."""
    put_back: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        held = 0
        while line := put_back.popleft() if put_back else next(lines, None):
            taken.append(line)
            if held > MAX_TEXT_BYTES:
                if _are_rows(taken, separator, width):
                    return
                raise InputError(f"line {taken[0][0]}: a quote is never closed, or {TOO_LONG}")
            held += len(line[1]) + _LINE_COST
            yield line[1]

    while True:
        taken.clear()
        try:
            rows = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is None or (len(taken) > 1 and _are_rows(taken, separator, width)):
            # The quote is part of the text, as in most TSV: take that one line as it stands.
            cells = taken[0][1].rstrip("\r\n").split(separator)
            put_back.extendleft(reversed(taken[1:]))
            del taken[1:]
        yield _Split(taken[0][0], taken[-1][0], cells)


def _are_rows(lines: list[tuple[int, str]], separator: str, width: int) -> bool:
    """Whether the lines between two quotes are each a row, and not one cell's text."""
    filled = [line for _, line in lines if line.strip()]
    if width < 2 or len(filled) < 2 or any(line.count(separator) < width - 1 for line in filled):
        return False
    # Prose has commas on every line too, but not a column of dates or ids.
    columns = zip(*(line.split(separator) for line in filled), strict=False)
    return separator == "\t" or any(
        all(map(_DATE_CELL.fullmatch, cells)) or _are_ids(cells, filled, separator)
        for cells in columns
    )


def _are_ids(cells: Sequence[str], lines: Sequence[str], separator: str) -> bool:
    """Whether these cells, one from each line, differ only in their numbers, as a7 and a12 do."""
    if not all(map(_ID_CELL.fullmatch, cells)) or len(set(stripped(cells))) < len(cells):
        return False
    # A number such as 1,200 is not two cells.
    split_number = re.compile(rf"\d{re.escape(separator)}\d{{3}}\b")
    shapes = {re.sub(r"\d+", "0", cell) for cell in stripped(cells)}
    return len(shapes) == 1 and not any(map(split_number.search, lines))
