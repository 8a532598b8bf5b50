"""From bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator

import charset_normalizer

from navytime.core.errors import InputError

BINARY = "this is binary, or text in none of UTF-8, UTF-16 and Windows-1252"


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    # Any text that decodes is accepted, however odd its characters, and valid UTF-8 is UTF-8.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10
    )
    match = max(matches, key=lambda own: "utf_8" in own.could_be_from_charset, default=None)
    if match is None or "\0" in str(match):
        raise InputError(BINARY)
    return str(match)


def read_lines(file: io.BufferedReader) -> Iterator[str]:
    """A file's lines, with their endings. In one that cannot be decoded, a NUL marks the fault."""
    is_wide = file.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if file.peek().startswith(codecs.BOM_UTF32_LE) or (not is_wide and b"\0" in file.peek()[:16]):
        raise InputError(BINARY)
    # Latin-1 keeps the bytes as they are. Line by line, one damaged record spoils no other.
    with io.TextIOWrapper(file, "utf-16" if is_wide else "latin-1", newline="") as lines:
        try:
            yield from lines if is_wide else map(_decoded_line, lines)
        except UnicodeError:
            raise InputError(BINARY) from None


def _decoded_line(line: str) -> str:
    try:
        return line if line.isascii() else decode(line.encode("latin-1"))
    except InputError:
        return re.sub("[\x80-\xff]", "\0", line)
