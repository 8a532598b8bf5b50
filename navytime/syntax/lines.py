"""Which line breaks a writer meant, and which only wrap a paragraph.

Headlines, list items, rows of a table and dated headings are units of their own, with or without
a full stop. Hard-wrapped prose joins.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

TITLES = frozenset({"mr.", "mrs.", "ms.", "dr."})

_CONTINUERS = frozenset(
    """a an the of to in on at by for from with and or but that as than is are was were since until
    between""".split()
)
# Words that are not names, and so have a capital only at the start of a sentence.
_OPENERS = frozenset(
    """
    a about above according across after afterwards again against all almost along already also
    although always am among an and another any anyone anything are around as at because before
    behind below besides between beyond both but by can could despite did do does down during each
    earlier either elsewhere even eventually ever every everyone everything except few finally for
    from further had has have he hence her here his how however if in indeed instead into is it its
    just last later less many meanwhile more moreover most much must my neither never nevertheless
    next no nobody none nor not nothing now of often on once one only or other others otherwise our
    over perhaps please rather several she should since so some someone something sometimes soon
    still such that the their then there thereafter therefore these they this those though three
    through throughout thus to today together two under unless until upon was we were what whatever
    when whenever where whereas whether which while who why with within without would yesterday yet
    you your
    """.split()
)

_LINE = re.compile(r"[^\s\ufeff](?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")
_BULLET = r"(?:[-*+•–·▪◦‣●]|\d{1,3}[.)]|\((?:\d\d?|[a-z]|[ivx]+)\)|[a-z]\))\s+"
_MONTH = r"""(?: jan(?:uary)? | feb(?:ruary)? | mar(?:ch)? | apr(?:il)? | may | june? | july?
    | aug(?:ust)? | sep(?:t|tember)? | oct(?:ober)? | nov(?:ember)? | dec(?:ember)? ) \b\.?"""
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?)"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_YEAR = r"(?:1\d{3}|20\d\d)s?\b"
_CLOCK = r"(?:\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:[zap]\b|\s?[ap]\.?m\b\.?)?|\d\d?\s?[ap]\.?m\b\.?)"
_DATE = rf"""(?: (?:early|mid|late|c\.)[\s-] )? (?:
      \d{{1,4}} [-/.] \d\d? [-/.] \d{{1,4}} | \d\d?/\d\d?(?:\d\d)?\b
    | {_MONTH} \s+ {_DAY} (?!:\d) (?: ,?\s+ {_YEAR} )?
    | {_DAY} (?:[-–]{_DAY})? [\s-]+ (?:of\s)? {_MONTH} (?: [\s,-]+ {_YEAR} )?
    | (?: {_MONTH} | spring | summer | autumn | fall | winter | q[1-4] ) ,?\s+ {_YEAR}
    | {_YEAR} | {_MONTH} )"""
_MOMENT = rf"""(?: (?: (?:{_WEEKDAY},?\s+)? {_DATE} | {_WEEKDAY} )
                   (?: (?:t|,?\s+(?:at\s)?) {_CLOCK} )? | {_CLOCK} )
               (?: \s (?-i:[A-Z]{{1,3}}T|UTC) \b )?"""
_MARKS = re.compile(
    rf"""(?P<bullet> {_BULLET} )?
    (?: [\[(|*\#\s]*
        (?P<date> {_MOMENT} (?: \s?(?:[-–—/]|to)\s? (?:{_MOMENT}|\d\d?\b(?!\s\w)|present) )? )
        [\])*]*
        (?: (?P<alone> [:\s\#]*$ ) | (?P<separator> \s*(?:[|\t—]|:\s|--|[-–]\s) | \s\s ) )? )?""",
    re.VERBOSE | re.IGNORECASE,
)
_CELL_GAP = re.compile(r"\t|\||[^\s.!?\"”]\s{3,}")
_FIELD = re.compile(r"[A-Z][\w/-]*(?: [\w/-]+){0,2}:\s")
# A line shorter than this share of its neighbours was not ended by wrapping.
_FULL = 0.75
# How many lines away the next item of a list may start.
_ITEM_LINES = 3


class Line(NamedTuple):
    """A line that is not blank, and what its start says about it."""

    start: int
    text: str
    follows_blank: bool
    bulleted: bool
    # The date or clock time that it starts with, after any bullet.
    date: str | None
    # Whether that date is the whole line, or is set off from the rest as in "2019 - Opened".
    is_heading: bool
    is_entry: bool

    @property
    def is_dated(self) -> bool:
        """Whether a date in figures leads into the words. In wrapped prose a stop often follows."""
        if not (self.date and any(map(str.isdigit, self.date))):
            return False
        return self.text.partition(self.date)[2][:1] in (" ", "]", ")")

    @property
    def is_stamped(self) -> bool:
        return self.is_dated and ":" in (self.date or "")


def is_opener(word: str) -> bool:
    """Whether the capital on `word` can only mean that a sentence starts there."""
    return word.istitle() and word.lower() in _OPENERS


def read_line(text: str, start: int = 0, follows_blank: bool = False) -> Line:
    marks = _MARKS.match(text)
    assert marks is not None  # Every part of the pattern is optional.
    bullet, date, alone, separator = marks.groups()
    return Line(start, text, follows_blank, bool(bullet), date, alone is not None, bool(separator))


def lines_of(text: str) -> list[Line]:
    lines, reached = [], 0
    for line in _LINE.finditer(text):
        follows_blank = len(f".{text[reached : line.start()]}.".splitlines()) > 2
        lines.append(read_line(line[0], line.start(), follows_blank))
        reached = line.end()
    return lines


def deliberate_breaks(text: str) -> Iterator[int]:
    """Offsets of the lines that start a unit.

    >>> list(deliberate_breaks("2019 - opened\\n2020 - closed, as planned in\\n2018"))
    [14]
    """
    lines, uncased = lines_of(text), text.islower()
    above_opens = True
    for index in range(1, len(lines)):
        above, below = lines[index - 1 : index + 1]
        near = lines[max(index - _ITEM_LINES, 0) : index + _ITEM_LINES + 1]
        # Wrapping breaks a line only where the next word would not have fitted.
        needed = len(above.text) + len(below.text.split(maxsplit=1)[0])
        had_room = needed < _FULL * max(len(line.text) for line in near)
        above_opens = (
            (above_opens and _is_whole_item(above, below))
            or _are_rows(above, below)
            or _starts_item(above, below, near, had_room)
            or _ends_prose(above, below, had_room, uncased)
        )
        if above_opens:
            yield below.start


def _last_word(line: Line) -> str:
    return line.text.rsplit(maxsplit=1)[-1]


def _runs_on(line: Line) -> bool:
    return _last_word(line) in _CONTINUERS or line.text[-1] == ","


def _is_whole_item(above: Line, below: Line) -> bool:
    """Whether a line that opens a unit is a dated heading, or the first of two dated lines."""
    listed = above.is_dated and below.is_dated
    return (above.is_heading or listed) and not _runs_on(above)


def _are_rows(above: Line, below: Line) -> bool:
    """Whether both lines have columns, or are fields such as "Admitted: 3 May"."""
    if _FIELD.match(above.text) and _FIELD.match(below.text):
        return True
    return bool(_CELL_GAP.search(above.text) and _CELL_GAP.search(below.text))


def _starts_item(above: Line, below: Line, near: Sequence[Line], had_room: bool) -> bool:
    """Wrapping can put a dash, a number or a date first, but seldom on several lines running."""
    if not (below.bulleted or below.date):
        return False
    others = [line for line in near if line is not below]
    if below.bulleted and any(line.bulleted for line in others):
        return True
    if below.is_entry and any(line.is_entry for line in others):
        return True
    if _runs_on(above):
        return False
    if below.is_stamped and any(line.is_stamped for line in others):
        return True
    if had_room or below.follows_blank or above.text[-1] in ":;":
        return below.bulleted or below.is_entry or below.is_heading
    return below.is_heading and any(line.is_heading for line in others)


def _ends_prose(above: Line, below: Line, had_room: bool, uncased: bool) -> bool:
    """Whether `above` is a headline, or the last line of a paragraph or a sentence."""
    last, first = _last_word(above), below.text.split(maxsplit=1)[0]
    if last in _CONTINUERS or (last[-1] == "," and not below.follows_blank):
        return False
    if first[0].islower() and not uncased:
        return below.follows_blank and last[-1] in ".!?"
    if below.follows_blank:
        return True
    if last.lower() in TITLES:
        return False
    return had_room or is_opener(first) or (above.text.isupper() and not below.text.isupper())
