"""Options that several commands take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def add_parser_option(command: ArgumentParser) -> None:
    command.add_argument("--parser", default="builtin", help="builtin, stanza or stanza:FOLDER")


def add_vectors_option(command: ArgumentParser) -> None:
    about = "a GloVe text file for the LSTM, which otherwise learns its own embeddings"
    command.add_argument("--vectors", type=_existing_file, metavar="FILE", help=about)


def _existing_file(name: str) -> str:
    if not Path(name).is_file():
        raise ArgumentTypeError(f"there is no file {name}")
    return name
