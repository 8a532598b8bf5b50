"""What an expression means before the calendar is consulted. Rules build these."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

from navytime.times.context import Context
from navytime.times.mentions import Mention
from navytime.times.points import Point, Unit, unknown_value


class Basis(Enum):
    """Where a date gets its place on the calendar."""

    STATED = auto()  # "March 2021"
    CREATION = auto()  # "last March"
    STORY = auto()  # "the following March"
    OPEN = auto()  # "March": the tense and the kind of text decide


@dataclass(frozen=True, eq=False)
class Cycle:
    """Something that comes once a week, month or year; `pick` finds it in a given one."""

    unit: Unit
    pick: Callable[[Point], Point]


# Leap years and long months, unlike in their weekdays: what their values share is all we know.
_SAMPLE_DAYS = (date(2000, 1, 15), date(2004, 3, 15), date(2016, 10, 15))


@dataclass(frozen=True, eq=False)
class Date:
    """A DATE, or with a `clock` a TIME. `find` raises ValueError if it cannot be placed."""

    unit: Unit
    basis: Basis
    find: Callable[[Context], Point]
    cycle: Cycle | None = None
    clock: str | None = None
    # For a clock that may be morning or evening: what it is in a given place.
    choose_clock: Callable[[Mention], str] | None = None
    # The week, month or year that the text has put it in, for the rest of a list to share.
    whole: "Date | None" = None
    mod: str | None = None
    fiscal: bool = False
    # -1 for "earlier this year", 1 for "later this year".
    side: int = 0
    # Whether it is already counted from another day, as "a week from Friday" is.
    counted: bool = False
    # Whether it is a time of day whose day may be named elsewhere in the sentence.
    borrows_day: bool = False
    # Whether it is only there for comparison, and so does not move the story.
    compares: bool = False
    # The stretch that it really covers, where the value only comes near: "the past year".
    stretch: "Duration | None" = None
    # The value to give if it cannot be placed, where that is more than a row of X.
    fallback: str | None = None

    @property
    def open_cycle(self) -> Unit | None:
        """The unit that "Friday" or "March 5" leaves unsaid."""
        return self.cycle.unit if self.cycle and self.basis is Basis.OPEN else None

    @property
    def unplaced_value(self) -> str:
        """The value with X for all that depends on a reference, such as XXXX-WXX-5."""
        return self.fallback or self._pattern() + (f"T{self.clock}" if self.clock else "")

    def _pattern(self) -> str:
        if not self.cycle or self.basis is Basis.STATED or self.unit is Unit.WEEKEND:
            return unknown_value(self.unit)
        try:
            samples = [self.cycle.pick(Point(self.cycle.unit, day)) for day in _SAMPLE_DAYS]
        except ValueError:
            return unknown_value(self.unit)
        if self.cycle.unit is Unit.WEEK:
            return f"XXXX-WXX-{samples[0].day.isoweekday()}"
        fields = zip(*(sample.value.split("-") for sample in samples), strict=True)
        blanks = unknown_value(self.unit).split("-")
        return "-".join(
            options[0] if len(set(options)) == 1 else blanks[min(index, len(blanks) - 1)]
            for index, options in enumerate(fields)
        )


# How to write a unit in a duration: its letter, or else so many of a finer one.
_LETTERS = {
    Unit.YEAR: "Y", Unit.QUARTER: "Q", Unit.MONTH: "M", Unit.WEEK: "W", Unit.DAY: "D",
    Unit.HOUR: "H", Unit.MINUTE: "M", Unit.SECOND: "S",
}  # fmt: skip
_VAGUE_LETTERS = _LETTERS | {Unit.DECADE: "DE", Unit.CENTURY: "C", Unit.MILLENNIUM: "L"}
_FINER = {
    Unit.MILLENNIUM: (1000, Unit.YEAR), Unit.CENTURY: (100, Unit.YEAR),
    Unit.DECADE: (10, Unit.YEAR), Unit.YEAR: (12, Unit.MONTH), Unit.QUARTER: (3, Unit.MONTH),
    Unit.WEEK: (7, Unit.DAY), Unit.DAY: (24, Unit.HOUR), Unit.HOUR: (60, Unit.MINUTE),
    Unit.MINUTE: (60, Unit.SECOND), Unit.WEEKEND: (2, Unit.DAY), Unit.HALF: (6, Unit.MONTH),
    Unit.SEASON: (3, Unit.MONTH),
}  # fmt: skip


@dataclass(frozen=True)
class Duration:
    """A DURATION: counts of units, the coarsest first. A count of None is "several".

    >>> Duration.of(Fraction(5, 2), Unit.HOUR).value, Duration.of(None, Unit.YEAR).value
    ('PT2H30M', 'PXY')
    """

    amounts: tuple[tuple[Fraction | None, Unit], ...]
    mod: str | None = None
    # -1 if it ends at its reference ("the past week"), 1 if it starts there.
    side: int = 0

    @classmethod
    def of(cls, count: Fraction | int | None, unit: Unit) -> "Duration":
        return cls(((None if count is None else Fraction(count), unit),))

    @property
    def unit(self) -> Unit:
        """The finest that it names."""
        return self.amounts[-1][1]

    @property
    def vague(self) -> bool:
        return self.amounts[0][0] is None

    @cached_property
    def counts(self) -> dict[Unit, Fraction]:
        """In units that ISO 8601 can write together, and whole wherever a finer unit allows."""
        counts = {unit: count for count, unit in self.amounts if count is not None}
        for unit in sorted(_FINER, reverse=True):
            if unit not in counts:
                continue
            size, finer = _FINER[unit]
            # Weeks are only ever written alone.
            if unit not in _LETTERS or (unit is Unit.WEEK and len(counts) > 1):
                moved = counts[unit]
            elif unit is not Unit.WEEK and (counts[unit] * size).denominator == 1:
                moved = counts[unit] % 1
            else:
                continue
            if moved:
                counts[finer] = counts.get(finer, Fraction()) + moved * size
                counts[unit] -= moved
        written = {unit: count for unit, count in counts.items() if count}
        return dict(sorted(written.items(), reverse=True)) or {Unit.DAY: Fraction()}

    @cached_property
    def value(self) -> str:
        if self.vague:
            letter = _VAGUE_LETTERS.get(self.unit, "X")
            return f"PTX{letter}" if self.unit < Unit.DAY else f"PX{letter}"
        days = clock = ""
        for unit, count in self.counts.items():
            written = f"{float(count):.6f}".rstrip("0").rstrip(".") + _LETTERS[unit]
            if unit < Unit.DAY:
                clock += written
            else:
                days += written
        return f"P{days}T{clock}" if clock else f"P{days}"


@dataclass(frozen=True)
class Recurrence:
    """A SET."""

    value: str
    quant: str | None = None
    freq: str | None = None


@dataclass(frozen=True)
class Vague:
    """A DATE that is only PAST_REF, PRESENT_REF or FUTURE_REF."""

    value: str


PAST, PRESENT, FUTURE = Vague("PAST_REF"), Vague("PRESENT_REF"), Vague("FUTURE_REF")

Reading = Date | Duration | Recurrence | Vague
