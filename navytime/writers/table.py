"""The timeline as plain text. Laid out by hand: table libraries take longer than annotating."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len, chop_cells

from navytime.timeline.columns import Sources, time_grid
from navytime.timeline.filters import Chronology
from navytime.timeline.view import View

GAP = "  "
# The few cells that are longer than this share do not widen their column.
ALIGNED_SHARE = 0.97
LONGEST_INPUT = 40
# To make room for another, a column may be wrapped to this many cells or this share of the width.
COMFORTABLE = {"when": (20, 0.2), "event": (38, 0.45), "source": (18, 0.15)}
COMFORTABLE_OTHERWISE = (30, 0.0)

Cells = Sequence[str]


def to_table(sheets: Iterable[Sequence[Any]], view: View) -> Iterator[str]:
    sources = Sources(sheets)
    chronology = view.selection.chronology(sources.sheets, "key")
    asked_for = ["reasons"] * sources.explained
    header = ["when", "event", "status", "basis", "confidence", "source", *asked_for]
    header += sources.input_names
    placed: list[Cells] = []
    unplaced: list[Cells] = []
    for line in chronology.lines:
        row, (source, *inputs) = line.row, sources.of(line)
        cells = [row.when, row.fact, row.status, row.basis, f"{row.confidence:.2f}", source]
        cells += [*[row.reasons] * sources.explained, *map(_shortened, inputs)]
        (placed if any(row.bounds) else unplaced).append(cells)
    needed = ["when", "event", *asked_for]
    wanted = [*["source"] * (len(sources.sheets) > 1), "basis", *header]
    layout = TableLayout(header, [*placed, *unplaced], view.width, needed, wanted)

    if placed or not unplaced:
        yield from layout.lines(placed)
    if unplaced:
        yield "\n" * bool(placed)
        yield from layout.prose("Events that cannot be placed:")
        yield from layout.lines(unplaced)
    notes = _omissions(chronology) if view.selection.events != "all" else []
    if layout.left_out:
        notes.append(f"No room for {', '.join(layout.left_out)}; --format csv has every column.")
    yield "\n" * bool(notes)
    for note in notes:
        yield from layout.prose(note)


def times_table(documents: Iterable[list[list[str]]], view: View) -> Iterator[str]:
    header, rows, _ = time_grid(documents)
    rows = list(rows)
    return TableLayout(header, rows, view.width, needed=header).lines(rows)


def _omissions(chronology: Chronology) -> list[str]:
    repeats = sum(len(line.mentions) - 1 for line in chronology.lines)
    counts = (chronology.left_out, "minor event"), (repeats, "repeated mention")
    omitted = " and ".join(f"{n:,} {noun}{'s' * (n > 1)}" for n, noun in counts if n)
    return [f"Left out: {omitted}. --events all shows every event."] if omitted else []


def _shortened(cell: str) -> str:
    return cell if len(cell) <= LONGEST_INPUT else cell[: LONGEST_INPUT - 1] + "…"


class TableLayout:
    """The columns that fit in `width`, and their widths. With no width, each row is one line.

    The `needed` columns always stay. The `wanted` ones join them, in order, while there is room.
    """

    def __init__(
        self,
        header: Cells,
        rows: Sequence[Cells],
        width: int | None,
        needed: Cells,
        wanted: Cells = (),
    ) -> None:
        self.header, self.width = header, width
        columns = zip(header, *rows, strict=True)
        self.widths = {column[0]: _usual_width(column) for column in columns}
        if width:
            self.widths = _fitted(self.widths, width, needed, wanted)
        self.left_out = [name for name in header if name not in self.widths]

    def lines(self, rows: Iterable[Cells]) -> Iterator[str]:
        shown = [number for number, name in enumerate(self.header) if name in self.widths]
        widths = [self.widths[self.header[number]] for number in shown]
        rule = ["-" * self.widths.get(name, 0) for name in self.header]
        for row in (self.header, rule, *rows):
            cells = [row[number] for number in shown]
            wrapped = map(_wrapped, cells, widths)
            for pieces in zip_longest(*wrapped, fillvalue="") if self.width else [cells]:
                yield GAP.join(map(_padded, pieces, widths)).rstrip() + "\n"

    def prose(self, text: str) -> list[str]:
        return [f"{line}\n" for line in (_wrapped(text, self.width, "") if self.width else [text])]


def _usual_width(column: Cells) -> int:
    lengths = sorted(map(_length, column))
    return max(lengths[int(ALIGNED_SHARE * len(lengths))], _length(column[0]))


def _fitted(usual: dict[str, int], width: int, needed: Cells, wanted: Cells) -> dict[str, int]:
    def comfortable(name: str) -> int:
        cells, share = COMFORTABLE.get(name, COMFORTABLE_OTHERWISE)
        return min(usual[name], max(cells, int(share * width)))

    def room() -> int:
        return width - sum(widths.values()) - len(GAP) * (len(widths) - 1)

    widths = {name: comfortable(name) for name in needed}
    for name in wanted:
        if name not in widths and room() >= len(GAP) + comfortable(name):
            widths[name] = comfortable(name)
    # Two cells hold any character.
    while room() < 0 and widths[widest := max(widths, key=widths.__getitem__)] > 2:
        widths[widest] -= 1
    for name in sorted(widths, key=usual.__getitem__, reverse=True):
        widths[name] = min(usual[name], widths[name] + max(room(), 0))
    return widths


def _wrapped(text: str, width: int, indent: str = " ") -> list[str]:
    """Later lines are indented, so that the eye finds where each row starts.

    >>> _wrapped("between 9 May and 2 June", 13)
    ['between 9 May', ' and 2 June']
    """
    if _length(text) <= width:
        return [text]
    indent = indent if width > 2 else ""
    longest = width - len(indent)
    lines: list[str] = []
    for word in text.split():
        if lines and _length(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            for piece in [word] if _length(word) <= longest else chop_cells(word, longest):
                lines.append(indent * bool(lines) + piece)
    return lines


def _length(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two."""
    return len(text) if text.isascii() else cell_len(text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _length(text))
