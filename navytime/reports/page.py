"""`report page`: copy the reports' tables into a Markdown page, and leave its prose alone."""

import re
import shutil
from collections import defaultdict
from pathlib import Path

from navytime.core.errors import InputError
from navytime.readers.decoding import decode
from navytime.reports.tables import joined_signatures
from navytime.writers.files import write_whole

_OPENING = "<!-- table "
_SLOT = re.compile(rf"({_OPENING}([\w/-]+) -->)(?:(?!{_OPENING}).)*?(<!-- end -->)", re.DOTALL)
_SIGNATURES = re.compile(r"(?<=<!-- signatures -->)(?:(?!<!--).)*(?=<!-- end -->)", re.DOTALL)
_FIGURES = "figures"


def fill_page(page: Path, reports: Path) -> int:
    """Fill each `<!-- table REPORT/NAME -->` up to its `<!-- end -->`, and count them.

    A page with a `<!-- signatures -->` slot gets one signature for each report there, and gives
    the captions and notes in its own words; only warnings are still copied. Plots go into
    `figures/` beside the page. Nothing is written if any table is missing.
    """
    text = decode(page.read_bytes())
    is_brief = _SIGNATURES.search(text) is not None
    pictures: dict[str, Path] = {}
    signatures: dict[str, list[str]] = defaultdict(list)

    def fill(slot: re.Match[str]) -> str:
        opening, name, closing = slot.groups()
        source = reports / f"{name}.md"
        if not source.is_file():
            raise InputError(f"{page} wants {source}; run the report that writes it")
        table, picture = source.read_text("utf-8"), source.with_suffix(".png")
        if f"]({picture.name})" in table:
            copy = f"{_FIGURES}/{name.replace('/', '-')}.png"
            pictures[copy] = picture
            table = table.replace(f"]({picture.name})", f"]({copy})")
        if is_brief:
            table, signature = _figures_and_signature(table)
            signatures[name.rpartition("/")[0]].append(signature)
        return f"{opening}\n{table}{closing}"

    filled, count = _SLOT.subn(fill, text)
    if not count or count != text.count(_OPENING):
        raise InputError(
            f"{page}: each table needs {_OPENING}REPORT/NAME --> and then <!-- end -->"
        )
    lines = [f"- <sub>{name}: {joined_signatures(each)}</sub>" for name, each in signatures.items()]
    filled = _SIGNATURES.sub(lambda slot: "\n".join(["", *lines, ""]), filled)
    for copy, picture in pictures.items():
        (page.parent / _FIGURES).mkdir(exist_ok=True)
        shutil.copyfile(picture, page.parent / copy)
    write_whole(page, [filled])
    return count


def _figures_and_signature(table: str) -> tuple[str, str]:
    """A table in Markdown, split into its grid with any plot and warnings, and its signature."""
    _caption, grid, *notes, signature = table.strip().split("\n\n")
    kept = [note for note in notes if note.startswith("![") or "Warning: " in note]
    return "\n\n".join([grid, *kept]) + "\n", signature.removeprefix("<sub>").removesuffix("</sub>")
