"""`report cv`: every stage and the whole pipeline, on documents that the model has not seen."""

from collections.abc import Iterator, Mapping
from functools import partial

import pandas as pd

from navytime.core.errors import InputError
from navytime.recipe import Recipe
from navytime.reports import calibration, plots
from navytime.reports.bench import Bench, Data, Result, provenance
from navytime.reports.tables import ReportTable
from navytime.scoring.measures import annotated, total
from navytime.scoring.outcomes import CATEGORICAL, confusion, decisions, label_scores
from navytime.scoring.significance import interval
from navytime.scoring.tasks import STAGE_TASKS, TASKS

_HEADLINE = ("event", "class", "tense", "time_value", "awareness", "anchor")


def cross_validate(
    bench: Bench, recipe: Recipe, data: Data, stage: str = "all"
) -> list[ReportTable]:
    tasks, scored = STAGE_TASKS[stage], data.test or data.train
    if not any(annotated(scored.documents, TASKS[task].measures) for task in tasks):
        raise InputError(f"{scored.name} has no annotation to score --stage {stage} on")
    results = bench.run(recipe, data, tasks)
    signature = bench.sign([recipe], data)
    caption = "Scores over all test documents, with the 95% bootstrap interval of F1"
    caption += "." if data.test else ", and its mean and standard deviation over the folds."
    summary = _summary(results, bench.seed)
    tables = [ReportTable("scores", caption, summary, signature, provenance(results.values()))]
    tables += _headline(results, signature, bench.seed)
    tables += _label_tables(results, signature)
    if "raw" in results:
        tables += _confidence_tables(results["raw"], signature)
    return tables


def _summary(results: Mapping[str, Result], seed: int) -> pd.DataFrame:
    rows = []
    for task, result in results.items():
        for measure in annotated(result.gold, TASKS[task].measures):
            counts = total(result.tally[measure])
            row = {"given": TASKS[task].given, "measure": measure}
            scores = {"P": counts.precision, "R": counts.recall, "F1": counts.f1}
            scores["low"], scores["high"] = interval(result.tally[measure], seed)
            if len(result.tests) > 1:
                folds = pd.Series(result.fold_f1(measure))
                scores |= {"mean": folds.mean(), "SD": folds.std()}
            rows.append({**row, **scores})
    return pd.DataFrame(rows)


def _headline(results: Mapping[str, Result], signature: str, seed: int) -> Iterator[ReportTable]:
    rows = [
        {"measure": measure, "given": TASKS[task].given} | result.with_interval(measure, "F1", seed)
        for task, result in results.items()
        for measure in annotated(result.gold, TASKS[task].measures)
        if measure in _HEADLINE and task != "undated"
    ]
    if rows:
        caption = "The main scores, with their 95% bootstrap intervals."
        yield ReportTable("headline", caption, pd.DataFrame(rows), signature)


def _label_tables(results: Mapping[str, Result], signature: str) -> Iterator[ReportTable]:
    # Labels are best seen where the rest is given, so the later task wins.
    tasks = {
        measure: task
        for task, result in results.items()
        for measure in annotated(result.gold, TASKS[task].measures)
        if measure in CATEGORICAL and task != "undated"
    }
    decided = {
        task: decisions(results[task].gold, results[task].system) for task in {*tasks.values()}
    }
    for measure, task in tasks.items():
        answers = decided[task][decided[task]["measure"] == measure]
        if not answers.empty:
            about = f"{measure}, given {TASKS[task].given}. Unmatched mentions are left out."
            table = partial(ReportTable, signature=signature)
            yield table(f"labels-{measure}", f"Scores by label: {about}", label_scores(answers))
            yield table(
                f"confusion-{measure}",
                f"Confusions: {about}",
                confusion(answers),
                plot=plots.heat_map,
            )


def _confidence_tables(result: Result, signature: str) -> Iterator[ReportTable]:
    bins = calibration.reliability(result)
    if bins.empty:
        return
    yield ReportTable(
        "calibration",
        f"Expected calibration error (ECE) from raw text, over {calibration.BINS} equal bins.",
        calibration.calibration_error(bins),
        signature,
        [
            "An anchor is right if its event matches and its quadruple is exact. "
            "A link is right if the gold states or entails it."
        ],
    )
    caption = "How often answers of each confidence are right, from raw text."
    yield ReportTable("reliability", caption, bins, signature, plot=plots.reliability)
    if (curve := calibration.threshold_curve(result)).empty:
        return
    yield ReportTable(
        "thresholds",
        "Exact anchors and temporal awareness from raw text, without the answers whose "
        "confidence is below the threshold.",
        curve,
        signature,
        plot=plots.precision_recall,
    )
