"""Rules for clock times and parts of the day."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from navytime.times import operators as op
from navytime.times.context import Context
from navytime.times.days import day_of_clock
from navytime.times.english.relative import TODAY, YESTERDAY, Pointer
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Point, Unit
from navytime.times.readings import Basis, Date, Duration
from navytime.times.rules import rule, shape, words
from navytime.times.tense import Lean, lean_of
from navytime.times.traps import follows_preposition, goes_on, lacks_object

_BEFORE_HOURS = word_set("at by until till from @")
_BEFORE_DIALS = _BEFORE_HOURS | word_set("before after since around about between to and - [")
_RACES = word_set("ratio odds scale lap pace record mile race split best verse score")
_QUOTING = word_set("closed ended stood traded peaked index points shares")
_SMALL_HOURS = 5
_ZONES = """utc|gmt|z|bst|cet|cest|eet|eest|ist|jst|kst|aest|aedt|awst|nzst|nzdt|msk|hkt|sgt|sast
    ast|et|est|edt|ct|cst|cdt|mt|mst|mdt|pt|pst|pdt|akst|akdt|hst""".split()
_REGIONS = "local|eastern|central|mountain|pacific|alaska"
_ZONE = re.compile(
    rf"""(?<![a-z]) (?: {"|".join(_ZONES)} | (?:{_REGIONS}) (?:\s+\w+)?? \s+time ) (?![a-z])
         (?: [-+−]\d\d?(?::?\d\d)? )?
       | (?<=:\d\d) (?:[.,]\d+)? \s? (?P<offset> \+\d\d:?\d\d | -\d{{4}} )
       | (?<=:\d\d:\d\d) (?:[.,]\d+)? (?P<behind> -\d\d:\d\d ) (?!:)""",
    re.VERBOSE | re.IGNORECASE,
)


def zone_in(text: str) -> str | None:
    """The time zone of an expression, as it is written.

    >>> zone_in("3 p.m. EST Monday"), zone_in("2024-03-05T14:06:31+02:00"), zone_in("9:00-17:00")
    ('EST', '+02:00', None)
    """
    zone = _ZONE.search(text)
    return " ".join((zone["offset"] or zone["behind"] or zone[0]).split()) if zone else None


class Dial(NamedTuple):
    """What a clock shows."""

    hour: int
    minute: int = 0
    second: int | None = None
    # Whether it is written as on a 24-hour clock: 06:30, or with seconds.
    exact: bool = False

    def __str__(self) -> str:
        seconds = "" if self.second is None else f":{self.second:02}"
        return f"{self.hour:02}:{self.minute:02}{seconds}"

    def after(self, hours: int) -> "Dial | None":
        """In the half of the day that starts at `hours`, which is 0 or 12."""
        if self.hour > 12:
            return self if hours else None
        return self._replace(hour=self.hour % 12 + hours)

    def within(self, part: str) -> "Dial | None":
        """In the morning, afternoon, evening or night."""
        small_hours = part == "NI" and (self.hour < _SMALL_HOURS or self.hour == 12)
        return self.after(0 if part == "MO" or small_hours else 12)


@lru_cache(maxsize=2048)
def time_of_day(clock: Dial | str) -> Date:
    """A time that takes its day from the sentence, or else from the story."""
    return Date(Unit.DAY, Basis.OPEN, day_of_clock, clock=str(clock), borrows_day=True)


def _part_of(date: Date) -> str | None:
    return date.clock if date.clock and date.clock.isalpha() else None


def hour_in(date: Date, dial: Dial) -> Date | None:
    """An hour of a morning, afternoon, evening or night. None if `date` is not one."""
    part = _part_of(date)
    return set_clock(date, dial.within(part)) if part else None


def set_clock(date: Date, dial: Dial | None) -> Date | None:
    """Put a clock time on a day, or make its part of the day exact."""
    day = replace(date, clock=None) if _part_of(date) else date
    # The small hours of "Monday night" are Tuesday's.
    if dial and date.clock == "NI" and dial.hour < _SMALL_HOURS:
        day = op.offset(day, Duration.of(1, Unit.DAY), 1)
    return dial and op.at(day, str(dial))


def _follows_at(mention: Mention) -> bool:
    return mention.before(2 if mention.before() in ("about", "around") else 1) in _BEFORE_HOURS


def is_dial(mention: Mention) -> bool:
    """Whether 3:16 is a time, and not a verse, a ratio or a lap."""
    if mention.before() in ("-", "+") and mention.before(2) in ("gmt", "utc"):
        return False
    if ":" not in mention.text or mention.text[0] == "0":
        return True
    before = "-" if mention.text_before(1) == "–" else mention.before()
    if before in ("for", "maybe", "say", "or") or mention.before(2) == "it":
        return mention.text.endswith(("0", "5")) and _RACES.isdisjoint(mention.sentence_words)
    return before in _BEFORE_DIALS or not before or mention.after() in ("-", "to", "on")


def _is_military(mention: Mention) -> bool:
    """Whether 0800 is a time. 1800 needs "hours", or its day, after it."""
    if not _follows_at(mention):
        return False
    if mention.text[0] == "0" or mention.text[-1].isalpha():
        return True
    dated = mention.after() in ("today", "yesterday", "tomorrow", "tonight") or (
        mention.after() == "on" and mention.tag(mention.last + 2) in ("CD", "NNP")
    )
    is_figure = "." in mention.text or not _QUOTING.isdisjoint(mention.sentence_words)
    return dated and mention.before() == "at" and not is_figure


def _is_clock(mention: Mention) -> bool:
    """Not High Noon, Midnight Oil or section 1001 et seq."""
    if mention.after() in ("seq", "seq.", "al", "al."):
        return False
    return not (mention.text.istitle() and (mention.precedes_name or mention.follows_name))


def _is_part_of_day(mention: Mention) -> bool:
    """As in "in the morning", but not "in the morning paper"."""
    modifies = mention.tag_after.startswith("NN") or mention.after() in ("of", "-")
    return follows_preposition(mention) and not modifies


def _is_last_night(mention: Mention) -> bool:
    """As in "it snowed overnight", but not "overnight rates" or "stayed overnight"."""
    lasting = mention.precedes_noun or mention.before() in ("stayed", "kept", "left")
    return not lasting and lean_of(mention) in (Lean.PAST, Lean.LIKELY_PAST)


half_days = words("half_day", "half_day", {"am|a.m|a.m.": 0, "pm|p.m|p.m.": 12})
half_letters = words("half_letter", "half_letter", {"a": 0, "p": 12})
parts = words(
    "part_of_day", "part", {"morning": "MO", "afternoon": "AF", "evening": "EV", "night": "NI"}
)
noons = words(
    "noon", "noon", {"12|twelve? noon|midday|mid-day": Dial(12), "12|twelve? midnight": Dial(24)}
)
zones = words("zone", "zone", dict.fromkeys([*_ZONES, f"{_REGIONS} standard|daylight? time"], True))
near_nights = words(
    "near_night",
    "date",
    {
        "tonight|tonite|2nite": op.at(TODAY, "NI"),
        "last night|nite": op.at(YESTERDAY, "NI"),
        "the night before last": op.at(op.step(-2, Unit.DAY), "NI"),
    },
)
twilights = words(
    "twilight",
    "lone",
    {"dawn|daybreak|sunrise": time_of_day("MO"), "dusk|nightfall|sunset": time_of_day("EV")},
    only_if=lambda mention: mention.before() in _BEFORE_DIALS and mention.text.islower(),
)
fused_parts = words(
    "fused_part",
    "lone",
    {
        "midmorning": replace(time_of_day("MO"), mod="MID"),
        "midafternoon": replace(time_of_day("AF"), mod="MID"),
    },
)
quarter_hours = words("quarter_hour", "quarter_hour", {"half": 30, "a? quarter": 15})
hands = words("hand", "hand", {"past": 1, "to": -1})


@shape(
    "dial",
    r"(?P<hour>[01]?\d|2[0-3]|24(?=:00$)):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?",
)
def dial_with_colon(hour: str, minute: str, second: str | None) -> Dial:
    return Dial(
        int(hour), int(minute), int(second) if second else None, bool(second) or hour[0] == "0"
    )


@shape("loose_dial", r"(?P<hour>[01]?\d|2[0-3])(?:\.?(?P<minute>[0-5]\d))?")
def dial_without_colon(hour: str, minute: str | None) -> Dial:
    return Dial(int(hour), int(minute or 0))


@shape("dotted_dial", r"(?P<hour>[01]?\d|2[0-3])\.(?P<minute>[0-5]\d)")
def dial_with_dot(hour: str, minute: str) -> Dial:
    return Dial(int(hour), int(minute), exact=hour[0] == "0")


@shape("military_dial", r"(?P<hour>[01]\d|2[0-3])\.?(?P<minute>[0-5]\d)")
def dial_in_four_digits(hour: str, minute: str) -> Dial:
    return Dial(int(hour), int(minute))


@rule("loose_dial", "{hour:spelled}", "{hour:spelled} -? {minute:spelled}")
def dial_in_words(hour: int, minute: int = 0) -> Dial | None:
    return Dial(hour, minute) if hour <= 12 and (minute == 0 or 10 <= minute < 60) else None


@rule("dial", "{loose_dial} o'clock|oclock")
def o_clock(loose_dial: Dial) -> Dial:
    return loose_dial


@rule(
    "dial",
    "{minutes:quarter_hour} -? {hand} {dial:loose_dial}|{dial:noon}",
    "{minutes:number} minutes {hand} {dial:loose_dial}|{dial:noon}",
    "{minutes:spelled} past {dial:loose_dial}|{dial:noon}",
)
def minutes_from_hour(minutes: float, dial: Dial, hand: int = 1) -> Dial | None:
    if dial.minute or not isinstance(minutes, int) or not 0 < minutes <= 30:
        return None
    return Dial(*divmod((dial.hour * 60 + hand * minutes) % (24 * 60), 60))


# A clock is a dial that is sure to be a time, with its half of the day settled.


@rule("clock", "{dial}|{dial:loose_dial} {half_day}")
def clock_in_half_day(dial: Dial, half_day: int) -> Dial | None:
    return dial.after(half_day)


@rule("clock", "{dial} {half_letter}", ends_if=lambda mention: mention.text[-2].isdigit())
def clock_with_letter(dial: Dial, half_letter: int) -> Dial | None:
    """The "10:45a" of a log."""
    return dial.after(half_letter)


@rule("clock", "{dial}|{dial:loose_dial} in_the|at {part}")
def clock_in_part_of_day(dial: Dial, part: str) -> Dial | None:
    return dial.within(part)


@rule(
    "clock",
    "{dial:noon}",
    "{dial} hours|hrs|h",
    "{dial}|{dial:military_dial}|{dial:clock} {zone}",
    "{dial}|{dial:clock} ( {zone} )",
    "{dial}|{dial:clock} utc|gmt +|- {zone:two_digits}|{zone:dial}",
    "{dial} + {zone:dial}|{zone:military_dial}",
    "{dial} - {zone:offset}",
)
def clock_in_zone(dial: Dial, zone: object = None) -> Dial:
    """TimeML's values have no room for a zone: the time stays as it was written."""
    return dial


@shape("offset", r"(?:0\d|1[0-2])[03]0")
def zone_offset() -> bool:
    return True


@rule("lone", "{clock}", only_if=_is_clock)
def bare_clock(clock: Dial) -> Date:
    return time_of_day(clock)


def _night_just_gone(context: Context) -> Point:
    is_named = context.mention.after() == "on" and context.named_day
    return (
        day_of_clock(context) if is_named or context.story.is_history else YESTERDAY.find(context)
    )


@rule("lone", "overnight", only_if=_is_last_night)
def overnight() -> Date:
    return replace(time_of_day("NI"), find=_night_just_gone)


@rule("lone", "{military_dial} hours|hrs?", only_if=_is_military)
def military_time(military_dial: Dial) -> Date:
    return time_of_day(military_dial)


@rule("lone", "the {stage}? {part}", "{stage} -? {part}", only_if=_is_part_of_day)
def bare_part_of_day(part: str, stage: str | None = None) -> Date:
    return replace(time_of_day(part), mod=stage)


@rule("date", "the {part} of {day:the_day}", ends_if=lambda mention: not goes_on(mention))
def part_of_bare_day(part: str, day: Date) -> Date | None:
    return op.at(day, part)


@rule("date", "{pointer} {part}")
def pointed_part_of_day(pointer: Pointer, part: str) -> Date | None:
    basis = Basis.STORY if pointer.direction > 0 else pointer.basis
    return op.at(op.step(pointer.direction, Unit.DAY, basis), part)


@rule("lone", "the {part} {side}", only_if=lacks_object)
def part_of_day_before(part: str, side: int) -> Date | None:
    return op.at(op.step(side, Unit.DAY, Basis.STORY), part)


@rule("date", "{date} {part}", "the {stage}? {part} of {date}", "{stage} -? {part} {date}")
def part_of_named_day(date: Date, part: str, stage: str | None = None) -> Date | None:
    timed = op.at(date, part)
    return timed and replace(timed, mod=stage or timed.mod)


@rule("date", "the early|small hours of {date}")
def small_hours(date: Date) -> Date | None:
    timed = date if date.clock == "MO" else op.at(date, "MO")
    return timed and replace(timed, mod="START")


@rule("date", "{clock} ,? {date}", "{date} ,|t|-|:? {clock}")
def clock_and_day(clock: Dial, date: Date) -> Date | None:
    return set_clock(date, clock)


@rule("lone", "{loose_dial} {date}", only_if=_follows_at)
def hour_in_part_of_day(loose_dial: Dial, date: Date) -> Date | None:
    """As in "at eight tomorrow morning"."""
    return hour_in(date, loose_dial)
