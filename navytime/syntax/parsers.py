"""Parsers by name."""

from collections.abc import Iterable
from typing import Protocol

from navytime.core.document import Document
from navytime.core.errors import check_choice
from navytime.syntax.builtin import BuiltinParser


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
    check_choice("parser", name, ["builtin"])
    return BuiltinParser()
