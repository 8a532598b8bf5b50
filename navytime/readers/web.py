"""Saved web pages: the article without the navigation, and the day of its publication."""

import json
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from navytime.core.errors import InputError
from navytime.readers.columns import plain_name
from navytime.readers.dates import read_day
from navytime.readers.markup import Element, drop, drop_unread, parse_html, plain_text
from navytime.readers.source import Entry, Source

# It warns that it cannot download through a proxy, and we download nothing.
with warnings.catch_warnings(action="ignore"):
    from trafilatura import bare_extraction
    from trafilatura.settings import Extractor

# From the surest down. A date in an address, a footer or a "modified" tag is not the article's.
_PUBLICATION_TAGS = (
    "articlepublishedtime ogarticlepublishedtime ogpublishedtime datepublished "
    "citationpublicationdate citationdate dctermsissued dcdateissued pubdate publishdate "
    "publicationdate parselypubdate dctermsdate dcdate date"
).split()
_AROUND_THE_ARTICLE = """
    //nav | //aside | //footer | //button | //select
    | //header[not(ancestor::article or ancestor::main or ancestor::section or .//h1 or .//time)]
    | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='complementary']
"""
_HEADINGS = """
    //h1 | //h2 | //h3 | //h4 | //h5 | //h6 | //dt | //time | //b | //strong
    | //*[contains(@class, 'date') or contains(@class, 'year')][string-length() < 80]
"""
_UNTAGGED_PARAGRAPHS = """
    //div[not(@class or @id)][not(.//div or .//p or .//ul or .//ol or .//table or .//h1 or .//h2)]
"""
# One whose heading is a link only leads to another story.
_ENTRIES_BESIDE = "../article[not((.//h2 | .//h3 | .//h4)[.//a or ancestor::a])]"


def read_page(source: Source) -> Iterator[Entry]:
    page = parse_html(source.text())
    day = _publication_day(page)
    drop(drop_unread(page), _AROUND_THE_ARTICLE)
    if not (text := _article(page)):
        raise InputError("this page has no text; if a script writes it, save it from a browser")
    yield source.entry(text, day)


def _article(page: Element) -> str:
    _unite_entries(page)
    whole = plain_text(page)
    headlines = [plain_text(heading) for heading in page.iter("h1")]
    headings = {plain_text(heading) for heading in page.xpath(_HEADINGS)}
    # The library passes over prose that is not tagged as a paragraph.
    for block in page.xpath(_UNTAGGED_PARAGRAPHS):
        block.tag = "p"
    options = Extractor(comments=False, fast=True, recall=True)
    # Otherwise a short article is taken for a failure, and the whole page comes as one paragraph.
    options.min_extracted_size = 1
    article: Any = bare_extraction(page, options=options)
    if not article:
        return whole
    kept, everything = plain_text(article.body).split("\n\n"), whole.split("\n\n")
    text = "\n\n".join(_with_headings(kept, everything, headings))
    is_headline_lost = len(headlines) == 1 and headlines[0] not in text
    return f"{headlines[0]}\n\n{text}" if is_headline_lost else text


def _unite_entries(page: Element) -> None:
    """A live report or a timeline is a run of <article>s, of which the library keeps only one."""
    longest = max(page.iter("article"), key=lambda tag: len("".join(tag.itertext())), default=None)
    if longest is not None and len(entries := longest.xpath(_ENTRIES_BESIDE)) > 1:
        entries[0].addprevious(united := longest.makeelement("article"))
        for entry in entries:
            entry.tag = "div"
            entry.attrib.clear()
            united.append(entry)


def _with_headings(kept: list[str], everything: list[str], headings: set[str]) -> Iterator[str]:
    """The `kept` paragraphs, with the headings above them, which the library often drops."""
    places = defaultdict(list)
    for place, paragraph in enumerate(everything):
        places[paragraph].append(place)
    reached = 0
    for paragraph in kept:
        if (next_place := bisect_left(places[paragraph], reached)) < len(places[paragraph]):
            first = place = places[paragraph][next_place]
            while first > reached and everything[first - 1] in headings:
                first -= 1
            yield from everything[first:place]
            reached = place + 1
        yield paragraph


def _publication_day(page: Element) -> date | None:
    tags: dict[str, list[str]] = {}
    for tag in page.xpath("//meta[@content] | //time[@datetime][@itemprop or @pubdate]"):
        names = [tag.get(key) for key in ("property", "name", "itemprop") if tag.get(key)]
        for name in names or ["pubdate"] * (tag.tag == "time"):
            tags.setdefault(plain_name(name), []).append(tag.get("content") or tag.get("datetime"))
    tags["datepublished"] = [*_linked_data_days(page), *tags.get("datepublished", ())]
    for name in _PUBLICATION_TAGS:
        for written in tags.get(name, ())[:1]:
            with suppress(InputError):
                return read_day(written)
    return None


def _linked_data_days(page: Element) -> Iterator[str]:
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        try:
            data = json.loads(script, strict=False)
        except ValueError:
            continue
        things = data.get("@graph", [data]) if isinstance(data, dict) else data
        for thing in things if isinstance(things, list) else [things]:
            if isinstance(thing, dict) and "datePublished" in thing and not _is_rewritten(thing):
                yield str(thing["datePublished"])


def _is_rewritten(thing: dict[str, Any]) -> bool:
    """A page that is kept up for years, such as an encyclopedia's, has no one day of writing."""
    with suppress(InputError):
        age = read_day(thing.get("dateModified")) - read_day(thing["datePublished"])
        return thing.get("@type") == "Article" and age.days > 365
    return False
