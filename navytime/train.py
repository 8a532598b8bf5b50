"""Train a model folder from a recipe."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from navytime.cli.command import Arguments, execute, timed_notes
from navytime.cli.options import add_parser_option, add_vectors_option


def arguments() -> Arguments:
    parser = Arguments(prog="navytime train", description=__doc__)
    parser.add_argument(
        "--recipe",
        default="default",
        help="a shipped recipe such as paper, or a TOML file",
    )
    parser.add_argument(
        "--corpus",
        action="append",
        help="a corpus name or a folder of TimeML, in place of the recipe's; may be repeated",
    )
    add_parser_option(parser)
    add_vectors_option(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER")
    return parser


def run(options: Namespace) -> int:
    from navytime.corpora import fingerprint, load_corpus
    from navytime.learning.store import check_replaceable
    from navytime.pipeline import Pipeline
    from navytime.recipe import read_recipe, with_network
    from navytime.syntax.cache import parse_cached
    from navytime.syntax.parsers import get_parser

    progress = timed_notes()
    check_replaceable(options.output)
    recipe = with_network(read_recipe(options.recipe), vectors=options.vectors)
    if options.corpus:
        recipe |= {"corpora": options.corpus, "silver": []}
    model, parser = Pipeline(recipe), get_parser(options.parser)
    corpora = {}
    for name in (*recipe.get("corpora", ()), *recipe.get("silver", ())):
        documents = load_corpus(name, progress)
        progress(f"parsing {name}: {len(documents)} documents")
        corpora[name] = parse_cached(documents, parser)
    gold, silver = (
        [document for name in recipe.get(kind, ()) for document in corpora[name]]
        for kind in ("corpora", "silver")
    )
    model.fit(gold, silver, lambda stage: progress(f"training {stage}"))
    if model.inherited_:
        progress(f"no labels for {', '.join(model.inherited_)}; kept the shipped classifiers")
    provenance = {
        "corpora": {name: fingerprint(corpus) for name, corpus in corpora.items()},
        "parser": {"name": parser.name, "fingerprint": parser.fingerprint},
    }
    model.save(options.output, provenance)
    progress(f"wrote {options.output}")
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    return execute(arguments(), run, argv)


if __name__ == "__main__":
    sys.exit(main())
