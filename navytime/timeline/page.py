"""One self-contained web page: the texts beside their timeline."""

import json
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from string import Template
from typing import Any

from navytime.core.document import Document
from navytime.timeline.merging import merge
from navytime.timeline.rows import Sheet, to_sheet

_ASSETS = Path(__file__).with_name("web")
_SHOWN = "when subject event object status basis confidence bounds reasons".split()
_shown = attrgetter(*_SHOWN)


def page_part(document: Document) -> tuple[Sheet, dict[str, Any]]:
    """The document's rows, and what `page.js` needs to show its text."""
    return to_sheet(document), {
        "dct": document.dct and document.dct.isoformat(),
        "text": document.text,
        "events": [
            (
                event.id,
                event.start,
                event.end,
                event.sentence,
                event.anchor and event.anchor.evidence,
            )
            for event in document.events
        ],
        "times": [(time.id, time.start, time.end, time.value) for time in document.times],
        "links": [(link.source, link.relation, link.target) for link in document.links],
    }


def to_page(parts: Iterable[Sequence[Any] | None]) -> Iterator[str]:
    sheets, documents = [], []
    for stored, shown in filter(None, parts):
        sheets.append(sheet := Sheet.restore(stored))
        documents.append({"id": sheet.source, "columns": sheet.columns, **shown})
    rows = [(*_shown(row), mentions) for row, mentions, *_ in merge(sheets)]
    # With no "<" in it, no text can close the script element that holds it.
    data = json.dumps(
        {"documents": documents, "fields": [*_SHOWN, "mentions"], "rows": rows},
        separators=(",", ":"),
    ).replace("<", "\\u003c")
    script = _asset("scale.js") + _asset("page.js")
    yield Template(_asset("page.html")).substitute(
        style=_asset("page.css"), script=script, data=data
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
