"""Conditions that tell a time from its lookalikes: verbs, names, prices, versions, ages."""

import re

from navytime.times.mentions import Mention
from navytime.times.tense import Lean, lean_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DATING = _set("in since until till by from through before after during circa c. between around")
_PREPOSITIONS = _DATING | _set("on at of for to as over throughout into")
_JOINERS = _set("- -- to and or through / &")
_POINTERS = _set("last next this every each early late mid")
_CURRENCIES = _set("$ £ € ¥ ₹ us$ usd eur gbp rs rs. #")
_LABELS = _set(
    """version v v. ver release build model no no. number room suite flight route page pages p. pp.
    chapter section article resolution rule bill act item order code id ref reference ext ext.
    extension box port error issue ticket invoice unit apt figure table verse psalm pin iso rfc
    serial line gate form firmware patch"""
)
_MEASURES = _set(
    """% percent per points pts m km kg g mg mcg ml cc mm cm ft feet metres meters miles kilometres
    kilometers lb lbs pounds tons tonnes acres hectares calories kcal rpm hz mhz mb gb kb watts mw
    dollars euros yen yuan cents million billion trillion thousand hundred people men troops
    times degrees units px pixels words"""
)
_TITLES = _set("aunt auntie mr mr. mrs mrs. ms ms. miss dr dr. sister uncle named dear hi hello")
_OWNERS = _set("his her their my your our its whose")
_GAMES = _set(
    """game match goal goals scored touchdown coach rebounds halftime half-time innings referee
    playoff playoffs striker quarterback"""
)
_BUSINESS = _set(
    """earnings profit profits revenue revenues sales growth economy gdp income fiscal company
    shares output exports budget launch forecast"""
)
# Lower-case words that are far more often something else.
_HOMONYMS = _set("may march mar sat sun wed mon august jan dec sep")
_SUBJECTS = _set("i you he she we they it who that this which to")
_PUBLICATIONS = _set("times telegraph mail news post express mirror journal herald star school")

_ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:com|org|net|pdf|txt|html?|csv|log|jpe?g|png)\b")
_JOINED_BEFORE = re.compile(r"(?:\w|[$£€¥₹#]|\d[.,:/])$")
_JOINED_AFTER = re.compile(r"\w|\s?%|[.,:/]\d")
_DIGITS_BEFORE = re.compile(r"(\d+)\)?[-‐‑–]$")
_DIGITS_AFTER = re.compile(r"[-‐‑–](\d+)")
_PARAGRAPH = re.compile(r"\n\s*\n")
_AGE_AFTER = re.compile(
    r"[\s-]+(?:olds?|of age|young(?:er)?|older|(?:his|her|their) \w+ior)\b", re.I
)
_REACH = 80


def _text_before(mention: Mention, length: int) -> str:
    return mention.page.text[max(mention.start - length, 0) : mention.start]


def stands_alone(mention: Mention) -> bool:
    """Whether a match is whole words of running text. Every expression must be."""
    page, text = mention.page, mention.page.text
    ahead, behind = _text_before(mention, _REACH), text[mention.end : mention.end + _REACH]
    if ahead[-1:].strip() or behind[:1].strip():
        numeric = mention.text[-1].isdigit()
        if _JOINED_BEFORE.search(ahead[-2:]) or behind[:1].isalnum():
            return False
        if numeric and _JOINED_AFTER.match(behind) and behind[0] != ",":
            return False
        run = f"x{ahead}".split()[-1] if ahead[-1:].strip() else ""
        if _ADDRESS.search(run + mention.text + f"{behind} ".partition(" ")[0].partition("\n")[0]):
            return False
    if text[mention.start].isdigit() and mention.before() in _CURRENCIES:
        return False
    if page.sentences[mention.first] == page.sentences[mention.last]:
        return True
    # The parser may end a sentence at "Tues.", or at a line break inside a date.
    second = page.sentence_of(mention.last).start
    continues = page.words[second][0].isdigit() or page.words[second - 1][-1].isdigit()
    abbreviated = page.words[second - 1] == "." and page.words[second - 2] not in _HOMONYMS
    return (continues or abbreviated) and not _PARAGRAPH.search(mention.text)


def follows_preposition(mention: Mention) -> bool:
    return mention.before() in _PREPOSITIONS


def follows_at(mention: Mention) -> bool:
    before = mention.before(2) if mention.before() in ("about", "around") else mention.before()
    return before in ("at", "by", "until", "till", "from", "@")


def _is_name(mention: Mention, token: int) -> bool:
    """Whether a neighbour has a capital that the start of the sentence does not explain."""
    word = mention.written(token)
    opens = mention.written(token - 1) in ("", '"', "``")
    return word.istitle() and word != "I" and mention.tag(token).startswith("NNP") and not opens


def _counts_things(mention: Mention) -> bool:
    """Whether the last number of a match is a quantity of what follows."""
    after = mention.after()
    if after == "-":
        return mention.after(2) in _MEASURES or mention.after(2) in _set("year day point page mile")
    return after in _MEASURES


def _in_serial_number(mention: Mention) -> bool:
    """Whether hyphens tie it to digits that are not the other end of a range of years."""
    before = _DIGITS_BEFORE.search(_text_before(mention, 8))
    after = _DIGITS_AFTER.match(mention.page.text, mention.end)
    return any(
        digits and not (len(digits[1]) == 4 and digits[1][0] in "12") for digits in (before, after)
    )


# Years


def is_year(mention: Mention) -> bool:
    text, before, after = mention.text, mention.before(), mention.after()
    if not text[-1].isdigit() or text[0].isalpha():
        return not (_counts_things(mention) or text.lower().endswith(" ad") and text.islower())
    if not text[0].isdigit():
        return len(text) == 3 and after != "'"
    if before in _LABELS or _in_serial_number(mention):
        return False
    # "1500 to 2000 people"
    beyond = 3 if after in _JOINERS and mention.after(2).isdigit() else 1
    noun, tag = mention.after(beyond), mention.tag(mention.last + beyond)
    modern = text[:2] in ("19", "20")
    if before in ("in", "since", "until", "during") and noun not in _MEASURES - {
        "people",
        "troops",
    }:
        return True
    if noun in _MEASURES or _counts_things(mention):
        return False
    if before in _DATING and before not in ("around", "by", "from", "between"):
        return True
    if tag == "NNS" and before not in _OWNERS | {"the", "'s"}:
        return modern and text[2:4] != "00" and before not in _set("about some than nearly least")
    previous = mention.written(mention.first - 1)
    if previous.isupper() and len(previous) > 1 and mention.written(mention.first - 2).islower():
        return before in _PREPOSITIONS
    if before in _set("about some than nearly least costs cost at"):
        return before == "than" and modern
    return modern or before in _PREPOSITIONS | _JOINERS | _set("( the a an ,") or after in _JOINERS


def ends_in_year(mention: Mention) -> bool:
    # In "on March 5, 2000 people marched" the number is a crowd.
    round_number = mention.text.endswith("00") and mention.tag(mention.last + 1) == "NNS"
    return not (round_number and "," in mention.words) and mention.after() != "%"


def is_dated_number(mention: Mention) -> bool:
    """Whether a number that is seldom a year, such as 476, is one here."""
    after = mention.tag(mention.last + 1)
    closed = (
        after in (",", ".", "DT", "PRP", "WRB", "") and mention.after(2)[:1] not in "0123456789"
    )
    closed = closed or (after == "." and not mention.after(2))
    counted = mention.before(2) in ("one", "1") or mention.before(2).isdigit()
    return mention.before() in ("in", "since", "circa") and closed and not counted


def is_decade(mention: Mention) -> bool:
    if re.search(r"\d{4}|teen", mention.text):
        return True
    owner = {mention.before(), mention.before(2), mention.before(3)} & _OWNERS
    sentence = mention.page.sentence_of(mention.first)
    words = mention.page.words[sentence.start : sentence.stop]
    weather = _set("temperatures temperature highs lows degrees saturation sats").intersection(
        words
    )
    marked = mention.words[0] == "the" or mention.text[0] in "'’‘"
    return marked and not weather and not (owner and mention.words[0] != "the")


# Months, days and seasons


def _is_homonym(mention: Mention) -> bool:
    return mention.text.rstrip(".").lower() in _HOMONYMS


def is_month(mention: Mention) -> bool:
    text, before = mention.text, mention.before()
    dated = before in _DATING | _POINTERS | {"of", "for"}
    if text.islower() and _is_homonym(mention):
        return before in _DATING - {"after", "before"} and mention.tag(mention.last + 1) != "VB"
    if before in _TITLES:
        return False
    if _is_name(mention, mention.first - 1) and not dated:
        return text.lower() not in _HOMONYMS | _set("april june")
    if text.lower() in _set("april may june august march jan mar dec sep jun"):
        if mention.after() == "'s" and text.lower() in ("may", "jan") and not dated:
            return False
        if _is_name(mention, mention.last + 1) and before not in _DATING:
            return False
        if not before:
            return mention.tag(mention.last + 1) not in ("PRP", "DT", "VBD", "IN", "PRP$", "RB")
        subject = mention.page.parse.relations[mention.first].startswith("nsubj")
        if subject and not dated and mention.after() not in ("was", "is", "will", "saw", "has"):
            return False
        return dated or before not in _SUBJECTS - {"to", "that"}
    return True


def is_weekday(mention: Mention) -> bool:
    text = mention.text.rstrip(".")
    if len(text) > 5:
        return not (_is_name(mention, mention.last + 1) and mention.after() in _PUBLICATIONS)
    if _is_homonym(mention):
        dated = mention.before() in _set("on by until till from - /")
        return dated and not text.islower() and not _is_name(mention, mention.last + 1)
    return text.lower() != "weds" or follows_preposition(mention)


def is_season(mention: Mention) -> bool:
    season, before = mention.words[-1], mention.before()
    if mention.written(mention.last).istitle() and (
        _is_name(mention, mention.last + 1) or _is_name(mention, mention.first - 1)
    ):
        return False
    if season not in ("fall", "spring"):
        return before not in ("a", "an") or mention.tag(mention.last + 1).startswith("NN")
    if mention.after() in _set("semester term season"):
        return True
    noun_follows = mention.after() in ("of", "in", "from") and season == "fall"
    return before in _DATING - {"after", "before", "from"} | {"for", "over"} and not noun_follows


def is_holiday(mention: Mention) -> bool:
    goods = _set("tree trees card cards present presents gift gifts island lights egg eggs carol")
    return mention.after() not in goods | _set("costume costumes bunny rising war decorations")


def ends_in_day(mention: Mention) -> bool:
    """Whether the number in "March 5" is a day."""
    month, day = mention.written(mention.first), mention.words[-1]
    if _counts_things(mention) or mention.after() in _set("days weeks months years hours minutes"):
        return False
    if month in ("may", "march", "mar") and (mention.before() in _SUBJECTS or day.isalpha()):
        return False
    return not day.isalpha() or not mention.tag(mention.last + 1).startswith(("NN", "JJ", "VBN"))


def starts_with_day(mention: Mention) -> bool:
    """Whether the number in "5 March" is a day."""
    if mention.before() in _LABELS or _DIGITS_BEFORE.search(_text_before(mention, 4)):
        return False
    if mention.written(mention.last) in ("may", "march") and not follows_preposition(mention):
        return False
    if mention.written(mention.last) == "may" and mention.tag(mention.last + 1) in ("VB", "RB"):
        return False
    # In "rose 12 March 24" the day comes after.
    after = mention.after()
    next_date = _is_name(mention, mention.last + 2) or mention.after(2) in (":", "am", "pm")
    return not (after.isdigit() and len(after) <= 2 and not next_date) or mention.before() == "on"


def is_bare_day(mention: Mention) -> bool:
    """ "On the 18th"."""
    noun_follows = mention.tag(mention.last + 1).startswith(("NN", "JJ")) or mention.after() in (
        "of",
        "-",
    )
    in_digits = mention.words[-1][0].isdigit()
    return in_digits and mention.before() in _set("on by until till since") and not noun_follows


def is_numeric_date(mention: Mention) -> bool:
    text = mention.text
    if mention.before() in _LABELS:
        return False
    if "/" in text or text[-4:].isdigit():
        return True
    # 3.10.12 is a version and 10-12-14 a record, unless padded or dated.
    return mention.before() in ("on", "dated", "since", "until") or (
        len(text) == 8 and text[0] == "0"
    )


def is_day_and_month(mention: Mention) -> bool:
    """Whether 3/14 is a date, and not a fraction or a score."""
    dated = mention.before() in _set("on since until till dated due by from through")
    fraction = mention.text in _set("1/2 1/3 2/3 1/4 3/4 1/8 3/8 5/8 7/8 24/7")
    if fraction or mention.after() in _MEASURES | {"of", "to", "pain"}:
        return mention.before() == "on" and mention.after() in (".", ",", "at", "")
    padded = len(mention.text) == 5 and mention.text[0] == "0"
    return dated or padded


def is_compact_date(mention: Mention) -> bool:
    return mention.before() in _set("on dated date since until")


def is_range(mention: Mention) -> bool:
    return not any(
        word in _HOMONYMS | {"fall", "spring"} and mention.written(token).islower()
        for token, word in enumerate(mention.words, mention.first)
    )


def is_day_range(mention: Mention) -> bool:
    """Whether the first number of "3-5 March" is a day, and not a score or a sum."""
    return mention.before() not in _LABELS | _set("won lost beat win victory rose fell aged")


def ends_day_range(mention: Mention) -> bool:
    """Whether the last number of "March 3-5" is a day."""
    dashed = mention.words[-2:-1] in ([], ["-"], ["--"])
    counted = mention.tag(mention.last + 1) in ("NNS", "JJ", "CD") and not dashed
    return not (counted or _counts_things(mention) or mention.words[-1].isalpha())


# Relative dates


def is_pointed_unit(mention: Mention) -> bool:
    first, before = mention.words[0], mention.before()
    if first == "last":
        # "His last year in office", "the last week of the campaign"
        return before not in _OWNERS | {"the", "'s"} or mention.after() == "'s"
    if mention.words[-1] == "quarter":
        return mention.after() != "of"
    return True


def is_pointed_name(mention: Mention) -> bool:
    """Whether "this may" and "that fall" name times."""
    name = mention.written(mention.last)
    verb = mention.tag(mention.last + 1) in ("VB", "RB") or mention.words[0] in ("this", "that")
    if name in ("may", "march", "sat", "sun", "wed", "mar"):
        return not verb and mention.words[0] in ("last", "next")
    if name in ("fall", "spring") and mention.words[0] == "that":
        return not mention.tag(mention.first - 1).startswith("NNS")
    return True


def is_the_unit(mention: Mention) -> bool:
    unit, after = mention.words[-1], mention.after()
    if unit == "weekend":
        return True
    if unit in ("quarter", "century", "decade") or after in ("of", "-", "before", "after", "when"):
        return False
    clause_follows = mention.tag(mention.last + 1) in ("PRP", "DT", "NNP", "NN", "WDT")
    return mention.before() in _set("for in during throughout") and not clause_follows


def lacks_object(mention: Mention) -> bool:
    """Whether "two days before" ends there."""
    tag = mention.tag(mention.last + 1)
    return tag in (",", ".", ":", "", "CC", "-RRB-", "''", "VBD") or mention.after() in _set(
        "in at on with when"
    )


def is_awaited(mention: Mention) -> bool:
    """Whether "in three weeks" says when, and not how long."""
    if mention.before() != "in":
        return False
    if mention.words[-1] == "time":
        return True
    record = {mention.before(2), mention.before(3), mention.before(4)} & _set("first time most")
    superlative = any(mention.tag(mention.first - back) == "JJS" for back in range(2, 6))
    return not (record or superlative) and lean_of(mention) is Lean.FUTURE


def is_offset(mention: Mention) -> bool:
    """Not "for two weeks from Friday", nor "a day after Monday's vote"."""
    modifies = mention.after() == "'s" or mention.tag(mention.last + 1) == "NN"
    return mention.before() != "for" and not modifies


def is_stage(mention: Mention) -> bool:
    words = mention.words
    if words[-1] in _HOMONYMS and mention.written(mention.last).islower():
        return mention.tag(mention.last + 1) != "VB" and words[-1] in ("may", "march", "august")
    if words[-1][0].isdigit() and len(words[-1]) == 3 and words[-1].isdigit():
        return False
    if re.fullmatch(r"\d0'?s|\w+ties", words[-1]):
        return is_decade(mention)
    if words[-2:] in (["the", "day"], ["the", "quarter"], ["first", "half"], ["second", "half"]):
        return words[0] in ("earlier", "later", "early", "late") and words[-1] == "day"
    if words[-1] in ("half", "quarter"):
        return is_business_period(mention)
    return not (words[-1][:-2].isdigit() and words[-2:-1] == ["the"] and words[-1][-2:].isalpha())


def is_business_period(mention: Mention) -> bool:
    """Whether a quarter or a half is one of the year, and not of a game or a cake."""
    vocabulary, words = mention.page.vocabulary, mention.words
    if mention.after() in ("of", "final", "finals") or mention.after(2) in ("final", "finals"):
        return False
    if "fiscal" in words:
        return True
    business = not vocabulary.isdisjoint(_BUSINESS)
    if "half" in words or len(mention.text) <= 3 or words == ["the", "quarter"]:
        return business and vocabulary.isdisjoint(_GAMES)
    return business or vocabulary.isdisjoint(_GAMES)


def is_vague_time(mention: Mention) -> bool:
    word, before, after = mention.words[-1], mention.before(), mention.after()
    if word == "current":
        return mention.tag(mention.first) == "JJ" and after not in ("account", "affairs", "events")
    if word == "soon":
        return (
            before != "as"
            and after not in ("after", "afterwards", "as", "thereafter")
            and lean_of(mention).ahead
        )
    if word == "moment":
        return before in ("at", "for") and after not in ("of", "when")
    if word in ("past", "present"):
        return follows_preposition(mention) and not mention.tag(mention.last + 1).startswith(
            ("NN", "JJ", "CD")
        )
    if word == "future" and mention.first == mention.last:
        return before == "in"
    if word == "now":
        return after != "that" and (bool(before) or after != ",")
    return True


# Clock times


def is_clock(mention: Mention) -> bool:
    return not (mention.text.istitle() and _is_name(mention, mention.last + 1))


def is_dial(mention: Mention) -> bool:
    """Whether 3:16 is a time, and not a verse, a ratio or a lap."""
    if ":" not in mention.text:
        return True
    if mention.before() in _PREPOSITIONS - {"in", "of", "for", "as"} | _set("about @ - and ["):
        return True
    padded = mention.text[0] == "0"
    return (padded or not mention.before()) or mention.after() in ("-", "to", "on")


def is_dial_and_day(mention: Mention) -> bool:
    return mention.before() not in ("in", "of") or not mention.text[0].isdigit()


def is_part_of_day(mention: Mention) -> bool:
    modifies = mention.tag(mention.last + 1).startswith("NN") or mention.after() in ("of", "-")
    return follows_preposition(mention) and not modifies


# Durations and sets


def is_duration(mention: Mention) -> bool:
    words, before = mention.words, mention.before()
    if _AGE_AFTER.match(mention.page.text, mention.end) or before in ("aged", "age", "ages"):
        return False
    if mention.before(2) == "age" and before == "of":
        return False
    if words[-1] in ("quarter", "quarters"):
        return len(words) > 2 and words[-1] == "quarters" and mention.after() != "of"
    if words[-1] == "second":
        noun_follows = mention.tag(mention.last + 1).startswith(("NN", "JJ"))
        return (
            "-" in words[1:]
            and words[0].isdigit()
            or (before in ("for", "in", "than") and not noun_follows and mention.after() != "-")
        )
    if words == ["a", "minute"] or words == ["a", "century"]:
        return mention.after() not in ("amount", "quantity", "fraction", "detail")
    # "The 2019 year", "in 1999 years of work ended"
    return not (re.fullmatch(r"(?:19|20)\d\d", words[0]) and words[0][2:] != "00")


def is_more_than(mention: Mention) -> bool:
    """Whether "over" means "more than": in "paid over two years" it does not."""
    return is_duration(mention) and (
        follows_preposition(mention) or mention.before() in _set("took lasted spent")
    )


def is_past_unit(mention: Mention) -> bool:
    return mention.after() != "of" and (
        "past" in mention.words or mention.before() in _set("in over for during within")
    )


def is_bare_plural(mention: Mention) -> bool:
    """Whether "years" is a length of time, and not "his school years" or "opening hours"."""
    if not is_duration(mention) or mention.written(mention.last).istitle() and mention.before():
        return False
    before, after = mention.before(), mention.after()
    if mention.words[0] == "the":
        return mention.words[-1] != "minutes" and (
            before == "over" or after in _set("since after before ahead following")
        )
    if mention.tag(mention.first - 1).startswith(("JJ", "NN", "PRP$", "CD", "DT", "POS", "HYPH")):
        return after in _set("after before later earlier ago")
    return True


def is_periodic(mention: Mention) -> bool:
    """Not the Daily Mail."""
    titled = mention.text.istitle()
    return not (titled and (bool(mention.before()) or _is_name(mention, mention.last + 1)))


def is_dose(mention: Mention) -> bool:
    """Whether "bid" is twice a day."""
    return mention.before() in _set("mg mcg po ml units g iv tab tablet puffs")
