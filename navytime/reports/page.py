"""`report page`: copy the reports' tables into a Markdown page, and leave its prose alone."""

import re
import shutil
from pathlib import Path

from navytime.core.errors import InputError
from navytime.readers.decoding import decode
from navytime.writers.files import write_whole

_OPENING = "<!-- table "
_SLOT = re.compile(rf"({_OPENING}([\w/-]+) -->)(?:(?!{_OPENING}).)*?(<!-- end -->)", re.DOTALL)
_FIGURES = "figures"


def fill_page(page: Path, reports: Path) -> int:
    """Fill each `<!-- table REPORT/NAME -->` up to its `<!-- end -->`, and count them.

    Plots go into `figures/` beside the page. Nothing is written if any table is missing.
    """
    pictures: dict[str, Path] = {}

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
        return f"{opening}\n{table}{closing}"

    text = decode(page.read_bytes())
    filled, count = _SLOT.subn(fill, text)
    if not count or count != text.count(_OPENING):
        raise InputError(
            f"{page}: each table needs {_OPENING}REPORT/NAME --> and then <!-- end -->"
        )
    for copy, picture in pictures.items():
        (page.parent / _FIGURES).mkdir(exist_ok=True)
        shutil.copyfile(picture, page.parent / copy)
    write_whole(page, [filled])
    return count
