"""Word documents. Their properties hold only when the file was saved, so they give no date."""

from collections.abc import Iterator

import mammoth

from navytime.core.errors import InputError
from navytime.readers.markup import drop, drop_unread, parse_html, plain_text
from navytime.readers.source import Entry, Source

_WAYS_BACK_FROM_NOTES = "//a[contains(@href, 'note-ref-')]"


def read_docx(source: Source) -> Iterator[Entry]:
    """The text as it reads with its tracked changes accepted, and then its notes."""
    converted = mammoth.convert_to_html(
        source.office_file(),
        convert_image=mammoth.images.img_element(lambda image: {}),
        include_embedded_style_map=False,
    )
    page = drop_unread(parse_html(converted.value))
    drop(page, _WAYS_BACK_FROM_NOTES)
    text = plain_text(page)
    if not text and page.find(".//img") is not None:
        raise InputError("this holds only pictures, as a scan does; run OCR on it first")
    yield source.entry(text)
