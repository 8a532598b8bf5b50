"""One self-contained web page: the texts beside their timeline.

The page gets the rows that the command would write, already merged, and only filters them.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from html import escape
from itertools import count
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from navytime.core.cells import one_line
from navytime.core.document import DCT_ID, Document, Time
from navytime.core.quadruple import Quadruple
from navytime.timeline.columns import Sources
from navytime.timeline.filters import EVENTS, STATUSES, Selection
from navytime.timeline.merging import merge
from navytime.timeline.rows import BASES, MergedRow, Row, Sheet, to_sheet
from navytime.timeline.view import View
from navytime.timeline.wording import attribution, in_words

LONGEST_HEADLINE = 100
_ASSETS = Path(__file__).with_name("web")
_SCRIPTS = ("elements", "days", "scale", "model", "filters", "list", "reader", "page")
_HEADLINE_COLUMNS = ("headline", "title", "subject", "heading")
_CLOCK = re.compile(r"T(\d\d:\d\d)")
_OFF_THE_CALENDAR = {
    "PRESENT_REF": "the present",
    "PAST_REF": "some time in the past",
    "FUTURE_REF": "some time in the future",
    "DURATION": "a length of time",
    "SET": "a time that recurs",
}

# Gives each distinct string a number, so that the page holds it once.
Numbers = Mapping[str, int]


class Article(NamedTuple):
    """What the page needs of a document, beside its sheet. It can be stored as JSON."""

    written: str
    text: str
    events: list[tuple[str, int, int, tuple[int, int] | None, Sequence[str]]]
    times: list[tuple[str, int, int, str]]
    links: list[tuple[str, str, str]]


def page_part(document: Document) -> tuple[Sheet, Article]:
    return to_sheet(document), Article(
        str(document.dct or ""),
        document.text,
        [
            (event.id, event.start, event.end, event.sentence, event.anchor.evidence)
            for event in document.events
            if event.anchor
        ],
        [(time.id, time.start, time.end, _meaning(time)) for time in document.times],
        [(link.source, link.relation, link.target) for link in document.links],
    )


def _meaning(time: Time) -> str:
    """A time's value in words."""
    if vague := _OFF_THE_CALENDAR.get(time.value):
        return vague
    clock = _CLOCK.search(time.value) if time.type == "TIME" else None
    if time.period:
        days = in_words(Quadruple.spanning(time.period)).removeprefix("throughout ")
        return f"{days}, {clock[1]}" if clock else days
    if clock:
        return f"{clock[1]} on an unknown day"
    return _OFF_THE_CALENDAR.get(time.type, "an unknown date")


def to_page(parts: Iterable[Sequence[Any]], view: View) -> Iterator[str]:
    stored, selection = list(parts), view.selection
    sources = Sources(sheet for sheet, _ in stored)
    # Unless key facts alone were asked for, the page can show either list.
    lists = {
        events: list(filter(selection.keeps, merge(sources.sheets, events)))
        for events in (["key"] if selection.events == "key" else EVENTS)
    }
    shown = _shown_mentions((line for lines in lists.values() for line in lines), selection)
    kept = sorted(shown) if selection or selection.events == "key" else range(len(stored))
    places = {number: place for place, number in enumerate(kept)}
    numbers: Numbers = defaultdict(count().__next__)
    documents = [
        _document(sources.sheets[number], Article(*stored[number][1]), shown[number], numbers)
        for number in kept
    ]

    def rows(lines: list[MergedRow]) -> Iterator[tuple[Any, ...]]:
        for line, cells in zip(lines, sources.grid(lines).rows, strict=True):
            mentions = tuple((places[n], name) for n, name in line.mentions if name in shown[n])
            texts = attribution(line.row.reporter, line.row.status), *map(str, cells)
            # Tuples, which the garbage collector soon stops visiting.
            yield mentions, *map(numbers.__getitem__, texts)

    data = {
        "documents": documents,
        "header": sources.grid([]).header,
        "lists": {events: list(rows(lines)) for events, lines in lists.items()},
        "strings": list(numbers),
    }
    yield Template(_asset("page.html")).substitute(
        title=escape(one_line(view.title or _title(selection, documents))),
        made_with=escape(one_line(_made_with(selection))),
        first_view=selection.events or "key",
        bases=_checkboxes("basis", selection.bases or BASES),
        statuses=_checkboxes("status", selection.statuses or STATUSES),
        style=_asset("page.css"),
        script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
        # With no "<" in it, no text can close the script element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _shown_mentions(lines: Iterable[MergedRow], selection: Selection) -> dict[int, dict[str, Row]]:
    """For each document, the events whose text the page may show.

    A filtered page is made to be passed on. So of a line's mentions it takes only those that pass
    by themselves, or else the one that gave the line its words.
    """
    shown: dict[int, dict[str, Row]] = defaultdict(dict)
    is_filtered = bool(selection)
    for line in lines:
        mentions = list(zip(line.mentions, line.rows, strict=True))
        if is_filtered and len(mentions) > 1:
            passing = [
                (at, row) for at, row in mentions if selection.keeps(MergedRow(row, [], [row]))
            ]
            mentions = passing or mentions[:1]
        for (number, name), row in mentions:
            shown[number][name] = row
    return shown


def _document(
    sheet: Sheet, article: Article, rows: Mapping[str, Row], numbers: Numbers
) -> dict[str, Any]:
    names = {DCT_ID, *rows, *(time[0] for time in article.times)}
    return {
        "id": sheet.source,
        "headline": _headline(sheet, article.text),
        "columns": sheet.columns,
        "written": article.written,
        "text": article.text,
        "events": [
            (*event, numbers[row.when], numbers[row.sentence], numbers[row.names])
            for event in article.events
            if (row := rows.get(event[0]))
        ],
        "times": article.times,
        "links": [link for link in article.links if link[0] in names and link[2] in names],
    }


def _headline(sheet: Sheet, text: str) -> str:
    """From a column, or else the opening of the text."""
    columns = {name.casefold(): value for name, value in sheet.columns.items()}
    first_line = one_line(text.lstrip()[: 2 * LONGEST_HEADLINE].partition("\n")[0])
    headline = next(filter(None, map(columns.get, _HEADLINE_COLUMNS)), first_line)
    if len(headline) > LONGEST_HEADLINE:
        return headline[:LONGEST_HEADLINE].rsplit(" ", 1)[0] + "…"
    return headline or sheet.source


def _title(selection: Selection, documents: Sequence[Mapping[str, Any]]) -> str:
    if selection.about:
        return f"Timeline: {', '.join(selection.about)}"
    if len(documents) == 1:
        return f"Timeline: {documents[0]['headline']}"
    return f"Timeline of {len(documents):,} documents"


def _made_with(selection: Selection) -> str:
    def day(preposition: str, bound: date | None) -> str:
        return f"{preposition} {in_words(Quadruple.within(bound, bound))}" if bound else ""

    conditions = (
        " or ".join(f"about “{name}”" for name in selection.about),
        day("from", selection.start),
        day("to", selection.end),
        " or ".join(f"{basis} dates" for basis in selection.bases),
        " or ".join(selection.statuses),
        "key facts" if selection.events == "key" else "",
    )
    listed = "; ".join(filter(None, conditions))
    return listed and f"This page was made with filters, and holds no other events: {listed}."


def _checkboxes(name: str, values: Iterable[str]) -> str:
    return "".join(
        f'<label><input type="checkbox" name="{name}" value="{value}">{value}</label>'
        for value in dict.fromkeys(values)
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
