"""Score systems against a gold corpus: events, times, links and anchors."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from navytime.cli.command import FAILED, Arguments, execute, note, positive
from navytime.cli.options import add_parser_option, other_parser_remark
from navytime.core.errors import InputError

FORMATS = ("table", "json", "markdown", "csv", "latex")


def arguments() -> Arguments:
    parser = Arguments(prog="navytime evaluate", description=__doc__)
    parser.add_argument(
        "gold",
        metavar="GOLD",
        help="a corpus name; TimeML or a reader's labels in JSON Lines, as a file or a folder; "
        "or a table of pair labels or anchors",
    )
    parser.add_argument(
        "systems",
        nargs="+",
        metavar="SYSTEM",
        help="TimeML, navytime's JSON, a table of pair labels or anchors (TSV, CSV, JSON Lines), "
        "or a model to run; the others are tested against the first",
    )
    parser.add_argument(
        "--text", metavar="CORPUS", help="the documents that a gold table's ids refer to"
    )
    parser.add_argument("--format", choices=FORMATS, default="table")
    parser.add_argument("--errors", action="store_true", help="list the misses, not the scores")
    parser.add_argument(
        "--given", choices=("entities", "pairs"), help="what a model may keep of the gold"
    )
    add_parser_option(parser)
    parser.add_argument("--seed", type=positive, default=1, help="for intervals and tests")
    return parser


def run(options: Namespace) -> int:
    from navytime.reports.comparison import Comparison
    from navytime.scoring.gold import load_gold
    from navytime.scoring.measures import annotated
    from navytime.scoring.systems import is_model, load_system

    gold = load_gold(options.gold, options.text, note)
    systems = [
        load_system(name, gold, options.given, note, options.parser) for name in options.systems
    ]
    for system in systems:
        if is_model(system.name) and (remark := other_parser_remark(system.name, options.parser)):
            note(remark)
        for problem in system.problems:
            note(problem if problem.startswith(system.name) else f"{system.name}: {problem}")
        if not annotated(gold, system.measures):
            raise InputError(f"{options.gold} has no annotation to score {system.name} on")
    comparison = Comparison(options.gold, gold, systems, options.seed)
    # The other formats have these under the table.
    for remark in comparison.coverage_notes() if options.format in ("json", "csv") else ():
        note(remark)
    if options.format == "json":
        for record in comparison.error_records() if options.errors else comparison.records():
            print(json.dumps(record))
    else:
        table = comparison.errors() if options.errors else comparison.table()
        sys.stdout.buffer.write(table.written(options.format).encode(errors="replace"))
    return FAILED if any(system.problems for system in systems) else 0


def main(argv: Sequence[str] | None = None) -> int:
    return execute(arguments(), run, argv)


if __name__ == "__main__":
    sys.exit(main())
