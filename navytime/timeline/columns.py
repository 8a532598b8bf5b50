"""A timeline's lines as cells under a header: the same in a spreadsheet, a frame and the page."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from navytime.core.cells import distinct, one_line
from navytime.core.document import Document
from navytime.core.quadruple import BOUNDS
from navytime.timeline.rows import MergedRow, Sheet

COLUMNS = (
    "when", "subject", "event", "object", "status", "basis", "confidence", "source", "sentence",
    *BOUNDS, "key", "time", "date_words", "start", "end", "reporter",
)  # fmt: skip
TIME_COLUMNS = ("value", "type", "text", "first_day", "last_day", "source")


class Grid(NamedTuple):
    """`days` names the columns that hold ISO days."""

    header: Sequence[str]
    rows: Iterable[Sequence[Any]]
    days: Sequence[str]


class Sources:
    """The sheets of a timeline's documents, which give each line its source and further columns."""

    def __init__(self, stored: Iterable[Sequence[Any]]) -> None:
        self.sheets = list(map(Sheet.restore, stored))
        self.explained = any(row.reasons for sheet in self.sheets for row in sheet.rows)
        names = list(dict.fromkeys(name for sheet in self.sheets for name in sheet.columns))
        ours = {*COLUMNS, "reasons"}
        self.input_names = distinct(
            f"input_{name}" if name.lower() in ours else name for name in names
        )
        self._cells = [
            [sheet.source, *(sheet.columns.get(name, "") for name in names)]
            for sheet in self.sheets
        ]

    def of(self, line: MergedRow) -> list[str]:
        """The ids of the line's documents, then each of their columns."""
        if len(line.mentions) == 1:
            return self._cells[line.mentions[0][0]]
        columns = zip(*(self._cells[number] for number, _ in line.mentions), strict=True)
        return ["; ".join(filter(None, dict.fromkeys(values))) for values in columns]

    def grid(self, lines: Iterable[MergedRow]) -> Grid:
        header = [*COLUMNS, *["reasons"] * self.explained, *self.input_names]
        return Grid(header, map(self._line_cells, lines), BOUNDS)

    def _line_cells(self, line: MergedRow) -> list[Any]:
        row, (source, *inputs) = line.row, self.of(line)
        return [
            row.when, row.subject, row.event, row.object, row.status, row.basis, row.confidence,
            source, row.sentence, *row.bounds, row.key, row.time, row.date_words, row.start,
            row.end, row.reporter, *[row.reasons] * self.explained, *inputs,
        ]  # fmt: skip


def time_rows(document: Document) -> list[list[str]]:
    """The time expressions, for a run that looks for nothing else."""
    rows = (
        (time.value, time.type, time.text, time.first_day, time.last_day, document.id)
        for time in document.times
    )
    return [[one_line(str(cell or "")) for cell in row] for row in rows]


def time_grid(documents: Iterable[list[list[str]]]) -> Grid:
    rows = (row for rows in documents for row in rows)
    return Grid(TIME_COLUMNS, rows, ("first_day", "last_day"))
