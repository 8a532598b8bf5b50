"""The corpus `constructions`, whose file describes its notation."""

import re
from datetime import date, timedelta
from pathlib import Path

from navytime.core.document import Anchor, Document, Event
from navytime.core.periods import period_of
from navytime.core.quadruple import Bounds

# Marks, in `meta`, a text that was written to teach. A score on it says nothing about real text.
TEACHING = "written_to_teach"
_EVENT = re.compile(r"\[(?P<word>\w+)(?P<key>\*?) (?P<date>[^ \]]+) ?(?P<status>\w*)]")


def read_constructions() -> list[Document]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return [_document(line, n) for n, line in enumerate(lines, 1) if line[:1].isdigit()]


def _document(line: str, number: int) -> Document:
    """
    >>> event = _document("2024-05-09 It [fell* 2020..D-1].", 1).events[0]
    >>> event.start, event.key, [str(day) for day in event.anchor.end]
    (3, True, ['2020-01-01', '2024-05-08'])
    """
    day, _, marked = line.replace(r"\n", "\n").partition(" ")
    dct, events = date.fromisoformat(day), []
    for count, mark in enumerate(_EVENT.finditer(marked), 1):
        word, start = mark["word"], len(_EVENT.sub(r"\g<word>", marked[: mark.start()]))
        begin, _, end = mark["date"].partition(">")
        events.append(
            Event(
                f"e{count}",
                start,
                start + len(word),
                word,
                status=mark["status"] or "asserted",
                anchor=Anchor(_bounds(begin, dct), _bounds(end or begin, dct)),
                key=bool(mark["key"]),
            )
        )
    text = _EVENT.sub(r"\g<word>", marked)
    name = f"construction-{number}"
    return Document(text, name, dct, "document", tuple(events), meta={TEACHING: True})


def _bounds(written: str, dct: date) -> Bounds:
    def days(value: str) -> tuple[date | None, date | None]:
        if value.startswith("D"):
            day = dct + timedelta(int(value[1:] or 0))
            return day, day
        return period_of(value) or (None, None)

    first, dots, last = written.partition("..")
    return Bounds(days(first)[0], days(last if dots else first)[1])
