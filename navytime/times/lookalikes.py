"""Times that date nothing: a model year, a tax year, a named event, opening hours."""

import re

from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import Date
from navytime.times.traps import DATING

# What a year names, and does not date: a return for 2021 is filed in 2022.
_NAMED_BY_YEAR = word_set("model models vintage taxes returns sedan coupe pickup suv")
_MAKES = word_set(
    """audi bmw buick cadillac chevrolet chevy chrysler dodge ferrari fiat ford gmc honda hyundai
    jeep kia lexus mazda mercedes mitsubishi nissan oldsmobile opel peugeot pontiac porsche renault
    subaru toyota vauxhall volkswagen volvo"""
)
_KINDS_OF_YEAR = word_set("model tax taxable assessment plan")
_JOINERS = word_set("to - through until")
_ONE_DAY = word_set("today tomorrow tonight this next")
# Not "the normally busy road", nor an adverb of an earlier clause.
_USUALLY = re.compile(
    r"(?<!the )\b(?:usual|typical|normal|traditional|customari)ly(?: (?!but|said)\w+)*$"
)
_REACH = 6
_HABITUAL = word_set("daily weekdays weekends every usually normally hours")


def dates_nothing(reading: Date, mention: Mention) -> bool:
    if reading.borrows_day or reading.open_cycle is Unit.WEEK:
        return _are_regular_hours(mention)
    return reading.unit is Unit.YEAR and mention.text.isdigit() and _is_model_or_tax_year(mention)


def is_unspecific(reading: Date, mention: Mention) -> bool:
    """Whether a month or a weekday is no particular one that the text could place."""
    return bool(reading.open_cycle) and (_is_usual(mention) or _is_named_event(reading, mention))


def _is_usual(mention: Mention) -> bool:
    """As in "the rains usually come in March"."""
    leading = mention.page.words[max(mention.around.start, mention.first - _REACH) : mention.first]
    return bool(_USUALLY.search(" ".join(leading)))


def _is_named_event(reading: Date, mention: Mention) -> bool:
    """As in "the February Revolution", which is of no February that the text is about."""
    if reading.open_cycle is not Unit.YEAR or reading.unit is not Unit.MONTH:
        return False
    if mention.before() != "the" or not mention.written(mention.last + 1).istitle():
        return False
    # In "the June Democratic primary" the month dates the noun at the end.
    return not mention.tag(mention.last + 2).startswith(("NN", "JJ"))


def _is_model_or_tax_year(mention: Mention) -> bool:
    before, after = mention.before(), mention.after()
    if before == "year" and mention.before(2) in _KINDS_OF_YEAR:
        return True
    if after in _KINDS_OF_YEAR and mention.after(2) in ("year", "years"):
        return True
    if before in DATING:
        return False
    # "A 1968 Cessna 172" is a make and a number.
    is_make = mention.precedes_name and before in ("a", "an") and mention.after(2).isdigit()
    is_return = after == "tax" and mention.after(2) in ("return", "returns", "bill", "season")
    return is_make or is_return or after in _MAKES or after in _NAMED_BY_YEAR


def _are_regular_hours(mention: Mention) -> bool:
    """As in "the shop is open from 9 to 5", but not "it was open from 9 to 5"."""
    if _JOINERS.isdisjoint(mention.words) and "-" not in (mention.before(), mention.after()):
        return False
    words, tags = mention.sentence_words, list(map(mention.tag, mention.around))
    # "It will open Monday to Friday" announces one week.
    is_open = any(word == "open" and tag != "VB" for word, tag in zip(words, tags, strict=True))
    is_regular = is_open or words[0] == "open" or not _HABITUAL.isdisjoint(words)
    return is_regular and "VBD" not in tags and "MD" not in tags and _ONE_DAY.isdisjoint(words)
