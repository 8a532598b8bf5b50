"""Parsers by name."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from navytime.core.document import Document
from navytime.core.errors import UsageError
from navytime.syntax.builtin import BuiltinParser
from navytime.syntax.stanza_parser import StanzaParser


class Parser(Protocol):
    name: str

    @property
    def fingerprint(self) -> str:
        """Changes with the weights."""

    @property
    def cache_key(self) -> str:
        """Changes with the weights and with the code that makes a parse."""

    def predict(self, documents: Iterable[Document]) -> list[Document]:
        """Add the syntax layer."""


def get_parser(name: str) -> Parser:
    """`builtin`, `stanza` for Stanza's official models, or `stanza:FOLDER` for those in it."""
    kind, _, folder = name.partition(":")
    if name == "builtin":
        return BuiltinParser()
    if kind == "stanza":
        return StanzaParser(folder=Path(folder).expanduser() if folder else None)
    raise UsageError(f"parser must be one of builtin, stanza, stanza:FOLDER; got {name!r}")
