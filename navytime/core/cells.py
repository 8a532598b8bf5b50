"""Text for the cells of a table: safe in a terminal and in a spreadsheet."""

import re
from collections.abc import Iterable
from unicodedata import normalize

# A terminal would obey these, or reorder the line for them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Where semicolons separate cells, a spreadsheet starts a new one after each.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])')
_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?")


def one_line(text: str) -> str:
    """`text` as it can be shown safely in a terminal."""
    printable = text if text.isprintable() else _CONTROLS.sub(" ", text)
    return " ".join(normalize("NFC", printable).split())


def inert(cell: object) -> object:
    """A cell that no spreadsheet runs as a formula."""
    if not isinstance(cell, str) or not cell or (cell[0].isalnum() and ";" not in cell):
        return cell
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)


def distinct(names: Iterable[str]) -> list[str]:
    """A name of its own for every column, so that none is lost.

    >>> distinct(["note", "note", "", "note 2"])
    ['note', 'note 2', 'column 3', 'note 2 4']
    """
    taken: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        while not name or name in taken:
            name = f"{name or 'column'} {number}"
        taken[name] = None
    return list(taken)
