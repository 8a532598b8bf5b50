"""Rules for years, decades and centuries."""

import re

from navytime.times import operators as op
from navytime.times.english.early import is_dated_number
from navytime.times.english.numerals import TENS
from navytime.times.mentions import Mention, word_set
from navytime.times.points import BC_CYCLES, Unit
from navytime.times.readings import Date
from navytime.times.rules import rule, shape, words
from navytime.times.traps import LABELS, MEASURES, OWNERS, PREPOSITIONS, counts_things

_JOINERS = word_set("- -- to and or through / &")
_ONLY_BEFORE_YEARS = word_set("in since until till during before after through circa c.")
_BEFORE_AMOUNTS = word_set("about some nearly almost least costs cost at")
_BEFORE_OLD_YEARS = PREPOSITIONS | _JOINERS | word_set("( the a an , born died b. d. r. fl. ca.")
_DETERMINERS = OWNERS | word_set("the 's")
_MEASURED_IN_TENS = word_set("temperatures temperature highs lows degrees saturation sats rate")
# Digits tied on by a hyphen, or in a row of groups, as in a telephone number.
_SERIAL_BEFORE = re.compile(r"(?:(?<!\d)(?![12]\d{3}\D)\d+\)?[-‐‑–]|(?<!\d)(?![12]\d{3})\d{3,} )\Z")
_SERIAL_AFTER = re.compile(r"[-‐‑–](?![12]\d{3}\b)\d")
_STREET = re.compile(
    r"(?: [A-Z][\w.]*| \d+(?:st|nd|rd|th)){1,3}"
    r" (?:Road|Street|Avenue|Lane|Drive|Boulevard|Way|Place|Terrace|Parkway|Highway|Rd|St|Ave|Blvd)"
    r"\b(?! [A-Z][a-z])"
)

eras = words("era", "era", {"bc|b.c|b.c.|bce|b.c.e|b.c.e.": -1, "ad|a.d|a.d.|ce|c.e|c.e.": 1})
tens = words("tens", "tens", {f"{word[:-1]}ies": number for word, number in TENS.items()})


def is_year(mention: Mention) -> bool:
    """Whether a number that could be a year is one, and not an amount, a model or a code."""
    text, before, after = mention.text, mention.before(), mention.after()
    if text[0] in "'’‘`":
        return len(text) == 3 and after != "'"
    if not (text[0].isdigit() and text[-1].isdigit()):
        return not counts_things(mention) and not text.endswith(" ad")
    if before in LABELS or counts_things(mention) or _in_serial_number(mention):
        return False
    # The noun of "1500 to 2000 people" counts for both numbers.
    noun = mention.last + (3 if after in _JOINERS and mention.after(2).isdigit() else 1)
    if mention.written(noun) in MEASURES:
        return False
    if _STREET.match(mention.text_after(48)) and before not in _ONLY_BEFORE_YEARS:
        return False
    if before in _ONLY_BEFORE_YEARS:
        return True
    if before in _BEFORE_AMOUNTS or _follows_brand(mention):
        return False
    modern = text.startswith(("19", "20"))
    if mention.tag(noun) == "NNS" and before not in _DETERMINERS:
        return modern and text[2:4] != "00" and before != "than"
    return modern or before in _BEFORE_OLD_YEARS or after in _JOINERS or not before or len(text) > 4


def _in_serial_number(mention: Mention) -> bool:
    return bool(
        _SERIAL_BEFORE.search(mention.text_before(8)) or _SERIAL_AFTER.match(mention.text_after(6))
    )


def _follows_brand(mention: Mention) -> bool:
    """As in "Office 2016" and "the RTX 2080", but not "CABG 2005" in a medical history."""
    brand = mention.written(mention.first - 1)
    if brand.isupper():
        return len(brand) > 1 and mention.before(2) in ("the", "a", "an")
    return mention.follows_name and mention.before() not in _BEFORE_OLD_YEARS


def _is_decade(mention: Mention) -> bool:
    """Not an age ("in his 70s") or a temperature."""
    if re.search(r"\d{3}|teen", mention.text):
        return True
    marked = mention.words[0] == "the" or mention.text[0] in "'’‘"
    return marked and _MEASURED_IN_TENS.isdisjoint(mention.sentence_words)


def _owns_noun(mention: Mention) -> bool:
    """As in "2010's best film", but not "the 2010's" or "1960's music"."""
    is_decade = mention.before() in ("the", "early", "mid", "late", "and", "-")
    return not is_decade and (
        mention.tag_after in ("JJS", "RBS", "``") or mention.written(mention.last + 1).istitle()
    )


def _is_century(mention: Mention) -> bool:
    """Not 20th Century Fox."""
    return not (mention.written(mention.last).istitle() and mention.precedes_name)


@shape("year", r"(?P<digits>1\d{3}|2[01]\d\d)")
def year_in_digits(digits: str) -> Date:
    return op.year(int(digits))


@rule("year", "' {two_digits}")
def clipped_year(two_digits: int) -> Date:
    return op.short_year(two_digits)


@rule("year", "{century:spelled} -? {rest:spelled}", "{century:spelled} -? oh|o -? {digit:spelled}")
def year_in_pairs(century: int, rest: int = 0, digit: int = 0) -> Date | None:
    paired = 10 <= rest < 100 or 0 < digit < 10
    return op.year(century * 100 + rest + digit) if paired and 14 <= century <= 20 else None


@rule("era_year", "{number} {era}", "ad|a.d|a.d. {number}")
def number_of_era(number: float, era: int = 1) -> int | None:
    """Negative for BC."""
    return era * number if isinstance(number, int) and 0 < number < BC_CYCLES else None


@rule("year", "{era_year}")
def year_of_era(era_year: int) -> Date:
    return op.year(era_year)


@rule("thousands", "{spelled}")
def year_in_thousands(spelled: int) -> Date | None:
    return op.year(spelled) if 1800 <= spelled < 2100 else None


@rule("lone", "{thousands}", only_if=is_dated_number)
def bare_year_in_thousands(thousands: Date) -> Date:
    return thousands


@rule("date", "{year}", only_if=is_year)
def bare_year(year: Date) -> Date:
    return year


@shape("lone", r"(?P<digits>(?:19|20)\d0)'s", only_if=_owns_noun)
def possessive_year(digits: str) -> Date:
    return op.year(int(digits))


@rule("date", "the year {year}|{number}")
def named_year(year: Date | None = None, number: float = 0) -> Date | None:
    return year or (op.year(number) if isinstance(number, int) and 100 <= number < 3000 else None)


@shape("decade", r"(?P<digits>1\d\d0|20\d0)'?s")
def decade_in_digits(digits: str) -> Date:
    # "The 1800s" is a century, but "the 2000s" a decade.
    number = int(digits)
    return op.year(number, Unit.CENTURY if number % 100 == 0 and number < 2000 else Unit.DECADE)


@shape("early_decade", r"(?P<digits>[1-9]\d0)s")
def early_decade(digits: str) -> int:
    return int(digits)


@rule("decade", "{early_decade} {era}")
def decade_of_era(early_decade: int, era: int) -> Date:
    return op.year(era * (early_decade + 5), Unit.DECADE)


@shape("tens", r"(?P<digits>\d0)'?s")
def tens_in_digits(digits: str) -> int:
    return int(digits)


@rule("decade", "'? {tens}")
def clipped_decade(tens: int) -> Date:
    return op.short_year(tens, Unit.DECADE)


@rule("decade", "{century:spelled} -? {tens}")
def decade_in_words(century: int, tens: int) -> Date | None:
    return op.year(century * 100 + tens, Unit.DECADE) if 10 <= century <= 20 else None


@rule("date", "the? {decade}", only_if=_is_decade)
def decade(decade: Date) -> Date:
    return decade


def nth_century(ordinal: int, era: int = 1) -> Date | None:
    return op.year(era * (ordinal * 100 - 50), Unit.CENTURY) if ordinal < 40 else None


@rule("date", "the? {ordinal} -? century {era}?", only_if=_is_century)
def century(ordinal: int, era: int = 1) -> Date | None:
    return nth_century(ordinal, era)


@rule("date", "the turn of the {ordinal}? century")
def turn_of_century(ordinal: int = 0) -> Date | None:
    turning = nth_century(ordinal) if ordinal else op.current(Unit.CENTURY)
    return turning and op.modified(turning, "START")


@rule("date", "the? {ordinal} millennium {era}?")
def millennium(ordinal: int, era: int = 1) -> Date | None:
    return op.year(era * (ordinal * 1000 - 500), Unit.MILLENNIUM) if ordinal < 8 else None
