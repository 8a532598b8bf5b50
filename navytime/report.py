"""Run an experiment, and write its tables as Markdown, CSV and LaTeX."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from navytime.cli.command import Arguments, execute, note, positive, timed_notes
from navytime.cli.options import add_parser_option, add_vectors_option, other_parser_remark
from navytime.core.errors import InputError, UsageError

if TYPE_CHECKING:
    from navytime.reports.bench import Bench
    from navytime.reports.papers import Study
    from navytime.reports.tables import ReportTable

_LEARNED = ("events", "links", "anchors")
_CORPUS = "a corpus name or a folder of TimeML"
_MODEL = "default, tempeval, paper, a model folder, or another recipe to train"


def arguments() -> Arguments:
    parser = Arguments(prog="navytime report", description=__doc__)
    reports = parser.add_subparsers(dest="report", required=True)

    def add(name: str, purpose: str, recipe: str | None = None) -> ArgumentParser:
        report = reports.add_parser(name, help=purpose, description=purpose)
        report.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER")
        if recipe:
            about = f"a recipe's name or a TOML file; {recipe} if not given"
            report.add_argument("--recipe", default=recipe, help=about)
        report.add_argument(
            "--corpus",
            action="append",
            default=[],
            help=f"{_CORPUS} to train on, in place of the recipe's; may be repeated",
        )
        add_parser_option(report)
        if name != "weights":
            _add_test_options(report)
        return report

    cv = add("cv", "cross-validate every stage and the whole pipeline", "tempeval")
    cv.add_argument("--stage", choices=("all", "times", *_LEARNED), default="all")
    papers = add("papers", "every experiment of both papers, beside the published figures", "paper")
    papers.add_argument("--no-neural", action="store_true", help="leave out the LSTM's tables")
    add_vectors_option(papers)
    add_vectors_option(
        add("neural", "the attention LSTM's part of `papers`, beside logistic regression", "paper")
    )
    records = add("records", "models on the standard test sets, beside the records")
    records.add_argument("names", nargs="*", metavar="BENCHMARK", help="such as matres; else all")
    records.add_argument("--model", action="append", help=f"{_MODEL}; may be repeated")
    records.add_argument("--with-cv", action="store_true", help="add cross-validated figures")
    reader = add("reader", "a reader's measures from raw text, by genre", "default")
    reader.add_argument(
        "--model",
        action="append",
        help=f"{_MODEL}, to score on --test, else on reader-dates-dev; may be repeated",
    )
    reader.add_argument(
        "--hold-out",
        action="append",
        choices=("folds", "genres"),
        help="train the recipe without each of these in turn; both, without --model or --test",
    )
    ablation = add("ablation", "drop each feature group in turn", "tempeval")
    ablation.add_argument("--stage", choices=("all", *_LEARNED), default="all")
    ablation.add_argument(
        "--group", action="append", default=[], metavar="SET.GROUP", help="drop only these"
    )
    weights = add("weights", "each classifier's strongest features")
    weights.add_argument("--model", default="default", help=_MODEL)
    weights.add_argument("--top", type=positive, default=5, help="features for each label")
    page = reports.add_parser("page", help="copy the reports' tables into a Markdown page")
    page.add_argument("page", type=Path)
    page.add_argument("--reports", type=Path, default=Path("reports"), metavar="FOLDER")
    return parser


def _add_test_options(report: ArgumentParser) -> None:
    group = report.add_argument_group("testing")
    group.add_argument(
        "--test", action="append", default=[], help=f"{_CORPUS}, in place of folds; may be repeated"
    )
    group.add_argument("--folds", type=positive, default=10, help="10 if not given")
    group.add_argument("--fold-by", choices=("document", "story"), default="document")
    group.add_argument("--seed", type=positive, default=1, help="for folds, intervals and tests")
    group.add_argument("--jobs", type=positive, default=1, help="folds to train at once")
    group.add_argument("--scheduler", metavar="ADDRESS", help="train them on this Dask cluster")


def run(options: Namespace) -> int:
    if options.report == "page":
        from navytime.reports.page import fill_page

        note(f"filled {fill_page(options.page, options.reports)} tables in {options.page}")
        return 0

    from navytime.reports.tables import write_report
    from navytime.reports.trials import trim_cache
    from navytime.workers import cluster

    progress = timed_notes()
    # Better to learn this now than after an hour of training.
    nearest = next(path for path in (options.output, *options.output.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UsageError(f"{nearest} is not a folder that can be written to")
    trim_cache()
    scheduler = getattr(options, "scheduler", None)
    with cluster(scheduler) if scheduler else nullcontext():
        tables = _tables(options, progress)
    write_report(options.output, tables)
    # The rest of a cross-validation is detail, for the files.
    shown = tables[:1] if options.report == "cv" else tables
    text = "\n".join(table.written("table") for table in shown)
    sys.stdout.buffer.write(text.encode(errors="replace"))
    progress(f"wrote {options.output}")
    return 0


def _tables(options: Namespace, say: Callable[[str], None]) -> "list[ReportTable]":
    from navytime.recipe import read_recipe
    from navytime.reports import crossval, features, records
    from navytime.reports.bench import Bench
    from navytime.reports.papers import Study
    from navytime.scoring.systems import is_model
    from navytime.syntax.parsers import get_parser

    parser = get_parser(options.parser)
    if options.report == "weights":
        return features.weights(
            Bench(say=say, parser=parser), options.model, options.corpus, options.top
        )
    # A cluster decides for itself how many folds run at once.
    jobs = options.folds if options.scheduler else options.jobs
    bench = Bench(options.folds, options.fold_by, options.seed, jobs, say, parser)
    corpora, test = options.corpus, options.test
    if options.report == "reader":
        return _reader(bench, options)
    if options.report == "records":
        models = options.model or ["paper", "tempeval"]
        # With --corpus, a model gives only its recipe.
        for model in () if corpora else filter(is_model, models):
            if remark := other_parser_remark(model, options.parser):
                say(remark)
        return records.records(
            bench, models, options.names, corpora=corpora, test=test, with_cv=options.with_cv
        )
    recipe = read_recipe(options.recipe)
    if options.report in ("papers", "neural"):
        if corpora or test:
            study = Study.on_own_data(bench, recipe, bench.data(recipe, corpora, test))
        else:
            study = Study.as_published(bench, recipe)
        return _papers(study, options)
    data = bench.data(recipe, corpora, test)
    if options.report == "cv":
        return crossval.cross_validate(bench, recipe, data, options.stage)
    return features.ablation(bench, recipe, data, options.stage, options.group)


def _reader(bench: "Bench", options: Namespace) -> "list[ReportTable]":
    from navytime.recipe import read_recipe
    from navytime.reports import reader

    tables: list[ReportTable] = []
    if options.model or options.test:
        models, test = options.model or [options.recipe], options.test or ["reader-dates-dev"]
        tables += reader.on_test_set(bench, models, options.corpus, test)
    if options.hold_out or not tables:
        recipe = read_recipe(options.recipe)
        data = bench.training_data(recipe, options.corpus)
        tables += reader.held_out(bench, recipe, data, options.hold_out or ("folds", "genres"))
    return tables


def _papers(study: "Study", options: Namespace) -> "list[ReportTable]":
    from navytime.recipe import NEURAL_EXTRA, has_neural_extra
    from navytime.reports import chambers, cheng_miyao, neural

    if options.report == "neural":
        if not cheng_miyao.has_anchors(study):
            raise InputError("the corpus has no anchors for the LSTM to learn from or be scored on")
        return list(neural.experiments(study, options.vectors))
    tables = [*chambers.experiments(study), *cheng_miyao.experiments(study)]
    if options.no_neural:
        return tables
    if not has_neural_extra():
        study.bench.say(f"left out the LSTM's tables; {NEURAL_EXTRA}")
    elif not study.published:
        study.bench.say("left out the LSTM's tables; `report neural` makes them for any corpus")
    else:
        tables += neural.experiments(study, options.vectors)
    return tables


def main(argv: Sequence[str] | None = None) -> int:
    return execute(arguments(), run, argv)


if __name__ == "__main__":
    sys.exit(main())
