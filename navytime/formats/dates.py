"""Creation dates: as people write them, and in datelines."""

import re
import warnings
from dataclasses import replace
from datetime import date, datetime

from dateutil import parser

from navytime.core.document import Document
from navytime.core.errors import InputError

DATELINE_LINES = 5
DATELINE_CHARACTERS = 1000

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATELINE = re.compile(
    rf"""
    # What may come first: nothing, a label, or a place or byline and then a separator.
    (?: (?P<lead>.{{0,80}}?) (?:[,|·•:(]|\s[-–—]+) )?? \s*
    (?: (?:(?:first|last)\s)? (?:published|updated|posted|dated?|filed) (?:\son)? :? \s* )?
    (?: (?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? \s+ )?
    (?P<date> {_MONTH} \s+ {_DAY} \s*,?\s* \d{{4}}
            | {_DAY} [\s-]+ (?:of\s)? {_MONTH} [\s,-]+ \d{{4}}
            | \d{{4}} [-/.] \d\d? [-/.] \d\d?
            | \d\d? [-/.] \d\d? [-/.] \d{{4}} )
    # What may follow: the end of the line, a clock time, an agency or a separator.
    (?: \.?\s*$ | (?:T|,?\s+(?:at\s)?) \d\d?[:.]\d\d
      | \s* (?:[|·•)]|[(/][a-z]|(?:[–—_]|--|-\s)(?!\s*\d)) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_DATE = re.compile(rf"\d{{4}}|{_DAY}\s+{_MONTH}|\b{_MONTH}\s+\d", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"\b(?:born|died|birth|dob|due|deadline|expires|subject|re)\b", re.I)


def read_day(written: object) -> date:
    """The day in a date, a timestamp or a string. Refuses a partial or ambiguous one.

    >>> read_day("March 5, 2021"), read_day("25/03/2021")
    (datetime.date(2021, 3, 5), datetime.date(2021, 3, 25))
    """
    if isinstance(written, date):
        return date(written.year, written.month, written.day)
    text = str(written).strip()
    year_first = re.match(r"\d{4}", text) is not None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", parser.UnknownTimezoneWarning)
            # Two different defaults expose a missing part, and two orders an ambiguous one.
            day, other_default, day_first = (
                parser.parse(text, default=default, dayfirst=order and not year_first).date()
                for default, order in (
                    (datetime(2000, 1, 1), False),
                    (datetime(2004, 3, 3), False),
                    (datetime(2000, 1, 1), True),
                )
            )
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not a date; write it as YYYY-MM-DD") from None
    if day != other_default:
        raise InputError(f"the date {text!r} lacks a day, month or year; write it as YYYY-MM-DD")
    if day != day_first:
        raise InputError(f"the date {text!r} may be {day} or {day_first}; write it as YYYY-MM-DD")
    if f"{day.year:04}" not in text:
        raise InputError(f"the date {text!r} does not give its century; write it as YYYY-MM-DD")
    return day


def dateline_day(text: str) -> date | None:
    """The full date in a dateline at the top of `text`. A date in a sentence is not one.

    >>> str(dateline_day("OSLO, May 9, 2024 (Wire) - Prices fell."))
    '2024-05-09'
    >>> dateline_day("On May 9, 2024, prices fell.")
    """
    lines = [line.strip("\ufeff \t") for line in text[:DATELINE_CHARACTERS].splitlines()]
    for line in [line for line in lines if line][:DATELINE_LINES]:
        match = _DATELINE.match(line)
        if match and _is_place_or_byline(match["lead"] or ""):
            try:
                return read_day(match["date"])
            except InputError:
                return None
        # The story has begun.
        if len(line.split()) > 6 and line.rstrip("\"”'").endswith((".", "!", "?")):
            break
    return None


def _is_place_or_byline(lead: str) -> bool:
    prose = [word for word in lead.split() if word.islower() and len(word) > 3]
    return not (prose or _OTHER_DATE.search(lead) or _OTHER_LABEL.search(lead))


def with_creation_date(document: Document, option: date | None) -> Document:
    """Settle the creation date: the document's own, else `option`, else its dateline's."""
    if document.dct:
        return replace(document, dct_source=document.dct_source or "document")
    if option:
        return replace(document, dct=option, dct_source="option")
    day = dateline_day(document.text)
    return replace(document, dct=day, dct_source="dateline" if day else None)
