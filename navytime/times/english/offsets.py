"""Rules for dates at a distance: "two years ago", "a day later", "a week from Friday"."""

from navytime.times import operators as op
from navytime.times.english.relative import Pointer
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import FUTURE, PAST, Basis, Date, Duration, Vague
from navytime.times.rules import rule, words
from navytime.times.tense import Lean, lean_of
from navytime.times.traps import lacks_object

_WORKING = word_set("business working trading")
_RECORDS = word_set("first time most")
_POSTED_UNITS = {"d": Unit.DAY, "w": Unit.WEEK, "y": Unit.YEAR, "m": Unit.MINUTE}

directions = words(
    "direction",
    "direction",
    {
        "ago": Pointer(-1, Basis.CREATION),
        "from_now|hence": Pointer(1, Basis.CREATION),
        "earlier|previously|beforehand": Pointer(-1, Basis.STORY),
        "later|afterwards|afterward|thereafter": Pointer(1, Basis.STORY),
    },
)
posted_units = words("posted_unit", "posted_unit", _POSTED_UNITS)


def _is_awaited(mention: Mention) -> bool:
    """Whether "in three weeks" says when, and not how long or how rare."""
    if mention.before() != "in" or mention.words[0] == "the" or mention.words[-1] == "quarter":
        return False
    if mention.words[-1] == "time":
        return True
    leading = range(mention.first - 5, mention.first - 1)
    if any(mention.written(token) in _RECORDS or mention.tag(token) == "JJS" for token in leading):
        return False
    return mention.after() not in ("or", "of") and lean_of(mention) is Lean.FUTURE


def _is_offset(mention: Mention) -> bool:
    """Not "for two weeks from Friday", nor "a day after Monday's vote"."""
    # Nothing says which days are holidays, so "ten business days after" stays a duration.
    if not _WORKING.isdisjoint(mention.words):
        return False
    return mention.before() != "for" and mention.after() != "'s" and mention.tag_after != "NN"


def _looks_back(mention: Mention) -> bool:
    """As in "I sent it two weeks back", but not "two weeks back at work"."""
    return lacks_object(mention) and mention.after() not in ("in", "at", "on", "with")


def _ends_phrase(mention: Mention) -> bool:
    """As in "four days after that it cracked", but not "four days after that vote"."""
    return mention.tag_after == "NNP" or not (mention.precedes_noun or mention.tag_after == "CD")


def _is_weeks_ahead(mention: Mention) -> bool:
    """Not "he leaves for two weeks on Friday"."""
    return mention.before() not in ("for", "of", "by") and lean_of(mention).ahead


def _is_exact(duration: Duration) -> bool:
    return not (duration.vague or duration.side)


def _from_day(duration: Duration, direction: int, day: Date) -> Date | None:
    in_days = _is_exact(duration) and not duration.mod and duration.unit >= Unit.DAY
    plain = day.unit is Unit.DAY and not day.clock and not day.counted
    return op.offset(day, duration, direction) if in_days and plain else None


# "A week earlier than planned" compares, and dates nothing.
@rule("date", "{duration} {direction}", only_if=lambda mention: mention.after() != "than")
def duration_away(duration: Duration, direction: Pointer) -> Date | None:
    return op.away(duration, *direction) if _is_exact(duration) else None


@rule("date", "{two_digits} {posted_unit} ago")
def posted_ago(two_digits: int, posted_unit: Unit) -> Date:
    return op.away(Duration.of(two_digits, posted_unit), -1, Basis.CREATION)


@rule("date", "{spelled} {weekdays} ago")
def weekdays_ago(spelled: int, weekdays: int) -> Date | None:
    latest = op.neighbour(op.weekday(weekdays), -1)
    return latest and op.offset(latest, Duration.of(spelled - 1, Unit.WEEK), -1)


@rule("vague", "{duration} {direction}")
def vaguely_away(duration: Duration, direction: Pointer) -> Vague | None:
    if duration.vague and direction.basis is Basis.CREATION:
        return PAST if direction.direction < 0 else FUTURE
    return None


@rule("lone", "{duration} {direction}", only_if=lambda mention: mention.after() != "than")
def vaguely_apart(duration: Duration, direction: Pointer) -> Duration | None:
    """All that "a few days later" gives is the distance."""
    return duration if duration.vague and direction.basis is Basis.STORY else None


@rule("lone", "{duration} back", only_if=_looks_back)
def duration_back(duration: Duration) -> Date | Vague:
    return op.away(duration, -1, Basis.CREATION) if _is_exact(duration) else PAST


@rule("lone", "{duration} {side}", only_if=lacks_object)
def duration_before(duration: Duration, side: int) -> Date | None:
    return op.away(duration, side, Basis.STORY) if _is_exact(duration) else None


@rule("lone", "{duration} {side} that|this", only_if=_ends_phrase)
def duration_beside_that(duration: Duration, side: int) -> Date | None:
    return op.away(duration, side, Basis.STORY) if _is_exact(duration) else None


@rule("lone", "{duration} '_time|'s_time|time?", only_if=_is_awaited)
def duration_awaited(duration: Duration) -> Date | None:
    """As in "it will open in three weeks"."""
    in_days = _is_exact(duration) and duration.unit >= Unit.DAY
    return op.away(duration, 1, Basis.OPEN) if in_days else None


@rule("date", "{duration} from|{side} {date}", only_if=_is_offset)
def duration_from_day(duration: Duration, date: Date, side: int = 1) -> Date | None:
    return _from_day(duration, side, date)


@rule("date", "{length} on {weekday}", only_if=_is_weeks_ahead)
def weeks_on(length: Duration, weekday: int) -> Date | None:
    """As in "a week on Friday"."""
    coming = op.neighbour(op.weekday(weekday), 1)
    return _from_day(length, 1, coming) if coming and length.unit is Unit.WEEK else None


@rule("date", "{length} {near_day}", only_if=_is_weeks_ahead)
def weeks_from_near_day(length: Duration, near_day: Date) -> Date | None:
    """As in "a week tomorrow"."""
    return _from_day(length, 1, near_day) if length.unit is Unit.WEEK else None


@rule("date", "the? {unit} {side} {date}", only_if=_is_offset)
def unit_beside_day(unit: Unit, side: int, date: Date) -> Date | None:
    """As in "the day after tomorrow", "the week before Easter"."""
    beside = _from_day(Duration.of(1, Unit.DAY if unit is Unit.WEEKEND else unit), side, date)
    if beside and unit is Unit.WEEKEND:
        return op.beside(op.weekday(6, unit), beside, Lean.FUTURE if side > 0 else Lean.PAST)
    return beside and (beside if unit is Unit.DAY else op.containing(beside, unit))


@rule("date", "the {weekday} {side} {date}", only_if=_is_offset)
def weekday_beside_day(weekday: int, side: int, date: Date) -> Date | None:
    origin = _from_day(Duration.of(1, Unit.DAY), side, date)
    return origin and op.beside(op.weekday(weekday), origin, Lean.FUTURE if side > 0 else Lean.PAST)


@rule("date", "{duration} ago {near_day}")
def anniversary(duration: Duration, near_day: Date) -> Date | None:
    """As in "a week ago yesterday"."""
    return _from_day(duration, -1, near_day)
