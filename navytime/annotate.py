"""Find the events, times, links and event dates in English text."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from navytime.cli.command import Arguments, execute, positive
from navytime.readers.registry import READERS

Add = Callable[..., object]


def arguments() -> Arguments:
    parser = Arguments(
        prog="navytime annotate", description=__doc__, usage="%(prog)s INPUT... [options]"
    )
    for title, add in (
        ("input", _input),
        ("output", _output),
        ("filters on events, which also work on saved JSON", _filters),
        ("model", _model),
        ("large batches", _batches),
    ):
        add(parser.add_argument_group(title).add_argument)
    return parser


def _input(add: Add) -> None:
    add(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a file in a format of --input-format, gzipped or not; a folder; or - for stdin",
    )
    add(
        "--input-format",
        choices=list(READERS),
        help="default: from the file's ending",
    )
    for role in ("text", "date", "id"):
        add(f"--{role}-column", metavar="NAME", help=f"the column or field with each {role}")
    add("--dct", metavar="DATE", help="creation date of documents that have none, or 'today'")
    add("--day-first", action="store_const", const=True, help="read 03/04/2021 as 3 April")
    add(
        "--month-first",
        action="store_const",
        const=False,
        dest="day_first",
        help="read it as 4 March",
    )
    add(
        "--given",
        choices=["events", "entities", "pairs"],
        help="keep the input's events; those and its times; or its linked pairs too",
    )


def _output(add: Add) -> None:
    add(
        "--format",
        choices=["table", "timeml", "tempeval3", "json", "csv", "xlsx", "html"],
        help="default: from the ending of -o, else table on a terminal, else timeml",
    )
    add("-o", "--output", metavar="PATH", help="a file, or a folder (that exists, or ends in /)")
    add(
        "--min-confidence",
        type=float,
        default=0.0,
        metavar="P",
        help="drop links, and leave dates unknown, below this probability",
    )
    add("--title", help="the heading of the web page")
    add("--explain", action="store_const", const=True, help="show what decided each date")


def _filters(add: Add) -> None:
    add(
        "--events",
        choices=["key", "all"],
        help="key: only key facts, one row for each happening; the default for table, and the "
        "page's first view. Other formats default to all",
    )
    add(
        "--from",
        dest="start",
        metavar="DATE",
        help="known to lie in or after this day, month or year",
    )
    add("--to", dest="end", metavar="DATE", help="known to lie in or before it")
    add("--about", action="append", metavar="NAME", help="its sentence has this name; repeatable")
    add(
        "--basis",
        action="extend",
        type=_words,
        help="stated, inferred, assumed; as in stated,inferred",
    )
    add(
        "--status",
        action="extend",
        type=_words,
        help="asserted, negated, planned, hypothetical, alleged",
    )


def _words(text: str) -> list[str]:
    return [word.strip().lower() for word in text.split(",")]


def _model(add: Add) -> None:
    add("--model", help="default, tempeval, paper, or a folder")
    add("--parser", help="builtin (the default), stanza, or stanza:FOLDER")
    add("--anchors-from", choices=["links", "sr", "both"], help="the evidence for event dates")
    add("--only", choices=["times"], help="stop after the time expressions")
    add("--fiscal-year-start", type=positive, metavar="MONTH", help="its first month, 1 to 12")


def _batches(add: Add) -> None:
    add("--jobs", type=positive, default=1, metavar="N", help="worker processes")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--resume", action="store_true", help="finish an interrupted run with the same -o")


def run(options: Namespace) -> int:
    from navytime.cli.job import Job
    from navytime.workers import collect_rarely

    collect_rarely()
    return Job(options).run()


def main(argv: Sequence[str] | None = None) -> int:
    return execute(arguments(), run, argv)


if __name__ == "__main__":
    sys.exit(main())
