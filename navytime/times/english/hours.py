"""Rules for hours that do not say which half of the day they are in: "at 5", "6:30", "9 to 5"."""

import re
from dataclasses import replace
from functools import lru_cache

from navytime.times import operators as op
from navytime.times.english.clocks import Dial, hour_in, is_dial, time_of_day
from navytime.times.mentions import Mention, word_set
from navytime.times.readings import Date
from navytime.times.rules import rule
from navytime.times.traps import HOUR_CUES, counts_things

_MORNING = word_set("morning breakfast wake wakes woke woken awake awoke alarm")
_NIGHT = word_set("night tonight bed asleep")
_EVENING = word_set("evening dinner supper drinks party gig concert table closes close closed")
# What happens at an hour, and is seldom said of an age, a price or a score.
_APPOINTMENTS = word_set(
    """meet meets met meeting call appointment lunch coffee see pick arrive arrives arrived arriving
    leave leaves leaving depart departs lands train bus flight open opens starts start begins ends
    finishes work works shift home there here over free available busy come coming class interview
    today tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday mon tue tues
    thu thur thurs fri sat weekdays weekends daily"""
).union(_MORNING, _NIGHT, _EVENING)
# What may stand between it and the preposition: "pick you up at", "lunch is at".
_LINKS = word_set("is was 's be me you u him her them us up in back gets runs at")
_FIGURES = word_set(
    """traded trading quoted shares stock stocks index yen dollar euro price prices rate rates %
    percent points score scored goals tied age aged ages scale rated rose fell"""
)
_AFTER_HOURS = word_set(
    """. , ; ! ? ) on at for with if so but then when sharp ish and or today tomorrow yesterday
    every instead please"""
) | {""}
# How many words back to look for a sign of the half of the day.
_REACH = 6
_ROUND_MINUTES = re.compile(r"\.\d[05]")
_ROUGHLY_AT = (("about", "at"), ("around", "at"))
# With nothing else to go by, people do things between seven in the morning and seven at night.
_FIRST_WAKING_HOUR = 7


def _gets_up(mention: Mention) -> bool:
    return mention.before(2) == "up" and mention.before(3) in ("get", "got", "been", "be")


def _settled(dial: Dial, mention: Mention) -> Dial:
    """In the half of the day that the words around it suggest."""
    if dial.exact or not 1 <= dial.hour < 12:
        return dial
    nearby = {*map(mention.before, range(1, _REACH + 1)), *map(mention.after, (1, 2))}
    if nearby & _MORNING or _gets_up(mention):
        return dial
    if nearby & _NIGHT:
        return dial.within("NI") or dial
    closes = "open" in nearby and mention.before() in ("until", "till", "til")
    later = closes or bool(nearby & _EVENING) or dial.hour < _FIRST_WAKING_HOUR
    return dial._replace(hour=dial.hour + 12 * later)


@lru_cache(maxsize=1024)
def _in_either_half(day: Date | None, dial: Dial, start: Dial | None = None) -> Date | None:
    """`dial` on `day`. The end of a range is the first such time after its `start`."""

    def clock(mention: Mention) -> str:
        if start is None or dial.exact or not 1 <= dial.hour <= 12:
            return str(_settled(dial, mention))
        early, late = (dial._replace(hour=dial.hour % 12 + hours) for hours in (0, 12))
        return str(late if early[:2] < _settled(start, mention)[:2] <= late[:2] else early)

    timed = op.at(day, str(dial)) if day else time_of_day(dial)
    return timed and replace(timed, choose_clock=clock)


def _is_appointment(mention: Mention) -> bool:
    """Whether a small number after a preposition is an hour, and no age, price or count."""
    if mention.after() not in _AFTER_HOURS or mention.after(2)[:1].isdigit():
        return False
    leading = (word for word in map(mention.before, range(2, _REACH)) if word not in _LINKS)
    timed = next(leading, "") in _APPOINTMENTS or _gets_up(mention)
    dated = mention.after() in ("today", "tomorrow", "sharp") and mention.before() == "at"
    return (timed or dated) and _FIGURES.isdisjoint(mention.sentence_words)


def _is_bare_hour(mention: Mention) -> bool:
    before = mention.before()
    roughly = before == "about" and mention.before(2) == "at"
    cued = roughly or (before in HOUR_CUES and before not in ("from", "between"))
    return cued and _is_appointment(mention)


def _is_span_of_hours(mention: Mention) -> bool:
    if ":" in mention.text:
        return is_dial(mention) and not counts_things(mention)
    words = mention.words
    opener = "between" if "and" in words else "at" if "or" in words else "from"
    return mention.before() == opener and _is_appointment(mention)


def _is_timed_day(mention: Mention) -> bool:
    """As in "Friday at 11.30", unless that is where a share closed."""
    quoted = mention.before() in ("closed", "ended") and "." in mention.text
    return _FIGURES.isdisjoint(mention.sentence_words) and not (quoted or counts_things(mention))


def _is_dotted_time(mention: Mention) -> bool:
    """As in "at 8.45 on Tuesday". A price seldom ends in 0 or 5."""
    is_hour_first = "." in mention.words[0]
    is_round = bool(_ROUND_MINUTES.search(mention.text))
    is_led = mention.before() == "at" or (mention.before(), mention.before(2)) in _ROUGHLY_AT
    quoted = mention.before(2) in ("closed", "ended", "stood", "was")
    return is_round and _is_timed_day(mention) and (not is_hour_first or (is_led and not quoted))


@rule("hour", "{two_digits}|{two_digits:spelled}")
def whole_hour(two_digits: int) -> Dial | None:
    return Dial(two_digits) if 1 <= two_digits <= 12 else None


@rule("hour", "half {spelled}")
def half_past(spelled: int) -> Dial | None:
    """The British "half six"."""
    return Dial(spelled, 30) if spelled <= 12 else None


@rule("hour", "{minutes:spelled} to {spelled}")
def minutes_to_hour(minutes: int, spelled: int) -> Dial | None:
    fits = minutes in (5, 10, 20, 25) and spelled <= 12
    return Dial(spelled - 1 or 12, 60 - minutes) if fits else None


@rule("lone", "{hour}", only_if=_is_bare_hour)
def bare_hour(hour: Dial) -> Date | None:
    return _in_either_half(None, hour)


@rule("lone", "{dial}", only_if=is_dial)
def bare_dial(dial: Dial) -> Date | None:
    return _in_either_half(None, dial)


@rule(
    "date",
    "{dial} ,? {date}",
    "{date} ,|t|:? {dial}",
    "{date} t {dial} - {zone:dial}",
    only_if=lambda mention: mention.before() != "in",
)
def dial_and_day(dial: Dial, date: Date, zone: object = None) -> Date | None:
    return hour_in(date, dial) or _in_either_half(date, dial)


@rule("range", "{first:dial}|{first:hour} {to} {last:dial}|{last:hour}", only_if=_is_span_of_hours)
def span_of_hours(first: Dial, to: bool, last: Dial) -> dict[str, Date | None]:
    return {"first": _in_either_half(None, first), "last": _in_either_half(None, last, first)}


@rule("range", "{day:date} at {hour:dial}|{hour:loose_dial}", only_if=_is_timed_day)
def part_of_day_at_hour(day: Date, hour: Dial) -> dict[str, Date] | None:
    """As in "yesterday afternoon at 4"."""
    timed = hour_in(day, hour)
    return {"day": day, "hour": timed} if timed else None


@rule(
    "range",
    "{day:date} at {hour:dotted_dial}",
    "{hour:dotted_dial} on? {day:date}",
    only_if=_is_dotted_time,
)
def day_and_dotted_time(day: Date, hour: Dial) -> dict[str, Date] | None:
    timed = hour_in(day, hour) or _in_either_half(day, hour)
    return {"day": day, "hour": timed} if timed else None
