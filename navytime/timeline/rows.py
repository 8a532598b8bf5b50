"""The events of many documents as rows in date order."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from xxhash import xxh3_64_hexdigest

from navytime.core.cells import one_line
from navytime.core.document import Anchor, Document, Event
from navytime.readers.records import is_blank
from navytime.timeline.filters import BASES
from navytime.timeline.wording import what, when

_NOT_WORDS = re.compile(r"\W+")


class Row(NamedTuple):
    """One mention of an event. An unknown day, or a missing part, is an empty string."""

    when: str
    subject: str
    event: str
    object: str
    status: str
    basis: str
    confidence: float
    sentence: str
    bounds: Sequence[str]
    reasons: str
    id: str
    # The same wherever this event's sentence is repeated.
    identity: str

    @property
    def fact(self) -> str:
        return " ".join(filter(None, (self.subject, self.event, self.object)))

    @property
    def place(self) -> tuple[str, str, str]:
        """Sorts by the first known day, open starts first. Rows with no day come last."""
        never = "~"
        return (
            min(filter(None, self.bounds), default=never),
            self.bounds[0],
            self.bounds[3] or never,
        )


class Sheet(NamedTuple):
    """What a timeline needs of one document. It can be stored as JSON."""

    source: str
    columns: dict[str, str]
    rows: list[Row]

    @classmethod
    def restore(cls, stored: Sequence[Any]) -> "Sheet":
        source, columns, rows = stored
        return cls(source, columns, list(map(Row._make, rows)))


class Line(NamedTuple):
    """A row of the timeline, and its `mentions`: each a document's number and an event's id."""

    row: Row
    mentions: list[tuple[int, str]]


def to_sheet(document: Document) -> Sheet:
    sentences: dict[tuple[int, int], tuple[str, str]] = {}
    seen: Counter[tuple[int, str]] = Counter()
    rows = []
    for event in document.events:
        span = event.sentence or (event.start, event.end)
        if span not in sentences:
            sentence = one_line(document.text[slice(*span)])
            sentences[span] = sentence, _NOT_WORDS.sub("", sentence).casefold()
        sentence, letters = sentences[span]
        seen[span[0], event.text] += 1
        if event.anchor:
            identity = f"{event.text} {seen[span[0], event.text]} {letters}"
            rows.append(
                _row(
                    event,
                    event.anchor,
                    sentence,
                    xxh3_64_hexdigest(identity.encode(errors="replace")),
                )
            )
    columns = {one_line(str(name)): _cell(value) for name, value in document.meta.items()}
    return Sheet(one_line(document.id), columns, rows)


def _row(event: Event, anchor: Anchor, sentence: str, identity: str) -> Row:
    return Row(
        when(anchor),
        one_line(event.subject or ""),
        one_line(what(event)),
        one_line(event.object or ""),
        one_line(event.status or ""),
        one_line(anchor.basis),
        round(anchor.confidence, 2),
        sentence,
        [day.isoformat() if day else "" for day in (*anchor.begin, *anchor.end)],
        one_line("; ".join(f"{feature} ({weight:+.2f})" for feature, weight in anchor.reasons)),
        event.id,
        identity,
    )


def _cell(value: object) -> str:
    if isinstance(value, dict | list):
        return one_line(json.dumps(value, ensure_ascii=False, default=str))
    return "" if is_blank(value) else one_line(str(value))


def merge(sheets: Iterable[Sheet]) -> list[Line]:
    """All the rows in date order. A repeated sentence gives one row wherever its dates agree."""
    repeats: dict[tuple[object, ...], list[tuple[int, Row]]] = defaultdict(list)
    for number, sheet in enumerate(sheets):
        for row in sheet.rows:
            # A reprint says no more than that the event came before that later day too.
            is_earlier = (
                row.basis == "assumed" and row.bounds[3] and not row.bounds[0] and not row.bounds[2]
            )
            repeats[
                row.identity, row.status, "earlier" if is_earlier else tuple(row.bounds)
            ].append((number, row))
    lines = (
        Line(
            own[0][1] if len(own) == 1 else min((row for _, row in own), key=_weakness),
            [(number, row.id) for number, row in own],
        )
        for own in repeats.values()
    )
    return sorted(lines, key=lambda line: line.row.place)


def _weakness(row: Row) -> tuple[object, ...]:
    return row.bounds[3], [row.basis != basis for basis in BASES], -row.confidence
