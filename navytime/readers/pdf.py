"""PDF, as paragraphs. Its properties hold only when the file was saved, so they give no date."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2

from navytime.core.errors import InputError
from navytime.readers.source import MAX_CHARACTERS, TOO_LONG, Entry, Source

# A step down of this many times the usual one, or such a change in size, starts a paragraph.
PARAGRAPH_STEP = 1.25
SIZE_CHANGE = 1.15
# Running heads and feet lie in this share of the page's height, at its top or bottom.
MARGIN = 0.12

_PDFIUM = threading.Lock()
# PDFium joins the two lines at a hyphen, and leaves one of the first two marks in its place.
_LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")
_BROKEN_WORD = re.compile(r"\b(\w+)[\x02\ufffe\xad-]\n(\w+)")
# Not the stop of "Mr." or "Sept.".
_SENTENCE_END = re.compile(r"(?<!\w)(?![A-Z]\w{0,3}\.)\w+\W?[.!?]\W?$")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d{1,3}(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)


class PrintedLine(NamedTuple):
    text: str
    page: int
    bottom: float
    height: float
    is_in_margin: bool


def read_pdf(source: Source) -> Iterator[Entry]:
    # PDFium cannot be used from two threads at once.
    with _PDFIUM, closing(_opened(source)) as document:
        lines: list[PrintedLine] = []
        scanned, size = [], 0
        for number, page in enumerate(document, 1):
            with closing(page):
                on_page = list(_lines(page, number))
                lines += _with_outermost_in_margin(on_page)
                if all(line.is_in_margin for line in on_page) and _has_picture(page):
                    scanned.append(number)
            if (size := size + sum(len(line.text) for line in on_page)) > MAX_CHARACTERS:
                raise InputError(TOO_LONG)
        if not lines or len(scanned) == len(document):
            raise InputError("this PDF has no text, and is probably a scan; run OCR on it first")
    remark = f"no text on page {', '.join(map(str, scanned))}; run OCR if it is a scan"
    text = _mended(_joined(_without_running_heads(lines)))
    yield source.entry(text, remark=remark if scanned else None)


def _opened(source: Source) -> Any:
    try:
        return pypdfium2.PdfDocument(source.seekable())
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise InputError("this PDF needs a password; save a copy without one") from None
        raise


def _has_picture(page: Any) -> bool:
    return any(True for _ in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(page: Any, number: int) -> Iterator[PrintedLine]:
    characters = page.get_textpage()
    _, floor, _, ceiling = page.get_bbox()
    margin = MARGIN * (ceiling - floor)
    for match in _LINE.finditer(characters.get_text_range()):
        # The middle one, since a line may start with a bullet or end with a note's number.
        middle = match.start() + len(match[0][: len(match[0]) // 2 + 1].rstrip()) - 1
        index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(characters, middle)
        _, bottom, _, top = characters.get_charbox(max(index, 0), loose=True)
        is_in_margin = not floor + margin < bottom < ceiling - margin
        yield PrintedLine(match[0].rstrip(), number, bottom, top - bottom, is_in_margin)


def _with_outermost_in_margin(lines: list[PrintedLine]) -> Iterator[PrintedLine]:
    """However wide a page's margins are, its highest and lowest lines may be in them."""
    heights = [line.bottom for line in lines]
    outermost = min(heights, default=0), max(heights, default=0)
    return (
        line._replace(is_in_margin=line.is_in_margin or line.bottom in outermost) for line in lines
    )


def _without_running_heads(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Without page numbers, and what stands at one place in the margin of most pages."""

    def pattern(line: PrintedLine) -> tuple[str, int]:
        # Only the page's number may differ: a chronology's rows differ in their other numbers.
        numbers = re.sub(r"\b\d{1,3}\b(?=\W*$| ?(?:of|/) ?\d+\W*$)|^\d{1,3}\b", "#", line.text)
        return numbers, round(line.bottom)

    counts = Counter(pattern(line) for line in lines if line.is_in_margin)
    # Left and right pages may have different heads.
    enough = max(2, lines[-1].page // 3)
    return [
        line
        for line in lines
        if not line.is_in_margin
        or not (counts[pattern(line)] >= enough or _PAGE_NUMBER.fullmatch(line.text))
    ]


def _joined(lines: list[PrintedLine]) -> str:
    """With an empty line between paragraphs. A sentence runs on into the next page or column."""
    steps = [
        (above.bottom - line.bottom) / line.height
        for above, line in pairwise(lines)
        if above.page == line.page and above.bottom > line.bottom and line.height
        # A line that goes on in lower case shows the spacing within a paragraph.
        if line.text[0].islower()
    ]
    usual_step = median(steps) if steps else 1.2
    pieces = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        if above.page == line.page:
            is_apart = above.bottom - line.bottom > PARAGRAPH_STEP * usual_step * line.height
        else:
            is_apart = bool(_SENTENCE_END.search(above.text)) and not line.text[0].islower()
        smaller, larger = sorted([above.height, line.height])
        is_new = is_apart or (larger > SIZE_CHANGE * smaller and not line.text[0].islower())
        pieces += ["\n\n" if is_new else "\n", line.text]
    return "".join(pieces)


def _mended(text: str) -> str:
    """With ligatures spelled out, and each word that a line's end broke made whole."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    words = set(re.findall(r"[\w-]+", _BROKEN_WORD.sub(" ", text).lower()))

    def whole(match: re.Match[str]) -> str:
        left, right = match.groups()
        return f"{left}-{right}" if _is_compound(left, right, words) else left + right

    return re.sub("[\x02\ufffe]", "-", _BROKEN_WORD.sub(whole, text)).replace("\xad", "")


def _is_compound(left: str, right: str, words: set[str]) -> bool:
    """Whether the hyphen belongs, as in "three-day", going by the text's `words` and WordNet."""
    from navytime.syntax.lexicon import look_up

    def is_word(word: str) -> bool:
        tagged = [(word.lower(), tag) for tag in ("NN", "VB", "JJ", "RB")]
        return word.lower() in words or any(lexeme.synset for lexeme in look_up(tagged))

    if not (left + right).isalpha() or (right[0].isupper() and not left.isupper()):
        return True
    if f"{left}-{right}".lower() in words:
        return True
    return not is_word(left + right) and is_word(left) and is_word(right)
