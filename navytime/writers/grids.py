"""A timeline laid out for the terminal, for a spreadsheet or as a data frame."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from navytime.core.cells import distinct, inert, one_line
from navytime.core.document import Document
from navytime.core.quadruple import BOUNDS
from navytime.timeline.merging import merge
from navytime.timeline.rows import Line, Sheet, to_sheet

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = (
    "when",
    "subject",
    "event",
    "object",
    "status",
    "basis",
    "confidence",
    "source",
    "sentence",
    *BOUNDS,
)
TIME_COLUMNS = ("value", "type", "text", "first_day", "last_day", "source")
# The few cells that are longer than this share push their own row along, not every row.
ALIGNED_SHARE = 0.97
LONGEST_EXTRA = 40

Grid = tuple[list[str], Iterable[list[Any]]]


class Timeline:
    """The merged rows of some documents, with the columns that came with each."""

    def __init__(self, stored: Iterable[Sequence[Any]]) -> None:
        self.sheets = list(map(Sheet.restore, stored))
        self.lines = merge(self.sheets)
        self.extras = list(dict.fromkeys(name for sheet in self.sheets for name in sheet.columns))
        self.explained = any(line.row.reasons for line in self.lines)

    @property
    def extra_names(self) -> list[str]:
        ours = {*COLUMNS, "reasons"}
        theirs = [f"input_{name}" if name.lower() in ours else name for name in self.extras]
        return [*["reasons"] * self.explained, *distinct(theirs)]

    def source(self, line: Line) -> str:
        return _joined([self.sheets[number].source for number, _ in line.mentions])

    def extra_cells(self, line: Line) -> list[str]:
        columns = [self.sheets[number].columns for number, _ in line.mentions]
        return [_joined([own.get(name, "") for own in columns]) for name in self.extras]

    def reasons(self, line: Line) -> list[str]:
        return [line.row.reasons] * self.explained

    def grid(self) -> Grid:
        rows = (
            [
                *line.row[:7],
                self.source(line),
                line.row.sentence,
                *line.row.bounds,
                *self.reasons(line),
                *self.extra_cells(line),
            ]
            for line in self.lines
        )
        return [*COLUMNS, *self.extra_names], rows


def _joined(values: list[str]) -> str:
    return values[0] if len(values) == 1 else "; ".join(filter(None, dict.fromkeys(values)))


def to_table(sheets: Iterable[Sequence[Any]]) -> Iterator[str]:
    timeline = Timeline(sheets)
    header = ["when", "event", "status", "basis", "confidence", "source", *timeline.extra_names]
    placed: list[list[str]] = []
    unplaced: list[list[str]] = []
    for line in timeline.lines:
        row = line.row
        cells = [
            row.when,
            row.fact,
            row.status,
            row.basis,
            f"{row.confidence:.2f}",
            timeline.source(line),
        ]
        cells += [*timeline.reasons(line), *map(_shortened, timeline.extra_cells(line))]
        (placed if any(row.bounds) else unplaced).append(cells)
    if placed or not unplaced:
        yield from _aligned(header, placed)
    if unplaced:
        yield "\n" * bool(placed) + "Events that cannot be placed:\n"
        yield from _aligned(header, unplaced)


def _shortened(cell: str) -> str:
    return cell if len(cell) <= LONGEST_EXTRA else cell[: LONGEST_EXTRA - 1] + "…"


def _aligned(header: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    # By hand, because table libraries take longer than the annotation does.
    rows = list(rows)
    lengths = (sorted(map(len, column)) for column in zip(header, *rows, strict=True))
    widths = [own[int(ALIGNED_SHARE * len(own))] for own in lengths]
    widths = list(map(max, widths, map(len, header)))
    for cells in (header, ["-" * width for width in widths], *rows):
        yield "  ".join(map(str.ljust, cells, widths)).rstrip() + "\n"


def to_csv(sheets: Iterable[Sequence[Any]]) -> Iterator[str]:
    return _csv(*Timeline(sheets).grid())


def _csv(header: list[str], rows: Iterable[list[Any]]) -> Iterator[str]:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    yield output.getvalue()


def to_frame(documents: Iterable[Document]) -> "DataFrame":
    from pandas import DataFrame

    header, rows = Timeline(map(to_sheet, documents)).grid()
    frame = DataFrame(rows, columns=header)
    # Seconds reach back to year 1, as nanoseconds do not.
    return frame.assign(
        **{name: np.array(frame[name].tolist(), "datetime64[s]") for name in BOUNDS}
    )


def time_rows(document: Document) -> list[list[str]]:
    """The time expressions, for a run that looks for nothing else."""
    return [
        [
            one_line(str(cell or ""))
            for cell in (
                time.value,
                time.type,
                time.text,
                time.first_day,
                time.last_day,
                document.id,
            )
        ]
        for time in document.times
    ]


def times_table(documents: Iterable[list[list[str]]]) -> Iterator[str]:
    return _aligned(list(TIME_COLUMNS), (row for rows in documents for row in rows))


def times_csv(documents: Iterable[list[list[str]]]) -> Iterator[str]:
    return _csv(list(TIME_COLUMNS), (row for rows in documents for row in rows))
