"""A document's events as rows: all that a timeline needs of it."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from xxhash import xxh3_64_hexdigest

from navytime.core.cells import one_line
from navytime.core.document import Anchor, Document, Event, Time
from navytime.core.quadruple import Quadruple
from navytime.readers.records import is_blank
from navytime.timeline.wording import attribution, what, when

# From the firmest to the weakest.
BASES = ("stated", "inferred", "assumed")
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
    key: bool
    time: str
    # The time expressions that gave the date, as the text spells them.
    date_words: str
    # The event's own word, and its offsets.
    word: str
    start: int
    end: int
    reporter: str
    # Those whom the sentence means but does not name in full, joined by "; ".
    names: str
    # Its document's creation date.
    written: str

    @property
    def words(self) -> str:
        return " ".join(filter(None, (self.subject, self.event, self.object)))

    @property
    def fact(self) -> str:
        """The row in one line: who did what to whom, and who says so."""
        fact = f"{self.words} {attribution(self.reporter, self.status)}".rstrip()
        # "eBay" and "example.org" keep their spelling.
        opening = fact.partition(" ")[0]
        return fact[0].upper() + fact[1:] if opening.isalpha() and opening.islower() else fact


class Sheet(NamedTuple):
    """What a timeline needs of one document. It can be stored as JSON."""

    source: str
    columns: dict[str, str]
    rows: list[Row]

    @classmethod
    def restore(cls, stored: Sequence[Any]) -> "Sheet":
        source, columns, rows = stored
        return cls(source, columns, list(map(Row._make, rows)))


class MergedRow(NamedTuple):
    """A line of the timeline, which may stand for several rows.

    Each of its `mentions` is a document's number and an event's id, and `rows` has the row of
    each. `conflicts` are their dates, in words, that disagree with the line's; `row.when` ends
    with them.
    """

    row: Row
    mentions: list[tuple[int, str]]
    rows: list[Row]
    conflicts: Sequence[str] = ()


def to_sheet(document: Document) -> Sheet:
    times = {time.id: time for time in document.times}
    sentences: dict[tuple[int, int], tuple[str, str]] = {}
    seen: Counter[tuple[int, str]] = Counter()
    rows, written = [], str(document.dct or "")
    for event in document.events:
        span = event.sentence or (event.start, event.end)
        if span not in sentences:
            sentence = one_line(document.text[slice(*span)])
            sentences[span] = sentence, _digest(_NOT_WORDS.sub("", sentence).casefold())
        sentence, digest = sentences[span]
        seen[span[0], event.text] += 1
        if event.anchor:
            identity = f"{digest} {seen[span[0], event.text]} {_cell(event.text)}"
            rows.append(_row(event, event.anchor, times, sentence, identity, written))
    columns = {one_line(str(name)): _column(value) for name, value in document.meta.items()}
    return Sheet(one_line(document.id), columns, rows)


def _row(
    event: Event,
    anchor: Anchor,
    times: Mapping[str, Time],
    sentence: str,
    identity: str,
    written: str,
) -> Row:
    date_words = dict.fromkeys(times[name].text for name in anchor.evidence if name in times)
    return Row(
        when=when(anchor, _cell(event.time)),
        subject=_cell(event.subject),
        event=_cell(what(event)),
        object=_cell(event.object),
        status=_cell(event.status),
        basis=_cell(anchor.basis),
        confidence=round(anchor.confidence, 2),
        sentence=sentence,
        bounds=_days(anchor.quadruple),
        reasons=_cell("; ".join(f"{name} ({weight:+.2f})" for name, weight in anchor.reasons)),
        id=event.id,
        identity=identity,
        key=event.key,
        time=_cell(event.time),
        date_words=_cell("; ".join(date_words)),
        word=_cell(event.text),
        start=event.start,
        end=event.end,
        reporter=_cell(event.reporter),
        names=_cell("; ".join(event.names)),
        written=written,
    )


@lru_cache(maxsize=4096)
def _days(quadruple: Quadruple) -> tuple[str, ...]:
    return tuple(date.isoformat(day) if day else "" for bounds in quadruple for day in bounds)


def _digest(text: str) -> str:
    return xxh3_64_hexdigest(text.encode(errors="replace"))


@lru_cache(maxsize=4096)
def _cell(text: str | None) -> str:
    return one_line(text) if text else ""


def _column(value: object) -> str:
    if isinstance(value, dict | list):
        return one_line(json.dumps(value, ensure_ascii=False, default=str))
    return "" if is_blank(value) else one_line(str(value))
