"""Mail: what each sender wrote, without the replies that it quotes.

A forwarded message is a document of its own, since its "yesterday" counts from its own date.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from quotequail import unwrap

from navytime.core.errors import InputError
from navytime.readers.dates import read_day
from navytime.readers.decoding import decode
from navytime.readers.markup import drop, drop_unread, parse_html, plain_text
from navytime.readers.source import MAX_UNPACKED, Entry, Source, fault

_FORWARD_SUBJECT = re.compile(r"\s*(?:\[[^]]*\]\s*)?fwd?:", re.IGNORECASE)
_QUOTED_LINE = re.compile(r"^ {0,3}>.*\n?", re.MULTILINE)
_SIGNATURE = re.compile(r"^-- $.*", re.MULTILINE | re.DOTALL)
_MBOX_SEPARATOR = re.compile(rb"From \S.*\d\d:\d\d")
# In an mbox, a line of a body that starts with "From " is escaped.
_ESCAPED_FROM = re.compile(rb"^>(?=>*From )", re.MULTILINE)
# Mail that says it is in one of these is often in UTF-8 or Windows-1252.
_VAGUE_CHARSETS = (None, "us-ascii", "iso-8859-1")


class Letter(NamedTuple):
    text: str
    day: date | None
    sender: str
    subject: str
    remark: str | None = None


def read_eml(source: Source) -> Iterator[Entry]:
    yield from _entries(source.whole(), source)


def read_mbox(source: Source) -> Iterator[Entry | InputError]:
    for number, data in enumerate(_messages(source), 1):
        place = f"{source.place}, message {number}"
        try:
            message = replace(source, place=place, name=f"{source.name}-{number}")
            yield from _entries(_ESCAPED_FROM.sub(b"", data), message)
        # The mail library raises the last two at some broken headers.
        except (ValueError, LookupError, AttributeError) as error:
            yield fault(place, error)


def _messages(source: Source) -> Iterator[bytes]:
    """Unlike `mailbox.mbox`, this reads from a pipe or through gzip."""
    message = bytearray()
    while line := source.file.readline(MAX_UNPACKED):
        if _MBOX_SEPARATOR.match(line):
            if message.strip():
                yield bytes(message)
            message.clear()
        else:
            message += line
            source.check_held(len(message))
    if message.strip():
        yield bytes(message)


def _entries(data: bytes, source: Source) -> Iterator[Entry]:
    # An editor may have saved the file again, with a byte-order mark or as UTF-16.
    data = data if data[:1].isascii() else decode(data).encode()
    message = message_from_bytes(data.lstrip(), policy=policy.default)
    for number, letter in enumerate(_letters(message, source.columns.day_first)):
        part = replace(source, name=f"{source.name}-forwarded-{number}") if number else source
        fields = {"from": letter.sender, "title": letter.subject}
        yield part.entry(letter.text, letter.day, letter.remark, **fields)


def _letters(message: EmailMessage, day_first: bool | None) -> Iterator[Letter]:
    attached = list(_attachments(message))
    unread = (part for part in attached if part.get_content_maintype() in ("application", "text"))
    names = ", ".join(filter(None, (part.get_filename() for part in unread)))
    written = next((text for name, text in message.raw_items() if name.lower() == "date"), "")
    letter = Letter(
        _body(message),
        _day(str(written), day_first),
        str(message.get("From", "")),
        str(message.get("Subject", "")),
        f"its attachments are not read: {names}" if names else None,
    )
    yield from _unquoted(letter, day_first)
    for part in attached:
        if part.get_content_type() == "message/rfc822":
            yield from _letters(part.get_content(), day_first)


def _attachments(message: EmailMessage) -> Iterator[EmailMessage]:
    if message.get_content_maintype() == "multipart":
        for part in message.iter_parts():
            if isinstance(part, EmailMessage):
                yield part
                yield from _attachments(part)


def _day(written: str, day_first: bool | None) -> date | None:
    with suppress(InputError):
        return read_day(" ".join(written.split()), day_first)
    # Old mail has two-digit years, and the standard says how to read them.
    with suppress(ValueError):
        return parsedate_to_datetime(written).date()
    return None


def _body(message: EmailMessage) -> str:
    for subtype in ("plain", "html"):
        part = message.get_body((subtype,))
        if isinstance(part, EmailMessage) and (text := _content(part)).strip():
            return re.sub(r"\r\n?", "\n", text) if subtype == "plain" else _from_html(text)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("this message is encrypted; save it decrypted")
    return ""


def _content(part: EmailMessage) -> str:
    data = part.get_payload(decode=True)
    if part.get_content_charset() in _VAGUE_CHARSETS and isinstance(data, bytes):
        return decode(data)
    try:
        return str(part.get_content())
    except LookupError as error:
        raise InputError(error) from None


def _from_html(markup: str) -> str:
    """With its quotations marked as plain mail marks them."""
    page = drop_unread(parse_html(markup))
    quotations = "blockquote[@type='cite' or contains(@class, 'gmail_quote')]"
    for quotation in page.xpath(f"//{quotations}[not(ancestor::{quotations})]"):
        quoted = re.sub("(?m)^", "> ", plain_text(quotation))
        drop(quotation, "*")
        quotation.tag, quotation.text = "pre", quoted
    return plain_text(page)


def _unquoted(letter: Letter, day_first: bool | None) -> Iterator[Letter]:
    """The sender's own words, and then those of any message that they forward."""
    parts = unwrap(letter.text) or {}
    day = _day(parts.get("date", ""), day_first)
    # "On Monday the judge wrote:" is no quotation of mail, and nor is "From: Oslo".
    has_header = day or "subject" in parts or re.search(r"\d:\d\d|@", str(parts.get("date")))
    if not has_header and "@" not in parts.get("from", ""):
        parts = {"text_top": letter.text}
    written = (parts.get(side, "") for side in ("text_top", "text_bottom"))
    text = "\n\n".join(_SIGNATURE.sub("", _QUOTED_LINE.sub("\n", side)) for side in written)
    yield letter._replace(text=re.sub(r"\n{3,}", "\n\n", text).strip())
    if parts.get("text") and _FORWARD_SUBJECT.match(letter.subject):
        inner = Letter(parts["text"], day, parts.get("from", ""), parts.get("subject", ""))
        yield from _unquoted(inner, day_first)
