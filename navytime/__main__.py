"""`navytime COMMAND` runs `python -m navytime.COMMAND`."""

import sys
from argparse import REMAINDER, Namespace
from collections.abc import Sequence
from importlib import import_module

from navytime import __version__
from navytime.cli.command import Arguments, execute

COMMANDS = ("annotate", "train", "evaluate", "report")


def run(options: Namespace) -> int:
    return int(import_module(f"navytime.{options.command}").main(options.arguments))


def main(argv: Sequence[str] | None = None) -> int:
    parser = Arguments(prog="navytime", description="What happened and when, from English text.")
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument("command", choices=COMMANDS)
    rest = parser.add_argument("arguments", nargs=REMAINDER, help="see navytime COMMAND --help")
    rest.required = False
    return execute(parser, run, argv)


if __name__ == "__main__":
    sys.exit(main())
