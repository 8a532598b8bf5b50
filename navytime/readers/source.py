"""What every reader is given, and what it gives back."""

import codecs
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import IO, NamedTuple

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.readers.columns import Columns, DateOrder
from navytime.readers.decoding import decode

MAX_CHARACTERS = 5_000_000
TOO_LONG = f"the text is over the limit of {MAX_CHARACTERS:,} characters; split it"
# No character takes more than four bytes.
MAX_TEXT_BYTES = 4 * (MAX_CHARACTERS + 1)
# The most that is held at once of a compressed file, which may unpack to a thousand times its size.
MAX_UNPACKED = 100_000_000
_UNPACKS_TOO_FAR = f"this unpacks to over the limit of {MAX_UNPACKED:,} bytes at once"
UTF_16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


class Entry(NamedTuple):
    """A document with its `place` in the input, for messages, and a `name` for its output."""

    place: str
    name: str
    document: Document
    # Whether it is navytime's own JSON, which needs no annotating.
    is_saved: bool = False
    # What the user should know, such as that a part could not be read.
    remark: str | None = None


def fault(place: str, cause: object) -> InputError:
    """A long value that the `cause` quotes is cut short, so that the cause can be seen."""
    return InputError(f"{place}: " + re.sub(r"(\S{60})\S{10,}(\S{10})", r"\1…\2", str(cause)))


@dataclass(frozen=True)
class Source:
    """An open input. `is_packed` says that `file` is being unpacked from gzip."""

    file: io.BufferedReader
    place: str
    name: str
    columns: Columns
    date_order: DateOrder
    is_packed: bool = False
    # Counts the annotations that cannot be kept, by reason.
    skipped: Counter[str] | None = None

    def entry(
        self, text: str, day: date | None = None, remark: str | None = None, **meta: object
    ) -> Entry:
        """The file as one document. `day` is the date that it states of itself."""
        if len(text) > MAX_CHARACTERS:
            raise InputError(TOO_LONG)
        document = Document(text, self.name, day, "document" if day else None, meta=meta)
        return Entry(self.place, self.name, document, remark=remark)

    def whole(self) -> bytes:
        data = self.file.read(MAX_UNPACKED + 1 if self.is_packed else -1)
        self.check_held(len(data))
        return data

    def check_held(self, size: int) -> None:
        if self.is_packed and size > MAX_UNPACKED:
            raise InputError(f"{_UNPACKS_TOO_FAR}; unpack or split it")

    def text(self) -> str:
        data = self.file.read(MAX_TEXT_BYTES)
        if self.file.peek():
            raise InputError(TOO_LONG)
        return decode(data)

    def lines(self) -> Iterator[str]:
        """The lines, with their endings. In one that cannot be decoded, a NUL marks the fault."""
        is_wide = self.file.peek().startswith(UTF_16_MARKS)
        # Latin-1 keeps the bytes as they are. Line by line, one damaged record spoils no other.
        with io.TextIOWrapper(self.file, "utf-16" if is_wide else "latin-1", newline="") as lines:
            while line := lines.readline(MAX_UNPACKED + 1 if self.is_packed else -1):
                self.check_held(len(line))
                yield line if is_wide or line.isascii() else _decoded(line)

    def seekable(self) -> IO[bytes]:
        """For the formats that keep their index at the end."""
        return io.BytesIO(self.whole()) if self.is_packed or not self.file.seekable() else self.file

    def office_file(self) -> IO[bytes]:
        """Like `seekable`, for a zip of XML parts, which are unpacked in memory."""
        file = self.seekable()
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                parts = [part for part in archive.infolist() if "/media/" not in part.filename]
            if sum(part.file_size for part in parts) > MAX_UNPACKED:
                raise InputError(f"{_UNPACKS_TOO_FAR}; split it, or save it as CSV or plain text")
        file.seek(0)
        return file


def _decoded(line: str) -> str:
    try:
        return decode(line.encode("latin-1"))
    except InputError:
        return re.sub("[\x80-\xff]", "\0", line)
