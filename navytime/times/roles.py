"""What a time does in its story: it heads what follows, dates a main clause, or is an aside."""

import re
from enum import IntEnum

from navytime.syntax.lines import Line, read_line
from navytime.times.mentions import Mention, Page, word_set


class Role(IntEnum):
    """From the least hold on the story to the most."""

    ASIDE = 0  # "Smith (born 1950)", "since 2019", or inside a quotation
    BACKGROUND = 1  # "the firm, which had opened in 1987, ..."
    MAIN = 2  # "In 1991 the ship left."
    HEADING = 3  # "3 May 2021" on a line of its own, or "2019 - Opened a plant"


_LONGEST_TITLE = 12
_LONGEST_SECTION = 40
# A date among the first words of a sentence sets the scene: "By the spring of 1943, ..."
_OPENING_WORDS = 3
_FIELD = re.compile(r"(?:^|\n)[>\s]*(?:date|sent|date of (?:visit|service|meeting)):\s*\Z", re.I)
_WROTE = re.compile(r"[^\n]*\bwrote:\s*\n\s*>")
_RECORDS = word_set("minutes meeting notes memo memorandum diary")
_CLOCK = re.compile(r"\d:\d\d")
_STAMP = re.compile(r"\d:\d\d|\d[-/.]\d+[-/.]\d")
_FINITE = word_set("VBD VBZ VBP MD")
_COMPARING = word_set("since than versus vs. against")
_DESCRIBING = word_set("acl acl:relcl appos")
_MODIFYING = word_set("compound nummod amod nmod:poss")


def role_of(mention: Mention) -> Role:
    if _is_heading(mention):
        return Role.HEADING
    if mention.before() in _COMPARING or mention.is_bracketed or mention.is_quoted:
        return Role.ASIDE
    if mention.tag_before == "IN" and not mention.before(_OPENING_WORDS):
        return Role.MAIN
    return Role.BACKGROUND if _only_describes(mention) or _is_background(mention) else Role.MAIN


def is_title(page: Page, sentence: int) -> bool:
    """Whether a sentence is a short line without a tense or a full stop."""
    tokens = page.tokens_in(sentence)
    if len(tokens) > _LONGEST_TITLE or page.words[tokens[-1]][-1] in '.!?";,':
        return False
    return _FINITE.isdisjoint(page.parse.tags[tokens.start : tokens.stop])


def follows_title(earlier: Mention, later: Mention) -> bool:
    """Whether a section's title stands between two mentions, or they are too far apart to tell."""
    between = range(earlier.sentence + 1, later.sentence)
    return len(between) > _LONGEST_SECTION or any(is_title(later.page, each) for each in between)


def is_diary_date(heading: Mention, mention: Mention) -> bool:
    """Whether `mention` was written on the day of its heading, as in a diary, a log or a mail."""
    if (
        _is_field(heading)
        or _CLOCK.search(heading.text)
        or not _RECORDS.isdisjoint(heading.sentence_words)
    ):
        return True
    line = _labelled_line(heading)
    return line is not None and (line.is_heading or heading.paragraph == mention.paragraph)


def _is_heading(mention: Mention) -> bool:
    if _is_field(mention) or _labelled_line(mention):
        return True
    # In "22:15 Alarm, as on 1 March" only the label heads.
    page, sentence = mention.page, mention.sentence
    if not is_title(page, sentence):
        return False
    line = _as_line(page, sentence)
    return not (line.is_entry or _STAMP.search(line.date or ""))


def _as_line(page: Page, sentence: int) -> Line:
    tokens = page.tokens_in(sentence)
    start = page.starts[tokens.start]
    return read_line(page.text[start : page.ends[tokens[-1]]].removesuffix("."), start)


def _is_field(mention: Mention) -> bool:
    """As in "Sent: 3 May", and the "On 3 May, Ann wrote:" over a quoted mail."""
    if mention.before() == "on" and _WROTE.match(mention.text_after(120)):
        return True
    return mention.before() == ":" and bool(_FIELD.search(mention.text_before(24)))


def _labelled_line(mention: Mention) -> Line | None:
    """The sentence as a line, if `mention` is in the date that labels it."""
    # Prose leads up to its dates with words. This only saves reading the line.
    if mention.before().isalpha() and mention.before() not in ("at", "to"):
        return None
    page, opening = mention.page, mention.around.start
    line = _as_line(page, mention.sentence)
    if not line.date or mention.start - line.start >= line.text.index(line.date) + len(line.date):
        return None
    opens_line = not opening or "\n" in page.text[page.ends[opening - 1] : line.start]
    is_label = line.is_entry or (opens_line and (line.is_heading or _STAMP.search(line.date)))
    return line if is_label else None


def _only_describes(mention: Mention) -> bool:
    """As in "cited a 1987 law", but not "won in the 1987 election"."""
    page, head = mention.page, mention.head
    relations, noun = page.parse.relations, page.heads[head]
    function = relations[noun] if noun >= 0 else "root"
    # "The minutes of 3 May were approved."
    if mention.before() == "of" and function.startswith("nsubj"):
        return True
    is_modifier = relations[head] in _MODIFYING and mention.precedes_noun
    return is_modifier and not function.startswith(("obl", "nsubj"))


def _is_background(mention: Mention) -> bool:
    """As in "the firm, founded in 1987, shut" and "it had opened in May"."""
    page, head = mention.page, mention.head
    relations, tags = page.parse.relations, page.parse.tags
    for token in page.ancestors(head):
        relation, tag = relations[token], tags[token]
        if relation in _DESCRIBING or (relation == "advcl" and tag == "VBN"):
            return True
        if tag.startswith("VB"):
            helpers = page.words[max(token - 3, 0) : token]
            return tag == "VBN" and ("had" in helpers or "having" in helpers)
    return False
