"""The input formats. A new one is a function from a `Source` to entries, and a line in `READERS`.

Nothing here imports a reader until a file needs it.
"""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from navytime.core.errors import InputError

if TYPE_CHECKING:
    from navytime.readers.source import Entry, Source


class Reader(NamedTuple):
    """`function` is `module.name` in this package. `opening` tells a file with no known ending."""

    function: str
    endings: str
    opening: str | None = None
    # Whether a file is always one document, named after the file.
    holds_one: bool = False

    def read(self, source: "Source") -> "Iterator[Entry | InputError]":
        module, _, name = self.function.partition(".")
        try:
            read = getattr(import_module(f"navytime.readers.{module}"), name)
        except ModuleNotFoundError as error:
            raise InputError(
                f"reading this format needs {error.name}, from the extra `documents`; "
                "in the checkout, run pip install '.[documents]'"
            ) from None
        yield from read(source)


_MAIL_HEADERS = (
    r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?"
    r"(?:Message-ID: *<|MIME-Version: *1|Return-Path:|Received: (?:from|by) )"
)
_XML_PROLOG = r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*"
READERS = {
    "text": Reader("texts.read_text", "", holds_one=True),
    "json": Reader("json_values.read_json", ".json .jsonl .ndjson", r'\s*(?:\[\s*)?\{\s*"'),
    "csv": Reader("sheets.read_csv", ".csv"),
    "tsv": Reader("sheets.read_tsv", ".tsv .tab"),
    "xlsx": Reader("workbooks.read_workbook", ".xlsx .xlsm .xls .ods"),
    "parquet": Reader("parquet.read_parquet", ".parquet", r"PAR1\x15"),
    "html": Reader(
        "web.read_page",
        ".html .htm .xhtml",
        _XML_PROLOG + r"<(?:!DOCTYPE html|html|head|meta|body|div|article|h1|p)[\s>]",
        holds_one=True,
    ),
    "markdown": Reader("markdown.read_markdown", ".md .markdown", holds_one=True),
    "docx": Reader("word.read_docx", ".docx", holds_one=True),
    "pdf": Reader("pdf.read_pdf", ".pdf", r"%PDF-\d", holds_one=True),
    "eml": Reader("mail.read_eml", ".eml", _MAIL_HEADERS),
    "mbox": Reader("mail.read_mbox", ".mbox .mbx", r"From \S.*\n" + _MAIL_HEADERS),
    "timeml": Reader(
        "texts.read_timeml_documents", ".tml .xml .te3input", r"\s*<(?:\?xml|(?:!DOCTYPE )?TimeML)"
    ),
    "conllu": Reader("texts.read_conllu_documents", ".conllu"),
}
# What would otherwise pass for prose, or for nameless binary: its name, endings and opening.
_REFUSED = (
    ("RTF", ".rtf", r"\s*\{\\rtf"),
    ("LaTeX", ".tex", r"(?:\s*%.*\n)*\s*\\documentclass"),
    ("reStructuredText", ".rst", None),
    ("AsciiDoc", ".adoc .asciidoc", None),
    ("Org markup", ".org", None),
    ("wiki markup", ".wiki .mediawiki .textile", None),
    ("YAML or TOML", ".yaml .yml .toml", None),
    ("a calendar file", ".ics", r"BEGIN:VCALENDAR"),
    ("a subtitle file", ".srt .vtt", r"WEBVTT"),
    ("a notebook", ".ipynb", None),
    ("a web archive", ".mht .mhtml .warc .webarchive", r"WARC/\d"),
    ("PostScript", ".ps .eps", r"%!PS"),
    ("an old Word file", ".doc", None),
    ("an Outlook file", ".msg .pst", None),
    ("an OpenDocument text", ".odt", None),
    ("a presentation", ".ppt .pptx .odp", None),
    ("an e-book", ".epub", None),
    ("an archive", ".zip .tar .tgz .7z .rar .bz2 .xz .zst", None),
    ("XML or SGML", ".svg .rss .atom .sgm .sgml", r"\s*<([a-z][\w:]*)[\s>][\s\S]*</\w+>"),
)


def ending_of(path: Path) -> str:
    """`.csv` for `a.csv` and `a.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def kind_of(path: Path) -> str:
    """The input format that a file's ending names."""
    ending = ending_of(path)
    named = (kind for kind, reader in READERS.items() if ending in reader.endings.split())
    return next(named, "text")


def detected_kind(path: Path, opening: str) -> str:
    """The format by the file's ending, else by how it opens. Raises for one that is not read."""
    if (kind := kind_of(path)) != "text":
        return kind
    for name, endings, _ in _REFUSED:
        if ending_of(path) in endings.split():
            raise _refusal(name)
    for kind, reader in READERS.items():
        if reader.opening and re.match(reader.opening, opening, re.IGNORECASE):
            return kind
    for name, _, pattern in _REFUSED:
        if pattern and re.match(pattern, opening, re.IGNORECASE):
            raise _refusal(name)
    return "text"


def _refusal(name: str) -> InputError:
    return InputError(
        f"this is {name}, which is not read; convert it to one of {', '.join(READERS)}, "
        "or give --input-format text if it is plain text"
    )
