"""Times that date nothing: a model year, a tax year, a named event, opening hours."""

from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import Date
from navytime.times.traps import DATING, OWNERS

# What a year names, and does not date: a return for 2021 is filed in 2022.
_NAMED_BY_YEAR = word_set(
    """model models vintage tax taxes taxable returns car sedan coupe truck pickup van motorcycle
    suv"""
)
_MAKES = word_set(
    """audi bmw buick cadillac chevrolet chevy chrysler dodge ferrari fiat ford gmc honda hyundai
    jeep kia lexus mazda mercedes mitsubishi nissan oldsmobile opel peugeot pontiac porsche renault
    subaru toyota vauxhall volkswagen volvo"""
)
_KINDS_OF_YEAR = word_set("model tax taxable assessment plan")
_AWARDS = word_set("award prize medal fellowship fellow scholar grammy emmy oscar report act")
_LONGEST_NAME = 5
_JOINERS = word_set("to - through until")
_ONE_DAY = word_set("today tomorrow tonight this next")
_HABITUAL = word_set("daily weekdays weekends every usually normally hours")


def dates_nothing(reading: Date, mention: Mention) -> bool:
    if reading.borrows_day or reading.open_cycle is Unit.WEEK:
        return _are_regular_hours(mention)
    return reading.unit is Unit.YEAR and mention.text.isdigit() and _is_model_or_tax_year(mention)


def is_named_event(reading: Date, mention: Mention) -> bool:
    """As in "the February Revolution", which is of no February that the text is about."""
    if reading.open_cycle is not Unit.YEAR or reading.unit is not Unit.MONTH:
        return False
    if mention.before() != "the" or not mention.written(mention.last + 1).istitle():
        return False
    # In "the June Democratic primary" the month dates the noun at the end.
    return not mention.tag(mention.last + 2).startswith(("NN", "JJ"))


def _is_model_or_tax_year(mention: Mention) -> bool:
    if mention.before() == "year" and mention.before(2) in _KINDS_OF_YEAR:
        return True
    if mention.after() in _KINDS_OF_YEAR and mention.after(2) in ("year", "years"):
        return True
    article = mention.before(2 if mention.tag_before in ("JJ", "VBN", "NN") else 1)
    if mention.after() in _MAKES and mention.before() not in DATING:
        return True
    if mention.before() == "the" and mention.after() in _NAMED_BY_YEAR:
        return mention.after() != "tax" or mention.after(2) in ("return", "returns", "season")
    if article not in OWNERS and article not in ("a", "an"):
        return False
    length = 0
    while length < _LONGEST_NAME and mention.tag(mention.last + length + 1).startswith(
        ("NN", "CD")
    ):
        length += 1
    last = mention.after(length)
    if not length or (last == "tax" and length == 1) or last in _NAMED_BY_YEAR:
        return length > 0
    if last in ("return", "bill") and mention.after(length - 1) == "tax":
        return True
    # "A 1977 Porsche 911" is all name, unlike "a 1977 Senate hearing" or "his 1977 album Heroes".
    written = [mention.written(mention.last + step) for step in range(1, length + 1)]
    is_name = length > 1 and not any(word.islower() for word in written) and last not in _AWARDS
    is_owned = article in OWNERS and mention.before() == article
    return is_name and not is_owned and mention.after(length + 1) not in ("for", "on", "of")


def _are_regular_hours(mention: Mention) -> bool:
    """As in "the shop is open from 9 to 5", but not "it was open from 9 to 5"."""
    if _JOINERS.isdisjoint(mention.words) and "-" not in (mention.before(), mention.after()):
        return False
    words = mention.sentence_words
    is_open = (
        "open" in words
        and mention.tag(mention.page.sentence_of(mention.first)[words.index("open")]) != "VB"
    )
    if not is_open and words[0] != "open" and _HABITUAL.isdisjoint(words):
        return False
    tokens = mention.page.sentence_of(mention.first)
    tags = mention.page.parse.tags[tokens.start : tokens.stop]
    return "VBD" not in tags and "MD" not in tags and _ONE_DAY.isdisjoint(words)
