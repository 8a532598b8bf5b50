"""Find the events, times, links and event dates in English text."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from navytime.command import Arguments, execute, positive


def arguments() -> Arguments:
    parser = Arguments(prog="navytime annotate", description=__doc__)
    reading = parser.add_argument_group("input")
    reading.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a text, TimeML or JSON Lines file; a folder; or - for standard input",
    )
    reading.add_argument(
        "--dct", metavar="DATE", help="creation date of documents that have none, or 'today'"
    )
    reading.add_argument(
        "--given",
        choices=["entities", "pairs"],
        help="keep the input's events and times, or those and its linked pairs",
    )
    writing = parser.add_argument_group("output")
    writing.add_argument(
        "--format",
        choices=["table", "timeml", "tempeval3", "json", "csv"],
        help="default: from the ending of -o, else table on a terminal, else timeml",
    )
    writing.add_argument(
        "-o", "--output", metavar="PATH", help="a file, or a folder (that exists, or ends in /)"
    )
    writing.add_argument(
        "--min-confidence",
        type=float,
        default=0.0,
        metavar="P",
        help="drop links, and leave dates unknown, below this probability",
    )
    writing.add_argument(
        "--explain", action="store_true", help="show what decided each date (table, csv, json)"
    )
    model = parser.add_argument_group("model")
    model.add_argument("--model", default="default", help="default, paper, or a folder")
    model.add_argument("--parser", default="builtin", help="builtin, stanza, or stanza:FOLDER")
    model.add_argument(
        "--anchors-from", choices=["links", "sr", "both"], help="the evidence for event dates"
    )
    model.add_argument("--jobs", type=positive, default=1, metavar="N", help="worker processes")
    times = parser.add_argument_group("time expressions")
    times.add_argument("--only", choices=["times"], help="stop after the time expressions")
    times.add_argument("--day-first", action="store_true", help="read 03/04/2021 as 3 April")
    times.add_argument(
        "--fiscal-year-start", type=positive, metavar="MONTH", help="its first month, 1 to 12"
    )
    return parser


def run(options: Namespace) -> int:
    from navytime.batch import Batch

    return Batch(options).run()


def main(argv: Sequence[str] | None = None) -> int:
    return execute(arguments(), run, argv)


if __name__ == "__main__":
    sys.exit(main())
