"""What a time does in its story: it heads what follows, dates a main clause, or is an aside."""

import re
from enum import IntEnum

from navytime.syntax.lines import read_line
from navytime.times.mentions import Mention, Page, word_set


class Role(IntEnum):
    """From the least hold on the story to the most."""

    ASIDE = 0  # "Smith (born 1950)", "since 2019", or inside a quotation
    BACKGROUND = 1  # "the firm, which had opened in 1987, ..."
    MAIN = 2  # "In 1991 the ship left."
    HEADING = 3  # "3 May 2021" on a line of its own, or "2019 - Opened a plant"


_LONGEST_TITLE = 12
# A date among the first words of a sentence sets the scene: "By the spring of 1943, ..."
_OPENING_WORDS = 3
_FIELD = re.compile(r"(?:^|\n)[>\s]*(?:date|sent|date of (?:visit|service|meeting)):\s*\Z", re.I)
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
    return Role.BACKGROUND if _is_background(mention) else Role.MAIN


def is_title(page: Page, sentence: int) -> bool:
    """Whether a sentence is a short line without a tense or a full stop."""
    tokens = page.tokens_in(sentence)
    if len(tokens) > _LONGEST_TITLE or page.words[tokens[-1]][-1] in '.!?";,':
        return False
    return _FINITE.isdisjoint(page.parse.tags[tokens.start : tokens.stop])


def _is_heading(mention: Mention) -> bool:
    page = mention.page
    if is_title(page, mention.sentence):
        return True
    if mention.before() == ":" and _FIELD.search(mention.text_before(24)):
        return True
    # Prose leads up to its dates with words. This only saves reading the line.
    if mention.before().isalpha() and mention.before() != "at":
        return False
    tokens = page.sentence_of(mention.first)
    start = page.starts[tokens.start]
    line = read_line(page.text[start : page.ends[tokens[-1]]].removesuffix("."))
    if not line.date or mention.start - start >= line.text.index(line.date) + len(line.date):
        return False
    opens_line = not tokens.start or "\n" in page.text[page.ends[tokens.start - 1] : start]
    return line.is_entry or (opens_line and (line.is_heading or bool(_STAMP.search(line.date))))


def _is_background(mention: Mention) -> bool:
    """As in "the firm, founded in 1987, shut", "it had opened in May" and "cited a 1987 law"."""
    page, head = mention.page, mention.head
    relations, tags = page.parse.relations, page.parse.tags
    noun = page.heads[head]
    if relations[head] in _MODIFYING and not relations[noun].startswith(("obl", "nmod", "nsubj")):
        return True
    for token in page.ancestors(head):
        relation, tag = relations[token], tags[token]
        if relation in _DESCRIBING or (relation == "advcl" and tag == "VBN"):
            return True
        if tag.startswith("VB"):
            helpers = page.words[max(token - 3, 0) : token]
            return tag == "VBN" and ("had" in helpers or "having" in helpers)
    return False
