"""Rules for durations. A length is a bare amount of time; a duration is one as a text names it."""

import re
from dataclasses import replace
from fractions import Fraction

from navytime.times import operators as op
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import Date, Duration
from navytime.times.rules import rule, words
from navytime.times.traps import follows_preposition, is_flow

_SINGULARS = {
    unit.name.lower(): unit for unit in Unit if unit not in (Unit.SEASON, Unit.HALF)
}  # fmt: skip
_PLURALS = {
    "seconds": Unit.SECOND, "minutes": Unit.MINUTE, "hours": Unit.HOUR, "days": Unit.DAY,
    "weeks": Unit.WEEK, "months": Unit.MONTH, "quarters": Unit.QUARTER, "years": Unit.YEAR,
    "decades": Unit.DECADE, "centuries": Unit.CENTURY, "millennia": Unit.MILLENNIUM,
}  # fmt: skip
# These are units only after a number.
_COUNTED = {
    "sec|secs": Unit.SECOND, "min|mins": Unit.MINUTE, "hr|hrs|h": Unit.HOUR,
    "nights|working_days|business_days|trading_days|calendar_days": Unit.DAY,
    "wk|wks": Unit.WEEK, "mo|mos|mth|mths": Unit.MONTH, "yr|yrs|summers|winters": Unit.YEAR,
}  # fmt: skip
# How many of a finer unit can be left over from a coarser one.
_LARGEST_REMAINDER = {
    (Unit.YEAR, Unit.MONTH): 11, (Unit.YEAR, Unit.DAY): 364, (Unit.MONTH, Unit.WEEK): 4,
    (Unit.MONTH, Unit.DAY): 30, (Unit.WEEK, Unit.DAY): 6, (Unit.DAY, Unit.HOUR): 23,
    (Unit.HOUR, Unit.MINUTE): 59, (Unit.MINUTE, Unit.SECOND): 59,
}  # fmt: skip
_COUNTING = "more|full|whole|straight|consecutive|additional|extra|long|short|calendar|clear"
_AGE_AFTER = re.compile(r"[\s-]+(?:olds?|of age|younger|older|(?:his|her|their) \w+ior)\b", re.I)
_YEAR = re.compile(r"(?:19|20)(?!00)\d\d")
_DURING = word_set("in over for during within")
_BEFORE_SECONDS = word_set("for in than wait within")
_AFTER_BARE_PLURALS = word_set("after before later earlier ago since ahead following")
# TimeML has no letter for a season, so this is PXX.
_A_WHILE = Duration.of(None, Unit.SEASON)

singulars = words("unit", "unit", _SINGULARS)
plurals = words("units", "units", _PLURALS)
counted_units = words("counted_unit", "counted_unit", _COUNTED)
several = words(
    "several",
    "several",
    {
        "several|a_few|few|many|some|a_number_of|numerous|countless": True,
        "dozens|hundreds|thousands|millions|billions of": True,
    },
)
bounds = words(
    "bound",
    "bound",
    {
        "about|around|approximately|roughly|some|approx|approx.|~": "APPROX",
        "almost|nearly|less_than|fewer_than|under|just_under|close_to": "LESS_THAN",
        "more_than|just_over|well_over|longer_than|upwards_of": "MORE_THAN",
        "at_least|no_less_than|no_fewer_than": "EQUAL_OR_MORE",
        "at_most|up_to|no_more_than|no_longer_than": "EQUAL_OR_LESS",
    },
)
reaches = words(
    "reach",
    "reach",
    {"past|last|recent": -1, "next|coming|upcoming": 1, "first|final|latest|previous|following": 0},
)
fortnights = words("fortnight", "length", {"a|one? fortnight": Duration.of(2, Unit.WEEK)})
whiles = words(
    "while",
    "duration",
    {"a while": _A_WHILE, "some time": _A_WHILE},
    only_if=lambda mention: mention.before() in ("for", "after"),
)
fused_lengths = words(
    "fused_length",
    "duration",
    {f"{name}long": Duration.of(1, unit) for name, unit in _SINGULARS.items()},
)


def _is_age(mention: Mention) -> bool:
    before = mention.before(2 if mention.before() == "of" else 1)
    return before in ("aged", "age", "ages") or bool(_AGE_AFTER.match(mention.text_after(24)))


def _is_duration(mention: Mention) -> bool:
    """Not an age, a share ("a quarter"), a place in order ("a second") or a title."""
    words = mention.words
    first, last = words[0], words[-1]
    if _is_age(mention) or _YEAR.fullmatch(first):
        return False
    titled = mention.written(mention.last).istitle()
    if titled and ((len(words) > 1 and first[0].isdigit()) or mention.after(2) == "war"):
        return False
    if first in ("a", "an") and is_flow(mention):
        return False
    if first == "last" and (
        mention.tag_before in ("MD", "TO") or mention.tag(mention.first) == "VB"
    ):
        return False
    # The article of "a year-end sale" belongs to the sale.
    if first in ("a", "an") and (mention.text_after(1) == "-" or last == "long"):
        return False
    # "One day he left."
    if words == ["one", "day"] and not mention.before():
        return mention.tag_after not in (",", "PRP", "DT", "NNP")
    if last in ("quarter", "quarters"):
        share = words[-2:-1] in (["three"], ["-"]) and not {"next", "last", "past", "first"} & set(
            words
        )
        return last == "quarters" and not share
    if last == "second" and not first[0].isdigit():
        return mention.before() in _BEFORE_SECONDS and not mention.precedes_noun
    # "A minute amount", "a day trip"
    return words not in (["a", "minute"], ["a", "day"]) or mention.tag_after != "NN"


def _is_more_than(mention: Mention) -> bool:
    """Whether "over" means "more than": in "paid over two years" it does not."""
    lasting = follows_preposition(mention) or mention.before() in ("took", "lasted", "spent")
    return lasting and _is_duration(mention)


def _is_past_unit(mention: Mention) -> bool:
    """As in "over the last year", but not "the last year of the war"."""
    during = mention.before() in _DURING
    return mention.after() != "of" and (during or "past" in mention.words)


def _is_unit_ahead(mention: Mention) -> bool:
    """Whether "the next week" is seven days from now, and not the week after this one."""
    is_calendar = mention.words[-1] == "quarter" and mention.before() in ("in", "for")
    return mention.before() in _DURING and mention.after() != "'s" and not is_calendar


def _is_bare_plural(mention: Mention) -> bool:
    """Whether "years" is a length of time, and not "his school years" or "opening hours"."""
    if mention.words == mention.sentence_words:
        return False
    if not _is_duration(mention) or (mention.written(mention.last).istitle() and mention.before()):
        return False
    if mention.after() in _AFTER_BARE_PLURALS:
        return True
    # The minutes of a meeting, and a shop's hours.
    if mention.after() == ":" or (mention.words, mention.after(), mention.before()) == (
        ["minutes"],
        "of",
        "",
    ):
        return False
    if mention.words[0] == "the":
        return mention.before() == "over"
    described = mention.tag_before.startswith(("JJ", "NN", "PRP$", "CD", "DT", "POS", "HYPH"))
    described |= mention.tag_before == "VBG" and mention.tag(mention.first - 2) in ("DT", "PRP$")
    return not described and mention.before() not in ("on", "and", "or")


def _is_accounting_year(mention: Mention) -> bool:
    return mention.after() in ("ended", "ending")


@rule(
    "length",
    "{number} -|+? {unit}|{unit:units}|{unit:counted_unit}",
    f"{{number}} {_COUNTING} {{unit}}|{{unit:units}}",
    "{number} previous|preceding {unit:units}",
    f"{{spelled}} ( {{number}} ) -|{_COUNTING}? {{unit}}|{{unit:units}}|{{unit:counted_unit}}",
)
def counted(number: Fraction | int, unit: Unit, spelled: int = 0) -> Duration | None:
    return None if unit is Unit.WEEKEND else Duration.of(number, unit)


@rule("length", "a|an|another full|whole|single|additional|entire|extra|further? {unit}")
def single(unit: Unit) -> Duration | None:
    return None if unit is Unit.WEEKEND else Duration.of(1, unit)


@rule("length", "a? couple of? {units}|{units:counted_unit}")
def couple(units: Unit) -> Duration:
    return Duration.of(2, units)


@rule("length", "half a|an {unit}", "a? half -? {unit}", "{fraction} of_a|of_an|-? {unit}")
def fraction_of_unit(unit: Unit, fraction: Fraction = Fraction(1, 2)) -> Duration | None:
    return None if unit in (Unit.WEEKEND, Unit.QUARTER) else Duration.of(fraction, unit)


@rule("length", "{length} and a half")
def and_a_half(length: Duration) -> Duration | None:
    (count, unit), *finer = length.amounts
    if count is None or count.denominator != 1 or finer:
        return None
    return Duration.of(count + Fraction(1, 2), unit)


@rule("length", "{coarse:length} ,|and|,_and? {fine:length}")
def compound(coarse: Duration, fine: Duration) -> Duration | None:
    """As in "two hours and 19 minutes", but not "five years and 40 hours"."""
    count, unit = fine.amounts[0]
    if coarse.vague or not count or count > _LARGEST_REMAINDER.get((coarse.unit, unit), 0):
        return None
    return Duration(coarse.amounts + fine.amounts)


@rule("length", "{hours:two_digits} h {minutes:two_digits} m")
def hours_and_minutes(hours: int, minutes: int) -> Duration:
    return Duration(((Fraction(hours), Unit.HOUR), (Fraction(minutes), Unit.MINUTE)))


@rule("length", "{least:number} -|to|or {length}")
def uncertain_count(least: Fraction | int, length: Duration) -> Duration | None:
    """Read "two to three weeks" as at most three."""
    count = length.amounts[0][0]
    rises = count is not None and least < count <= least * 10 and not length.mod
    return replace(length, mod="EQUAL_OR_LESS") if rises else None


@rule("length", "{several} more|short|long? {units}|{units:counted_unit}", "several - {units:unit}")
def vague_count(units: Unit, several: bool = True) -> Duration:
    return Duration.of(None, units)


@rule("duration", "{length}", "{length} -? long", only_if=_is_duration)
def length(length: Duration) -> Duration:
    return length


@rule("duration", "{bound} {length}", "{length} or so|two", only_if=_is_duration)
def bounded(length: Duration, bound: str = "APPROX") -> Duration:
    return replace(length, mod=bound)


@rule("duration", "over {length}", only_if=_is_more_than)
def more_than(length: Duration) -> Duration | None:
    return None if length.vague else replace(length, mod="MORE_THAN")


@rule("duration", "the? {reach} {length}|{units}", only_if=_is_duration)
def reaching(reach: int, length: Duration | None = None, units: Unit = Unit.DAY) -> Duration:
    return replace(length or Duration.of(None, units), side=reach)


@rule("lone", "the past|last year", "past year", only_if=_is_past_unit)
def past_year() -> Date:
    """TimeBank makes it a DATE. We give the year in which most of it lies, and its true days."""
    middle = op.offset(op.step(0, Unit.DAY), Duration.of(6, Unit.MONTH), -1)
    stretch = replace(Duration.of(1, Unit.YEAR), side=-1)
    return replace(op.containing(middle, Unit.YEAR), stretch=stretch, fallback=stretch.value)


@rule("duration", "the past|last {unit}", "past {unit}", only_if=_is_past_unit)
def past_unit(unit: Unit) -> Duration | None:
    return replace(Duration.of(1, unit), side=-1) if unit >= Unit.HOUR else None


@rule("lone", "the next|coming {unit}", only_if=_is_unit_ahead)
def unit_ahead(unit: Unit) -> Duration | None:
    return replace(Duration.of(1, unit), side=1) if unit >= Unit.HOUR else None


@rule("duration", "the {number} {units}", only_if=_is_duration)
def the_length(number: Fraction | int, units: Unit) -> Duration:
    return Duration.of(number, units)


@rule(
    "lone", "the fiscal|financial? year|years", "fiscal|financial year", only_if=_is_accounting_year
)
def accounting_year() -> Duration:
    """Read "the year ended June 30" as twelve months, not a year of the calendar."""
    return Duration.of(1, Unit.YEAR)


@rule("duration", "the? {units}", only_if=_is_bare_plural)
def bare_plural(units: Unit) -> Duration | None:
    return None if units is Unit.QUARTER else Duration.of(None, units)


@rule("duration", "the? {units} ahead|to_come", only_if=lambda mention: mention.after() != "of")
def units_ahead(units: Unit) -> Duration:
    return Duration.of(None, units)


@rule("duration", "all {part}", only_if=lambda mention: not mention.precedes_noun)
def whole_part_of_day(part: str) -> Duration:
    return Duration.of(None, Unit.HOUR)


@rule("duration", "{unit}|{units} - long", "all {unit}", only_if=_is_duration)
def unit_long(unit: Unit | None = None, units: Unit = Unit.DAY) -> Duration:
    return Duration.of(1, unit) if unit else Duration.of(None, units)
