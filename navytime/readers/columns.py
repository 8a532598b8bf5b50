"""Which fields hold the text, date and id: one rule for records, sheets and frames."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from navytime.core.errors import InputError

# For each column, its names from the surest down. Two of one rank are ambiguous.
_USUAL_NAMES = {
    "text": ("text", "fulltext articletext bodytext body content", "article story"),
    "date": (
        "dct",
        "date",
        "published publishedat publishedon publisheddate publishdate publicationdate pubdate "
        "datepublished articledate",
        "created createdat creationdate posted timestamp datetime",
    ),
    "id": ("id", "docid documentid articleid"),
}
_NUMERIC_DATE = re.compile(r"(?<![\d/.-])(\d\d?) ?[-/.] ?(\d\d?) ?[-/.] ?\d{4}")


@dataclass(frozen=True, kw_only=True)
class Columns:
    """Which fields of a record hold its text, date and id, where the usual names do not."""

    text: str | None = None
    date: str | None = None
    id: str | None = None
    # Whether 03/04/2021 is in April. Unless this is given, such a date is refused.
    day_first: bool | None = None


def plain_name(name: object) -> str:
    """A column's name, however it is typed.

    >>> plain_name(" Publication-Date ")
    'publicationdate'
    """
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def names_for(role: str, names: Iterable[Hashable], chosen: Columns) -> list[str]:
    """Those of `names` that fit `text`, `date` or `id` best."""
    wanted = getattr(chosen, role)
    plain = [(name, plain_name(name)) for name in names if isinstance(name, str)]
    if any(name == wanted for name, _ in plain):
        return [name for name, _ in plain if name == wanted]
    ranks = [[plain_name(wanted)]] if wanted else [rank.split() for rank in _USUAL_NAMES[role]]
    by_rank = ([name for name, spelling in plain if spelling in rank] for rank in ranks)
    return next(filter(None, by_rank), [])


def roles_among(names: Sequence[str], chosen: Columns) -> int:
    """How many of the text, date and id these names have."""
    return sum(bool(names_for(role, names, chosen)) for role in _USUAL_NAMES)


@lru_cache(maxsize=256)
def fields_of(names: tuple[Hashable, ...], chosen: Columns) -> Columns:
    """The text, date and id among `names`: those `chosen`, else those with a usual name.

    >>> fields_of(("Title", "Body", "Published"), Columns())
    Columns(text='Body', date='Published', id=None, day_first=None)
    """
    found = {}
    for role in _USUAL_NAMES:
        matches = names_for(role, names, chosen)
        if len(matches) > 1:
            raise InputError(
                f"the {role} may be in {' or '.join(map(repr, matches))}; "
                f"rename one, or choose with --{role}-column"
            )
        found[role] = matches[0] if matches else None
    return replace(chosen, text=found["text"], date=found["date"], id=found["id"])


def check_header(names: Sequence[str], chosen: Columns) -> None:
    """A table must have a text column, and each that was `chosen`. A record may lack a field."""
    found = fields_of(tuple(names), chosen)
    for role in _USUAL_NAMES:
        wanted = getattr(chosen, role)
        if getattr(found, role) is None and (wanted or role == "text"):
            listed = ", ".join(repr(name[:30]) for name in names[:20])
            raise InputError(
                f"no column {wanted or role!r} among {listed}; name one with --{role}-column"
            )


class DateOrder:
    """Holds one input's dates against the order that the user gave for 03/04/2021.

    `look_ahead` shows the whole input to another `DateOrder`, if the input can be read twice.
    """

    def __init__(
        self, day_first: bool | None, look_ahead: Callable[["DateOrder"], object] | None = None
    ) -> None:
        self._day_first, self._look_ahead = day_first, look_ahead
        self._first_ambiguous: str | None = None
        self._disproof: str | None = None

    def check(self, written: object) -> None:
        """Refuse an ambiguous date if another date of the input shows the order to be wrong."""
        match = self._day_first is not None and _NUMERIC_DATE.search(str(written))
        if not match:
            return
        first, second = int(match[1]), int(match[2])
        day, month = (first, second) if self._day_first else (second, first)
        if day <= 12 < month <= 31 and not self._disproof:
            self._disproof = match[0]
            if self._first_ambiguous:
                raise self._refusal(f"the earlier {self._first_ambiguous!r} was probably misread")
        elif day != month and max(day, month) <= 12:
            self._first_ambiguous = self._first_ambiguous or match[0]
            if self._look_ahead and not self._disproof:
                self._look_ahead(ahead := DateOrder(self._day_first))
                self._look_ahead, self._disproof = None, ahead._disproof
            if self._disproof:
                raise self._refusal(f"{match[0]!r} is in doubt")

    def _refusal(self, consequence: str) -> InputError:
        given, shown = ("day", "month") if self._day_first else ("month", "day")
        return InputError(
            f"--{given}-first was given, but this input has the date {self._disproof!r}, so "
            f"{consequence}; give --{shown}-first, or write the dates as YYYY-MM-DD"
        )
