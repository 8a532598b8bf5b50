"""Options that several commands take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def add_parser_option(command: ArgumentParser) -> None:
    command.add_argument("--parser", default="builtin", help="builtin, stanza or stanza:FOLDER")


def other_parser_remark(model: str, parser: str) -> str | None:
    """What to tell a user whose `--parser` is not the one that `model` learned from."""
    from navytime.learning.store import read_manifest
    from navytime.pipeline import model_folder

    trained = read_manifest(model_folder(model)).get("parser", {}).get("name")
    used = parser.partition(":")[0]
    if trained in (None, used):
        return None
    return f"the model {model} was trained with --parser {trained}, and may do worse with {used}"


def add_vectors_option(command: ArgumentParser) -> None:
    about = "a GloVe text file for the LSTM, which otherwise learns its own embeddings"
    command.add_argument("--vectors", type=_existing_file, metavar="FILE", help=about)


def _existing_file(name: str) -> str:
    if not Path(name).is_file():
        raise ArgumentTypeError(f"there is no file {name}")
    return name
