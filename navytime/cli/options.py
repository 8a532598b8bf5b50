"""Options that several commands take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def add_parser_option(command: ArgumentParser) -> None:
    command.add_argument("--parser", default="builtin", help="builtin, stanza or stanza:FOLDER")


def other_parser_remark(model: str, parser: str) -> str | None:
    """What to tell a user whose `--parser` is not the one that `model` learned from."""
    from navytime.core.resources import shipped
    from navytime.learning.store import read_manifest
    from navytime.pipeline import model_folder
    from navytime.syntax.builtin import BuiltinParser

    folder = model_folder(model)
    trained = read_manifest(folder).get("parser", {})
    name, used = trained.get("name"), parser.partition(":")[0]
    if name not in (None, used):
        return f"the model {model} was trained with --parser {name}, and may do worse with {used}"
    is_users = folder.parent != shipped("models")
    if name == "builtin" and is_users and trained.get("fingerprint") != BuiltinParser().fingerprint:
        return (
            f"the model {model} was trained with another version of the built-in parser, and may "
            "do worse until it is trained again"
        )
    return None


def add_vectors_option(command: ArgumentParser) -> None:
    about = "a GloVe text file for the LSTM, which otherwise learns its own embeddings"
    command.add_argument("--vectors", type=_existing_file, metavar="FILE", help=about)


def _existing_file(name: str) -> str:
    if not Path(name).is_file():
        raise ArgumentTypeError(f"there is no file {name}")
    return name
