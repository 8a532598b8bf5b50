"""What the rules' conditions share, to tell a time from a verb, a name, a price or a version."""

import re

from navytime.syntax.lines import read_line
from navytime.times.mentions import Mention, word_set

DATING = word_set("in since until till by from through before after during circa c. between around")
PREPOSITIONS = DATING | word_set("on at of for to as over throughout into")
OWNERS = word_set("his her their my your our its whose")
# Words after which a small number may be an hour.
HOUR_CUES = word_set("at @ around by until till til since before after from between")
# Words before a number that names something.
LABELS = word_set(
    """version v v. ver release build model no no. number room suite flight route page pages p. pp.
    chapter section article resolution rule item order code id ref reference ext ext. extension box
    port error issue ticket invoice unit apt figure table verse psalm pin iso rfc serial line gate
    form firmware patch tel phone fax"""
)
# Words after a number that measures something.
MEASURES = word_set(
    """% percent per points pts m km kg g mg mcg ml cc mm cm ft feet metres meters miles kilometres
    kilometers lb lbs pounds tons tonnes acres hectares calories kcal rpm hz mhz mb gb kb watts mw
    dollars euros yen yuan cents million billion trillion thousand hundred times degrees units px
    pixels words pages"""
)
# Months and weekdays that in lower case are far more often something else.
HOMONYMS = word_set("may march mar august jan sat sun wed mon")

_CURRENCIES = word_set("$ £ € ¥ ₹ us$ usd eur gbp rs rs. #")
_BULK = word_set("million billion trillion dollars euros yen yuan cents barrels tons tonnes miles")
_IN_TITLES = word_set("today tonight tomorrow yesterday now night morning evening weekend")
_AWARDED = word_set("week month year decade century")
_THOUSANDS = re.compile(r"\d,\d{3}")
_AMOUNT_WORDS = 4
_NOT_AFTER_RATES = word_set("after before ago earlier later into ahead early late")
_HYPHENATED_MEASURES = MEASURES | word_set("year day point page mile foot metre meter")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:com|org|net|pdf|txt|html?|csv|log|jpe?g|png)\b")
_JOINED_BEFORE = re.compile(r"(?:\w|[$£€¥₹#]|\d[.:/])\Z")
_JOINED_AFTER = re.compile(r"%|[.:/]\d|-[A-Za-z]{2,4}-\d")
_SET_OFF = re.compile(r"\s(?:\s.|[.,]\s)", re.DOTALL)
_PARAGRAPH = re.compile(r"\n\s*\n")
_LONGEST_ADDRESS = 80


def stands_alone(mention: Mention) -> bool:
    """Whether a match is whole words of one sentence. Every expression must be."""
    text = mention.text
    if text[0].isdigit() and mention.before() in _CURRENCIES:
        return False
    if is_in_title(mention):
        return False
    # Most matches have a space before them, and at most a comma or a full stop after.
    if not _SET_OFF.fullmatch(mention.text_before(1) + mention.text_after(2)) and _is_joined(
        mention
    ):
        return False
    return mention.sentence == mention.page.sentences[mention.last] or _mends_break(mention)


def is_in_title(mention: Mention) -> bool:
    """As in USA Today and Saturday Night Live: a capital that nothing else accounts for."""
    page, last = mention.page, mention.last
    word = page.words[last]
    if (word not in _IN_TITLES and word not in _AWARDED) or not mention.written(last).istitle():
        return False
    is_owned = mention.before() == "of" and mention.written(mention.first - 2).istitle()
    if word in _AWARDED:
        return is_owned and mention.words[0] == "the"
    if not mention.written(last - 1).isalpha():
        return False
    leading, following = mention.written(mention.first - 1), mention.written(last + 1)
    is_named = (
        is_owned
        or leading[:1].isupper()
        or leading == "the"
        or (following.istitle() and following != "I")
    )
    # A headline gives every long word a capital.
    tokens = page.sentence_of(last)
    words = page.parse.words[tokens.start : tokens.stop]
    return is_named and any(len(word) > 3 and word.islower() for word in words)


def _is_joined(mention: Mention) -> bool:
    """Whether a match is part of a longer word, number, address or file name."""
    left, right = mention.text_before(_LONGEST_ADDRESS), mention.text_after(_LONGEST_ADDRESS)
    if _JOINED_BEFORE.search(left[-2:]) or right[:1].isalnum():
        return True
    if mention.text[-1].isdigit() and _JOINED_AFTER.match(right):
        return True
    # Padded, so that the splits give what touches the match, or else the padding.
    touching = f"{left}_".rsplit(maxsplit=1)[-1], f"_{right}".split(maxsplit=1)[0]
    return any(map(_ADDRESS.search, touching))


def _mends_break(mention: Mention) -> bool:
    """Whether the parser's sentence ends at "Tues.", or at a line break inside a date."""
    words, second = mention.page.words, mention.page.sentence_of(mention.last).start
    if "\n" in mention.text and _starts_item(mention, second):
        return False
    in_date = words[second][0].isdigit() or words[second - 1][-1].isdigit()
    abbreviated = words[second - 1] == "." and words[second - 2] not in HOMONYMS
    return (in_date or abbreviated) and not _PARAGRAPH.search(mention.text)


def _starts_item(mention: Mention, token: int) -> bool:
    """Whether a list's next item starts at `token`, perhaps with a date of its own."""
    page = mention.page
    above, below = (
        read_line(page.text[page.starts[opening] : mention.end + _LONGEST_ADDRESS].splitlines()[0])
        for opening in (mention.around.start, token)
    )
    return (
        below.is_entry or below.is_heading or below.bulleted or (above.is_dated and below.is_dated)
    )


def follows_preposition(mention: Mention) -> bool:
    return mention.before() in PREPOSITIONS


def counts_things(mention: Mention) -> bool:
    """Whether the number that ends a match is a quantity of what follows."""
    if mention.after() == "-":
        return mention.after(2) in _HYPHENATED_MEASURES
    return mention.after() in MEASURES


def is_rate(mention: Mention) -> bool:
    """Whether "a day" or "per year" follows an amount, as in "two pills a day"."""
    if mention.after() in _NOT_AFTER_RATES or not mention.tag_before.startswith(("NN", "CD")):
        return False
    if mention.tag_before == "CD" and mention.tag(mention.first - 2) == "IN":
        return False
    for distance in range(1, _AMOUNT_WORDS + 1):
        tag = mention.tag(mention.first - distance)
        if tag == "CD" or not tag.startswith(("NN", "JJ")):
            return tag == "CD"
    return False


def is_flow(mention: Mention) -> bool:
    """Whether it is the unit of a price or an output: "$2 a day", "9 million barrels per day"."""
    return is_rate(mention) and any(
        word in _CURRENCIES or word in _BULK or _THOUSANDS.search(word)
        for word in map(mention.before, range(1, _AMOUNT_WORDS + 1))
    )


def goes_on(mention: Mention) -> bool:
    """Whether a match is only the start of a noun phrase: "the 18th floor", "the night of"."""
    return mention.precedes_noun or mention.after() in ("of", "-")


def lacks_object(mention: Mention) -> bool:
    """Whether "two days before" ends there."""
    closing = mention.tag_after in (",", ".", ":", "", "CC", "-RRB-", "''", "VBD")
    return closing or mention.after() in ("in", "at", "on", "with", "when")
