"""From HTML's elements to plain paragraphs: for web pages, mail, Markdown and Word alike."""

import re
from collections.abc import Iterator

from lxml import etree, html

from navytime.core.errors import InputError

Element = etree._Element
# The last few are the names that trafilatura gives to headings, lists and quotations.
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section "
    "summary table tbody td tfoot th thead tr ul head item list quote row cell".split()
)
_UNSEEN = """
    //head | //script | //style | //template | //noscript | //svg | //del | //s | //strike
    | //body//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]
"""
# A note's number would run into the word or the year before it.
_NOTE_MARKS = "//sup[.//a[contains(@href, '#')]] | //a[contains(@href, '#')][sup]"
_SPACES = re.compile(r"[ \t\r\n\f\xa0]+")
_PARAGRAPH_BREAK = re.compile(r"[ \t]*\n\s*\n\s*")
_LINE_BREAK = re.compile(r" *\n *")


def parse_html(markup: str) -> Element:
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    # At such a fault the parser stops, and gives what it has.
    if fatal := parser.error_log.filter_from_fatals():
        raise InputError(f"broken HTML: {next(iter(fatal)).message}")
    return html.Element("html") if root is None else root


def drop(root: Element, path: str) -> None:
    """Remove the elements at an XPath, but not the text that follows them."""
    for element in root.xpath(path):
        element.drop_tree()


def drop_unread(root: Element) -> Element:
    """`root`, now without what a reader would not see or would skip."""
    drop(root, f"{_UNSEEN} | {_NOTE_MARKS}")
    return root


def plain_text(root: Element) -> str:
    """Each paragraph, heading, list item and table row, with an empty line after it."""
    text = re.sub(" {2,}", " ", "".join(_pieces(root)))
    paragraphs = (_LINE_BREAK.sub("\n", part).strip() for part in _PARAGRAPH_BREAK.split(text))
    return "\n\n".join(filter(None, paragraphs))


def _pieces(root: Element) -> Iterator[str]:
    walk, preformatted = etree.iterwalk(root, events=("start", "end")), 0
    for action, element in walk:
        is_start = action == "start"
        if element.tag in _BLOCKS:
            yield "\n\n"
        if is_start and element.tag in ("br", "lb"):
            yield "\n"
        if element.tag == "pre":
            preformatted += 1 if is_start else -1
        if is_start and element.tag in ("tr", "row") and _is_one_line(element):
            yield "\t".join(filter(None, (" ".join(plain_text(cell).split()) for cell in element)))
            walk.skip_subtree()
        elif text := element.text if is_start else element is not root and element.tail:
            yield text if preformatted else _SPACES.sub(" ", text)


def _is_one_line(row: Element) -> bool:
    """False for a row that lays out a page, and so holds several paragraphs in one cell."""
    if len(row) < 2 or row.find(".//table") is not None:
        return False
    return not any("\n\n" in plain_text(cell) for cell in row)
