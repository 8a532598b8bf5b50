"""Parses of whole corpora, kept on disk between training runs."""

from collections.abc import Sequence
from dataclasses import replace

from joblib import Memory

from navytime.core.document import Document
from navytime.core.parse import Parse
from navytime.core.resources import private_cache
from navytime.syntax.parsers import Parser


def parse_cached(documents: Sequence[Document], parser: Parser) -> list[Document]:
    """Like `parser.predict`, but only the first call on the same texts does the work."""
    cached = Memory(private_cache("parses"), verbose=0).cache(_parse, ignore=["parser"])
    parses = cached([document.text for document in documents], parser.cache_key, parser)
    return [
        replace(document, syntax=parse) for document, parse in zip(documents, parses, strict=True)
    ]


def _parse(texts: list[str], key: str, parser: Parser) -> list[Parse]:
    return [document.parse for document in parser.predict(map(Document, texts))]
