"""From bytes to text."""

import charset_normalizer

from navytime.core.errors import InputError

BINARY = "this is binary, or text in none of UTF-8, UTF-16 and Windows-1252"


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    # With this threshold, any text that decodes is accepted, however odd its characters.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10
    )
    # The library's own favourite may be "Â¬" for "¬", but valid UTF-8 is UTF-8.
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(BINARY)
    return text
