"""Creation dates: as people write them, and in datelines."""

import re
import unicodedata
from dataclasses import replace
from datetime import UTC, date, datetime

from dateutil import parser

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.core.periods import Period, period_of
from navytime.syntax.lines import Line, is_opener, lines_of

DATELINE_LINES = 5
DATELINE_CHARACTERS = 1000
# How far to look for the second entry of a chronology.
CHRONOLOGY_CHARACTERS = 20_000

_LONGEST_DATE = 80
_LONGEST_PLACE = 5
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ]\d\d:\d\d)")
# Seconds or milliseconds, from 2001 to 2030: later ones look like 1999123123.
_UNIX_TIME = re.compile(r"(?P<seconds>1[0-8]\d{8})(?:\d{3})?(?:\.\d+)?")
_SERIAL_DAY = re.compile(r"[1-6]\d{4}(?:\.\d+)?")
# Nobody puts the day between the year and the month.
_YEAR_FIRST = re.compile(r"^\d{4}|\d{8}|(?<![\d/.-])\d{4}([-/.])\d\d?\1\d")
# Alone, or at the start of 20210325; but not a zone such as +2000.
_FULL_YEAR = re.compile(r"(?<![\d+])\d{4}(?=\d{4}|(?!\d))")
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
_CLOCK = re.compile(r"\d\d?(?::\d\d|\s?[ap]\.?m)", re.IGNORECASE)
_OTHER_DATE = re.compile(rf"\d{{4}}|{_DAY}\s+{_MONTH}|\b{_MONTH}\s+\d", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"\b(?:born|died|birth|dob|due|deadline|expires|subject|re)\b", re.I)


def read_day(written: object, day_first: bool | None = None) -> date:
    """The day in a date, a timestamp or a string. Refuses a partial or ambiguous one.

    `day_first` settles whether 03/04/2021 is in April or in March.

    >>> read_day("March 5, 2021"), read_day("25/03/2021")
    (datetime.date(2021, 3, 5), datetime.date(2021, 3, 25))
    """
    if isinstance(written, date):
        return date(written.year, written.month, written.day)
    text = _plain(written)
    if unix_time := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix_time["seconds"]), UTC).date()
    if _SERIAL_DAY.fullmatch(text):
        raise _refusal(text, "looks like a spreadsheet's count of days", "format it as a date")
    try:
        if _ISO_DAY.match(text):
            return date.fromisoformat(text[:10])
        by_month, by_day, other_default = _readings(text)
    except (ValueError, ArithmeticError):
        raise InputError(
            f"{text[:_LONGEST_DATE]!r} is not a date; write it as YYYY-MM-DD"
        ) from None
    if by_month != other_default:
        raise _refusal(text, "lacks a day, month or year")
    if f"{by_month.year:04}" not in _FULL_YEAR.findall(text):
        raise _refusal(text, "does not give its century")
    if by_month != by_day and day_first is None:
        raise _refusal(text, f"may be {by_month} or {by_day}", "give --month-first or --day-first")
    return by_day if day_first else by_month


def _plain(written: object) -> str:
    """Without the dashes, wide digits and direction marks that come with a pasted date."""
    text = unicodedata.normalize("NFKC", str(written))
    return re.sub("[\u200b-\u200f\u202a-\u202e\ufeff]", "", re.sub("[‐-―−]", "-", text)).strip()


def _readings(text: str) -> list[date]:
    """Two orders expose an ambiguous date, and two different defaults a missing part."""
    if len(text) > _LONGEST_DATE:
        raise ValueError(text)
    may_swap = not _YEAR_FIRST.search(text)
    return [
        parser.parse(text, default=datetime(*default), dayfirst=order, ignoretz=True).date()
        for default, order in (
            ((2000, 1, 1), False),
            ((2000, 1, 1), may_swap),
            # Over a week apart, or a weekday would pass for the day.
            ((2004, 3, 15), False),
        )
    ]


def _refusal(text: str, cause: str, *remedies: str) -> InputError:
    advice = ", or ".join([*remedies, "write it as YYYY-MM-DD"])
    return InputError(f"the date {text[:_LONGEST_DATE]!r} {cause}; {advice}")


def read_period(written: object, day_first: bool | None = None) -> Period:
    """The days of a year, a month or one day.

    >>> [str(day) for day in read_period("Feb 2024")]
    ['2024-02-01', '2024-02-29']
    """
    text = _plain(written)
    if re.fullmatch(rf"{_MONTH}\s+\d{{4}}", text, re.IGNORECASE):
        text = str(read_day(f"1 {text}"))[:7]
    if re.fullmatch(r"\d{4}(-\d\d?|-Q\d)?", text) and (period := period_of(text)):
        return period
    day = read_day(written, day_first)
    return Period(day, day)


def dateline_day(text: str, day_first: bool | None = None) -> date | None:
    """The full date in a dateline at the top of `text`.

    A date in a sentence is not one, nor is the first of a chronology.

    >>> str(dateline_day("OSLO, May 9, 2024 (Wire) - Prices fell."))
    '2024-05-09'
    >>> dateline_day("On May 9, 2024, prices fell.")
    """
    for line in lines_of(text[:DATELINE_CHARACTERS])[:DATELINE_LINES]:
        match = _DATELINE.match(line.text)
        if match and _is_place_or_byline(match):
            try:
                return None if _opens_chronology(line, text) else read_day(match["date"], day_first)
            except InputError:
                return None
        # The story has begun.
        if len(line.text.split()) > 6 and line.text.rstrip("\"”'").endswith((".", "!", "?")):
            break
    return None


def _is_place_or_byline(dateline: re.Match[str]) -> bool:
    lead = dateline["lead"] or ""
    if _OTHER_DATE.search(lead) or _OTHER_LABEL.search(lead):
        return False
    words = lead.split()
    if not (dateline.string.islower() or dateline.string.isupper()):
        return not any(word.islower() and len(word) > 3 for word in words)
    # Without capitals to show a name, a sentence gives itself away by its small words or its stop.
    name = words[1:] if lead.lower().startswith("by ") else words
    is_sentence = any(is_opener(word.title()) for word in name if word.lower() != "of")
    return not words or not (is_sentence or len(name) > _LONGEST_PLACE or dateline[0][-1] == ".")


def _opens_chronology(first: Line, text: str) -> bool:
    """Whether a later line starts with another day, and is laid out as `first` is."""
    if not first.date:
        return False
    day = _CLOCK.split(first.date)[0]
    dated = (line for line in lines_of(text[:CHRONOLOGY_CHARACTERS]) if line.date)
    return any(
        (line.is_heading, line.is_entry) == (first.is_heading, first.is_entry)
        and (line.is_heading or line.is_entry or _FULL_YEAR.search(line.date or ""))
        and _CLOCK.split(line.date or "")[0] not in ("", day)
        for line in dated
    )


def with_creation_date(
    document: Document, option: date | None, day_first: bool | None = None
) -> Document:
    """Settle the creation date: the document's own, else `option`, else its dateline's."""
    if document.dct:
        return replace(document, dct_source=document.dct_source or "document")
    if option:
        return replace(document, dct=option, dct_source="option")
    day = dateline_day(document.text, day_first)
    return replace(document, dct=day, dct_source="dateline" if day else None)
